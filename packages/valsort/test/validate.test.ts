import { crc32 } from 'node:zlib';
import {
  check,
  combineSummaries,
  EMPTY_SUMMARY,
  encodeSummary,
  validate,
  validateSummaries,
} from '@ts/valsort';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { compareStandardKeys, createChunkStream, getRunCount } from '../../../tools/testing/index.ts';

const record = fc
  .tuple(fc.constantFrom(0, 1, 65, 97, 255), fc.nat(9), fc.nat(255))
  .map(([byte, offset, payload]) => {
    const bytes = Buffer.alloc(100, payload).fill(7, 0, 10);
    bytes[offset] = byte;
    return bytes;
  });
const records = fc
  .tuple(fc.array(record, { maxLength: 60, size: 'max' }), fc.boolean())
  .map(([recordList, sorted]) => (sorted ? recordList.sort(compareStandardKeys) : recordList));

function getCounts({ records, checksum, duplicates, unordered, firstUnordered }) {
  return { records, checksum, duplicates, unordered, firstUnordered };
}

function computeExpectedCounts(recordList) {
  const orders = recordList.slice(1).map((entry, index) => compareStandardKeys(entry, recordList[index]));
  return {
    records: BigInt(recordList.length),
    checksum: recordList.reduce((sum, entry) => sum + BigInt(crc32(entry)), 0n),
    duplicates: BigInt(orders.filter((order) => order === 0).length),
    unordered: BigInt(orders.filter((order) => order < 0).length),
    firstUnordered: BigInt(orders.findIndex((order) => order < 0) + 1),
  };
}

test('summaries of any split combine to the summary of the whole', async () => {
  const property = fc.property(
    records,
    fc.array(fc.nat(60), { maxLength: 5 }),
    fc.integer({ min: 1, max: 3000 }),
    async (recordList, splitIndexes, requestBytes) => {
      const boundaries = [0, ...splitIndexes.sort((a, b) => a - b), 60];
      const inputs = boundaries
        .slice(1)
        .map((end, index) => Buffer.concat(recordList.slice(boundaries[index], end)));
      expect(getCounts(await validate({ input: inputs, requestBytes }))).toEqual(
        computeExpectedCounts(recordList),
      );
      const summaries = await Promise.all(inputs.map((input) => validate({ input })));
      expect(getCounts(summaries.reduce((a, b) => combineSummaries(a, b), EMPTY_SUMMARY))).toEqual(
        computeExpectedCounts(recordList),
      );
      const files = summaries.filter((summary) => summary.records > 0n).map(encodeSummary);
      expect(getCounts(await validateSummaries({ input: Buffer.concat(files) }))).toEqual(
        computeExpectedCounts(recordList),
      );
    },
  );
  await fc.assert(property, getRunCount(150));
});

test('streams are summarized like files', async () => {
  const property = fc.property(
    records,
    fc.integer({ min: 1, max: 3000 }),
    async (recordList, requestBytes) => {
      const input = [Buffer.alloc(0), createChunkStream(Buffer.concat(recordList), 77)];
      expect(getCounts(await validate({ input, requestBytes, threads: 2 }))).toEqual(
        computeExpectedCounts(recordList),
      );
    },
  );
  await fc.assert(property, getRunCount(10));
});

test('the checksum of lines of any length is the sum of their CRCs', async () => {
  const lines = Array.from({ length: 80 }, (_, length) => `${'xyz'.repeat(30).slice(0, length)}\n`);
  const { checksum } = await check({ input: Buffer.from(lines.join('')) });
  expect(checksum).toBe(lines.reduce((sum, line) => sum + BigInt(crc32(line)), 0n));
});

test('one flipped payload byte changes the checksum', async () => {
  const input = Buffer.alloc(300);
  const original = await validate({ input });
  input[250] ^= 1;
  expect((await validate({ input })).checksum).not.toBe(original.checksum);
});

test('ignoring case folds to lower case, and compares only the key', async () => {
  const input = Buffer.from(
    ['_z', 'Ay', 'ax', 'B0'].map(([key, payload]) => key.repeat(10) + payload.repeat(90)).join(''),
  );
  expect(await validate({ input, ignoreCase: true })).toMatchObject({ unordered: 0n, duplicates: 1n });
  expect(await validate({ input })).toMatchObject({ unordered: 2n });
});

test('counts stay exact past 2^64', async () => {
  const summary = {
    ...(await validate({ input: Buffer.alloc(100) })),
    records: 2n ** 64n + 1n,
    checksum: 2n ** 127n + 1n,
  };
  const total = await validateSummaries({
    input: Buffer.concat([encodeSummary(summary), encodeSummary(summary)]),
  });
  expect(total).toMatchObject({ records: 2n ** 65n + 2n, checksum: 2n, duplicates: 1n });
});
