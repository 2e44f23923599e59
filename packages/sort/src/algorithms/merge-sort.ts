// External merge sort, as in DEMSort (Rahn, Sanders, Singler and Kieritz, 2009). It needs no sample, so it also sorts
// streams and any distribution of keys.
//
//     input --sort--> run 0: |-------:----:--------|
//                     run 1: |---:-------:---------|     : are cuts, found by multiway selection
//                              merge  merge  merge  --> output, each range at its own position
import type { SuffixChange } from '@ts/merge/engine';
import { getUnreservedMemory, sum } from '@ts/runtime';
import type { Engine } from '../execution/engine.ts';
import { readInput, type SortInput, type SortOutput } from '../execution/sort-io.ts';
import { planSortedBlock } from '../planning/merge-plan.ts';
import { CANDIDATE_SHARE, getReduction, selectsTopRecords } from '../planning/reduction.ts';
import { planRuns, type RunPlan } from '../planning/sort-plan.ts';
import { getPlacedExtent } from '../spill/run-allocator.ts';
import { RunStore } from '../spill/run-store.ts';
import type { MergeSource } from '../spill/sorted-runs.ts';
import type { GeneratedRun } from '../tasks/generate-runs.ts';
import type { SplitSummary } from '../tasks/run-task.ts';
import { mergeRuns } from './merge-phase.ts';

/** Where reading runs back is cheap, smaller blocks sort faster than the larger fan-in slows the merge. */
const CACHED_READ_DIVISOR = 6;
const SELECTION_SPLITS_PER_THREAD = 3;

export async function mergeSort(engine: Engine, input: SortInput, output: SortOutput): Promise<void> {
  const { plan } = engine;
  const runPlan = planRuns(plan, input, getUnreservedMemory(engine.memoryPool));
  const readBytes = plan.tuning.mergeReadBytes / (runPlan.tier === 'disk' ? 1 : CACHED_READ_DIVISOR);

  // 1. Sort each block of the input, and store it as a run.
  const fileCount = input.isRepartition ? 1 : plan.threadCount;
  const store = new RunStore(engine, { expectedBytes: runPlan.byteLength, fileCount });
  const runs = await generateSortedRuns(engine, input, { runPlan, readBytes, store });

  // 2. Cut the runs into ranges of equal size, and merge each range into the output.
  const sequence = await output.open(sum(runs, (run) => run.recordBytes!));
  await mergeRuns(engine, runPlan, runs, { sequence, onProgress: output.onProgress }, store);
}

export interface RunGeneration {
  runPlan: Pick<RunPlan, 'format'>;
  /** The size of one read when the runs are merged, from which their size follows. */
  readBytes: number;
  store: RunStore;
  suffixChange?: SuffixChange;
}

/** Returns the runs in input order. */
export async function generateSortedRuns(
  engine: Engine,
  input: SortInput,
  { runPlan, readBytes, store: { allocator }, suffixChange }: RunGeneration,
): Promise<MergeSource[]> {
  const { plan, pool, recorder } = engine;
  const { format, byteLength, meanRecordBytes } = input;
  const candidateBytes = selectsTopRecords(plan, input) ? Math.floor(CANDIDATE_SHARE * plan.taskBytes) : 0;
  // Each split yields up to the limit of records, so those of a selection are as few as keep the threads busy.
  const splitBytes = candidateBytes
    ? Math.ceil(
        Math.max((byteLength ?? 0) / plan.threadCount / SELECTION_SPLITS_PER_THREAD, plan.tuning.blockBytes),
      )
    : planSortedBlock(plan, input, byteLength ?? plan.memoryBytes, readBytes).targetBytes;
  const task = {
    format,
    runFormat: runPlan.format,
    reduction: getReduction(plan),
    allocator,
    writeSizes: plan.tuning,
    sumsChecksums: engine.sumsChecksums && !input.isRepartition,
    plan,
    shape: { format, byteLength, meanRecordBytes },
    readBytes,
    suffixChange,
    candidateBytes,
  };
  const runs: MergeSource[] = [];
  await readInput<{ runs: GeneratedRun[] } & SplitSummary>(engine, input, {
    stageName: 'form runs',
    splitBytes,
    runStage: (splits, options) =>
      pool.runStage('generateRuns', { ...task, splits, precedingBytes: recorder.inputBytes }, options),
    onSplit(split) {
      for (const run of split.runs) {
        const { recordBytes, maxRecordBytes, index } = run;
        runs.push({
          extents: [getPlacedExtent(allocator, run, 0, run.byteLength)],
          recordBytes,
          maxRecordBytes,
          index,
        });
      }
    },
  });
  recorder.runCount += runs.length;
  return runs;
}
