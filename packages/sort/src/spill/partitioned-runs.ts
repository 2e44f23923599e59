// The descriptors of a distribution sort's runs. They are typed arrays in shared memory, so that a task finds its
// slices by itself and no message lists them.
import type { RangeInterval, RangeTotals } from '@ts/partition/engine';
import { type Extent, freeBuffer, type StorageLocation } from '@ts/runtime';
import type { RunPlacement } from './run-allocator.ts';

/** One run, as the task that wrote it describes it. */
export interface RunDescriptor extends RunPlacement {
  /** The offset at which each range's slice would end if the run were stored in one piece. */
  sliceEnds: Uint32Array;
}

/** The runs of one split, and where each range ends in all of them together. */
export interface PartitionedSplit {
  runs: RunDescriptor[];
  recordCounts: Uint32Array;
  recordBytes: Uint32Array;
}

/** Runs in input order, which breaks ties between equal keys. */
export interface PartitionedRuns {
  runCount: number;
  rangeCount: number;
  rangesPerGroup: number;
  locations: StorageLocation[];
  /** A row of `rangeCount` entries for each run. */
  sliceEnds: Uint32Array;
  /** A row for each run, with an entry for each group. */
  locationIndexes: Uint32Array;
  offsets: Float64Array;
  totals: RangeTotals;
}

function createSharedBuffer(length: number, elementBytes: number): SharedArrayBuffer {
  return new SharedArrayBuffer(length * elementBytes);
}

export function createRangeTotals(rangeCount: number): RangeTotals {
  const createArray = (): Float64Array => new Float64Array(createSharedBuffer(rangeCount + 1, 8));
  return { recordCounts: createArray(), recordBytes: createArray(), storedBytes: createArray() };
}

/** Adds the offsets at which ranges end to prefix sums, whose entry 0 stays 0. */
export function addRangeEnds(prefixSums: Float64Array, ends: ArrayLike<number>): void {
  for (let range = 0; range < ends.length; range++) prefixSums[range + 1]! += ends[range]!;
}

export function addSplitTotals(
  totals: RangeTotals,
  { runs, recordCounts, recordBytes }: PartitionedSplit,
): void {
  addRangeEnds(totals.recordCounts, recordCounts);
  addRangeEnds(totals.recordBytes, recordBytes);
  for (const { sliceEnds } of runs) addRangeEnds(totals.storedBytes, sliceEnds);
  freeBuffer(recordCounts);
  freeBuffer(recordBytes);
}

/** Moves the descriptors into shared memory, and frees their own arrays. */
export function shareRuns(
  runs: readonly RunDescriptor[],
  locations: StorageLocation[],
  totals: RangeTotals,
  rangesPerGroup: number,
): PartitionedRuns {
  const rangeCount = totals.storedBytes.length - 1;
  const groupCount = Math.ceil(rangeCount / rangesPerGroup);
  const sliceEnds = new Uint32Array(createSharedBuffer(runs.length * rangeCount, 4));
  const locationIndexes = new Uint32Array(createSharedBuffer(runs.length * groupCount, 4));
  const offsets = new Float64Array(createSharedBuffer(runs.length * groupCount, 8));
  for (const [index, run] of runs.entries()) {
    sliceEnds.set(run.sliceEnds, index * rangeCount);
    locationIndexes.set(run.locationIndexes, index * groupCount);
    offsets.set(run.offsets, index * groupCount);
    freeBuffer(run.sliceEnds);
  }
  return {
    runCount: runs.length,
    rangeCount,
    rangesPerGroup,
    locations,
    sliceEnds,
    locationIndexes,
    offsets,
    totals,
  };
}

export function getSliceStart(
  { sliceEnds, rangeCount }: PartitionedRuns,
  run: number,
  range: number,
): number {
  return range === 0 ? 0 : sliceEnds[run * rangeCount + range - 1]!;
}

/** Returns the slices of adjacent ranges in one run, which must be in one group, as one extent. */
export function getSliceExtent(
  runs: PartitionedRuns,
  run: number,
  { firstRange, endRange }: RangeInterval,
): Extent {
  const { rangesPerGroup, rangeCount } = runs;
  const group = Math.floor(firstRange / rangesPerGroup);
  const entry = run * Math.ceil(rangeCount / rangesPerGroup) + group;
  const start = getSliceStart(runs, run, firstRange);
  return {
    location: runs.locations[runs.locationIndexes[entry]!]!,
    offset: runs.offsets[entry]! + start - getSliceStart(runs, run, group * rangesPerGroup),
    length: getSliceStart(runs, run, endRange) - start,
  };
}

/** Returns the non-empty slices of the runs from `firstRun` up to `endRun`, in input order. */
export function getSliceExtents(
  runs: PartitionedRuns,
  interval: RangeInterval,
  [firstRun, endRun] = [0, runs.runCount],
): Extent[] {
  const extents: Extent[] = [];
  for (let run = firstRun; run < endRun; run++) {
    const extent = getSliceExtent(runs, run, interval);
    if (extent.length > 0) extents.push(extent);
  }
  return extents;
}
