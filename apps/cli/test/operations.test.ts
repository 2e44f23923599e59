import { availableParallelism } from 'node:os';
import { expect, test } from 'vitest';
import { createTestDirectory } from '../../../tools/testing/index.ts';

function runSort(flags, input) {
  return createTestDirectory().run('tsort', ['sort', ...flags.split(' ')], { input });
}

test.for([
  [
    'a title, a byte order mark and empty rows',
    '--by city --count',
    '\ufeffSales\n\ncity;n\nOslo;1\n\n;\nOslo;2\n;3\n\n',
    '\xef\xbb\xbfcity;count\nOslo;2\n;1\n',
  ],
  [
    'all columns, with short and wide rows',
    '--format csv --count',
    'a,b\nx,"y"\nx,y\n"z"\n',
    'a,b,count\nx,"y",2\n"z",,1\n',
  ],
  ['no header', '--by 2 --no-header --count', '1,a\n2,a\n', 'a,2\n'],
  [
    'a column that is named count, and one that is named twice',
    '--by Count --by 1:desc --count',
    'Count\n1\n1\n',
    'Count,count_\n1,2\n',
  ],
  [
    'missing and escaped JSON values',
    '--by a.b --count',
    '{"a":{"b":"\\""}}\n{}\n\n{"a":{"b":null}}\n',
    '{"a.b":"\\"","count":1}\n{"a.b":null,"count":2}\n',
  ],
  ['lines that end in NUL', '-z -f --count', 'a\0A\0', '      2 a\0'],
  ['a header alone', '--by a --count', 'a,b\n', 'a,count\n'],
  ['an empty input', '--by a --unique-by a', '', ''],
  ['a last empty row', '--by a -u --keep last', 'a,b\n,1\n\n', 'a,b\n,1\n'],
  ['empty rows beside a missing key', '--by a --duplicates', 'a,b\n,1\n\n\n', 'a,b\n'],
  [
    'keys that only --unique-by names',
    '--unique-by B,a --keep last',
    'a,b,c\n1,2,3\n1,2,4\n',
    'a,b,c\n1,2,4\n',
  ],
  [
    'dates that would be ambiguous as keys',
    '--format csv --shuffle --limit 0',
    'a\n01/02/2024\n02/01/2024\n',
    'a\n',
  ],
  [
    'entries of several lines',
    '--format log --limit 1',
    '2026-01-02T00:00:00Z b\n2026-01-01T00:00:00Z a\n x\n',
    '2026-01-01T00:00:00Z a\n x\n',
  ],
  ["abbreviations of GNU's options", '--uniq --ke=1,1', 'a 2\na 1\n', 'a 2\n'],
])('the operations handle %s', ([, flags, input, stdout]) => {
  expect(runSort(flags, input)).toMatchObject({ status: 0, stderr: '', stdout });
});

test.for([
  ['--count -u', '-u and --count cannot be combined'],
  ['--duplicates --unique-by a', '--unique-by and --duplicates cannot be combined'],
  ['--keep last', 'needs -u or --unique-by'],
  ['--seed 1', 'only to --shuffle'],
  ['--shuffle -n', 'cannot be combined with an ordering'],
  ['--shuffle --count', 'cannot be combined with --count'],
  ['--shuffle -m', 'a merge keeps the order'],
  ['--by b --unique-by a', 'must name the leading sort keys; start those with --by a'],
  ['-k1,1 -k2,2 --unique-by 2,2', 'start those with -k 2,2'],
  ['--unique-by 1,1', 'needs --by 1,1 or -k 1,1'],
  ['--record-size 4 --count', 'no field for a count'],
  ['--comment # --limit 1', 'replace --comment with --header-lines'],
  ['-c --limit 1', 'write no records'],
  ['--group-parts -o out', 'needs --parts or --part-size'],
  ['--parts 2 --part-size 1M -o out', 'each sets the number of parts'],
  ['--shuffle --parts 2 --group-parts -o out', 'no keys that --group-parts could keep together'],
  ['--part-size 1M', 'parts require a directory path'],
])('%s is refused with the reason', ([flags, reason]) => {
  expect(runSort(flags, 'a,b\n1,2\n')).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(reason),
  });
});

test('--part-size divides compressed output by its uncompressed size', () => {
  const directory = createTestDirectory();
  const script =
    'seq 100000 | tsort sort -n --count --part-size 500K --compress zstd --verify -o out && zstd -dc out/part-* | cmp - <(seq 100000 | uniq -c)';
  expect(directory.bash(script)).toMatchObject({ status: 0, stderr: '' });
  expect(directory.list('out')).toEqual([
    '_tsort.json',
    'part-00000.zst',
    'part-00001.zst',
    'part-00002.zst',
  ]);
});

test('a count is exact if repeats start only after many distinct keys', () => {
  const { bash } = createTestDirectory();
  const { status, stderr } = bash(
    '{ seq 5000; seq 30; seq 5000; } >in; tsort sort --count in | cmp - <(LC_ALL=C sort in | uniq -c)',
  );
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
});

test.for(['--count', '--limit 5'])(
  '%s has no extra threads to wait for the disk when it replaces its output',
  (flags) => {
    const { bash } = createTestDirectory();
    const { stdout } = bash(
      `seq 2e7 >in; touch out; tsort sort in ${flags} -o out --explain | grep -oP '^threads: +\\K\\d+'`,
    );
    expect(Number(stdout)).toBeGreaterThan(0);
    expect(Number(stdout)).toBeLessThanOrEqual(availableParallelism());
  },
);
