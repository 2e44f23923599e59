// Writes one part of the output from the runs of all nodes.
import { getChangedLength, preservesSize } from '@ts/merge/engine';
import { getPackedKey, packKeys } from '@ts/partition/engine';
import {
  createFileDigest,
  ExtentList,
  getStagedPartPath,
  type Output,
  openOutput,
  readFileDigest,
  requireByteCount,
  Scope,
  sum,
} from '@ts/runtime';
import {
  cutSources,
  describeOutput,
  type Engine,
  JobOutput,
  type MergeSource,
  mergeRuns,
  sortInput,
  sortPartitionedRuns,
} from '@ts/sort/engine';
import type { StepInput, StepResult } from '../../protocol.ts';
import { readObject, type StepContext } from '../context.ts';
import { createPart, exposeGrowingPart } from '../parts.ts';
import { getStepMemory } from '../run-memory.ts';
import type { Division } from './divide.ts';
import { type ClusterPlan, countColocatedParts, createEngine, planClusterDistribution } from './engine.ts';
import { readPartitionedRuns, readSortedRuns } from './shared-runs.ts';
import { createProgressCounter, getStepStart, getStepStats } from './step-stats.ts';
import { getSuffixAddition, getSuffixRemoval, withRunFormat } from './tie-break.ts';
import { verifyWrittenPart } from './verify.ts';

const STEP_NAME = 'shuffle and merge';

/** Returns what lies in a run between two record boundaries. */
function sliceRun({ extents, index, maxRecordBytes }: MergeSource, start: number, end: number): MergeSource {
  const innerOffsets = index?.offsets.filter((offset) => offset > start && offset < end);
  return {
    extents: new ExtentList(extents).slice(start, end),
    index: innerOffsets && {
      offsets: Float64Array.from([start, ...innerOffsets, end], (offset) => offset - start),
    },
    recordBytes: end - start,
    maxRecordBytes,
  };
}

/** Finds, by multiway selection, what each of a division's sorted runs contributes to one part. */
export async function selectPart(
  context: StepContext,
  engine: Engine,
  plan: ClusterPlan,
  division: Division,
  part: number,
): Promise<MergeSource[]> {
  const offsets = division.cuts
    .slice(part, part + 2)
    .map((cut) => getChangedLength(cut, getSuffixAddition(plan)));
  if (offsets[0] === offsets[1]) return [];
  const runs = await readSortedRuns(context, division.runs);
  const [starts, ends] = (await cutSources(
    engine,
    withRunFormat(plan).format,
    runs,
    offsets,
    plan.settings.groupParts || undefined,
  ))!;
  return runs
    .map((run, index) => sliceRun(run, starts![index]!.offset, ends![index]!.offset))
    .filter((slice) => slice.recordBytes! > 0);
}

async function sortRangesToPart(
  context: StepContext,
  engine: Engine,
  plan: ClusterPlan,
  division: Division,
  part: number,
  output: JobOutput,
): Promise<void> {
  const [firstRange = 0, endRange = 0] = division.cuts.slice(part, part + 2);
  await output.open(division.bytes[part]);
  if (firstRange === endRange) return;
  const runs = await readPartitionedRuns(context, division.runs, { firstRange, endRange });
  const splitters = packKeys(
    Array.from({ length: runs.rangeCount - 1 }, (_, index) =>
      getPackedKey(plan.splitters, firstRange + index),
    ),
  );
  const sizes = planClusterDistribution(engine, plan, runs.isInMemory ? runs.runCount : undefined);
  const pass = { runPlan: withRunFormat(plan), sizes, splitters };
  await sortPartitionedRuns(engine, runs, pass, output, (range) =>
    sortInput(engine, range, output, 'sampled'),
  );
}

/** Returns the length of the part's records, if none is dropped. */
async function mergeRunsToPart(
  context: StepContext,
  engine: Engine,
  plan: ClusterPlan,
  division: Division,
  part: number,
  output: JobOutput,
): Promise<number> {
  const slices = await selectPart(context, engine, plan, division, part);
  const suffixChange = getSuffixRemoval(plan);
  const byteLength = sum(slices, (slice) => getChangedLength(slice.recordBytes!, suffixChange));
  const sequence = await output.open(byteLength);
  await mergeRuns(engine, withRunFormat(plan), slices, {
    sequence,
    onProgress: output.onProgress,
    suffixChange,
  });
  return byteLength;
}

interface OpenedPart {
  output: Output;
  getPath(): string;
  onWritten?(byteLength: number): void;
  /** Set for a part of a data set. */
  writeDigest?: BigUint64Array;
}

async function openPart(
  scope: Scope,
  context: StepContext,
  plan: ClusterPlan,
  target: StepInput<'mergePart'>['target'],
  byteLength: number,
): Promise<OpenedPart> {
  const { settings, reduction, meanRecordBytes } = plan;
  const options = {
    bytes: Math.min(byteLength, (reduction.limit ?? Infinity) * meanRecordBytes),
    io: settings.io,
    sync: settings.sync ? ('always' as const) : ('never' as const),
  };
  if ('file' in target) {
    const output = createPart(scope, context, target, {
      ...options,
      // Its replicas are read from the page cache.
      io: target.isFollowed ? 'buffered' : options.io,
      colocatedPartCount: countColocatedParts(context, plan),
    });
    const onWritten = target.isFollowed ? exposeGrowingPart(context, target, output, byteLength) : undefined;
    const writeDigest = createFileDigest();
    output.location.writeDigest = writeDigest;
    return { output, getPath: () => context.directory.getPartPath(target), onWritten, writeDigest };
  }
  const path = getStagedPartPath(target.parts, target.staged);
  context.allowedPaths.requireAllowed(path);
  return {
    output: await openOutput(scope, path, {
      ...options,
      threads: settings.threads ?? context.limits.threads,
      memory: getStepMemory(context, settings.memory),
      compressLevel: target.parts.compressLevel,
    }),
    getPath: () => path,
  };
}

export function mergePart(
  context: StepContext,
  { part, target, ...step }: StepInput<'mergePart'>,
): Promise<StepResult<'mergePart'>> {
  const startTime = getStepStart();
  return Scope.run(context.signal, async (scope) => {
    const division = await readObject<Division>(context, step.division);
    const plan = await readObject<ClusterPlan>(context, division.plan);
    let expectedBytes = division.bytes[part]!;
    const startProgress = () => createProgressCounter(context, STEP_NAME, expectedBytes, plan.byteLength);
    // Opening the part may wait for the disk, and the job shows no stage until a step has reported one.
    startProgress();
    const { output, getPath, onWritten, writeDigest } = await openPart(
      scope,
      context,
      plan,
      target,
      expectedBytes,
    );
    const engine = createEngine(scope, context, withRunFormat(plan), {
      output: describeOutput(output),
      startProgress,
    });
    // The parts of a data set are read as one file, and those in a directory each on their own.
    const header = part === 0 || !('file' in target) ? plan.header : new Uint8Array();
    const jobOutput = new JobOutput(engine, output, { ...plan, header }, {});
    if (division.sorted)
      expectedBytes = await mergeRunsToPart(context, engine, plan, division, part, jobOutput);
    else await sortRangesToPart(context, engine, plan, division, part, jobOutput);
    const recordBytes = await jobOutput.close();
    if (preservesSize(engine.plan)) requireByteCount('written', recordBytes, expectedBytes);
    const digest = writeDigest && readFileDigest(writeDigest);
    if (digest) requireByteCount('checksummed', digest.bytes, header.length + recordBytes);
    onWritten?.(header.length + recordBytes);
    await engine.pool.stop();
    await engine.recorder.timeStage('sync', () => output.commit());
    const summary = plan.settings.verify
      ? await verifyWrittenPart(scope, context, plan, getPath(), header.length)
      : undefined;
    return {
      ...digest,
      bytes: header.length + recordBytes,
      summary,
      stats: getStepStats(context, STEP_NAME, startTime, engine),
    };
  });
}
