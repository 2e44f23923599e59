// Binds a fixed-length format to the kernel functions in ../../../assembly/formats/fixed.ts.
import { roundUp, sum } from '@ts/runtime';
import { Block } from '../../block.ts';
import type { EncodedBlock, KernelContext, Layout, MemoryCost } from '../../layout.ts';
import { FIELD_TYPES, type Field, type FixedFormat, isDecimal } from './format.ts';

/** An error message quotes at most this much of an invalid field. */
const MAX_QUOTED_BYTES = 24;

function getFieldKeyLength({ type, length }: Field): number {
  if (type === 'num') return (length >> 1) + 6;
  if (type === 'packed') return length + 1;
  return type === 'zoned' ? Math.ceil(length / 2) + 1 : length;
}

/** Adjacent fields that already compare as bytes form a range of the record, which needs no encoding. */
function isRangeOfRecord(fields: readonly Field[]): boolean {
  return fields.every(({ type, descending, offset }, index) => {
    const previous = fields[index - 1];
    const isAdjacent = !previous || previous.offset + previous.length === offset;
    return (type === 'bytes' || type === 'uint') && !descending && isAdjacent;
  });
}

/** The stride includes the padding of each field's last 8-byte word, which for a decimal starts at any offset. */
function getKeyStride(fields: readonly Field[]): number {
  let keyOffset = 0;
  let keyStride = 0;
  for (const field of fields) {
    const length = getFieldKeyLength(field);
    keyStride = Math.max(keyStride, keyOffset + (isDecimal(field) ? length + 8 : roundUp(length, 8)));
    keyOffset += length;
  }
  return keyStride;
}

export function getFixedCost({ fields }: FixedFormat): MemoryCost {
  return { perByte: 1, perRecord: isRangeOfRecord(fields) ? 0 : getKeyStride(fields) };
}

function describeInvalidField(record: Buffer, { offset, length, type }: Field): string {
  const bytes = record.subarray(offset, offset + Math.min(length, MAX_QUOTED_BYTES));
  const value = type === 'num' ? JSON.stringify(bytes.toString('latin1')) : `0x${bytes.toString('hex')}`;
  return `${value} at offset ${offset} is not a valid ${type} field`;
}

export function createFixedLayout(
  { recordSize, fields }: FixedFormat,
  { arena, kernel }: KernelContext,
): Layout {
  const keyLength = sum(fields, getFieldKeyLength);
  const needsEncoding = !isRangeOfRecord(fields);
  const keyStride = needsEncoding ? getKeyStride(fields) : recordSize;
  return {
    scan: (state, end, maxRecordCount) => kernel.scanFixed(state, end, maxRecordCount, recordSize),
    encodeKeys({ address, count }) {
      const keys = needsEncoding ? arena.allocate(count * keyStride) : address + fields[0]!.offset;
      const block = new Block(arena, { count, records: address, recordSize, keys, keyStride, keyLength });
      let invalid: EncodedBlock['invalid'];
      let firstKey = keys;
      for (const field of needsEncoding ? fields : []) {
        const fieldKeyLength = getFieldKeyLength(field);
        const index = kernel.encodeColumn(
          FIELD_TYPES.indexOf(field.type),
          field.descending,
          address + field.offset,
          field.length,
          recordSize,
          count,
          firstKey,
          fieldKeyLength,
          keyStride,
        );
        if (index < (invalid?.index ?? count))
          invalid = { index, reason: describeInvalidField(block.record(index), field) };
        firstKey += fieldKeyLength;
      }
      return { block, invalid };
    },
  };
}
