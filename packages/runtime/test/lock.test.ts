import fs from 'node:fs';
import { lockDirectory } from '@ts/runtime';
import { expect, test } from 'vitest';
import { createTestDirectory } from '../../../tools/testing/index.ts';

test('a directory has one lock holder at a time', () => {
  const { path, list } = createTestDirectory();
  const unlock = lockDirectory(path(), 'busy');
  expect(() => lockDirectory(path(), 'busy')).toThrow(`busy (process ${process.pid})`);
  unlock();
  lockDirectory(path(), 'busy')();
  expect(list()).toEqual([]);
});

test("another host's lock is taken over only after its heartbeat stops", () => {
  const { path, write, list } = createTestDirectory();
  const lockPath = write('lock-otherhost-1-2-abc', '');
  expect(() => lockDirectory(path(), 'busy')).toThrow('on another host');
  fs.utimesSync(lockPath, 0, 0);
  lockDirectory(path(), 'busy')();
  expect(list()).toEqual([]);
});
