// Test helpers shared by all packages.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable, Writable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import * as fc from 'fast-check';
import { onTestFinished } from 'vitest';
import { getCommandPath } from '../shell.ts';

export { default as vectors } from './gensort-vectors.json';

/** A synchronous child process blocks the timer of the test's own timeout, so without this one it could hang the suite. */
export const SPAWN_TIMEOUT = { timeout: 120_000, killSignal: 'SIGKILL' };

/** Runs a program, and returns its standard output. Throws if it fails. */
export function runProgram(file, args, options) {
  return execFileSync(file, args, { ...SPAWN_TIMEOUT, ...options });
}

export function getRunCount(count) {
  return { numRuns: count * Number(process.env.TSORT_FUZZ ?? 1) };
}

/** Creates a temporary directory that is removed when the current test finishes. */
export function createTestDirectory() {
  const root = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'tsort-test-')));
  onTestFinished(() => fs.rmSync(root, { recursive: true, force: true }));
  const path = (name = '') => join(root, name);
  const getSpawnOptions = (extra) => ({
    cwd: root,
    maxBuffer: 2 ** 30,
    ...SPAWN_TIMEOUT,
    ...extra,
    env: { ...process.env, NODE_EXTRA_CA_CERTS: undefined, ...extra?.env },
  });
  const decodeResult = ({ status, signal, stdout, stderr }) => ({
    status,
    signal,
    stdout: stdout.toString('latin1'),
    stderr: stderr.toString(),
  });
  return {
    path,
    write(name, data) {
      fs.mkdirSync(join(path(name), '..'), { recursive: true });
      fs.writeFileSync(path(name), data);
      return path(name);
    },
    read: (name) => fs.readFileSync(path(name)),
    list: (name) => fs.readdirSync(path(name)).sort(),
    run: (tool, args, extra) =>
      decodeResult(spawnSync(process.execPath, [getCommandPath(tool), ...args], getSpawnOptions(extra))),
    start: (tool, args, extra) =>
      spawn(process.execPath, [getCommandPath(tool), ...args], getSpawnOptions(extra)),
    /** As `run`, while this process goes on serving requests. */
    async runAsync(tool, args, extra) {
      const child = spawn(
        process.execPath,
        [getCommandPath(tool), ...args],
        getSpawnOptions({ stdio: ['ignore', 'pipe', 'pipe'], ...extra }),
      );
      const [stdout, stderr, [status, signal]] = await Promise.all([
        buffer(child.stdout),
        buffer(child.stderr),
        once(child, 'close'),
      ]);
      return decodeResult({ status, signal, stdout, stderr });
    },
    /** Runs bash, with the three commands as functions. */
    bash(script, extra) {
      const functions = ['gensort', 'valsort', 'tsort'].map(
        (tool) => `${tool}() { '${process.execPath}' '${getCommandPath(tool)}' "$@"; }`,
      );
      return decodeResult(
        spawnSync(
          'bash',
          ['-o', 'pipefail', '-c', [...functions, script].join('\n')],
          getSpawnOptions(extra),
        ),
      );
    },
  };
}

export function computeSha256(data) {
  return createHash('sha256').update(data).digest('hex');
}

export function split(data, size) {
  return Array.from({ length: Math.ceil(data.length / size) }, (_, index) =>
    data.subarray(index * size, (index + 1) * size),
  );
}

export function createChunkStream(data, chunkBytes = 1000) {
  return Readable.from(split(data, chunkBytes));
}

export function createCollectingStream() {
  const chunks = [];
  const stream = new Writable({
    write(chunk, _encoding, done) {
      chunks.push(chunk);
      done();
    },
  });
  return Object.assign(stream, { bytes: () => Buffer.concat(chunks) });
}

/** The reference model: a stable sort that, with `unique`, keeps only the first item of each key. */
export function sortWithModel(items, compare, unique = false) {
  const sorted = items.toSorted(compare);
  return unique
    ? sorted.filter((item, index) => index === 0 || compare(sorted[index - 1], item) !== 0)
    : sorted;
}

export function compareStandardKeys(a, b) {
  return Buffer.compare(a.subarray(0, 10), b.subarray(0, 10));
}

export async function waitUntil(condition) {
  for (const deadline = Date.now() + 60_000; !(await condition());) {
    if (Date.now() > deadline) throw new Error(`timed out waiting for ${condition}`);
    await new Promise((resolve) => setTimeout(resolve, 5));
  }
}

/** Shrinks every size, so that a few kilobytes spill, are partitioned again and merge in several passes. */
export const tinyTuning = fc.record({
  maxLocalBytes: fc.constant(Infinity),
  bytesPerThread: fc.constant(1),
  blockBytes: fc.constantFrom(64, 500, 4000),
  rangeBytes: fc.constantFrom(100, 700),
  maxBlockFactor: fc.constantFrom(1, 4),
  oneBlockFactor: fc.constantFrom(0, 0, 0, 1000),
  minSliceBytes: fc.constantFrom(1, 16),
  maxBatchesPerRange: fc.constantFrom(1, 8),
  maxSpilledKeyExpansion: fc.constantFrom(0, 100),
  minGroupBytes: fc.constantFrom(100, 1500, 1e9),
  memoryReadBytes: fc.constantFrom(4, 400),
  cachedReadBytes: fc.constantFrom(4, 400),
  diskReadBytes: fc.constantFrom(4, 400),
  minReadBytes: fc.constantFrom(1, 16, 300),
  mergeReadBytes: fc.constantFrom(8, 400),
  cachedWindowBytes: fc.constantFrom(16, 2000),
  diskWindowBytes: fc.constantFrom(16, 9000),
  bufferedWriteBytes: fc.constantFrom(61, 65_536),
  sparseIndexBytes: fc.constantFrom(7, 200),
  maxTaskBytes: fc.constantFrom(45_000, 200_000, 2_000_000),
  maxRunMemoryBytes: fc.constantFrom(0, 3000, 1e6),
  maxCachedBytes: fc.constantFrom(0, 1e7),
});

/** Arbitrary engine settings, none of which may change the output. */
export const settings = fc.record({
  tuning: tinyTuning,
  threads: fc.integer({ min: 1, max: 4 }),
  pipeline: fc.record({ splitters: fc.constantFrom('uniform', 'sampled', 'exact') }),
  from: fc.constantFrom('files', 'files', 'bytes', 'streams'),
  to: fc.constantFrom('file', 'file', 'stream', 'parts'),
  parts: fc.integer({ min: 1, max: 5 }),
  tempDirectoryCount: fc.integer({ min: 1, max: 2 }),
  // Starting workers takes longer than such a sort, so few cases use them.
  runsOn: fc.constantFrom(...Array(18).fill('calling thread'), 'workers', 'both'),
  tempCompression: fc.constantFrom(...Array(9).fill(undefined), 'zstd'),
});

/** Runs `job`, which is sort or merge, on `inputs`. Returns the stats and each output file's bytes. */
export async function runWithSettings(
  job,
  directory,
  inputs,
  { from, to, parts, tempDirectoryCount, runsOn, ...engine },
  options,
) {
  fs.rmSync(directory.path('out'), { recursive: true, force: true });
  const sources = {
    files: () => inputs.map((data, index) => directory.write(`in-${index}`, data)),
    bytes: () => inputs,
    // A short stream that comes first would be buffered entirely and treated as a seekable input.
    streams: () => [Buffer.alloc(0), ...inputs.map((data) => createChunkStream(data))],
  };
  const stream = createCollectingStream();
  const stats = await job({
    ...engine,
    ...options,
    tuning: {
      ...engine.tuning,
      ...(runsOn !== 'calling thread' && { maxLocalBytes: 0 }),
      ...options?.tuning,
    },
    useCallingThread: runsOn === 'both',
    input: sources[from](),
    output: to === 'stream' ? stream : directory.path('out'),
    parts: to === 'parts' ? parts : undefined,
    tempDir: [directory.path(), tmpdir()].slice(0, tempDirectoryCount),
  });
  if (to !== 'parts') return { stats, pieces: [to === 'stream' ? stream.bytes() : directory.read('out')] };
  const names = directory.list('out').filter((name) => name.startsWith('part-'));
  return { stats, pieces: names.map((name) => directory.read(`out/${name}`)) };
}
