// The sizes of a distribution sort's splits, blocks, ranges and batches.
import { combinesBlocks, getSeenKeysBytes } from '@ts/merge/engine';
import { MAX_RANGES, type SampleOptions } from '@ts/partition/engine';
import { type BlockLimits, getFormatTraits } from '@ts/records/engine';
import { clamp, KiB, MiB, READ_ALIGNMENT, roundDown } from '@ts/runtime';
import { type DataShape, getFillFactor, getMemoryExpansion, getSortCost } from './data-shape.ts';
import { getBalancedTaskBytes, getMaxRecordBytes, type RunPlan, type SortPlan } from './sort-plan.ts';

/** The share of a task's memory for a run that it collects, or a batch that it reads. The rest holds one block. */
const MAX_BUFFER_SHARE = 0.7;
/** The buffer holds the partitioned copy of the largest block. */
const MIN_BUFFER_SHARE = 0.5;
/** The buffer is larger than a split's expected run by this factor. */
const SPILL_BUFFER_MARGIN = 1.08;
/** The table of seen keys takes at most this share of a task's memory, and of a split's size. */
const MAX_SEEN_KEYS_SHARE = 1 / 8;
/** A u32 for each slice, in the tasks' results and again in the shared index. */
const INDEX_BYTES_PER_SLICE = 8;
/** Sampled ranges vary in size, so their mean is at most this share of what a task can sort. */
const MAX_MEAN_RANGE_SHARE = 1 / 4;
const MIN_RECORDS_PER_RANGE = 8;
const MAX_RECORDS_PER_PROBE = 8;
const MAX_PROBE_BYTES = 16 * KiB;
/** Long records are sampled more sparsely, to keep the sample within this share of the input. */
const MAX_SAMPLE_SHARE = 0.02;
/** Sampled keys are truncated to fit in this many bytes together, but not below MIN_SAMPLED_KEY_BYTES each. */
const SAMPLE_BYTES = 4 * MiB;
const MIN_SAMPLED_KEY_BYTES = 64;

export interface DistributionPlan {
  splitBytes: number;
  blockLimits: BlockLimits;
  /** Receives each partitioned block, and collects those that do not fit in run memory into one large run. */
  bufferBytes: number;
  /** The size of the hash table with which a task drops duplicates across its blocks, or 0 for none. */
  seenKeysBytes: number;
  rangeCount: number;
  sample: SampleOptions;
  /** Adjacent ranges are sorted as one block, and read by one task, up to these sizes. */
  sortBlockBytes: number;
  batchBytes: number;
  /** Replaces `batchBytes` if tasks need not write in turns. */
  unorderedBatchBytes: number;
  /** The ranges are meant to be too large for a task, and to be partitioned again. */
  needsMorePasses: boolean;
}

/** Rounds a block of fixed-length records down to whole records, and to whole disk blocks if it is large enough. */
export function alignBlockBytes(byteLength: number, recordSize = 1): number {
  let unitBytes = recordSize;
  while (unitBytes % READ_ALIGNMENT !== 0) unitBytes *= 2;
  return Math.max(
    roundDown(Math.floor(byteLength), byteLength >= 16 * unitBytes ? unitBytes : recordSize),
    recordSize,
  );
}

function planSample(plan: SortPlan, input: DataShape, inputBytes: number, rangeCount: number): SampleOptions {
  const { meanRecordBytes, format } = input;
  const recordsPerProbe = clamp(Math.floor(MAX_PROBE_BYTES / meanRecordBytes), 1, MAX_RECORDS_PER_PROBE);
  const affordableKeyCount = Math.min(
    (MAX_SAMPLE_SHARE * inputBytes) / meanRecordBytes,
    plan.indexBytes / (2 * MIN_SAMPLED_KEY_BYTES),
  );
  const keyCount = clamp(affordableKeyCount, 2 * rangeCount, plan.tuning.sampledKeysPerRange * rangeCount);
  return {
    probeCount: Math.max(Math.ceil(keyCount / recordsPerProbe), rangeCount),
    recordsPerProbe,
    maxKeyBytes: Math.max(
      Math.floor(SAMPLE_BYTES / Math.max(keyCount, rangeCount * recordsPerProbe)),
      MIN_SAMPLED_KEY_BYTES,
    ),
    meanRecordBytes,
    capacity: plan.taskBytes,
    cost: getSortCost(format),
  };
}

/** `minRangeCount` lets a cluster divide whole ranges evenly among its nodes. */
export function planDistribution(
  plan: SortPlan,
  input: DataShape & { byteLength: number },
  runs: RunPlan,
  minRangeCount = 1,
): DistributionPlan {
  const { tuning, taskBytes } = plan;
  const { recordSize } = getFormatTraits(input.format);
  const totalBytes = Math.max(input.byteLength * runs.expansion, 1);
  const balancedBytes = getBalancedTaskBytes(plan, totalBytes);
  const maxBufferBytes = MAX_BUFFER_SHARE * taskBytes;
  const getSquareBytes = (readBytes: number, minBytes: number, maxBytes: number): number =>
    clamp(Math.min(Math.sqrt(totalBytes * readBytes), balancedBytes), minBytes, maxBytes);
  const spillReadBytes = runs.tier === 'disk' ? tuning.diskReadBytes : tuning.cachedReadBytes;
  const memoryReadBytes = Math.min(
    tuning.memoryReadBytes,
    tuning.memoryReadRecordCount * runs.meanRecordBytes,
  );
  const readBytes = runs.tier === 'memory' ? memoryReadBytes : spillReadBytes;

  // Records with equal keys are combined within each block, so larger blocks leave fewer of them.
  const minRunBytes = combinesBlocks(plan.combiner)
    ? clamp(balancedBytes, tuning.blockBytes, tuning.maxBlockFactor * tuning.blockBytes)
    : tuning.blockBytes;
  // Each split is sized to spill as one run, even if it is expected to stay in memory as one run for each block.
  const splitRunBytes = getSquareBytes(spillReadBytes, minRunBytes, maxBufferBytes / SPILL_BUFFER_MARGIN);
  const runBytes = getSquareBytes(readBytes, minRunBytes, splitRunBytes);
  const runCount = Math.ceil(totalBytes / runBytes);

  const maxSortBytes = taskBytes / getMemoryExpansion(runs);
  const cachedRangeBytes = Math.min(
    Math.max(
      Math.min(tuning.rangeBytes, tuning.rangeRecordCount * runs.meanRecordBytes),
      MIN_RECORDS_PER_RANGE * runs.meanRecordBytes,
    ),
    MAX_MEAN_RANGE_SHARE * maxSortBytes,
  );
  const batchBytes = clamp(Math.min(runCount * readBytes, balancedBytes), cachedRangeBytes, maxBufferBytes);
  const isBatchOneBlock =
    batchBytes <= Math.min(tuning.maxBlockFactor * cachedRangeBytes, MAX_MEAN_RANGE_SHARE * maxSortBytes);
  const sortBlockBytes = isBatchOneBlock ? batchBytes : cachedRangeBytes;

  const isRunOneBlock = runs.tier === 'memory' || runBytes <= tuning.maxBlockFactor * tuning.blockBytes;
  const preferredRangeCount = Math.min(Math.ceil(totalBytes / sortBlockBytes), MAX_RANGES);
  const blockRunBytes = isRunOneBlock
    ? runBytes
    : clamp(preferredRangeCount * tuning.minSliceBytes, tuning.blockBytes, runBytes);
  const maxBlockBytes = (capacity: number): number =>
    (getFillFactor(input.format) * capacity) / getMemoryExpansion(input);
  const bufferBytes = Math.floor(Math.max(SPILL_BUFFER_MARGIN * splitRunBytes, MIN_BUFFER_SHARE * taskBytes));
  const longSplitBytes = Math.min(
    tuning.uniqueSplitBytes,
    getBalancedTaskBytes(plan, input.byteLength),
    input.byteLength,
  );
  const seenKeysBytes = getSeenKeysBytes(
    plan,
    input,
    MAX_SEEN_KEYS_SHARE * Math.min(taskBytes, longSplitBytes),
  );
  const capacity = taskBytes - bufferBytes - seenKeysBytes;
  const splitInputBytes = splitRunBytes / runs.expansion;
  const blockCount = Math.ceil(
    splitInputBytes / Math.min((blockRunBytes / runs.expansion) * 1.1, maxBlockBytes(capacity)),
  );
  const targetBytes = alignBlockBytes(splitInputBytes / blockCount, recordSize);

  const memoryRunCount = (totalBytes - runs.spilledBytes) / (targetBytes * runs.expansion);
  const maxRangeCount = Math.min(
    plan.indexBytes / INDEX_BYTES_PER_SLICE / (runCount + memoryRunCount),
    MAX_RANGES,
  );
  const needsMorePasses =
    (runs.tier === 'disk' && maxBufferBytes / runCount < tuning.minReadBytes) ||
    totalBytes / maxRangeCount > 2 * MAX_MEAN_RANGE_SHARE * maxSortBytes;
  const idealRangeCount = needsMorePasses
    ? Math.min(Math.sqrt(runCount), runBytes / tuning.minReadBytes)
    : preferredRangeCount;
  const rangeCount = clamp(
    Math.floor(Math.min(idealRangeCount, maxRangeCount)),
    Math.max(minRangeCount, totalBytes > sortBlockBytes ? 2 : 1),
    MAX_RANGES,
  );
  return {
    splitBytes: Math.max(blockCount, seenKeysBytes && Math.ceil(longSplitBytes / targetBytes)) * targetBytes,
    blockLimits: {
      targetBytes,
      capacity,
      cost: getSortCost(input.format),
      maxRecordBytes: getMaxRecordBytes(plan, input),
    },
    bufferBytes,
    seenKeysBytes,
    rangeCount,
    sample: planSample(plan, input, input.byteLength, rangeCount),
    sortBlockBytes,
    batchBytes,
    unorderedBatchBytes:
      isBatchOneBlock && runs.tier === 'memory'
        ? Math.max(Math.min(tuning.blocksPerTask * batchBytes, balancedBytes), batchBytes)
        : batchBytes,
    needsMorePasses,
  };
}
