import {
  BOUNDARY_TABLE_SHARE,
  type Dataset,
  type FormatOptions,
  getFormatTraits,
  KEY_BYTES,
  MAX_RECORD_BYTES,
  openDataset,
  RECORD_BYTES,
  resolvePosition,
  runSplits,
} from '@ts/records/engine';
import {
  clamp,
  getMaxWorkerCount,
  getResourceLimits,
  hasHighLatency,
  type InputSource,
  type IoMode,
  type JobOptions,
  KiB,
  MAX_ARENA_BYTES,
  MiB,
  Pool,
  requireUnchanged,
  resolveThreads,
  Scope,
  StreamFeeder,
  trackProgress,
  type UserOptions,
  validateOptions,
} from '@ts/runtime';
import { CHECK_OPTION_SCHEMA, VALIDATE_OPTION_SCHEMA } from './option-schema.ts';
import { TASKS } from './summarize-split.ts';
import { combineSummaries, EMPTY_SUMMARY, type Summary } from './summary.ts';
import workerScript from './worker-entry.ts?worker';

export interface ReadOptions extends JobOptions {
  /** Read as one sequence. A directory stands for its files, in natural name order. */
  input: InputSource | readonly InputSource[];
  io?: IoMode;
  /** The size of one read. */
  requestBytes?: number;
}

export interface CheckOptions extends ReadOptions, FormatOptions {
  /** Skips the checksum, and stops soon after the first unordered record. The counts then cover only what was read. */
  orderOnly?: boolean;
}

export interface ValidateOptions extends ReadOptions {
  /** Compares keys with A to Z folded to lower case. */
  ignoreCase?: boolean;
}

/** A block that stays in the CPU cache, and one for a disk or a stream. Both are whole records and whole disk blocks. */
const CACHED_BLOCK_BYTES = 1600 * KiB;
const LARGE_BLOCK_BYTES = 3200 * KiB;
const MAX_BLOCK_BYTES = 64 * MiB;
const MIN_SPLIT_BYTES = 6400 * KiB;
/** Checking less takes less time than starting a thread. */
const BYTES_PER_THREAD = 24 * MiB;
/** For the format's own tables, which grow with the number of fields. */
const TABLE_BYTES = 8 * MiB;

export function getStandardFormat(ignoreCase = false): { recordSize: number; by: string[] } {
  return { recordSize: RECORD_BYTES, by: [`0:${KEY_BYTES}${ignoreCase ? ':fold' : ''}`] };
}

/** Summarizes records of any layout. With `unique`, a duplicate key counts as unordered. */
export async function check(userOptions: UserOptions<CheckOptions>): Promise<Summary> {
  const options = validateOptions<CheckOptions>('check', userOptions, CHECK_OPTION_SCHEMA);
  return Scope.run(options.signal, async (scope) => {
    const dataset = await openDataset(scope, options.input, options);
    const summary = await summarize(dataset, options);
    await requireUnchanged(dataset.inputs);
    return summary;
  });
}

/** As `check`, for records whose format is known already. */
export function summarize(
  { format, sources, byteLength }: Pick<Dataset, 'format' | 'sources' | 'byteLength'>,
  options: Omit<CheckOptions, 'input'>,
): Promise<Summary> {
  const { unique: isStrict = false, orderOnly = false } = options;
  const inputBytes = byteLength ?? Infinity;
  const { cost, recordSize } = getFormatTraits(format);
  const isCached = sources.every(
    ({ extents, stream }) => !stream && !extents.some(({ location }) => hasHighLatency(location)),
  );
  const targetBytes = Math.min(
    options.requestBytes ?? (isCached ? CACHED_BLOCK_BYTES : LARGE_BLOCK_BYTES),
    MAX_BLOCK_BYTES,
  );
  // This reserves address space for the longest record. Only what blocks access takes memory.
  const maxCapacity = (MAX_ARENA_BYTES - TABLE_BYTES) / (1 + BOUNDARY_TABLE_SHARE);
  const maxRecordBytes =
    recordSize ?? Math.min(MAX_RECORD_BYTES + 1, inputBytes + 2, maxCapacity / 2 / cost.perByte);
  const capacity = Math.floor(
    Math.min(
      cost.perByte * (maxRecordBytes + 2 * targetBytes) +
        cost.perRecord * (targetBytes / (recordSize ?? 8) + 2),
      maxCapacity,
    ),
  );
  const maxWorkerCount = inputBytes < BYTES_PER_THREAD ? 0 : getMaxWorkerCount(getResourceLimits());
  const threadCount = clamp(
    Math.min(Math.floor(inputBytes / BYTES_PER_THREAD), maxWorkerCount),
    1,
    resolveThreads(options.threads),
  );
  const localRunnerCount = Number(maxWorkerCount === 0 || (isCached && options.useCallingThread === true));

  return Scope.run(options.signal, async (scope) => {
    const pool = new Pool(
      scope,
      { tasks: TASKS, workerScript },
      {
        workerCount: threadCount - localRunnerCount,
        localRunnerCount,
        arenaBytes: Math.floor(capacity * (1 + BOUNDARY_TABLE_SHARE)) + TABLE_BYTES,
        isLargeJob: byteLength === undefined,
      },
    );
    const task = {
      format,
      limits: { targetBytes, capacity, cost, maxRecordBytes },
      isStrict,
      skipsChecksum: orderOnly,
    };
    const advanceProgress = trackProgress(options, 'validate', byteLength);
    let total = EMPTY_SUMMARY;
    await runSplits<Summary>(sources, {
      splitBytes: targetBytes * Math.ceil(MIN_SPLIT_BYTES / targetBytes),
      capacity,
      feeder: new StreamFeeder(scope, (error) => pool.fail(error)),
      runStage: (splits, stageOptions) => pool.runStage('summarizeSplit', { ...task, splits }, stageOptions),
      onSplit(summary, split, precedingLineCount) {
        for (const snapshot of [summary.first, summary.disorder])
          if (snapshot) snapshot.position = resolvePosition(snapshot.position!, precedingLineCount);
        total = combineSummaries(total, summary, isStrict);
        advanceProgress(split.byteLength);
        return !orderOnly || total.unordered === 0n;
      },
    });
    return total;
  });
}

/** Summarizes Sort Benchmark records, as valsort 1.5 does. */
export async function validate(userOptions: UserOptions<ValidateOptions>): Promise<Summary> {
  const options = validateOptions<ValidateOptions>('validate', userOptions, VALIDATE_OPTION_SCHEMA);
  const { ignoreCase, ...readOptions } = options;
  return check({ ...readOptions, ...getStandardFormat(ignoreCase) });
}
