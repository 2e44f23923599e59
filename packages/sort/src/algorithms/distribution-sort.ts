// Distribution sort, as in Tencent Sort (Jiang and others, 2016). It reads and writes each record twice.
//
//     input --partition--> run 0: | range 0 | range 1 | ... |
//                          run 1: | range 0 | range 1 | ... |
//                                      |         |
//                                    sort      sort      --> output, each range at its own position
import { canSample } from '@ts/records/engine';
import { clamp, getUnreservedMemory } from '@ts/runtime';
import type { Engine } from '../execution/engine.ts';
import type { SortInput, SortOutput } from '../execution/sort-io.ts';
import type { Pipeline } from '../options.ts';
import { planDistribution } from '../planning/distribution-plan.ts';
import { selectsTopRecords } from '../planning/reduction.ts';
import { planRuns } from '../planning/sort-plan.ts';
import { RunStore } from '../spill/run-store.ts';
import { mergeSort } from './merge-sort.ts';
import { chooseSplitters, partitionInput } from './partition-phase.ts';
import { sortPartitionedRuns } from './range-phase.ts';

/** The output reuses the space of each group of ranges that has been read, so this bounds the extra space to an eighth. */
const MAX_GROUP_COUNT = 8;
/** A planned extra pass samples a range again only if it is at most this share of the input, so that it terminates. */
const MAX_RESAMPLED_SHARE = 3 / 4;

/** Sorts with the algorithm that suits the input: a stream cannot be sampled, and exact splitters need sorted runs. */
export function sortInput(
  engine: Engine,
  input: SortInput,
  output: SortOutput,
  method: Pipeline['splitters'],
): Promise<void> {
  const byteLength = input.byteLength ?? input.estimatedBytes;
  return method === 'exact' ||
    !byteLength ||
    !canSample(input.format) ||
    selectsTopRecords(engine.plan, input)
    ? mergeSort(engine, input, output)
    : distributionSort(engine, { ...input, byteLength }, output, method);
}

async function distributionSort(
  engine: Engine,
  input: SortInput & { byteLength: number },
  output: SortOutput,
  method: 'uniform' | 'sampled',
): Promise<void> {
  const runPlan = planRuns(engine.plan, input, getUnreservedMemory(engine.memoryPool));
  const sizes = planDistribution(engine.plan, input, runPlan);

  // 1. Choose the splitters, which divide the keys into ranges of about equal size.
  const splitters = await chooseSplitters(engine, input, sizes, method);

  // 2. Partition each block of the input by the splitters, and store it as a run.
  const maxGroupCount = input.isRepartition ? 1 : MAX_GROUP_COUNT;
  const rangeCount = splitters.ends.length + 1;
  const rangesPerGroup = Math.ceil(
    rangeCount / clamp(Math.floor(runPlan.byteLength! / engine.plan.tuning.minGroupBytes), 1, maxGroupCount),
  );
  const groupCount = Math.ceil(rangeCount / rangesPerGroup);
  const fileCount = groupCount > 1 ? groupCount : input.isRepartition ? 1 : engine.plan.threadCount;
  const store = new RunStore(engine, { expectedBytes: runPlan.byteLength, groupCount, fileCount });
  const runs = await partitionInput(engine, input, { runPlan, sizes, splitters, rangesPerGroup, store });

  // 3. Check for skew, and sort each range into the output. If sampling all of the input has already produced a skewed range, that range
  //    falls back to merge sort, whose split points are exact.
  const maxResampledBytes =
    method === 'uniform' || input.estimatedBytes
      ? Infinity
      : sizes.needsMorePasses
        ? MAX_RESAMPLED_SHARE * input.byteLength
        : 0;
  await sortPartitionedRuns(engine, runs, { runPlan, sizes, splitters, store }, output, (range) =>
    sortInput(engine, range, output, range.byteLength <= maxResampledBytes ? 'sampled' : 'exact'),
  );
  await store.dispose();
}
