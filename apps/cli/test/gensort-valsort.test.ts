import fs from 'node:fs';
import { expect, test } from 'vitest';
import { computeSha256, createTestDirectory, vectors } from '../../../tools/testing/index.ts';

test.for(vectors.validated)('gensort $flags $count, valsort and tsort indy match the originals', (vector) => {
  const { run, read } = createTestDirectory();
  const generated = run('gensort', [
    ...vector.flags.split(' ').filter(Boolean),
    '-c',
    `-b${vector.start}`,
    `${vector.count}`,
    'in',
  ]);
  expect([generated.status, generated.stderr, computeSha256(read('in'))]).toEqual([
    0,
    `${vector.checksum}\n`,
    vector.sha256,
  ]);
  expect(run('tsort', ['indy', 'in', '-o', 'out']).status).toBe(0);
  expect(computeSha256(read('out'))).toBe(vector.stablySorted.sha256);
  for (const [file, { valsort }] of [
    ['in', vector],
    ['out', vector.stablySorted],
  ]) {
    for (const args of [
      ['-o', 'sum', file],
      ['-s', 'sum'],
    ]) {
      const { status, stderr } = run('valsort', args);
      expect({ exit: status, stderr, summarySha256: computeSha256(read('sum')) }).toEqual(valsort);
    }
  }
});

const THOUSAND_RECORD_VECTOR = vectors.validated.find(
  ({ flags, count }) => flags === '-a -s' && count === 1000,
);

test.for(['1e3', '1,000', '1_000', '0.1e4'])(
  '%s is parsed as 1000, -as is two flags, and - is a pipe',
  (count) => {
    const { run, list } = createTestDirectory();
    expect(computeSha256(Buffer.from(run('gensort', ['-as', count, '-']).stdout, 'latin1'))).toBe(
      THOUSAND_RECORD_VECTOR.sha256,
    );
    expect(list()).toEqual([]);
  },
);

test.for([
  ['1.5', 'f'],
  ['1,00', 'f'],
  ['10k', 'f'],
  ['1e-1', 'f'],
  ['10'],
  ['-x', '1', 'f'],
  ['1', 'f', 'g'],
])('gensort %j prints the usage', (args) => {
  const { run, list } = createTestDirectory();
  expect(run('gensort', args)).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('Usage:'),
  });
  expect(list()).toEqual([]);
});

test.for([',buf', ',DIRECT', ',dir,trans=1k,co=3', ',Transfer=1M,count=1,buffered', ',tr=7'])(
  'the file options %s do not change the output',
  (options) => {
    const { run, read } = createTestDirectory();
    expect(run('gensort', ['-a', '-s', '-t2', '1000', `f${options}`]).status).toBe(0);
    expect(computeSha256(read('f'))).toBe(THOUSAND_RECORD_VECTOR.sha256);
    expect(run('valsort', [`f${options}`]).stderr).toBe(THOUSAND_RECORD_VECTOR.valsort.stderr);
  },
);

test('a full disk and an unknown file option are errors', () => {
  const { run } = createTestDirectory();
  expect(run('gensort', ['-t1', '1000', '/dev/full'])).toMatchObject({
    status: 1,
    stderr: 'gensort: cannot write /dev/full: no space left on device\n',
  });
  expect(run('gensort', ['1', 'f,fast'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("'fast'"),
  });
});

test.for([
  [[], 0, 'there must be at least one record to be validated'],
  [['-s'], 0, 'there must be at least one record to be validated'],
  [[], 150, 'partial record found at end'],
  [['-s'], 300, 'partial partition summary found at end'],
])('valsort %j of %d bytes', ([flags, bytes, message]) => {
  const { run, write } = createTestDirectory();
  write('f', Buffer.alloc(bytes));
  expect(run('valsort', [...flags, 'f'])).toMatchObject({ status: 1, stderr: `${message}\n` });
  expect(run('valsort', [...flags, '-'], { input: Buffer.alloc(bytes) })).toMatchObject({
    status: 1,
    stderr: `${message}\n`,
  });
  expect(run('valsort', ['-q', ...flags, 'f'])).toMatchObject({ status: 1, stderr: '' });
});

test('parts are read in natural order, without hidden and marker files', () => {
  const { run, write } = createTestDirectory();
  for (const [name, data] of [
    ['part-10', 'b'.repeat(100)],
    ['part-2', 'a'.repeat(100)],
    ['part-3', ''],
    ['_SUCCESS', 'x'],
    ['.crc', 'x'],
  ])
    write(`parts/${name}`, data);
  const { checksum, ...report } = JSON.parse(run('valsort', ['--json', 'parts']).stdout);
  expect(report).toEqual({ ok: true, records: 2, duplicates: 0, unordered: 0, firstUnordered: null });
  expect(run('valsort', ['parts/part-10', 'parts/part-2']).status).toBe(1);
  expect(run('valsort', ['--checksum', checksum.toUpperCase(), 'parts']).status).toBe(0);
  const mismatch = run('valsort', ['--checksum', '1', 'parts']);
  expect([mismatch.status, mismatch.stderr.includes('SUCCESS')]).toEqual([1, false]);
});

test('a shell pipeline of the three commands preserves every record', () => {
  const { bash } = createTestDirectory();
  const { valsort } = vectors.validated.find(
    ({ flags, count }) => flags === '' && count === 1e6,
  ).stablySorted;
  expect(bash('gensort 1e6 - | tsort indy - -o - | valsort -')).toMatchObject({
    status: 0,
    stderr: valsort.stderr,
  });
});

test('offsets past 4 GiB are exact', () => {
  const { run, path, write } = createTestDirectory();
  const records = 43_000_000;
  fs.truncateSync(write('sparse', ''), 100 * (records - 2));
  fs.appendFileSync(path('sparse'), 'b'.repeat(100) + 'a'.repeat(100));
  expect(JSON.parse(run('valsort', ['--json', 'sparse,direct']).stdout)).toMatchObject({
    records,
    firstUnordered: records - 1,
    duplicates: records - 3,
  });
});

test.for(['gensort', 'valsort', 'tsort'])('%s reports the minimum Node version', (command) => {
  const { run, write } = createTestDirectory();
  const old = write('old.cjs', "Object.defineProperty(process.versions, 'node', { value: '24.1.0' });");
  expect(run(command, ['--help'], { env: { NODE_OPTIONS: `--require "${old}"` } })).toMatchObject({
    status: 2,
    stderr: 'this command needs Node 26 or later, and was run with 24.1.0\n',
  });
});
