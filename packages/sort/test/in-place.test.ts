import fs from 'node:fs';
import { restoreInPlace, sortInPlace } from '@ts/sort';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createTestDirectory, sortWithModel, split } from '../../../tools/testing/index.ts';
import { collectCrashStates, writeFiles } from './crash-disk.ts';
import version1Files from './in-place-v1.json';

const records = Array.from({ length: 60 }, (_, index) =>
  Buffer.from(`${(index * 7) % 10}${String(index).padStart(3, '0')}`),
);
const input = Buffer.concat(records);
const compareKeys = (a, b) => a[0] - b[0];
const expected = Buffer.concat(sortWithModel(records, compareKeys));
const tuning = {
  maxLocalBytes: Infinity,
  bytesPerThread: 1,
  maxInPlaceBytes: 120,
  minInPlaceBlockBytes: 18,
};
const STATE_DIRECTORY = 'data.tsort-in-place';

function createFixture() {
  const directory = createTestDirectory();
  return {
    directory,
    options: { path: directory.write('data', input), recordSize: 4, by: '0:1', threads: 2, tuning },
  };
}

/** Makes fsync a no-op, since the tests resume thousands of times and need no real durability. */
function mockFsync() {
  vi.spyOn(fs, 'fsync').mockImplementation((_, done) => done(null));
  onTestFinished(() => vi.restoreAllMocks());
}

function interruptSort(options, stage) {
  const controller = new AbortController();
  const onProgress = (progress) => progress.stage === stage && progress.done > 100 && controller.abort();
  return expect(sortInPlace({ ...options, onProgress, signal: controller.signal })).rejects.toMatchObject({
    name: 'AbortError',
  });
}

test('after a crash at any step, with or without unsynced writes, the sort finishes or is restored', async () => {
  const { directory, options } = createFixture();
  const states = await collectCrashStates(directory.path(), () => sortInPlace(options));
  expect(states.length).toBeGreaterThan(80);
  mockFsync();
  for (const state of states) {
    expect([undefined, input, expected]).toContainEqual(state.get('data'));
    writeFiles(directory.path(), state);
    await sortInPlace(options);
    expect([directory.list(), directory.read('data')]).toEqual([['data'], expected]);
    writeFiles(directory.path(), state);
    await restoreInPlace(options);
    expect([
      directory.list(),
      Buffer.concat(sortWithModel(split(directory.read('data'), 4), compareKeys)),
    ]).toEqual([['data'], expected]);
  }
});

test.for(['form runs', 'merge'])('a restore after "%s" survives a crash at any step too', async (stage) => {
  const { directory, options } = createFixture();
  await interruptSort(options, stage);
  const states = await collectCrashStates(directory.path(), () => restoreInPlace(options));
  mockFsync();
  for (const state of states) {
    writeFiles(directory.path(), state);
    await restoreInPlace(options);
    expect(Buffer.concat(sortWithModel(split(directory.read('data'), 4), compareKeys))).toEqual(expected);
  }
});

test('extra disk space stays within the budget', async () => {
  const { directory, options } = createFixture();
  const largeInput = Buffer.concat(Array(1000).fill(input));
  directory.write('data', largeInput);
  let peakBytes = 0;
  const onProgress = () => {
    const files = fs
      .readdirSync(directory.path(STATE_DIRECTORY))
      .filter((name) => !name.startsWith('journal'));
    peakBytes = Math.max(
      peakBytes,
      files.reduce((sum, name) => sum + fs.statSync(directory.path(`${STATE_DIRECTORY}/${name}`)).size, 0),
    );
  };
  await sortInPlace({ ...options, onProgress, tuning: { ...tuning, maxInPlaceBytes: 30_000 } });
  expect(peakBytes).toBeGreaterThan(largeInput.length);
  expect(peakBytes).toBeLessThanOrEqual(largeInput.length + 30_000);
});

test('resuming rejects different keys, damaged blocks and a new file at the target path', async () => {
  const { directory, options } = createFixture();
  await interruptSort(options, 'merge');
  expect(directory.list()).toEqual([STATE_DIRECTORY]);
  await expect(sortInPlace({ ...options, reverse: true })).rejects.toThrow(
    'other keys: --record-size 4 --by 0:1:bytes',
  );
  directory.write('data', 'new');
  await expect(sortInPlace(options)).rejects.toThrow('move it away');
  fs.rmSync(options.path);
  for (const name of directory.list(STATE_DIRECTORY)) {
    const originalBytes = directory.read(`${STATE_DIRECTORY}/${name}`);
    directory.write(
      `${STATE_DIRECTORY}/${name}`,
      Buffer.from(originalBytes).fill(originalBytes[1] ^ 1, 1, 2),
    );
    await expect(sortInPlace(options)).rejects.toMatchObject({ code: 'DATA_DAMAGED' });
    directory.write(`${STATE_DIRECTORY}/${name}`, originalBytes);
  }
  await sortInPlace(options);
  expect(directory.read('data')).toEqual(expected);
});

test('a second sort of the same file is rejected while the first runs', async () => {
  const { directory, options } = createFixture();
  const firstSort = sortInPlace(options);
  await expect(sortInPlace(options)).rejects.toMatchObject({ code: 'BUSY' });
  await firstSort;
  expect(directory.read('data')).toEqual(expected);
});

test('a hard link and an invalid key are rejected before anything changes', async () => {
  const { directory, options } = createFixture();
  const invalidInput = Buffer.concat([Buffer.from('x000'), input]);
  directory.write('data', invalidInput);
  await expect(sortInPlace({ ...options, by: '0:1:num' })).rejects.toThrow('record 1: "x" at offset 0');
  fs.linkSync(options.path, directory.path('link'));
  await expect(sortInPlace(options)).rejects.toThrow('hard links');
  expect([directory.list(), directory.read('data')]).toEqual([['data', 'link'], invalidInput]);
});

test('a sort that has dropped duplicates cannot be restored, only finished', async () => {
  const { directory, options } = createFixture();
  await interruptSort({ ...options, unique: true }, 'merge');
  await expect(restoreInPlace(options)).rejects.toThrow('finish the sort');
  await sortInPlace({ ...options, unique: true });
  expect(directory.read('data')).toEqual(Buffer.concat(sortWithModel(records, compareKeys, true)));
});

test('a state directory of format version 1 is finished', async () => {
  const { directory, options } = createFixture();
  writeFiles(directory.path(), Object.entries(version1Files));
  await sortInPlace(options);
  expect(directory.read('data')).toEqual(expected);
});
