// Helpers that compare the keys of a format with a model.
import { Codec } from '@ts/records/engine';
import { Arena } from '@ts/runtime';
import * as fc from 'fast-check';
import { expect } from 'vitest';

const arena = new Arena(2 ** 26);
const initialTop = arena.top;

/** Parses `records`, which are Buffers or Latin-1 strings, and returns a copy of each record's key. */
export function encodeKeys(format, records) {
  arena.top = initialTop;
  const buffers = records.map((record) => Buffer.from(record, 'latin1'));
  const block = new Codec(arena, format).parse(Buffer.concat(buffers));
  expect(block.count).toBe(records.length);
  expect(buffers.findIndex((buffer, index) => !buffer.equals(block.record(index)))).toBe(-1);
  return buffers.map((_, index) => Buffer.from(block.key(index)));
}

/** Asserts that the keys of every pair of records compare as `compareModel` does for their indexes. */
export function expectKeyOrder(format, records, compareModel) {
  const keys = encodeKeys(format, records);
  const mismatches = keys.flatMap((key, first) =>
    keys.slice(0, first).flatMap((otherKey, second) => {
      const [actual, expected] = [Buffer.compare(key, otherKey), Math.sign(compareModel(first, second))];
      return actual === expected ? [] : { records: [records[first], records[second]], actual, expected };
    }),
  );
  expect(mismatches).toEqual([]);
}

/** Generates strings that concatenate up to `maxLength` of the given tokens. */
export function arbitraryString(tokens, maxLength) {
  return fc.array(fc.constantFrom(...tokens), { maxLength, size: 'max' }).map((list) => list.join(''));
}

/** Compares two arrays lexicographically, element by element. */
export function compareSequences(a, b) {
  const index = a.findIndex((element, position) => position >= b.length || element !== b[position]);
  if (index < 0 || index >= b.length) return a.length - b.length;
  return a[index] < b[index] ? -1 : 1;
}

/** Returns the value of a prefix that matches [-]DIGITS[.DIGITS], multiplied by 10^100. */
export function parseScaledDecimal(text) {
  const [, sign, integer, fraction = ''] = /^(-?)(\d*)(?:\.(\d*))?/.exec(text);
  return BigInt(`${sign}${integer}${fraction.padEnd(100, '0')}`);
}
