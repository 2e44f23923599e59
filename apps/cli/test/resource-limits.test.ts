import { randomBytes } from 'node:crypto';
import { expect, test } from 'vitest';
import { computeSha256, createTestDirectory } from '../../../tools/testing/index.ts';

const MiB = 2 ** 20;

function createHexText(length) {
  return randomBytes(length / 2).toString('hex');
}

function joinLines(lines) {
  return Buffer.from(`${lines.join('\n')}\n`);
}

function expectSortedWithin({ bash, read }, args, memoryMiB, expectedLines) {
  const { status, stderr } = bash(`tsort sort ${args} --memory ${memoryMiB}M --stats stats -o out --no-sync`);
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  expect(computeSha256(read('out'))).toBe(computeSha256(joinLines(expectedLines)));
  expect(JSON.parse(read('stats')).peakRss).toBeLessThanOrEqual(memoryMiB * MiB);
}

test.for([
  ['2,000 lines of 100 kB', 2000, 1024, () => createHexText(1e5)],
  ['300 lines of 1 MB', 300, 256, () => createHexText(1e6)],
  [
    'lines with long shared prefixes',
    300,
    256,
    (index) => 'x'.repeat(1e4 + 3e3 * ((index * 7) % 300)) + index,
  ],
])('%s stay within --memory with 16 threads', ([, lineCount, memoryMiB, createLine]) => {
  const directory = createTestDirectory();
  const lines = Array.from({ length: lineCount }, (_, index) => createLine(index));
  directory.write('in', joinLines(lines));
  expectSortedWithin(directory, 'in --threads 16', memoryMiB, lines.sort());
});

test('20,000 inputs stay within a --memory that covers 5 KiB for each', () => {
  const directory = createTestDirectory();
  const lines = Array.from({ length: 20_000 }, () => createHexText(800));
  for (const [index, line] of lines.entries()) directory.write(`in/${index}`, `${line}\n`);
  expectSortedWithin(directory, 'in/*', 256, lines.sort());
});

test('rows of 5,000 columns stay within --memory', () => {
  const directory = createTestDirectory();
  const createRow = (getCell) => Array.from({ length: 5000 }, (_, column) => getCell(column)).join(',');
  const header = createRow((column) => `c${column}`);
  const rows = Array.from({ length: 500 }, (_, row) => createRow(() => row));
  directory.write('in.csv', joinLines([header, ...rows.toReversed()]));
  expectSortedWithin(directory, 'in.csv --by c4000', 128, [header, ...rows]);
});

test('a low limit on open files reduces the thread count', () => {
  const { bash, read } = createTestDirectory();
  const script =
    'gensort 5e5 in; (ulimit -n 32; tsort indy in -o out --threads 16 --stats stats) && valsort -q out';
  expect(bash(script).status).toBe(0);
  expect(JSON.parse(read('stats')).threads).toBeLessThan(16);
});

test('a low limit on address space leaves the calling thread to sort alone', () => {
  const { bash, read } = createTestDirectory();
  const script = 'gensort 5e5 in; (ulimit -v 2000000; tsort indy in -o out --stats stats) && valsort -q out';
  expect(bash(script).status).toBe(0);
  expect(JSON.parse(read('stats')).threads).toBe(1);
});

test('the copy of a pipe is freed while it is partitioned', () => {
  const { bash, read } = createTestDirectory();
  const script = `gensort 4e6 - | NODE_OPTIONS=--experimental-ffi tsort sort --record-size 100 --by 0:10 \\
    --memory 2G --threads 2 --stats stats | valsort -q -`;
  expect(bash(script).status).toBe(0);
  expect(JSON.parse(read('stats')).peakRss).toBeLessThan(1.7 * 400e6);
});

test('no split reads a freed part of a pipe, even inside a record that covers many splits', () => {
  const { bash, write } = createTestDirectory();
  const records = Array.from({ length: 3e5 }, () => createHexText(100));
  records.splice(1e5, 0, 'a'.repeat(70e6));
  write('in', `${records.join('\0')}\0`);
  write('expected', `${records.sort().join('\0')}\0`);
  const { status, stderr } = bash('cat in | tsort sort -z --memory 4G --threads 2 | cmp - expected');
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
});
