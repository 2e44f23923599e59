import { gunzipSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { createTestDirectory } from '../../../../tools/testing/index.ts';

test('gzip is selected by the extension, and a truncated file is an error', () => {
  const { bash, write, read, list } = createTestDirectory();
  const lines = Array.from({ length: 400_000 }, (_, index) => `${(index * 7919) % 400_000},x\n`);
  const compressed = gzipSync(`n,v\n${lines.join('')}`);
  write('in.csv.gz', compressed);
  write('truncated.csv.gz', compressed.subarray(0, -2000));
  expect(
    bash('tsort sort in.csv.gz -o out.csv.gz && tsort merge -u out.csv.gz out.csv.gz -o out.csv.gz').status,
  ).toBe(0);
  expect(
    `${gunzipSync(read('out.csv.gz'))}` === `n,v\n${lines.map((_, index) => `${index},x\n`).join('')}`,
  ).toBe(true);
  expect(bash('tsort sort truncated.csv.gz -o new.gz')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^tsort: truncated.csv.gz is not a whole gzip file.*\n$/),
  });
  expect(list()).toEqual(['in.csv.gz', 'out.csv.gz', 'truncated.csv.gz']);
});

test('gzip members may be concatenated and padded', () => {
  const { bash, write } = createTestDirectory();
  write('in.gz', Buffer.concat([gzipSync('c\na\n'), gzipSync('b\n'), Buffer.alloc(2e6)]));
  const { status, stdout } = bash('tsort sort in.gz');
  expect([status, `${stdout}`]).toEqual([0, 'a\nb\nc\n']);
});

test('a long header is written completely to a gzip file', () => {
  const { bash, write, read } = createTestDirectory();
  const header = `n,${'v'.repeat(400_000)}\n`;
  write('in.csv', `${header}2,x\n1,y\n`);
  expect(bash('tsort sort in.csv --by n -o out.csv.gz').status).toBe(0);
  expect(`${gunzipSync(read('out.csv.gz'))}` === `${header}1,y\n2,x\n`).toBe(true);
});

test.for([
  ['one gzip file to another', 'sort all.gz', 'out.gz'],
  ['many gzip files', 'sort parts/*.gz', 'out'],
  ['a merge of many gzip files', 'merge parts/*.gz', 'out'],
  ['many CSV files', 'sort parts/*.csv --by word', 'out'],
])('%s: unreferenced buffers do not exceed --memory', ([, args, output]) => {
  const { bash, write, read } = createTestDirectory();
  const [partCount, rowCount] = [80, 12_000];
  const formatRow = (number) => `w${`${number}`.padStart(98, '0')}\n`;
  const createRows = (repeatCount) =>
    Array.from({ length: rowCount }, (_, number) => formatRow(number).repeat(repeatCount)).join('');
  const compressed = gzipSync(createRows(1));
  write('all.gz', Buffer.concat(Array(partCount).fill(compressed)));
  write('part.gz', compressed);
  write('part.csv', `word\n${createRows(1)}`);
  const linkCommand = `mkdir parts; for n in {1..${partCount}}; do ln part.gz parts/$n.gz; ln part.csv parts/$n.csv; done`;
  expect(bash(`${linkCommand}; tsort ${args} -o ${output} --memory 128M --stats stats`).status).toBe(0);
  const sorted = `${output.endsWith('.gz') ? gunzipSync(read(output)) : read(output)}`;
  expect(sorted.replace(/^word\n/, '') === createRows(partCount)).toBe(true);
  expect(JSON.parse(read('stats')).peakRss).toBeLessThanOrEqual(128 * 2 ** 20);
});
