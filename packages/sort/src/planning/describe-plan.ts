// Describes a plan in words, with the reason for each choice.
import { describeFormat } from '@ts/records/engine';
import { formatBytes } from '@ts/runtime';
import type { Pipeline } from '../options.ts';
import type { DataShape } from './data-shape.ts';
import { planDistribution } from './distribution-plan.ts';
import { groupRuns, planSortedBlock } from './merge-plan.ts';
import { planOneBlock } from './one-block-plan.ts';
import { selectsTopRecords } from './reduction.ts';
import { planRuns, type RunPlan, type SortPlan } from './sort-plan.ts';

/** Each value is a phrase for people to read, and may change in any release. */
export interface PlanDescription {
  input: string;
  format: string;
  keys: string[];
  algorithm: string;
  threads: string;
  memory: string;
  runs: string;
  passes: string;
  tempSpace: string;
}

export interface PlannedJob extends DataShape {
  /** Undefined for a merge. */
  method: Pipeline['splitters'] | undefined;
  /** For each input, whether it is a pipe or stream. */
  isStream: boolean[];
  isMemoryDefault: boolean;
}

/** Returns how many times the runs are merged, counting the merge into the output. */
function countMergePasses(
  plan: SortPlan,
  records: DataShape,
  isStream: readonly boolean[],
  maxRecordBytes?: number,
): number {
  const groups = groupRuns(
    plan,
    records,
    isStream.map((each) => ({ isStream: each, maxRecordBytes })),
  );
  return groups.length <= 1
    ? 1
    : 1 +
        countMergePasses(
          plan,
          records,
          groups.map(() => false),
          maxRecordBytes,
        );
}

function describeAlgorithm(
  plan: SortPlan,
  job: PlannedJob,
  runs: RunPlan,
): { algorithm: string; passCount?: number } {
  const { method, byteLength, isStream } = job;
  if (method === undefined)
    return {
      algorithm: 'k-way merge, since the inputs are sorted',
      passCount: countMergePasses(plan, job, isStream),
    };
  if (selectsTopRecords(plan, job))
    return {
      algorithm: `selection of the first ${plan.limit} records, since they fit in memory`,
      passCount: 1,
    };
  if (byteLength === undefined) {
    const reason =
      'distribution sort if the input ends while it fits in memory or the page cache, and otherwise ';
    return { algorithm: `${method === 'exact' ? '' : reason}merge sort, which needs no sample` };
  }
  if (method === 'exact') {
    const runCount = Math.ceil(
      byteLength / planSortedBlock(plan, job, byteLength, plan.tuning.mergeReadBytes).targetBytes,
    );
    return {
      algorithm: 'merge sort, since exact splitters were requested',
      passCount: 1 + countMergePasses(plan, runs, Array(runCount).fill(false), runs.meanRecordBytes),
    };
  }
  if (planOneBlock(plan, job, isStream.length))
    return { algorithm: 'sort of one block in memory, since the input is small', passCount: 1 };
  const { rangeCount, needsMorePasses } = planDistribution(plan, { ...job, byteLength }, runs);
  return {
    algorithm: `distribution sort into ${rangeCount} ${rangeCount === 1 ? 'range' : 'ranges'} by ${method} splitters, since the input can be read at any offset`,
    passCount: needsMorePasses ? 3 : 2,
  };
}

function describeRuns({ tier, format, expansion, byteLength }: RunPlan): string {
  const keys =
    format.layout === 'keyed'
      ? `with their keys (${expansion.toFixed(2)} times the input)`
      : 'as the records alone';
  if (byteLength === undefined) return `in memory while the budget lasts, and then spilled, ${keys}`;
  const tiers = {
    memory: 'in memory, where they fit',
    cache: 'spilled through the page cache, since they exceed the run memory',
    disk: 'spilled to disk, since they exceed the run memory and cannot stay in the page cache',
  };
  return `${tiers[tier]}, ${keys}`;
}

export function describePlan(plan: SortPlan, job: PlannedJob): PlanDescription {
  const { threadCount, workerCount, memoryBytes, taskBytes, runMemoryBytes, tempDirectories } = plan;
  const { layout, keys } = describeFormat(job.format);
  const runs = planRuns(plan, job, runMemoryBytes);
  const { algorithm, passCount } = describeAlgorithm(plan, job, runs);
  const isMerge = job.method === undefined;
  const isSelection = !isMerge && selectsTopRecords(plan, job);
  const extraPassBytes = (passCount ?? 0) > (isMerge ? 1 : 2) ? (job.byteLength ?? Infinity) : 0;
  const tempBytes = Math.max(isMerge || passCount === 1 ? 0 : runs.spilledBytes, extraPassBytes);
  const tempSize = tempBytes === Infinity ? 'up to the size of the input' : `about ${formatBytes(tempBytes)}`;
  const inputCount = job.isStream.length;
  return {
    input: `${job.byteLength === undefined ? 'an unknown size' : formatBytes(job.byteLength)} in ${inputCount} ${inputCount === 1 ? 'input' : 'inputs'}`,
    format: layout,
    keys,
    algorithm,
    threads: `${threadCount}, ${workerCount === 0 ? 'with no worker, since the job is small or the system allows none' : 'within the limits of the cores, the input size and the memory'}`,
    memory: `at most ${formatBytes(memoryBytes)} (${job.isMemoryDefault ? 'the default' : 'as requested'}): ${formatBytes(taskBytes)} for each thread, and ${formatBytes(runMemoryBytes)} for runs`,
    runs: isMerge
      ? 'the inputs'
      : isSelection
        ? 'the first records of each thread'
        : passCount === 1
          ? 'none'
          : describeRuns(runs),
    passes: passCount === undefined ? '2, or more for a very long input' : `${passCount}`,
    tempSpace:
      tempBytes === 0
        ? 'none'
        : `${tempSize} in ${tempDirectories.join(', ') || 'a directory that must be named'}${plan.compressesSpills ? ', before compression with zstd' : ''}`,
  };
}
