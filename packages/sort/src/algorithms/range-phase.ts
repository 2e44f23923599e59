// The second half of a distribution sort: the skew check, and sorting each range into the output.
import { preservesSize } from '@ts/merge/engine';
import { checkSkew, getIntervalTotal, type RangeBatch, type SkewLimits } from '@ts/partition/engine';
import { createSource } from '@ts/records/engine';
import { isDirect, isSeekableDestination, READ_ALIGNMENT } from '@ts/runtime';
import { addTally } from '../execution/accounting.ts';
import type { Engine } from '../execution/engine.ts';
import type { SortInput, SortOutput } from '../execution/sort-io.ts';
import { getSortCost } from '../planning/data-shape.ts';
import { getReduction } from '../planning/reduction.ts';
import { getSliceExtent, getSliceExtents, type PartitionedRuns } from '../spill/partitioned-runs.ts';
import type { RunStore } from '../spill/run-store.ts';
import { BATCH_ENTRY_LENGTH, type BatchEntry } from '../tasks/sort-ranges.ts';
import type { PartitionPass } from './partition-phase.ts';

/** A range of one key is divided among several tasks by runs. */
function listBatchEntries(
  { plan }: Engine,
  runs: PartitionedRuns,
  batch: RangeBatch,
  batchBytes: number,
): BatchEntry[] {
  const { firstRange, endRange } = batch;
  if (batch.action === 'sort') return [[firstRange, endRange, 0, 0]];
  // A combiner or a limit must see all records of the key.
  if (!preservesSize(plan)) return [[firstRange, endRange, 0, runs.runCount]];
  const entries: BatchEntry[] = [];
  for (let run = 0, entryBytes = Infinity; run < runs.runCount; run++) {
    const { length } = getSliceExtent(runs, run, batch);
    if (length === 0) continue;
    if (entryBytes + length > batchBytes) {
      entries.push([firstRange, endRange, run, run]);
      entryBytes = 0;
    }
    entries.at(-1)![3] = run + 1;
    entryBytes += length;
  }
  return entries;
}

/** Sorts all ranges into the output, in key order. `sortAgain` receives each range that is too large for a task. */
export async function sortPartitionedRuns(
  engine: Engine,
  runs: PartitionedRuns,
  { runPlan, sizes, splitters, store }: PartitionPass & { store?: RunStore },
  output: SortOutput,
  sortAgain: (range: SortInput & { byteLength: number }) => Promise<void>,
): Promise<void> {
  const { plan, pool, recorder, remainingCount } = engine;
  const { totals, rangesPerGroup } = runs;
  const runFormat = runPlan.format;
  const sequence = await output.open(totals.recordBytes.at(-1));
  // A task that writes in turns needs as much memory again to work ahead.
  const isOrdered = !preservesSize(plan) || !isSeekableDestination(sequence.destination);
  const batchBytes = isOrdered ? Math.min(sizes.batchBytes, 0.4 * plan.taskBytes) : sizes.unorderedBatchBytes;
  const paddingBytes = runs.locations.some(isDirect) ? 2 * READ_ALIGNMENT : 0;
  const limits: SkewLimits = {
    blockBytes: sizes.sortBlockBytes,
    batchBytes,
    maxRangeBytes: plan.tuning.maxBatchesPerRange * sizes.batchBytes,
    capacity: plan.taskBytes,
    cost: getSortCost(runFormat),
    batchOverheadBytes: runs.runCount * (paddingBytes + 128 + (8 * batchBytes) / sizes.sortBlockBytes),
    rangesPerGroup,
  };

  let entries: BatchEntry[] = [];
  async function runPendingEntries(): Promise<void> {
    if (entries.length === 0) return;
    const batches = new Uint32Array(new SharedArrayBuffer(4 * BATCH_ENTRY_LENGTH * entries.length));
    batches.set(entries.flat());
    const task = {
      runs,
      runFormat,
      reduction: getReduction(plan),
      remainingCount,
      limits,
      readsWholeBatch: sizes.batchBytes > sizes.sortBlockBytes,
      batches,
      output: sequence.startStage(),
    };
    await recorder.timeStage('merge', (countBytes) =>
      pool.runStage('sortRanges', task, {
        taskCount: entries.length,
        onProgress: output.onProgress,
        onResult({ byteLength, tally }, index) {
          addTally(recorder.tally, tally);
          countBytes(byteLength);
          recorder.rangeBytes.push(byteLength);
          const [nextRange] = entries[index + 1] ?? entries[index]!;
          store?.releaseGroups(Math.floor(nextRange / rangesPerGroup));
        },
      }),
    );
    entries = [];
  }

  for (const batch of checkSkew(totals, splitters, limits)) {
    if (batch.action !== 'repartition') {
      entries.push(...listBatchEntries(engine, runs, batch, batchBytes));
      continue;
    }
    await runPendingEntries();
    if (remainingCount?.[0] === 0) return;
    const byteLength = getIntervalTotal(totals.storedBytes, batch);
    await sortAgain({
      format: runFormat,
      byteLength,
      meanRecordBytes: byteLength / getIntervalTotal(totals.recordCounts, batch),
      sources: getSliceExtents(runs, batch).map((extent) => createSource('a run', [extent])),
      isRepartition: true,
    });
  }
  await runPendingEntries();
}
