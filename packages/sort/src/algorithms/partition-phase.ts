// The first half of a distribution sort: choosing the splitters, and partitioning the input into runs.
import { divideKeySpace, packKeys, type SampleOptions, type Splitters } from '@ts/partition/engine';
import { clamp, type Extent, MiB, sumLengths } from '@ts/runtime';
import type { Engine } from '../execution/engine.ts';
import { getStageName, readInput, type SortInput } from '../execution/sort-io.ts';
import type { DistributionPlan } from '../planning/distribution-plan.ts';
import { getReduction } from '../planning/reduction.ts';
import type { RunPlan } from '../planning/sort-plan.ts';
import {
  addSplitTotals,
  createRangeTotals,
  type PartitionedRuns,
  type PartitionedSplit,
  type RunDescriptor,
  shareRuns,
} from '../spill/partitioned-runs.ts';
import type { RunStore } from '../spill/run-store.ts';
import type { SplitSummary } from '../tasks/run-task.ts';

/** Enough to tell printable keys from binary ones. */
const UNIFORM_PROBE_COUNT = 32;
const MIN_PROBES_PER_TASK = 64;

/** A request to S3 is slow and billed, so there is one probe for this much input, or MIN_OBJECT_PROBE_COUNT in all. */
const OBJECT_BYTES_PER_PROBE = 8 * MiB;
const MIN_OBJECT_PROBE_COUNT = 64;

/** Returns options that sample as many keys with fewer, longer probes if the input is in S3. */
function limitObjectProbes(sample: SampleOptions, extents: readonly Extent[]): SampleOptions {
  if (!extents.some(({ location }) => location.kind === 'object')) return sample;
  const probeCount = clamp(
    Math.ceil(sumLengths(extents) / OBJECT_BYTES_PER_PROBE),
    MIN_OBJECT_PROBE_COUNT,
    sample.probeCount,
  );
  return {
    ...sample,
    probeCount,
    recordsPerProbe: Math.ceil((sample.recordsPerProbe * sample.probeCount) / probeCount),
  };
}

export async function chooseSplitters(
  { plan, pool, recorder }: Engine,
  input: SortInput,
  { rangeCount, sample }: DistributionPlan,
  method: 'uniform' | 'sampled',
): Promise<Splitters> {
  if (rangeCount === 1) return packKeys([]);
  if (input.format.layout === 'shuffled') return divideKeySpace(rangeCount);
  const isUniform = method === 'uniform';
  const extents = input.sources.flatMap((source) => source.extents);
  const options = isUniform
    ? { ...sample, probeCount: UNIFORM_PROBE_COUNT, recordsPerProbe: 1 }
    : limitObjectProbes(sample, extents);
  const taskCount = clamp(Math.floor(options.probeCount / MIN_PROBES_PER_TASK), 1, 2 * plan.threadCount);
  return recorder.timeStage(getStageName(input, 'splitters'), async () => {
    const samples = await pool.collectResults(
      'sampleInput',
      { format: input.format, extents, options, taskCount },
      taskCount,
    );
    return (await pool.collectResults('computeSplitters', { samples, rangeCount, isUniform }, 1))[0]!;
  });
}

export interface PartitionPass {
  runPlan: Pick<RunPlan, 'format'>;
  sizes: DistributionPlan;
  splitters: Splitters;
}

export async function partitionInput(
  engine: Engine,
  input: SortInput,
  {
    runPlan,
    sizes,
    splitters,
    rangesPerGroup,
    store,
    collectsBlocks = false,
  }: PartitionPass & { rangesPerGroup: number; store: RunStore; collectsBlocks?: boolean },
): Promise<PartitionedRuns> {
  const { plan, pool, recorder } = engine;
  const { allocator } = store;
  const task = {
    format: input.format,
    runFormat: runPlan.format,
    reduction: getReduction(plan),
    allocator,
    writeSizes: plan.tuning,
    sumsChecksums: engine.sumsChecksums && !input.isRepartition,
    splitters,
    rangesPerGroup,
    collectsBlocks,
    blockLimits: sizes.blockLimits,
    bufferBytes: sizes.bufferBytes,
    seenKeysBytes: sizes.seenKeysBytes,
    estimatedBytes: input.estimatedBytes,
  };
  const runs: RunDescriptor[] = [];
  const totals = createRangeTotals(splitters.ends.length + 1);
  await readInput<PartitionedSplit & SplitSummary>(engine, input, {
    stageName: 'partition',
    splitBytes: sizes.splitBytes,
    runStage: (splits, options) => pool.runStage('partitionSplit', { ...task, splits }, options),
    onSplit(split) {
      addSplitTotals(totals, split);
      runs.push(...split.runs);
    },
  });
  recorder.runCount += runs.length;
  return shareRuns(runs, allocator.locations, totals, rangesPerGroup);
}
