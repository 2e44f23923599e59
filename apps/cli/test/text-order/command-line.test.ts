// GNU sort's command line, the stand-in for `sort`, and inputs that need no option.
import fs from 'node:fs';
import { sort } from '@ts/sort';
import { expect, test } from 'vitest';
import { getCommandPath } from '../../../../tools/shell.ts';
import { createTestDirectory } from '../../../../tools/testing/index.ts';

const LINES = 'b 10 x\na 9 y\nc 10 w\na 9 y\n';

function createFiles() {
  const directory = createTestDirectory();
  directory.write('f', LINES);
  directory.write('+x', 'z\n');
  directory.write('list', 'f\0+x\0');
  return directory;
}

test.for([
  '+1 -2 f',
  '+1nr -2 +2 f',
  '-r +1.2 -1.3 -k3 f',
  '-t + +0 f +x',
  '--files0-from=list',
  '--files0-from - <list',
  '--batch-size=2 --compress-program=gzip -S1M --parallel=2 f',
  '-n -g -k2,2n f',
  '--sort=month --dict -k1,1f f',
  '-t: -t: f',
  '-dn f',
  '-k1,1Mh f',
  '-t: -t, f',
  '-o a -o b f',
  '-cC f',
  '--batch-size=1 f',
  '--files0-from=list f',
  '--files0-from=/dev/null',
  '-R --random-source=/dev/null f',
])('tsort sort %s gives the output and status of GNU sort', (args) => {
  const { bash } = createFiles();
  const { status, stdout } = bash(`LC_ALL=C sort ${args}`);
  expect(bash(`tsort sort ${args}`)).toMatchObject({ status, stdout });
});

test('-h knows the units R and Q', () => {
  expect(createTestDirectory().bash("printf '1Q\\n2R\\n3Y\\n4\\n' | tsort sort -h").stdout).toBe(
    '4\n3Y\n2R\n1Q\n',
  );
});

test('-R keeps equal keys together, in an order that only the random source fixes', () => {
  const { bash } = createTestDirectory();
  bash('for n in {1..200}; do echo "$((n % 50)) $n"; done >f; seq 99 >s1; seq 2 99 >s2');
  const shuffle = (flags) => bash(`tsort sort -k1,1R ${flags} f`).stdout;
  const outputs = ['--random-source=s1', '--random-source=s2', '', ''].map(shuffle);
  expect(new Set(outputs).size).toBe(4);
  expect(shuffle('--random-source=s1 --threads 2')).toBe(outputs[0]);
  const keys = outputs[0].match(/^\d+/gm);
  expect([keys.length, keys.filter((key, index) => key !== keys[index - 1]).length]).toEqual([200, 50]);
});

function createStandIn() {
  const directory = createFiles();
  fs.mkdirSync(directory.path('bin'));
  fs.symlinkSync(getCommandPath('tsort'), directory.path('bin/sort'));
  fs.chmodSync(directory.write('next/sort', '#!/bin/sh\nprintf "next:"; printf " %s" "$@"; exit 7\n'), 0o755);
  const run = (command) => directory.bash(`export LC_ALL=C PATH="$PWD/bin:$PWD/next:$PATH"; ${command}`);
  return { ...directory, run };
}

test.for([
  'sort -k2,2n -k1,1r -u f',
  'sort +1 <f',
  'sort -c f',
  'sort f -o f; cat f',
  'printf "z,1\\n\\"a\\nb\\",2\\n" >t.csv; sort t.csv',
  'printf "b\\0\\1\\0\\na\\n" | sort',
  'gzip -n <f | sort',
  'LC_ALL= LANG=C.UTF-8 sort -f f',
])('through a link named sort, `%s` is answered as GNU sort answers it', (command) => {
  expect(createStandIn().run(command)).toEqual(createFiles().bash(`export LC_ALL=C; ${command}`));
});

test.for([
  ['LC_ALL=en_US.UTF-8', 'f'],
  ['LC_ALL= LC_NUMERIC=de_DE', '-n f'],
  ['POSIXLY_CORRECT=1', 'f'],
  ['ln f g;', 'f -o g'],
  ['touch f.gz;', 'f.gz'],
  ...['--version', '--debug f', '-R f', '-m f f', '--by 1 f', '-dn f', 'missing', '.'].map((args) => [
    '',
    args,
  ]),
])('through a link named sort, `%s sort %s` goes to the next sort', ([prefix, args]) => {
  expect(createStandIn().run(`${prefix} sort ${args}`)).toMatchObject({ status: 7, stdout: `next: ${args}` });
});

test('through a link named sort, arguments that are not UTF-8 reach the next sort unchanged', () => {
  expect(createStandIn().run("sort -t $'\\xfe' $'$(a) %s\\n'").stdout).toBe('next: -t \xfe $(a) %s\n');
});

test.for([
  ["touch $'\\xe9'; tsort sort $'\\xe9'", /not UTF-8/],
  ["tsort sort -t $'\\xfe' o.csv", /not UTF-8; write such a byte as \\xHH/],
  ['tsort o.csv', /use `tsort sort`/],
  ['tsort o.csv --by k', /use `tsort sort`/],
  ['tsort -u o.csv', /use `tsort sort`/],
])('`%s` fails with a message that names the cause', ([command, message]) => {
  const { bash, write } = createTestDirectory();
  write('o.csv', 'k\n1\n');
  expect(bash(command)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(message) });
});

test('-t takes a byte as \\xHH', () => {
  const { stdout } = createTestDirectory().bash("printf 'a\\376b\\nb\\376a\\n' | tsort sort -t '\\xfe' -k2");
  expect(stdout).toBe('b\xfea\na\xfeb\n');
});

test('leading blanks of a zoned decimal are zeros', () => {
  const command =
    "printf '\\360\\361\\363\\100\\361\\362\\360\\361\\361' | tsort sort --record-size 3 --by 0:3:zoned";
  expect(createTestDirectory().bash(command).stdout).toBe('\xf0\xf1\xf1\x40\xf1\xf2\xf0\xf1\xf3');
});

function sortWhileChanging(initialText, change) {
  const { write, path, read } = createTestDirectory();
  const input = write('log', initialText);
  let isChanged = false;
  const onProgress = () => {
    if (!isChanged) change(input);
    isChanged = true;
  };
  return { input, output: sort({ input, output: path('out'), onProgress }).then(() => `${read('out')}`) };
}

test('a log that grows while it is read gives the lines that it had at the start', async () => {
  const { output } = sortWhileChanging('b\na\n', (path) => fs.appendFileSync(path, '0\n'));
  expect(await output).toBe('a\nb\n');
});

test('a line that is still being written at the start is left out', async () => {
  const lines = 'line\n'.repeat(300_000);
  const { input, output } = sortWhileChanging(`${lines}unfin`, () => {});
  const timer = setInterval(() => fs.appendFileSync(input, 'i'), 1);
  expect((await output.finally(() => clearInterval(timer))) === lines).toBe(true);
});

test.for([
  ['is rewritten', 'b\na\n', (path) => fs.writeFileSync(path, 'x\ny\nz\n')],
  ['continues a line that was read', 'b\na', (path) => fs.appendFileSync(path, 'z\n')],
])('a log that %s is an error', async ([, text, change]) => {
  await expect(sortWhileChanging(text, change).output).rejects.toMatchObject({ code: 'INPUT_CHANGED' });
});
