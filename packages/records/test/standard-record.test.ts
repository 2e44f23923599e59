import {
  compareRecords,
  compareRecordsAt,
  countRecords,
  getKey,
  getPayload,
  getRecord,
  iterateRecords,
} from '@ts/records';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';

test('records compare as their first ten bytes do', async () => {
  const property = fc.property(
    fc.uint8Array({ minLength: 200, maxLength: 200 }),
    fc.nat(12),
    (bytes, sharedBytes) => {
      bytes.copyWithin(100, 0, sharedBytes);
      const expected = Buffer.compare(bytes.subarray(0, 10), bytes.subarray(100, 110));
      expect(Math.sign(compareRecordsAt(bytes, 0, bytes, 1))).toBe(expected);
      expect(Math.sign(compareRecords(...iterateRecords(bytes)))).toBe(expected);
      expect([...getKey(bytes, 1), ...getPayload(bytes, 1)]).toEqual([...bytes.subarray(100)]);
    },
  );
  await fc.assert(property);
});

test('a partial record and an index out of range are errors', () => {
  expect(() => countRecords(new Uint8Array(150))).toThrow('150 bytes');
  for (const index of [-1, 0.5, 1]) expect(() => getRecord(new Uint8Array(150), index)).toThrow(RangeError);
});
