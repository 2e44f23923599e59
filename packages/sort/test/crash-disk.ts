// Simulates crashes: intercepts every change to a directory, and records the states that a crash could leave.
import fs from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { vi } from 'vitest';

const MUTATING_CALLS = [
  'openSync',
  'writeSync',
  'writeFileSync',
  'renameSync',
  'truncateSync',
  'unlinkSync',
  'mkdirSync',
  'rmdirSync',
];

/** Calls `job`, and returns the distinct states, each a map from path to content, that crashes could leave. */
export async function collectCrashStates(root, job) {
  const realFs = { ...fs };
  const getFileId = (stats) => `${stats.ino} ${stats.birthtimeNs}`;
  const listEntries = (directory) =>
    realFs
      .readdirSync(directory)
      .filter((name) => !name.startsWith('lock-'))
      .map((name) => {
        const stats = realFs.statSync(join(directory, name), { bigint: true });
        return { path: join(directory, name), id: getFileId(stats), isDirectory: stats.isDirectory() };
      });
  const listFiles = (directory, listDirectory) =>
    listDirectory(directory).flatMap((entry) =>
      entry.isDirectory ? listFiles(entry.path, listDirectory) : entry,
    );
  const syncedEntries = new Map(
    [
      root,
      ...listEntries(root)
        .filter((entry) => entry.isDirectory)
        .map((entry) => entry.path),
    ].map((directory) => [directory, listEntries(directory)]),
  );
  const syncedBytes = new Map(
    listFiles(root, listEntries).map(({ id, path }) => [id, realFs.readFileSync(path)]),
  );
  const states = new Map();
  let isRecordingPaused = false;

  function recordStates() {
    if (isRecordingPaused) return;
    isRecordingPaused = true;
    const currentFiles = listFiles(root, listEntries);
    const currentBytes = new Map(currentFiles.map(({ id, path }) => [id, realFs.readFileSync(path)]));
    const getSyncedContent = ({ id }) => syncedBytes.get(id) ?? Buffer.alloc(0);
    // In this crash model a file's size changes immediately, and unsynced data reads as zeros.
    const getResizedContent = (file) =>
      Buffer.concat([getSyncedContent(file)], (currentBytes.get(file.id) ?? getSyncedContent(file)).length);
    const durableFiles = listFiles(root, (directory) => syncedEntries.get(directory) ?? []);
    for (const [files, getContent] of [
      [currentFiles, ({ id }) => currentBytes.get(id)],
      [currentFiles, getResizedContent],
      [durableFiles, getSyncedContent],
      [durableFiles, getResizedContent],
    ]) {
      const state = new Map(files.map((file) => [relative(root, file.path), getContent(file)]));
      states.set([...state].map(([name, data]) => `${name} ${data.toString('hex')}`).join(), state);
    }
    isRecordingPaused = false;
  }

  for (const name of MUTATING_CALLS) {
    vi.spyOn(fs, name).mockImplementation((...args) => {
      const result = realFs[name](...args);
      recordStates();
      return result;
    });
  }
  vi.spyOn(fs, 'fsync').mockImplementation((fd, done) => {
    isRecordingPaused = true;
    const stats = realFs.fstatSync(fd, { bigint: true });
    const directories = [
      root,
      ...listEntries(root)
        .filter((entry) => entry.isDirectory)
        .map((entry) => entry.path),
    ];
    const directory = directories.find((path) => realFs.statSync(path, { bigint: true }).ino === stats.ino);
    if (directory) {
      // Syncing either the source or the destination directory of a rename commits the whole rename.
      const currentEntries = listEntries(directory);
      for (const otherDirectory of directories.filter(
        (path) => path !== directory && syncedEntries.has(path),
      )) {
        syncedEntries.set(
          otherDirectory,
          syncedEntries
            .get(otherDirectory)
            .filter(({ id }) => currentEntries.every((entry) => entry.id !== id)),
        );
      }
      syncedEntries.set(directory, currentEntries);
    } else
      syncedBytes.set(
        getFileId(stats),
        realFs.readFileSync(listFiles(root, listEntries).find(({ id }) => id === getFileId(stats)).path),
      );
    isRecordingPaused = false;
    recordStates();
    setImmediate(done, null);
  });
  try {
    await job();
  } finally {
    vi.restoreAllMocks();
  }
  return [...states.values()];
}

export function writeFiles(root, state) {
  fs.rmSync(root, { recursive: true, force: true });
  for (const [name, data] of state) {
    fs.mkdirSync(dirname(join(root, name)), { recursive: true });
    fs.writeFileSync(join(root, name), data);
  }
}
