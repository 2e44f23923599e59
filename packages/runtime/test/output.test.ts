import fs from 'node:fs';
import { createFile, getPartLocation, openOutput, Scope, wouldReplace, writeAndCommit } from '@ts/runtime';
import { expect, test } from 'vitest';
import { createTestDirectory } from '../../../tools/testing/index.ts';

test('getPartLocation derives a location from plain data', () => {
  const parts = { path: '/partial', name: 'out', count: 100_000, suffix: '.csv', direct: true };
  expect(getPartLocation(parts, 42)).toEqual({
    kind: 'path',
    name: 'out/part-00042.csv',
    path: '/partial/part-00042.csv',
    direct: true,
  });
});

test('parts and their manifest appear at the commit', async () => {
  const { path, read, list } = createTestDirectory();
  await Scope.run(undefined, async (scope) => {
    const output = await openOutput(scope, path('out'), { parts: 2 });
    fs.writeFileSync(getPartLocation(structuredClone(output.parts), 1).path, 'abc');
    expect(list()).not.toContain('out');
    await output.commit();
  });
  expect([list(), `${read('out/_tsort.json')}`]).toEqual([
    ['out'],
    '{"format":"tsort-parts","version":1,"parts":[{"name":"part-00000","bytes":0},{"name":"part-00001","bytes":3}]}\n',
  ]);
});

test.for([['out'], ['out.gz'], ['out', 2]])(
  '%s (%s parts) is not published if beforePublish rejects',
  async ([name, parts]) => {
    const { path, list } = createTestDirectory();
    const options = { parts, beforePublish: () => Promise.reject('rejected') };
    const job = async (scope) => (await openOutput(scope, path(name), options)).commit();
    await expect(Scope.run(undefined, job)).rejects.toBe('rejected');
    expect(list()).toEqual([]);
  },
);

test('the replacement of a file is private until the commit', async () => {
  const { write, read } = createTestDirectory();
  const path = write('out', 'old');
  fs.chmodSync(path, 0o664);
  await Scope.run(undefined, async (scope) => {
    const output = createFile(scope, path);
    expect(fs.fstatSync(output.location.fd).mode & 0o777).toBe(0o600);
    await writeAndCommit(output, 'new');
  });
  expect([`${read('out')}`, fs.statSync(path).mode & 0o777]).toEqual(['new', 0o664]);
});

test('wouldReplace follows links, and includes the files of a directory', () => {
  const { write, path } = createTestDirectory();
  const file = write('parts/a', '');
  fs.symlinkSync(file, path('link'));
  const outputs = [file, path('link'), path('parts'), path('parts/b'), path()];
  expect(outputs.map((output) => wouldReplace(output, file))).toEqual([true, true, true, false, false]);
});
