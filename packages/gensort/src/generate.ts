import { RECORD_BYTES } from '@ts/records/engine';
import {
  clamp,
  getMaxWorkerCount,
  getPartLocation,
  getResourceLimits,
  type IoMode,
  isDirect,
  type JobOptions,
  KiB,
  MiB,
  OutputSequence,
  type OutputTarget,
  openDestination,
  openOutput,
  Pool,
  requireFreeSpace,
  resolveThreads,
  Scope,
  TsortError,
  trackProgress,
  type UserOptions,
  validateOptions,
} from '@ts/runtime';
import { TASKS } from './generate-records.ts';
import type { RecordKind } from './generator.ts';
import { GENERATE_OPTION_SCHEMA } from './option-schema.ts';
import workerScript from './worker-entry.ts?worker';

export interface GenerateOptions extends JobOptions {
  count: number | bigint;
  /** The number of the first record, 0 by default. */
  start?: number | bigint;
  /** `binary` by default. `teragen` is Hadoop's layout. */
  kind?: RecordKind;
  /** Gives binary or ASCII records keys with shared prefixes. */
  skewed?: boolean;
  /** Computes the sum of the records' CRC-32s. */
  checksum?: boolean;
  /** A file appears whole or not at all. Without an output, only the checksum is made. */
  output?: OutputTarget;
  /** Makes the output a directory of this many files. */
  parts?: number;
  sync?: boolean;
  io?: IoMode;
  /** The size of one write. */
  requestBytes?: number;
}

export interface Generated {
  records: bigint;
  /** If it was asked for. */
  checksum: bigint | undefined;
}

const RECORD_NUMBERS = 2n ** 128n;
/** One write: small enough to stay in the CPU cache, or large enough for a disk. */
const BUFFERED_WRITE_BYTES = 512 * KiB;
const DIRECT_WRITE_BYTES = 3200 * KiB;
const MAX_REQUEST_BYTES = 64 * MiB;
/** The records of one task: for a file, for a pipe or stream, and without an output. */
const FILE_TASK_RECORD_COUNT = 131_072;
const PIPE_TASK_RECORD_COUNT = 32_768;
const CHECKSUM_TASK_RECORD_COUNT = 1_048_576;
const MAX_TASKS_PER_STAGE = 2 ** 30;
/** Fewer records take less time than starting a thread. */
const RECORDS_PER_THREAD = 400_000;

function requireWholeNumber(name: string, value: number | bigint): bigint {
  if ((typeof value === 'bigint' || Number.isSafeInteger(value)) && value >= 0) return BigInt(value);
  throw new TsortError('INVALID_OPTION', `${name} must be a whole number, and a bigint past 2^53`);
}

/** Generates Sort Benchmark records, the same as gensort 1.5 does, at any thread count. */
export async function generate(userOptions: UserOptions<GenerateOptions>): Promise<Generated> {
  const options = validateOptions<GenerateOptions>('generate', userOptions, GENERATE_OPTION_SCHEMA);
  const { kind = 'binary', skewed = false, checksum = false, parts, io } = options;
  const count = requireWholeNumber('the count', options.count);
  const start = requireWholeNumber('the start', options.start ?? 0);
  if (start + count > RECORD_NUMBERS)
    throw new TsortError('INVALID_OPTION', 'record numbers end at 2^128 - 1');
  if (!['binary', 'ascii', 'teragen'].includes(kind) || (kind === 'teragen' && skewed)) {
    throw new TsortError('INVALID_OPTION', 'records are binary or ascii, skewed or not, or teragen');
  }
  const maxWorkerCount = count < RECORDS_PER_THREAD ? 0 : getMaxWorkerCount(getResourceLimits());
  const threadCount = clamp(
    Math.min(Math.floor(Number(count) / RECORDS_PER_THREAD), maxWorkerCount),
    1,
    resolveThreads(options.threads),
  );
  const byteLength = Number(count) * RECORD_BYTES;
  const requestBytes = options.requestBytes && Math.min(options.requestBytes, MAX_REQUEST_BYTES);
  const writeSizes = {
    bufferedWriteBytes: requestBytes || BUFFERED_WRITE_BYTES,
    directWriteBytes: requestBytes || DIRECT_WRITE_BYTES,
  };

  return Scope.run(options.signal, async (scope) => {
    const sync = options.sync ? 'always' : 'never';
    const output =
      options.output === undefined
        ? undefined
        : await openOutput(scope, options.output, {
            parts,
            io,
            bytes: byteLength,
            sync,
            threads: options.threads,
          });
    const file =
      output?.kind === 'parts'
        ? getPartLocation(output.parts, 0)
        : output?.kind === 'file'
          ? output.location
          : undefined;
    if (file) requireFreeSpace([{ directory: output!.directory!, bytes: byteLength }]);
    const minTaskRecordCount = file
      ? FILE_TASK_RECORD_COUNT
      : output
        ? PIPE_TASK_RECORD_COUNT
        : CHECKSUM_TASK_RECORD_COUNT;
    const taskRecordCount = Math.max(minTaskRecordCount, Math.ceil((requestBytes ?? 0) / RECORD_BYTES));
    const waitsForOutput = output !== undefined && (!file || isDirect(file));
    const localRunnerCount = Number(
      maxWorkerCount === 0 || (!waitsForOutput && options.useCallingThread === true),
    );
    const pool = new Pool(
      scope,
      { tasks: TASKS, workerScript },
      {
        workerCount: threadCount - localRunnerCount,
        localRunnerCount,
        arenaBytes: (output ? taskRecordCount * RECORD_BYTES : 0) + writeSizes.directWriteBytes + MiB,
        isLargeJob: maxWorkerCount > 0 && output?.kind === 'pipe',
      },
    );
    const opened =
      output &&
      openDestination(
        scope,
        output,
        { header: new Uint8Array(), byteLength, recordSize: RECORD_BYTES },
        (error) => pool.fail(error),
      );
    const sequence = opened && new OutputSequence(opened.destination, writeSizes);
    const onProgress = trackProgress(options, 'generate', byteLength);
    let total = 0n;
    for (let firstRecord = start; firstRecord < start + count;) {
      const recordCount = Math.min(
        Number(start + count - firstRecord),
        MAX_TASKS_PER_STAGE * taskRecordCount,
      );
      const task = {
        kind,
        skewed,
        checksum,
        firstRecord,
        recordCount,
        taskRecordCount,
        output: sequence?.startStage(),
      };
      await pool.runStage('generateRecords', task, {
        taskCount: Math.ceil(recordCount / taskRecordCount),
        onProgress,
        onResult(taskChecksum) {
          total += taskChecksum;
        },
      });
      firstRecord += BigInt(recordCount);
    }
    await opened?.close();
    await output?.commit();
    return { records: count, checksum: checksum ? BigInt.asUintN(128, total) : undefined };
  });
}
