import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { createTestDirectory } from '../../../../tools/testing/index.ts';
import { expectError, SUCCESS } from './support.ts';

/** Each of these is a whole number of 100-byte records. */
const CSV = `key,values\n${Array.from({ length: 50 }, (_, index) => `${99 - index},ab\n`).join('')}`.padEnd(
  400,
  '9',
);
const GZIP = Buffer.concat([gzipSync(CSV)], 400);

test.for([
  ['data.gz', /gzip/, GZIP],
  ['data.zst', /zstd/, GZIP],
  ['gzip-data', /gzip magic number.*--format fixed/, GZIP],
  ['data.csv', /text format.*--format fixed/, `${'z'.repeat(99)}\n${'a'.repeat(99)}\n`],
  ['text-data', /lines are not 100 bytes.*--format fixed/, CSV],
])('%s is not sorted in place as fixed-length records', ([name, pattern, content]) => {
  const { bash, write, read, list } = createTestDirectory();
  write(name, content);
  expectError(bash(`tsort demsort --in-place ${name}`), pattern);
  if (!/gz$|zst$/.test(name)) expectError(bash(`tsort indy ${name} -o ${name}`), pattern);
  expect([list(), read(name)]).toEqual([[name], Buffer.from(content)]);
});

test('ASCII records are sorted in place, and --format fixed accepts any text', () => {
  const { bash, write } = createTestDirectory();
  write('data.csv', CSV);
  expect(bash('gensort -a 100 in.txt && tsort demsort --in-place in.txt && valsort -q in.txt')).toMatchObject(
    SUCCESS,
  );
  expect(bash('tsort demsort --in-place --format fixed data.csv && valsort -q data.csv')).toMatchObject(
    SUCCESS,
  );
  expect(bash('tsort indy --format fixed data.csv -o data.csv')).toMatchObject(SUCCESS);
});

test.for(['o.xz', 'o.parquet', 'o.CSV.BZ2', 'o.tar.gz', 'o.xz --parts 2'])(
  '-o %s is refused, because the output would not have that format',
  (args) => {
    const { bash, list } = createTestDirectory();
    expectError(bash(`tsort sort -o ${args} <<<a`), /format is not supported/);
    expect(bash(`gensort 1 ${args}`).status).toBe(1);
    expect(list()).toEqual([]);
  },
);

test('a named pipe that ends in .gz receives gzip data', () => {
  const { bash } = createTestDirectory();
  const result = bash('mkfifo pipe.gz; seq 3 | tsort sort -r -o pipe.gz & gzip -dc <pipe.gz && wait $!');
  expect(result).toMatchObject({ ...SUCCESS, stdout: '3\n2\n1\n' });
});

test('parts of a tab-separated file are named .tsv', () => {
  const { bash, write, list } = createTestDirectory();
  write('in.tsv', 'k\tv\n10\ta,b\n9\tc,d\n');
  expect(bash('tsort sort in.tsv --parts 2 -o out && tsort merge out').stdout).toBe(
    'k\tv\n9\tc,d\n10\ta,b\n',
  );
  expect(list('out')).toEqual(['_tsort.json', 'part-00000.tsv', 'part-00001.tsv']);
});
