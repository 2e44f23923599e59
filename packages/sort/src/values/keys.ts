// Encodes JavaScript sort keys so that comparing the bytes gives the order of the keys. The encoding is prefix-free.
import { TsortError } from '@ts/runtime';
import type { Writer } from './bytes.ts';

/** Wraps a key, or an element of an array key, that sorts in descending order. */
export class Descending {
  constructor(readonly key: SortKey) {}
}

export function descending(key: SortKey): Descending {
  return new Descending(key);
}

/** Keys of different types sort in the order listed, except that numbers and bigints sort together by value, before NaN. */
export type SortKey =
  null | boolean | number | bigint | Date | string | Uint8Array | readonly SortKey[] | Descending | undefined;

const TAGS = {
  end: 0,
  null: 1,
  false: 2,
  true: 3,
  number: 4,
  date: 5,
  string: 6,
  bytes: 7,
  array: 8,
  descending: 9,
  undefined: 10,
};
const NO_REMAINDER = 0x80;
const ONE_BYTE_UNIT_COUNT = 0x7f;

function writeFloat(writer: Writer, value: number): void {
  const start = writer.length;
  writer.appendFloat64(value + 0); // Adding 0 normalizes -0 to 0.
  if (Number.isNaN(value)) writer.bytes.fill(0xff, start, writer.length);
  else if (value < 0) writer.invertFrom(start);
  else writer.bytes[start]! |= 0x80;
}

/** Writes the float64 nearest to `value`, followed by the signed remainder. */
function writeBigInt(writer: Writer, value: bigint): void {
  const nearest = Math.min(Math.max(Number(value), -Number.MAX_VALUE), Number.MAX_VALUE);
  const remainder = value - BigInt(nearest);
  writeFloat(writer, nearest);
  writer.appendByte(NO_REMAINDER + Math.sign(Number(remainder)));
  if (remainder === 0n) return;
  const start = writer.length;
  const digits = (remainder < 0n ? -remainder : remainder).toString(16);
  writeFloat(writer, digits.length);
  writer.append(Buffer.from(digits, 'latin1'));
  if (remainder < 0n) writer.invertFrom(start);
}

/** Orders by UTF-16 code unit, as `<` does. A code unit below 0x7f takes one byte, and any other takes three. */
function writeString(writer: Writer, text: string): void {
  writer.reserve(3 * text.length + 1);
  const { bytes } = writer;
  let offset = writer.length;
  for (let index = 0; index < text.length; index++) {
    const codeUnit = text.charCodeAt(index);
    if (codeUnit < ONE_BYTE_UNIT_COUNT) {
      bytes[offset++] = codeUnit + 1;
    } else {
      bytes[offset++] = ONE_BYTE_UNIT_COUNT + 1;
      bytes[offset++] = codeUnit >> 8;
      bytes[offset++] = codeUnit;
    }
  }
  bytes[offset] = TAGS.end;
  writer.length = offset + 1;
}

export function writeKey(writer: Writer, key: SortKey): void {
  if (typeof key === 'number') {
    writer.appendByte(TAGS.number);
    writeFloat(writer, key);
    writer.appendByte(NO_REMAINDER);
  } else if (typeof key === 'string') {
    writer.appendByte(TAGS.string);
    writeString(writer, key);
  } else if (Array.isArray(key)) {
    writer.appendByte(TAGS.array);
    for (const element of key) writeKey(writer, element);
    writer.appendByte(TAGS.end);
  } else if (typeof key === 'bigint') {
    writer.appendByte(TAGS.number);
    writeBigInt(writer, key);
  } else if (key === null || key === undefined || typeof key === 'boolean') {
    writer.appendByte(TAGS[`${key}`]);
  } else if (key instanceof Date) {
    writer.appendByte(TAGS.date);
    writeFloat(writer, key.getTime());
  } else if (key instanceof Uint8Array) {
    writer.appendByte(TAGS.bytes);
    writeString(writer, Buffer.from(key).toString('latin1'));
  } else if (key instanceof Descending) {
    writer.appendByte(TAGS.descending);
    const start = writer.length;
    writeKey(writer, key.key);
    writer.invertFrom(start);
  } else {
    const typeName = Object.prototype.toString.call(key);
    throw new TsortError(
      'INVALID_KEY',
      `cannot sort by ${typeName}; \`key\` must return a string, a number, a date or an array of those`,
    );
  }
}
