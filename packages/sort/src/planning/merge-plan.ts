// The sizes of a merge sort's runs, merge passes, ranges and windows.
import {
  type BlockLimits,
  BOUNDARY_TABLE_SHARE,
  getFootprint,
  getFormatTraits,
  READER_OVERHEAD_BYTES,
} from '@ts/records/engine';
import { clamp, GiB, KiB, MAX_OPEN_STREAMS, MiB, sum } from '@ts/runtime';
import { type DataShape, getFillFactor, getMemoryExpansion, getSortCost } from './data-shape.ts';
import { alignBlockBytes } from './distribution-plan.ts';
import { getBalancedTaskBytes, getMaxRecordBytes, type SortPlan } from './sort-plan.ts';

const MAX_SPARSE_INDEX_ENTRIES = 1024;
const RANGES_PER_THREAD = 4;
/** Cutting one run reads about this much, from a disk or from the page cache, and at least this many records. */
const DISK_CUT_BYTES = 180 * KiB;
const CACHED_CUT_BYTES = 32 * KiB;
const RECORDS_PER_CUT = 8;
/** The share of the input that all cuts together may read. */
const SELECTION_SHARE = 0.015;
/** An open stream holds a descriptor, a ring buffer and decompression buffers of about this size. */
const OPEN_STREAM_BYTES = 6 * MiB;

type RecordShape = Omit<DataShape, 'byteLength'>;

/** What planning knows about one sorted run or input. */
export interface MergeSourceShape {
  /** Unknown for a user's text, whose windows may have to grow. */
  maxRecordBytes: number | undefined;
  isStream?: boolean;
}

export interface MergePlan {
  /** For each run. */
  windows: BlockLimits[];
  /** The number of key ranges, each of which one task merges. */
  rangeCount: number;
  /** How much of its range a task may merge before its turn to write. */
  aheadBytes: number;
  /** For the merged records, if a combiner or a limit must read them again. */
  reducerLimits: BlockLimits;
}

/** Returns the limits of a block that is sorted into a run, so that `byteLength` bytes merge with reads of `readBytes`. */
export function planSortedBlock(
  plan: SortPlan,
  input: RecordShape,
  byteLength: number,
  readBytes: number,
): BlockLimits {
  const { taskBytes, tuning } = plan;
  const preferredBytes = Math.min(
    Math.sqrt(Math.max(byteLength, 1) * readBytes),
    getBalancedTaskBytes(plan, byteLength),
  );
  const maxBytes = (getFillFactor(input.format) * taskBytes) / getMemoryExpansion(input);
  return {
    targetBytes: alignBlockBytes(
      clamp(preferredBytes, tuning.blockBytes, maxBytes),
      getFormatTraits(input.format).recordSize,
    ),
    capacity: taskBytes,
    cost: getSortCost(input.format),
    maxRecordBytes: getMaxRecordBytes(plan, input),
  };
}

/** Returns the limits of a reader of sorted records, whose blocks stay in the CPU cache. */
export function planWindow(plan: SortPlan, records: RecordShape): BlockLimits {
  const targetBytes = plan.tuning.cachedWindowBytes;
  return {
    targetBytes,
    capacity: Math.ceil(2 * targetBytes * getMemoryExpansion(records)),
    cost: getSortCost(records.format),
    maxRecordBytes: Infinity,
  };
}

/** Returns the distance between the entries of a run's sparse index. Fixed-length records need none. */
export function getSparseIndexInterval(
  { tuning }: Pick<SortPlan, 'tuning'>,
  { format }: Pick<DataShape, 'format'>,
  runBytes = GiB,
): number | undefined {
  if (getFormatTraits(format).recordSize) return undefined;
  return Math.ceil(Math.max(tuning.sparseIndexBytes, runBytes / MAX_SPARSE_INDEX_ENTRIES));
}

/** Returns the memory that one byte of typical records takes in a window, which needs no space for sorting. */
function getWindowExpansion({ format, meanRecordBytes }: RecordShape): number {
  return getFootprint(getFormatTraits(format).cost, meanRecordBytes, 1) / meanRecordBytes;
}

function getMinWindowBytes(
  { tuning }: SortPlan,
  records: RecordShape,
  { maxRecordBytes = 0 }: MergeSourceShape,
): number {
  const twoRecordBytes = getFootprint(getFormatTraits(records.format).cost, 2 * maxRecordBytes + 2, 3);
  return Math.max(tuning.minReadBytes * getWindowExpansion(records), twoRecordBytes);
}

function getMergeCapacity(
  { taskBytes }: SortPlan,
  records: RecordShape,
  runs: readonly MergeSourceShape[],
): number {
  // Half is kept for windows that grow. Boundary tables lie between the windows, and so share their pages.
  const capacity = runs.some((run) => run.maxRecordBytes === undefined) ? taskBytes / 2 : taskBytes;
  return getFormatTraits(records.format).recordSize ? capacity : capacity / (1 + BOUNDARY_TABLE_SHARE);
}

/** Groups adjacent runs: as many in each group as one merge can hold, and at least two. */
export function groupRuns<Run extends MergeSourceShape>(
  plan: SortPlan,
  records: RecordShape,
  runs: readonly Run[],
): Run[][] {
  const capacity = getMergeCapacity(plan, records, runs);
  const maxStreamCount = Math.min(plan.taskBytes / OPEN_STREAM_BYTES, MAX_OPEN_STREAMS);
  const groups: Run[][] = [];
  let usedBytes = 0;
  let streamCount = 0;
  for (const run of runs) {
    const windowBytes = getMinWindowBytes(plan, records, run) + READER_OVERHEAD_BYTES;
    const fanIn = groups.at(-1)?.length;
    const isFull = usedBytes + windowBytes > capacity || (run.isStream && streamCount + 1 > maxStreamCount);
    if (fanIn === undefined || (isFull && fanIn > 1)) {
      groups.push([]);
      usedBytes = streamCount = 0;
    }
    groups.at(-1)!.push(run);
    usedBytes += windowBytes;
    streamCount += Number(run.isStream ?? false);
  }
  return groups;
}

export interface MergeTraits {
  /** The length of all runs, if they can be cut into ranges. */
  byteLength: number | undefined;
  hasHighLatency: boolean;
  /** Tasks write in turns, so a range must fit in memory to be merged in parallel. */
  isOrdered: boolean;
}

export function planMerge(
  plan: SortPlan,
  records: RecordShape,
  runs: readonly MergeSourceShape[],
  { byteLength = 0, hasHighLatency, isOrdered }: MergeTraits,
): MergePlan {
  const { tuning, threadCount } = plan;
  const expansion = getWindowExpansion(records);
  const fillFactor = getFillFactor(records.format);
  const minWindows = runs.map((run) => getMinWindowBytes(plan, records, run));
  const minBytes = sum(minWindows, (windowBytes) => windowBytes + READER_OVERHEAD_BYTES);
  let spareBytes = Math.max(getMergeCapacity(plan, records, runs) - minBytes, 0);

  // Cutting a run costs about as much as merging a few of its windows.
  const minSliceBytes = Math.max(4 * tuning.minReadBytes, RECORDS_PER_CUT * records.meanRecordBytes);
  const maxRangeCount = threadCount > 1 ? Math.floor(byteLength / runs.length / minSliceBytes) : 1;
  const cutBytes = Math.max(
    hasHighLatency ? DISK_CUT_BYTES : CACHED_CUT_BYTES,
    RECORDS_PER_CUT * records.meanRecordBytes,
  );
  const cheapRangeCount = 1 + Math.floor((SELECTION_SHARE * byteLength) / (runs.length * cutBytes));
  // From the page cache, an idle thread costs more than its cut.
  const affordableRangeCount = Math.min(
    maxRangeCount,
    hasHighLatency ? Math.max(cheapRangeCount, 2) : Infinity,
  );
  const rangesPerThread = clamp(Math.floor(cheapRangeCount / threadCount), 1, RANGES_PER_THREAD);
  let rangeCount = clamp(affordableRangeCount, 1, threadCount * rangesPerThread);
  let aheadBytes = 0;
  if (isOrdered) {
    const preferredBytes = Math.max(runs.length * tuning.mergeReadBytes, 4 * tuning.blockBytes);
    const bufferBytes = Math.floor(Math.min(preferredBytes, spareBytes * (2 / 3)));
    const neededCount = Math.max(Math.ceil(byteLength / (0.9 * bufferBytes)), rangeCount);
    rangeCount = neededCount <= affordableRangeCount ? neededCount : 1;
    aheadBytes = rangeCount > 1 ? bufferBytes : 0;
    spareBytes -= aheadBytes;
  }

  const preferredBytes = (hasHighLatency ? tuning.diskWindowBytes : tuning.cachedWindowBytes) * expansion;
  const { cost } = getFormatTraits(records.format);
  const windows = minWindows.map((minWindowBytes) => {
    const windowBytes = clamp(
      preferredBytes,
      tuning.minReadBytes * expansion,
      minWindowBytes + spareBytes / runs.length,
    );
    return {
      targetBytes: Math.max(Math.floor((0.9 * fillFactor * windowBytes) / expansion), 1),
      capacity: Math.ceil(Math.max(minWindowBytes, windowBytes)),
      cost,
      maxRecordBytes: getMaxRecordBytes(plan, records),
    };
  });
  return { windows, rangeCount, aheadBytes, reducerLimits: planWindow(plan, records) };
}
