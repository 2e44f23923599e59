// Divides a job's memory and cores. The machine is an argument, so this is pure.
import { BOUNDARY_TABLE_SHARE, getFormatTraits, MAX_RECORD_BYTES } from '@ts/records/engine';
import {
  clamp,
  formatBytes,
  GiB,
  KiB,
  MAX_ARENA_BYTES,
  MAX_THREADS,
  MiB,
  REMOTE_CLIENT_BYTES,
  S3_CLIENT_BYTES,
  TsortError,
} from '@ts/runtime';
import { type DataShape, getMemoryExpansion, getSortCost } from './data-shape.ts';
import type { Tuning } from './tuning.ts';

export const MIN_MEMORY_BYTES = 64 * MiB;
export const MIN_S3_MEMORY_BYTES = 128 * MiB;

/** The calling thread's heap, compiled code and I/O threads. */
const COORDINATOR_BYTES = 16 * MiB;
/** Ring buffers, and the chunks of a stream until they are garbage collected. */
const STREAM_BYTES = 24 * MiB;
/** STREAM_BYTES includes this much for compression, whose buffers are freed at once. */
const INCLUDED_COMPRESSION_BYTES = 14 * MiB;
/** What the calling thread keeps about each input. */
const BYTES_PER_INPUT = 5 * KiB;
/** The share of the budget for the indexes of runs. */
const INDEX_SHARE = 1 / 16;
/** A worker's own heap and code. */
const THREAD_BYTES = 16 * MiB;
/** So that a small sort never needs a temporary directory. */
const MIN_RUN_MEMORY_BYTES = 2 * MiB;
const MIN_TASK_BYTES = 12 * MiB;
const TYPICAL_SPLITTER_BYTES = MiB;
/** Address space for tables that only huge budgets or very wide rows fill, and that is therefore not counted. */
const ARENA_MARGIN_BYTES = 16 * MiB;
/** A merge needs two windows of two records each, and some space beside them. */
const MAX_RECORDS_PER_TASK = 5;
/** Tasks of a larger job can be long, and starting one more worker does not matter to it. */
const MAX_CALLING_THREAD_INPUT_BYTES = 4 * GiB;

/** What a job asks for, and what the machine offers. */
export interface Demand {
  input: DataShape;
  inputCount: number;
  /** The bytes of runs that the job would like to keep in memory. */
  runBytes: number;
  /** Whether tasks should have all the memory that the budget allows, so that sorted runs are as few as possible. */
  needsLargeRuns: boolean;
  memoryBytes: number;
  requestedThreadCount: number | undefined;
  coreCount: number;
  /** What the limits on descriptors and address space allow. */
  maxWorkerCount: number;
  mayUseCallingThread: boolean;
  waitsForDisk: boolean;
  /** The calling thread copies a JavaScript stream or a compressed file to or from the tasks. */
  usesStreams: boolean;
  /** The memory for compressed frames and for the windows of decoders. */
  compressionBytes?: number;
  /** Set if the job uses S3: the memory of the buffers from which it uploads. */
  uploadBytes?: number;
  readsRemote: boolean;
}

export interface Budget {
  threadCount: number;
  /** How many of those are workers. The others run on the calling thread. */
  workerCount: number;
  /** The memory of one task. */
  taskBytes: number;
  arenaBytes: number;
  maxRecordBytes: number;
  runMemoryBytes: number;
  indexBytes: number;
}

export function divideBudget(demand: Demand, tuning: Tuning): Budget {
  const { input, memoryBytes, coreCount, readsRemote } = demand;
  if (!(memoryBytes >= MIN_MEMORY_BYTES)) {
    const message = `the memory budget must be at least ${formatBytes(MIN_MEMORY_BYTES)}, not ${formatBytes(memoryBytes)}`;
    throw new TsortError('INVALID_OPTION', message);
  }
  if (demand.uploadBytes !== undefined && memoryBytes < MIN_S3_MEMORY_BYTES) {
    const message = `a job that uses S3 needs a memory budget of ${formatBytes(MIN_S3_MEMORY_BYTES)}, not ${formatBytes(memoryBytes)}`;
    throw new TsortError('INVALID_OPTION', `${message}; pass --memory 200M or more`);
  }
  const inputBytes = input.byteLength ?? Infinity;
  const expansion = getMemoryExpansion(input);
  const indexBytes = memoryBytes * INDEX_SHARE;
  const clientBytes = demand.uploadBytes === undefined ? 0 : S3_CLIENT_BYTES;
  const coordinatorBytes =
    COORDINATOR_BYTES +
    clientBytes +
    (demand.uploadBytes ?? 0) +
    demand.inputCount * BYTES_PER_INPUT +
    (demand.usesStreams ? STREAM_BYTES : 0) +
    Math.max((demand.compressionBytes ?? 0) - INCLUDED_COMPRESSION_BYTES, 0);
  const sharedBytes = memoryBytes - coordinatorBytes - indexBytes;
  const bufferBytes = tuning.directWriteBytes + TYPICAL_SPLITTER_BYTES;
  const threadOverheadBytes =
    THREAD_BYTES + clientBytes + bufferBytes + (readsRemote ? REMOTE_CLIENT_BYTES : 0);
  const maxTaskBytes = Math.min(
    (MAX_ARENA_BYTES - bufferBytes - ARENA_MARGIN_BYTES) / (1 + BOUNDARY_TABLE_SHARE),
    tuning.maxTaskBytes,
  );
  const getTaskBytes = (threadCount: number, runMemoryBytes = 0): number =>
    Math.floor(
      clamp((sharedBytes - runMemoryBytes) / threadCount - threadOverheadBytes, MIN_TASK_BYTES, maxTaskBytes),
    );
  const getReadBytes = (threadCount: number): number =>
    (getTaskBytes(threadCount) / Math.max(expansion, 1.5)) ** 2 / (input.byteLength ?? 1);

  const isLocal =
    !readsRemote && (inputBytes * expansion <= tuning.maxLocalBytes || demand.maxWorkerCount === 0);
  // With two threads for each core, one sorts while the other waits for the disk or the network.
  const waits = demand.waitsForDisk || readsRemote;
  let threadCount =
    demand.requestedThreadCount ?? (isLocal ? 1 : Math.min((waits ? 2 : 1) * coreCount, MAX_THREADS));
  threadCount = clamp(Math.floor(inputBytes / tuning.bytesPerThread), 1, threadCount);
  threadCount = clamp(Math.floor(sharedBytes / (threadOverheadBytes + MIN_TASK_BYTES)), 1, threadCount);
  threadCount = clamp(demand.maxWorkerCount, 1, threadCount);
  if (demand.requestedThreadCount === undefined) {
    // Threads beyond the cores gain less than smaller reads cost.
    while (threadCount > coreCount && getReadBytes(threadCount) < tuning.diskReadBytes) threadCount--;
    // Fewer threads with more memory each are faster if that saves a pass over the disk.
    const targetReadBytes = Math.min(2 * tuning.minReadBytes, getReadBytes(Math.min(coreCount, 2)));
    while (
      targetReadBytes >= tuning.minReadBytes &&
      threadCount > 1 &&
      getReadBytes(threadCount) < targetReadBytes
    )
      threadCount--;
  }
  const usesCallingThread =
    demand.mayUseCallingThread &&
    !waits &&
    !demand.usesStreams &&
    inputBytes <= MAX_CALLING_THREAD_INPUT_BYTES;

  // Tasks keep what their blocks need, and a share for long records. Runs may have the rest.
  const blockFootprint = 2 * expansion * Math.sqrt((input.byteLength ?? memoryBytes) * tuning.mergeReadBytes);
  const keptBytes = Math.min(
    getTaskBytes(threadCount),
    Math.max(blockFootprint, MIN_TASK_BYTES, sharedBytes / 4 / threadCount),
  );
  const spareBytes = sharedBytes - threadCount * (keptBytes + threadOverheadBytes);
  const runMemoryBytes = Math.floor(
    clamp(spareBytes, MIN_RUN_MEMORY_BYTES, Math.min(demand.runBytes, tuning.maxRunMemoryBytes)),
  );
  // Unused address space costs no memory, but V8 counts it, and collects garbage when an arena is large.
  const maxRecordBytes = getFormatTraits(input.format).recordSize ?? inputBytes + 2;
  const usefulTaskBytes =
    MIN_TASK_BYTES +
    2 * blockFootprint +
    demand.inputCount * expansion * tuning.diskWindowBytes +
    MAX_RECORDS_PER_TASK * getSortCost(input.format).perByte * maxRecordBytes;
  const taskBytes = Math.floor(
    Math.min(
      getTaskBytes(threadCount, runMemoryBytes),
      demand.needsLargeRuns || inputBytes === Infinity ? Infinity : usefulTaskBytes,
    ),
  );
  return {
    threadCount,
    workerCount: isLocal ? 0 : threadCount - Number(usesCallingThread),
    taskBytes,
    arenaBytes: Math.floor(taskBytes * (1 + BOUNDARY_TABLE_SHARE)) + bufferBytes + ARENA_MARGIN_BYTES,
    maxRecordBytes: Math.min(
      Math.floor(taskBytes / MAX_RECORDS_PER_TASK / getSortCost(input.format).perByte),
      MAX_RECORD_BYTES + 1,
    ),
    runMemoryBytes,
    indexBytes,
  };
}
