// With `unique`, typed CSV keys must drop only the rows that a user would call duplicates.
import { merge, sort } from '@ts/sort';
import { expect, test } from 'vitest';
import { createCollectingStream, createTestDirectory } from '../../../tools/testing/index.ts';

const formatColumn = (cells) => `${['v', ...cells].join('\n')}\n`;
/** More than the first MiB, from which the format is inferred. */
const PADDING_CELLS = Array(150_000).fill('1000000');

async function sortColumn(cells, options, job = sort) {
  const output = createCollectingStream();
  const input = Buffer.from(formatColumn(cells));
  await job({ input, output, by: 'v:num', delimiter: ';', headerLine: 1, unique: true, ...options });
  return output.bytes().toString();
}

test('the CLI rejects two currencies under -u, and writes no output', () => {
  const directory = createTestDirectory();
  directory.write('in.csv', formatColumn(['€5', '$5']));
  const { status, stderr } = directory.run('tsort', ['sort', '-u', '--by', 'v:num', 'in.csv', '-o', 'out']);
  expect(stderr).toMatch(
    /line 3: "\$5" in column v is not in €, so the column has two currencies.*--by v:auto/,
  );
  expect(status).toBe(2);
  expect(directory.list()).toEqual(['in.csv']);
});

test.for([
  ['suffixes', ['5 €', '5 £'], /line 3: "5 £" .* is not in €/],
  ['different amounts', ['¥5', '₹6'], /line 3: "₹6" .* is not in ¥/],
  ['a full-width symbol', ['＄５', '€5'], /line 3: "€5" .* is not in \$/],
  ['a late second currency', ['$5', ...PADDING_CELLS, '€5'], /line 150003: "€5" .* is not in \$/],
  [
    'two late currencies',
    [...PADDING_CELLS, '$5', ...PADDING_CELLS, '€5'],
    /line 150002: "\$5" .* two currencies/,
  ],
])('two currencies are rejected at any thread count: %s', async ([, cells, message]) => {
  for (const threads of [1, 4]) {
    await expect(sortColumn(cells, { threads })).rejects.toMatchObject({
      code: 'INVALID_KEY',
      message: expect.stringMatching(message),
    });
  }
});

test('merge rejects two currencies', async () => {
  await expect(sortColumn(['€5', '$5'], {}, merge)).rejects.toThrow('two currencies');
});

test.for([
  ['one currency', ['$5', '5', '$5.00', '$4'], {}, ['$4', '$5']],
  ['percentages', ['5%', '5', '0.05', '5.0%', '500%'], {}, ['0.05', '5%', '5', '500%']],
  ['two currencies in an untyped column', ['€5', '$5', '€5'], { by: 'v:auto' }, ['$5', '€5']],
  ['two currencies without unique', ['€5', '$5', '£4'], { unique: false }, ['£4', '€5', '$5']],
  [
    'a leap second',
    ['2017-01-01 00:00:00', '2016-12-31 23:59:60', '2016-12-31 23:59:59.5', '2017-01-01T01:00+01:00'],
    { by: 'v:date' },
    ['2016-12-31 23:59:59.5', '2016-12-31 23:59:60', '2017-01-01 00:00:00'],
  ],
])('distinct values are kept: %s', async ([, cells, options, expected]) => {
  expect(await sortColumn(cells, options)).toBe(formatColumn(expected));
});
