import fs from 'node:fs';
import { expect, test } from 'vitest';
import { createTestDirectory } from '../../../../tools/testing/index.ts';
import { compileFaultInjector, expectError, inNamespace, SUCCESS } from './support.ts';

const WITH_FFI = 'NODE_OPTIONS=--experimental-ffi';
const WITHOUT_FFI = 'NODE_OPTIONS=--no-experimental-ffi';
const ADD_METADATA =
  'setfacl -m user:1001:rw,group::---,other::--- $f; setfattr -n user.origin -v lab $f; setfattr -n user.empty $f';
const PRINT_METADATA = 'stat -c "%u %g %a" $f; getfacl -cn $f; getfattr -d $f';

test.for([
  ['f', 'sort f -o f'],
  ['f.gz', 'sort f -o f.gz'],
  ['ps/part-00000', 'sort f --parts 2 -o ps'],
  ['ps', 'sort f --parts 2 -o ps'],
])('replacing %s keeps its owner, mode, ACL and extended attributes', ([name, args]) => {
  const { bash } = createTestDirectory();
  bash('seq 3 >f; tsort sort f -o f.gz; tsort sort f --parts 1 -o ps');
  // Only root can give a file to another owner.
  const before = bash(`set -e; f=${name}; ((UID)) || chown 1002:1003 $f; ${ADD_METADATA}; ${PRINT_METADATA}`);
  expect(before).toMatchObject({
    ...SUCCESS,
    stdout: expect.stringMatching(/user:1001:rw-.*user.origin="lab"/s),
  });
  expect(bash(`set -e; f=${name}; ${WITH_FFI} tsort ${args}; ${PRINT_METADATA}`)).toEqual(before);
});

test("a replaced file does not inherit its directory's default ACL", () => {
  const { bash } = createTestDirectory();
  const result = bash(
    `seq 3 >f; chmod 640 f; setfacl -dm user:1001:rw . && ${WITH_FFI} tsort sort f -o f && getfacl -cn f`,
  );
  expect(result).toMatchObject({ ...SUCCESS, stdout: 'user::rw-\ngroup::r--\nother::---\n\n' });
});

test.for([
  ['an ACL that grants access', 'setfacl -m user:1001:rw,group::--- f', '600'],
  ['an ACL that denies access', 'setfacl -m user:1001:--- f', '600'],
  ['a default ACL on its directory', 'setfacl -dm user:1001:rw .', '600'],
  ['no ACL', 'true', '644'],
])('without node:ffi, nobody gains access to a file with %s', ([, setup, expectedMode]) => {
  const { bash } = createTestDirectory();
  const result = bash(`seq 3 >f; chmod 644 f; ${setup} && ${WITHOUT_FFI} tsort sort f -o f && stat -c %a f`);
  expect(result).toMatchObject({ ...SUCCESS, stdout: `${expectedMode}\n` });
});

test.for(['600', '640'])('additional parts get the mode %s of the parts that they replace', (mode) => {
  const { bash } = createTestDirectory();
  bash(`seq 9 >f; tsort sort f --parts 2 -o ps; chmod ${mode} ps/*`);
  const result = bash('umask 022; tsort sort f --parts 4 -o ps && stat -c %a ps/*');
  expect(result).toMatchObject({ ...SUCCESS, stdout: `${mode}\n`.repeat(5) });
});

test('parts inherit the default ACL of the empty directory that they replace', () => {
  const { bash } = createTestDirectory();
  bash('seq 9 >f; mkdir ps; setfacl -dm group::---,other::--- ps');
  const result = bash(`umask 022; ${WITH_FFI} tsort sort f --parts 2 -o ps && stat -c %a ps/*`);
  expect(result).toMatchObject({ ...SUCCESS, stdout: '600\n'.repeat(3) });
});

test.for([
  'sort small -o quota/new',
  'sort small -o quota/new.gz',
  'sort small -o quota/old',
  'sort small --parts 2 -o quota/new',
  'indy large --no-sync --threads 2 --parts 2 -o quota/new',
  'indy large --threads 2 --parts 2 -o quota/new',
  'sort small >quota/redirected',
  'sort small -o /dev/stdout >>quota/redirected',
  'indy large --no-sync --threads 2 -o - >quota/redirected',
])('tsort %s reports EDQUOT from close', (args) => {
  const { bash, write, read, list, path } = createTestDirectory();
  write('small', 'b\na\n');
  write('quota/old', 'old');
  write('quota/redirected', '');
  if (args.includes('large')) bash('gensort 300000 large');
  const result = bash(`FAIL_CLOSE_UNDER=${path('quota')} LD_PRELOAD=${compileFaultInjector()} tsort ${args}`);
  expectError(result, /disk quota exceeded/);
  expect([list('quota'), `${read('quota/old')}`]).toEqual([['old', 'redirected'], 'old']);
});

// The input is invalid, so a job that starts its work reports that error instead.
test.for([
  ['a bind-mounted file', 'mount --bind old "d/the file"', '-o "d/the file"', /it is a mount point/],
  ['a mounted directory', 'mkdir d/ps; mount -t tmpfs none d/ps', '--parts 2 -o d/ps', /it is a mount point/],
  [
    'a file in a read-only directory',
    'chmod 555 d',
    '-o "d/the file"',
    /requires write access to .*\/d: permission denied/,
  ],
])('%s is refused as the output before the work starts', ([, setup, args, pattern]) => {
  const { bash, write, path } = createTestDirectory();
  write('in', 'not a number');
  write('old', 'old');
  write('d/the file', 'old');
  // The inner namespace has no capabilities, so permissions apply even if the tests run as root.
  const command = inNamespace(`tsort sort --record-size 12 --by 0:12:num in ${args}`, '--map-user=1000');
  const result = bash(inNamespace(`${setup}; ${command}`));
  fs.chmodSync(path('d'), 0o755);
  expectError(result, pattern);
});

test('a bind-mounted file is refused before an in-place sort creates any state', () => {
  const { bash, list } = createTestDirectory();
  expectError(
    bash(inNamespace('gensort 10 f; mount --bind f f; tsort demsort --in-place f')),
    /it is a mount point/,
  );
  expect(list()).toEqual(['f']);
});
