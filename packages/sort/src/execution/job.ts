// What a sort and a merge do before and after their algorithm: opening the inputs and the output, and publishing.
import { preservesSize } from '@ts/merge/engine';
import { type Dataset, type Format, linesFormat, openDataset } from '@ts/records/engine';
import {
  getPartCount,
  getPartLocation,
  isDirect,
  type Output,
  openOutput,
  requireByteCount,
  requireInteger,
  requireUnchanged,
  type Scope,
  TsortError,
  yieldToEventLoop,
} from '@ts/runtime';
import { getPartSuffix } from '../guards/part-suffix.ts';
import { guardReplacedInputs } from '../guards/replaced-inputs.ts';
import type { MergeOptions } from '../options.ts';
import { createReduction } from '../planning/reduction.ts';
import { requireBalancedTally } from './accounting.ts';
import { createPlan, expectsWorker, type Workload } from './create-plan.ts';
import { fitPlanToDisks } from './disk-space.ts';
import { createWorkerCache, type Engine, startEngine } from './engine.ts';
import { countParts, JobOutput } from './job-output.ts';
import type { SortStats } from './recorder.ts';
import { requireRereadable, verifyOutput } from './verify.ts';

/** The longest line end, which each input may gain. */
const MAX_ENDING_BYTES = 2;

export type JobKind = 'sort' | 'merge';

export interface Job {
  engine: Engine;
  input: Dataset;
  output: JobOutput;
  /** Checks that every byte is accounted for, and gives the output its name. */
  publish(): Promise<SortStats>;
}

export function describeWorkload(
  kind: JobKind,
  input: Dataset,
  options: MergeOptions,
  output: Workload['output'],
): Workload {
  return {
    ...input,
    ...createReduction(options, input),
    readsObjects: input.inputs.some(({ object }) => object),
    writesRuns: kind === 'sort',
    output,
  };
}

export function describeOutput(output: Output): Workload['output'] {
  const location =
    output.kind === 'parts'
      ? getPartLocation(output.parts, 0)
      : output.kind === 'file'
        ? output.location
        : undefined;
  return {
    directory: output.directory,
    isDirect: location !== undefined && isDirect(location),
    isStream: output.kind === 'stream' && !output.openLocation,
    uploadBytes: output.kind === 'stream' ? output.bufferBytes : undefined,
    isCompressed: output.kind === 'stream' && output.compressor !== undefined,
  };
}

function requireAllRead(bytesRead: number, { byteLength = bytesRead, sources }: Dataset): void {
  if (bytesRead >= byteLength && bytesRead <= byteLength + MAX_ENDING_BYTES * sources.length) return;
  throw new TsortError(
    'INTERNAL',
    `${bytesRead} bytes were read, but ${byteLength} were expected; the output is discarded`,
  );
}

export function requireValidOutputOptions(
  kind: JobKind,
  { parts, partSize, groupParts, shuffle }: Partial<MergeOptions>,
): void {
  const refuse = (reason: string): never => {
    throw new TsortError('INVALID_OPTION', reason);
  };
  if (partSize !== undefined) requireInteger('--part-size', partSize, 1, Number.MAX_SAFE_INTEGER);
  if (partSize && parts !== undefined)
    refuse('--parts and --part-size cannot be combined: each sets the number of parts');
  if (groupParts && !partSize && parts === undefined) refuse('--group-parts needs --parts or --part-size');
  if (shuffle && groupParts) refuse('--shuffle has no keys that --group-parts could keep together');
  if (shuffle && kind === 'merge') refuse('a merge keeps the order of its inputs, so it cannot shuffle them');
}

/** Returns the format whose keys a part must not split, unless the output has one record for each key. */
function getGroupFormat(input: Dataset, options: MergeOptions): Format | undefined {
  if (!['none', 'duplicates'].includes(createReduction(options, input).combiner)) return undefined;
  // The last-resort comparison of whole lines is not a key.
  return input.resultFormat.layout === 'lines'
    ? linesFormat({ ...options, stable: true })
    : input.resultFormat;
}

export async function openJob(scope: Scope, kind: JobKind, options: MergeOptions): Promise<Job> {
  const startTime = process.uptime();
  requireValidOutputOptions(kind, options);
  const { partSize, io, verify, compress, compressLevel, threads, memory } = options;
  const workerCache = createWorkerCache();
  scope.onStop(() => workerCache[Symbol.asyncDispose]());
  const input = await openDataset(scope, options.input, {
    ...options,
    // The first worker starts while the format is detected.
    onOpen: (byteLength) => expectsWorker(byteLength, options) && workerCache.startWorkerAhead(),
  });
  const target = await openOutput(scope, options.output, {
    parts: partSize
      ? countParts(
          preservesSize(createReduction(options, input)) ? (input.byteLength ?? 0) : 0,
          partSize,
          input.format,
        )
      : options.parts,
    partSuffix: getPartSuffix(input.resultFormat),
    beforePublish: await guardReplacedInputs(input.inputs, options),
    io,
    compress,
    compressLevel,
    threads,
    memory,
    bytes: input.byteLength,
    sync: options.sync ? 'always' : 'replacing',
  });
  if (verify) requireRereadable(target);
  // Jobs that start together are planned in separate iterations of the event loop.
  await yieldToEventLoop();
  const workload = describeWorkload(kind, input, options, describeOutput(target));
  const outputDirectory = target.kind === 'stream' ? undefined : target.directory;
  const plan = await fitPlanToDisks(
    createPlan(workload, options),
    input,
    { ...workload, outputDirectory },
    options,
  );
  const engine = startEngine(scope, plan, { ...options, startTime, workerCache });
  const requireInputUnchanged = (): Promise<void> => requireUnchanged(input.inputs);
  const output = new JobOutput(engine, target, input, {
    partSize,
    groupFormat: options.groupParts ? getGroupFormat(input, options) : undefined,
    onInputRead: kind === 'sort' ? requireInputUnchanged : undefined,
  });

  async function publish(): Promise<SortStats> {
    const { pool, recorder } = engine;
    const recordBytes = await output.close();
    if (kind === 'merge') await requireInputUnchanged();
    requireAllRead(recorder.inputBytes, input);
    requireBalancedTally(recorder.tally, plan);
    if (preservesSize(plan)) requireByteCount('written', recordBytes, recorder.inputBytes);
    // The threads end while the output is synced, but before the threads that verify it take their memory.
    const stopping = pool.stop();
    if (verify) await stopping.then(() => verifyOutput(engine, input, target, options));
    const advanceProgress = engine.startProgress('sync', recordBytes);
    await recorder.timeStage('sync', async (countBytes) => {
      await target.commit();
      countBytes(recordBytes);
    });
    advanceProgress(recordBytes);
    return recorder.getStats(plan, recordBytes + input.header.length * (getPartCount(target) ?? 1));
  }
  return { engine, input, output, publish };
}
