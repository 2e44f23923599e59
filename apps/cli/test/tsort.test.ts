import { once } from 'node:events';
import fs from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { getCommandPath } from '../../../tools/shell.ts';
import { computeSha256, createTestDirectory, vectors, waitUntil } from '../../../tools/testing/index.ts';

const STANDARD_FORMAT_FLAGS = '--record-size 100 --by 0:10';
const SORTED_MILLION_SHA256 = vectors.validated.find(({ flags, count }) => flags === '' && count === 1e6)
  .stablySorted.sha256;

function expectOneLineError(result, pattern) {
  expect(result).toMatchObject({ status: 2, stderr: expect.stringMatching(/^tsort: .*\n$/) });
  expect(result.stderr).toMatch(pattern);
}

test.for([
  ['indy missing -o old', /cannot open missing: no such file/],
  ['indy odd -o old', /odd is not a whole number of 100-byte records: 50 bytes/],
  ['indy in -o nowhere/out', /cannot write nowhere\/out: no such file/],
  ['indy in -o /dev/full', /no space left/],
  ['indy in -o .', /--parts/],
  ['indy in', /-o/],
  ['indy in -o old --threads 0', /thread count/],
  ['indy in -o old --memory 127M', /at least 128M/],
  ['indy in -o old --stats nowhere/stats', /nowhere\/stats/],
  ['indy in -o old --overwrite', /only with --cluster/],
  ['daytona in -o in', /would replace the input/],
  ['daytona - -o in <in', /would replace the input/],
  ['demsort --in-place in --stats in', /would replace the records/],
  ['indy in -o new --report ./new', /would replace the records/],
  ['indy . -o /dev/null --stats in', /would replace the records/],
  ['demsort in -o ./in', /would replace the input/],
  ['sort in -o old', /--record-size/],
  ['sort --record-size 100 -n in', /does not apply to fixed-length records/],
  ['sort --by 1 -k1 old', /-k does not apply to CSV/],
  ['sort -nM old', /'-Mn' are incompatible/],
  ['sort -k1x old', /'x' is not supported/],
  ['sort --debug old', /--debug/],
  ['sort -ng old', /'-gn' are incompatible/],
  ['sort -t ab old', /one byte/],
  ['sort --verify old', /must be a file/],
  ['sort old --parts 2 -o .', /which tsort did not write/],
  ['sort "$(printf "new\\nline")"', /new\\x0aline/],
])('tsort %s fails with a one-line error, and changes nothing', ([args, pattern]) => {
  const { bash, write, read, list } = createTestDirectory();
  write('in', Buffer.alloc(200));
  write('odd', Buffer.alloc(150));
  write('old', 'old');
  expectOneLineError(bash(`tsort ${args}`), pattern);
  expect([list(), `${read('old')}`]).toEqual([['in', 'odd', 'old'], 'old']);
});

test('the output may be the input, also through a link, and keeps its permissions', () => {
  const { bash, write, read, path } = createTestDirectory();
  fs.chmodSync(write('deep/file', 'b\na\n'), 0o640);
  fs.symlinkSync('deep/file', path('link'));
  fs.symlinkSync('deep/new', path('dangling'));
  expect(bash('tsort sort link -o link && tsort sort -r link -o dangling').status).toBe(0);
  expect([`${read('deep/file')}`, `${read('deep/new')}`]).toEqual(['a\nb\n', 'b\na\n']);
  expect([fs.lstatSync(path('link')).isSymbolicLink(), fs.statSync(path('link')).mode & 0o777]).toEqual([
    true,
    0o640,
  ]);
});

test('named pipes and /dev/stdout are written directly', () => {
  const { bash, write, read } = createTestDirectory();
  write('in', 'b\na\n');
  write('log', 'kept\n');
  expect(
    bash('mkfifo fifo; tsort sort in -o fifo & tsort sort -r fifo -o /dev/stdout >>log; wait; test -p fifo')
      .status,
  ).toBe(0);
  expect(`${read('log')}`).toBe('kept\nb\na\n');
});

test('a directory of parts is replaced only if tsort wrote every file in it', () => {
  const { bash, write, list } = createTestDirectory();
  write('in', 'c\nb\na\n');
  expect(
    bash(
      'mkdir out; tsort sort in --parts 3 -o out && tsort sort out --parts 2 -o out --verify && cat out/part-*',
    ).stdout,
  ).toBe('a\nb\nc\n');
  expect([list(), list('out')]).toEqual([
    ['in', 'out'],
    ['_tsort.json', 'part-00000', 'part-00001'],
  ]);
  write('out/part-00001', 'edited by hand\n');
  expectOneLineError(bash('tsort sort in --parts 2 -o out'), /contains part-00001/);
  write(
    'out/_tsort.json',
    '{"format":"tsort-parts","version":1,"parts":[{"name":"part-00000","bytes":4},{"name":"part-00001","bytes":15}]}',
  );
  expect(bash('tsort sort in --parts 1 -o out').status).toBe(0);
});

test('parts of CSV are read back as CSV, and an empty file sorts in place', () => {
  const { bash, write } = createTestDirectory();
  write('in.csv', 'k\n10\n9\n8\n');
  expect(bash('tsort sort in.csv --parts 2 -o out && tsort merge out').stdout).toBe('k\n8\n9\n10\n');
  expect(bash(': >empty; tsort demsort --in-place empty && ls').stdout).toBe('empty\nin.csv\nout\n');
});

test.for([
  '-k2,2n -r',
  '--key=2 --numeric-sort --reverse --stable',
  '-t, -k1.2,1.3bf -u -S 10 --parallel=2 -T .',
  '-h',
  '--rev --num --field-sep=, --ke=2',
  '-V --buffer-size=50%',
  '--sort=general-numeric --ignore-leading-blanks',
  '-m',
  '-c',
  '-Cn',
  '--check=quiet',
  '-cu -k3',
])('tsort sort %s behaves as GNU sort does, whatever the locale', (flags) => {
  const { bash, write } = createTestDirectory();
  write('in', flags === '-m' ? 'a\nb\n' : 'a2 1\na  a\n10K 3\n9M 20\nB,x 3\n');
  const actual = bash(`LC_ALL=en_US.UTF-8 tsort sort ${flags} in`);
  const expected = bash(`LC_ALL=C sort ${flags} in`);
  expect({
    ...actual,
    stderr: actual.stderr.replace(/.*setlocale.*\n/, '').replace(/^tsort/, 'sort'),
  }).toEqual(expected);
});

test("tsort check prints valsort's report", () => {
  const { bash } = createTestDirectory();
  expect(bash(`gensort 1000 in; tsort check ${STANDARD_FORMAT_FLAGS} in`)).toEqual(bash('valsort in'));
  expect(bash(`tsort daytona -r in -o out; tsort check -r ${STANDARD_FORMAT_FLAGS} out`)).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('SUCCESS'),
  });
});

test('thousands of inputs need few descriptors', () => {
  const { bash, write } = createTestDirectory();
  const numbers = Array.from({ length: 3000 }, (_, index) => index);
  for (const number of numbers) write(`in/${number}`, `${number}\n${number + 3000}\n`);
  for (const number of numbers.slice(0, 100)) write(`zipped/${number}.gz`, gzipSync(`${number}\n`));
  const createExpected = (count) => Array.from({ length: count }, (_, index) => `${index}\n`).join('');
  for (const [command, count] of [
    ['merge -n in', 6000],
    ['sort -n in', 6000],
    ['merge -n zipped', 100],
    ['sort -n zipped', 100],
  ]) {
    expect(bash(`ulimit -n 64; tsort ${command}`)).toMatchObject({
      status: 0,
      stdout: createExpected(count),
    });
  }
});

test('pipes are merged, and one that is out of order is named', () => {
  const { bash } = createTestDirectory();
  expect(bash('tsort merge -n <(seq 1 2 999999) <(seq 2 2 1000000) | cmp - <(seq 1000000)').status).toBe(0);
  expectOneLineError(
    bash('(seq 500000; echo 7) | tsort merge -n - -o out'),
    /standard input, line 500001: out of order/,
  );
});

test.for([
  [`daytona in -o out`],
  [`demsort in -o out --io direct`],
  [`sort ${STANDARD_FORMAT_FLAGS} --io direct <in >out`],
  [`sort --record-size 8 in -o other --io direct; tsort indy in -o out`],
])('tsort %s stays within --memory', ([args]) => {
  const { bash, read } = createTestDirectory();
  expect(
    bash(
      `ulimit -n 64; gensort 1e6 in; tsort ${args.replace(/ (in|--io)\b/, ' --memory 128M --stats stats $1')}`,
    ).status,
  ).toBe(0);
  const stats = JSON.parse(read('stats'));
  expect(computeSha256(read('out'))).toBe(SORTED_MILLION_SHA256);
  expect(stats.peakRss).toBeLessThanOrEqual(128 * 2 ** 20);
  expect(stats.traffic.timesInput).toBeLessThan(4.06);
  expect(stats.ranges.reduce((a, b) => a + b)).toBe(1e8);
});

test('a merge from disk to standard output reads little during multiway selection', () => {
  const { bash, read } = createTestDirectory();
  const sort = `tsort sort ${STANDARD_FORMAT_FLAGS} --io direct --memory 256M --threads 2 --stats stats`;
  expect(bash(`set -o pipefail; gensort 3e6 in; ${sort} <in | valsort /dev/stdin`).status).toBe(0);
  const { stages, inputBytes } = JSON.parse(read('stats'));
  const getBytesRead = (name) => stages.find((stage) => stage.name === name)?.bytesRead ?? 0;
  expect(getBytesRead('merge')).toBeGreaterThan(inputBytes / 2);
  expect(getBytesRead('select')).toBeLessThan(0.02 * inputBytes);
});

test('two sorts share a temp directory, and a slow reader gets every byte', () => {
  const { bash, read, list } = createTestDirectory();
  const command = `tsort sort ${STANDARD_FORMAT_FLAGS} -T temp in`;
  expect(
    bash(`mkdir temp; gensort 1e6 in; ${command} -o one & ${command} | (sleep 1; cat >two); wait`).status,
  ).toBe(0);
  expect([computeSha256(read('one')), computeSha256(read('two')), list('temp')]).toEqual([
    SORTED_MILLION_SHA256,
    SORTED_MILLION_SHA256,
    [],
  ]);
  expect(bash(`${command} | head -c 1 >/dev/null`)).toMatchObject({ status: 141, stderr: '' });
});

test.for(['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGKILL'])('%s while spilling leaves no files', async (signal) => {
  const { start, write, read, list, bash } = createTestDirectory();
  write('out', 'old');
  // SIGHUP is ignored unless a standard stream is a terminal.
  const terminalFd = fs.openSync('/dev/ptmx', 'r+');
  onTestFinished(() => fs.closeSync(terminalFd));
  const args = ['sort', '--record-size', '100', '--memory', '128M', '-T', '.', '-o', 'out'];
  const child = start('tsort', args, { stdio: ['pipe', terminalFd, 'pipe'] });
  const stderr = child.stderr.toArray();
  await new Promise((resolve) => child.stdin.write(Buffer.alloc(1e8), resolve));
  child.kill(signal);
  expect((await once(child, 'exit'))[1]).toBe(signal);
  expect(`${await stderr}`).toBe(signal === 'SIGKILL' ? '' : 'tsort: interrupted\n');
  if (signal === 'SIGKILL') bash('tsort sort /dev/null -o next; rm next');
  expect([list(), `${read('out')}`]).toEqual([['out'], 'old']);
});

test.for([
  ['the calling thread', '5e4'],
  ['a worker', '6e5'],
])('a signal terminates a sort while a full pipe blocks %s', async ([, count]) => {
  const { start, bash } = createTestDirectory();
  bash(`gensort ${count} in`);
  const child = start('tsort', ['sort', '--record-size', '100', 'in']);
  await once(child.stdout, 'readable');
  child.kill('SIGTERM');
  expect((await once(child, 'exit'))[1]).toBe('SIGTERM');
});

test('a worker exit and an allocation failure are each a one-line error', () => {
  const { bash, write, list } = createTestDirectory();
  write(
    'die.cjs',
    "if (!require('node:worker_threads').isMainThread) require('node:fs').writeSync = () => process.exit(9);",
  );
  write('full.cjs', 'WebAssembly.Memory = function () { throw new RangeError(); };');
  for (const command of ['indy', 'daytona', 'demsort']) {
    expectOneLineError(
      bash(`gensort 5e5 in; NODE_OPTIONS='-r ./die.cjs' tsort ${command} in -o out`),
      /a worker thread died/,
    );
  }
  expectOneLineError(bash("NODE_OPTIONS='-r ./full.cjs' tsort indy in -o out"), /cannot reserve .*ulimit -v/);
  expect(list()).toEqual(['die.cjs', 'full.cjs', 'in']);
});

test('an in-place sort that is killed finishes when it is run again', async () => {
  const { bash, start, read, list, path } = createTestDirectory();
  bash('gensort 1e6 data');
  const child = start('tsort', ['demsort', '--in-place', 'data', '--memory', '128M']);
  await waitUntil(() => !fs.existsSync(path('data')));
  child.kill('SIGSTOP');
  expectOneLineError(bash('tsort demsort --in-place data'), /another tsort is sorting data in place/);
  child.kill('SIGKILL');
  await once(child, 'exit');
  expect(bash('tsort demsort --in-place data').status).toBe(0);
  expect([list(), computeSha256(read('data'))]).toEqual([['data'], SORTED_MILLION_SHA256]);
});

test("calls with POSIX tsort's syntax are delegated to the next tsort on PATH", () => {
  const { bash, write, path } = createTestDirectory();
  const writeScript = (name, body) => fs.chmodSync(write(name, `#!/bin/sh\n${body}\n`), 0o755);
  writeScript('wrapper/tsort', `exec '${process.execPath}' '${getCommandPath('tsort')}' "$@"`);
  writeScript('system/tsort', 'echo "system $*"; exit 3');
  write('graph', 'a b\n');
  for (const [args, expectedArgs] of [
    ['<graph', ''],
    ['- <graph', '-'],
    ['graph', 'graph'],
  ]) {
    expect(bash(`PATH=${path('wrapper')}:${path('system')} tsort ${args}`)).toMatchObject({
      status: 3,
      stdout: `system ${expectedArgs}\n`,
      stderr: '',
    });
    expect(bash(`PATH=${path('wrapper')} tsort ${args}`)).toMatchObject({ status: 2, stdout: '' });
  }
  expect(bash(`PATH=${path('system')} tsort srot`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('sort?'),
  });
});
