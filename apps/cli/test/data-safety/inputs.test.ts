import fs from 'node:fs';
import { gzipSync } from 'node:zlib';
import { check, sort } from '@ts/sort';
import { expect, test } from 'vitest';
import { createTestDirectory } from '../../../../tools/testing/index.ts';
import { compileFaultInjector, expectError, inNamespace, SUCCESS } from './support.ts';

const READ_BYTES = 256 * 1024;

test.for([
  1,
  8,
  READ_BYTES - gzipSync('c\n').length - 1,
  READ_BYTES - gzipSync('c\n').length,
  3 * READ_BYTES,
])('gzip members after %d bytes of zero padding are read', (paddingBytes) => {
  const { bash, write } = createTestDirectory();
  write(
    'p.gz',
    Buffer.concat(['c\n', 'a\n', 'b\n'].flatMap((line) => [gzipSync(line), Buffer.alloc(paddingBytes)])),
  );
  expect(bash('tsort sort p.gz -o p.gz && gzip -dc p.gz')).toMatchObject({ ...SUCCESS, stdout: 'a\nb\nc\n' });
});

test('large padded gzip members are read completely', () => {
  const { bash } = createTestDirectory();
  const members = 'for start in 1 2 3; do seq $start 3 900000 | gzip -1; head -c 512 /dev/zero; done >p.gz';
  expect(bash(`${members}; tsort sort -n p.gz | cmp - <(seq 900000)`)).toMatchObject(SUCCESS);
});

test('other data after the padding of a gzip member is an error', () => {
  const { bash, write } = createTestDirectory();
  write('p.gz', Buffer.concat([gzipSync('c\n'), Buffer.from('\0\0plain text\n')]));
  expectError(bash('tsort sort p.gz'), /p\.gz .*gzip/);
});

test.for([
  ['a missing part', 'rm ps/part-00001', /ps\/part-00001 is listed in the manifest, but is missing/],
  [
    'a truncated part',
    'truncate -s 100 ps/part-00002',
    /ps\/part-00002 has 100 bytes, but the manifest lists 2500/,
  ],
  ['an unlisted file', 'cp ps/part-00003 ps/part-00004', /ps\/part-00004 is not listed in the manifest/],
  [
    'a newer manifest',
    `sed -i 's/"version":1/"version":2/' ps/_tsort.json`,
    /not a tsort-parts manifest of version 1/,
  ],
])('every command detects %s in a directory of parts', async ([, damage, pattern]) => {
  const { bash, path } = createTestDirectory();
  expect(
    bash(`gensort 100 in && tsort daytona in --parts 4 -o ps && valsort -q ps && ${damage}`),
  ).toMatchObject(SUCCESS);
  expect(bash('valsort ps')).toMatchObject({ status: 1, stderr: expect.stringMatching(pattern) });
  for (const command of ['sort', 'merge', 'check'])
    expectError(bash(`tsort ${command} --record-size 100 ps`), pattern);
  await expect(check({ input: path('ps'), recordSize: 100 })).rejects.toMatchObject({ code: 'DATA_DAMAGED' });
  expect(bash('rm ps/_tsort.json && tsort indy ps -o out')).toMatchObject(SUCCESS);
});

test('only hidden files and known marker files are omitted from a directory', () => {
  const { bash, write } = createTestDirectory();
  for (const name of ['a', '_b', '.hidden', '_SUCCESS', '_committed_17', '_metadata'])
    write(`in/${name}`, `${name}\n`);
  expect(bash('tsort sort in')).toMatchObject({ ...SUCCESS, stdout: '_b\na\n' });
  expectError(bash('tsort sort in --stats in/_b'), /would replace/);
});

test('a file outside /proc that reports a size of 0 is read to its end', () => {
  const { bash } = createTestDirectory();
  const result = bash(inNamespace('touch f; mount --bind /proc/version f; stat -c %s f; tsort sort f'));
  expect(result).toMatchObject({ ...SUCCESS, stdout: `0\n${fs.readFileSync('/proc/version')}` });
});

test.for(['csv.lz4', 'tar.zst', 'xz', 'bz2', 'parquet', 'tar.gz'])(
  'an input named *.%s is refused',
  (extension) => {
    const { bash, write } = createTestDirectory();
    write(`in/f.${extension}`, Buffer.alloc(100, 'x'));
    expectError(bash(`tsort indy in/f.${extension} -o out`), /format is not supported/);
    expectError(bash('tsort sort in'), /format is not supported/);
  },
);

test.for(['daytona', 'demsort'])('tsort %s does not replace a large gzip input', (command) => {
  const { bash } = createTestDirectory();
  bash('gensort 20000 b.gz; cp b.gz original');
  expectError(bash(`tsort ${command} b.gz -o b.gz`), /would replace the input/);
  expect(bash('cmp b.gz original')).toMatchObject(SUCCESS);
});

test.for([10, 400_000])(
  'a gzip input of %d lines that grows during the sort is an error',
  async (lineCount) => {
    const { write, read } = createTestDirectory();
    const [original, appended] = [gzipSync('line\n'.repeat(lineCount)), gzipSync('late\n')];
    const path = write('log.gz', original);
    let isAppended = false;
    const onProgress = () => {
      if (!isAppended) fs.appendFileSync(path, appended);
      isAppended = true;
    };
    await expect(sort({ input: path, output: path, onProgress })).rejects.toMatchObject({
      code: 'INPUT_CHANGED',
    });
    expect(read('log.gz')).toEqual(Buffer.concat([original, appended]));
  },
);

test.for([
  ['sort f -o f', 'f'],
  ['merge f -o f', 'f'],
  ['sort -o f <f', 'f'],
  ['sort f.gz -o f.gz', 'f.gz'],
  ['sort ps --parts 2 -o ps', 'ps/part-00000'],
])('tsort %s keeps a line that is appended while the output is synced', ([args, name]) => {
  const { bash, read, list } = createTestDirectory();
  bash('seq 3 >f; tsort sort f -o f.gz; tsort sort f --parts 1 -o ps');
  const expected = Buffer.concat([read(name), Buffer.from('late\n')]);
  const result = bash(`APPEND_ON_FSYNC=${name} LD_PRELOAD=${compileFaultInjector()} tsort ${args}`);
  expectError(result, /changed while it was being read|which tsort did not write/);
  expect([read(name), list()]).toEqual([expected, ['f', 'f.gz', 'ps']]);
});

test.for(['daytona in -o out', 'demsort in -o out', 'demsort --in-place in'])(
  'tsort %s -u requires a key if the record size is given',
  (args) => {
    const { bash, write, read } = createTestDirectory();
    write('in', '0123456789bb0123456789aa0123456789bb');
    expectError(bash(`tsort ${args} --record-size 12 -u`), /--by 0:12/);
    expect(bash(`tsort ${args} --record-size 12 -u --by 0:12`)).toMatchObject(SUCCESS);
    expect(`${read(args.split(' ').at(-1))}`).toBe('0123456789aa0123456789bb');
  },
);
