// A job that groups by one CSV column combines rows by their cell's text before it encodes keys. With `verify`, it encodes every key.
import { sort } from '@ts/sort';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createTestDirectory, getRunCount } from '../../../tools/testing/index.ts';

const COMMON_CELLS = ['a', '"a"', 'A', 'a ', '', '""', 'x'.repeat(15), '"b,c"', '1', '1.0', '\0', 'b\0'];
const RARE_CELLS = ['x'.repeat(16), 'x'.repeat(80), '"d""e"', 'd""e', '"two\nlines"'];
const arbitraryRow = fc.oneof(
  { weight: 400, arbitrary: fc.constantFrom(...COMMON_CELLS).map((cell) => `7,${cell},note`) },
  { weight: 12, arbitrary: fc.constantFrom(...RARE_CELLS).map((cell) => `7,${cell}`) },
  { weight: 20, arbitrary: fc.nat(60).map((number) => `7,key${number},note`) },
  { weight: 5, arbitrary: fc.constant('7') },
);

async function sortRows(directory, rows, options) {
  const input = directory.write('input.csv', `id,key,note\n${rows.join('\n')}\n`);
  await sort({
    input,
    output: directory.path('output.csv'),
    format: 'csv',
    delimiter: ',',
    ...options,
  });
  return directory.read('output.csv').toString();
}

function countRows(directory, rows, options) {
  return sortRows(directory, rows, { count: true, ...options });
}

test('counts by the text of a cell equal counts by its key', async () => {
  const directory = createTestDirectory();
  const property = fc.asyncProperty(
    fc.array(arbitraryRow, { minLength: 1000, maxLength: 2000 }),
    fc.subarray(['', ' ', ',,', ',a,note']),
    fc.constantFrom('key', 'key:desc', 'key:text', 'key:fold'),
    async (rows, lastRows, key) => {
      const options = { by: [key], tuning: { blockBytes: 2048 } };
      const expected = await countRows(directory, [...rows, ...lastRows], { ...options, verify: true });
      expect(await countRows(directory, [...rows, ...lastRows], options)).toBe(expected);
    },
  );
  await fc.assert(property, getRunCount(40));
});

test('a count of repeated cells reports the line of an invalid one', async () => {
  const rows = Array.from({ length: 5000 }, (_, index) => `7,${index === 4000 ? 'abc' : index % 3},note`);
  const directory = createTestDirectory();
  expect(await countRows(directory, rows.slice(0, 4000), { by: ['key:num'] })).toBe(
    'key,count\n0,1334\n1,1333\n2,1333\n',
  );
  await expect(countRows(directory, rows, { by: ['key:num'] })).rejects.toThrow(/line 4002.*"abc"/);
});

const EQUAL_NUMBERS = ['0', '-0', '0.0', '-0.00', '5', '5.', '5.0', '"5.000"', '-5', '-5.0', '0.5', '0.50'];
const LONGEST_NUMBERS = ['99999999999999', '-99999999999999', '9.999999999999', '0.000000000001'];
const OTHER_RANKS = [
  '',
  'NA',
  '-',
  '.',
  '.5',
  '05',
  '00',
  '+5',
  '5e3',
  ' 5',
  '100000000000000',
  '-9.9999999999999',
];
const arbitraryDecimal = fc
  .tuple(fc.integer({ min: -120, max: 120 }), fc.constantFrom('', '.1', '.10', '.09', '.9'))
  .map(([integer, fraction]) => `${integer}${fraction}`);

/** Each table has its own few ranks, so that ties are common and any spelling can be the best of its group. */
const arbitraryRankedRows = fc
  .tuple(
    fc.array(fc.oneof(arbitraryDecimal, fc.constantFrom(...EQUAL_NUMBERS, ...LONGEST_NUMBERS)), {
      minLength: 1,
      maxLength: 6,
    }),
    fc.subarray(OTHER_RANKS, { minLength: 1, maxLength: 2 }),
  )
  .chain(([ranks, rareRanks]) =>
    fc.array(
      fc.tuple(
        fc.oneof(
          { weight: 100, arbitrary: fc.constantFrom(...COMMON_CELLS) },
          fc.constantFrom(...RARE_CELLS),
        ),
        fc.oneof({ weight: 200, arbitrary: fc.constantFrom(...ranks) }, fc.constantFrom(...rareRanks)),
      ),
      { minLength: 1000, maxLength: 1500 },
    ),
  )
  .map((rows) => rows.map(([cell, rank], index) => `${index},${cell},${rank}`));

test('the row that is kept for the text of a cell is the one that is kept for its key', async () => {
  const directory = createTestDirectory();
  const property = fc.asyncProperty(
    arbitraryRankedRows,
    fc.subarray(['', ',,']),
    fc.constantFrom('key', 'key:desc', 'key:fold'),
    fc.constantFrom([], ['note'], ['note:desc'], ['note:num'], ['note:num:desc'], ['note:text']),
    fc.record({
      keep: fc.constantFrom('first', 'last'),
      nullValues: fc.constantFrom(undefined, undefined, ['5', 'NA', '-', '.']),
    }),
    async (rows, lastRows, key, rankKeys, otherOptions) => {
      const options = {
        by: [key, ...rankKeys],
        uniqueBy: 'key',
        tuning: { blockBytes: 2048 },
        ...otherOptions,
      };
      const expected = await sortRows(directory, [...rows, ...lastRows], { ...options, verify: true });
      expect(await sortRows(directory, [...rows, ...lastRows], options)).toBe(expected);
    },
  );
  await fc.assert(property, getRunCount(100));
});

test.each(['abc', '1.2.3', '--1'])(
  'the rank %s is an error even if its group has a better row',
  async (rank) => {
    const rows = Array.from({ length: 5000 }, (_, index) => `7,a,${index === 4000 ? rank : index}`);
    const options = { by: ['key', 'note:num'], uniqueBy: 'key' };
    await expect(sortRows(createTestDirectory(), rows, options)).rejects.toThrow(`line 4002: "${rank}"`);
  },
);

test('a point in a rank groups digits if the decimal mark is a comma', async () => {
  const rows = Array.from(
    { length: 5000 },
    (_, index) => `7,a,${{ 0: '"1,5"', 4000: '1.000' }[index] ?? 20}`,
  );
  const options = { by: ['key', 'note:desc'], uniqueBy: 'key' };
  expect(await sortRows(createTestDirectory(), rows, options)).toBe('id,key,note\n7,a,1.000\n');
});
