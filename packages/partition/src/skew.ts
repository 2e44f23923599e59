// The skew check: once the exact size of every range is known, it decides how each is sorted.
import { getFootprint, type MemoryCost } from '@ts/records/engine';
import { holdsOneKey, type Splitters } from './splitters.ts';

/** Prefix sums over the ranges of all runs. Entry n is the total before range n, so there is one more than ranges. */
export interface RangeTotals {
  recordCounts: Float64Array;
  recordBytes: Float64Array;
  storedBytes: Float64Array;
}

/** The ranges from `firstRange` up to, but excluding, `endRange`. */
export interface RangeInterval {
  firstRange: number;
  endRange: number;
}

export interface RangeBatch extends RangeInterval {
  /**
   * - `sort`: one task reads the ranges from every run, and sorts them.
   * - `copy`: a large range of one key, which is in order already.
   * - `repartition`: a range that is too large for one task.
   */
  action: 'sort' | 'copy' | 'repartition';
}

export interface SkewLimits {
  /** Adjacent ranges are sorted as one block up to this size. */
  blockBytes: number;
  /** Adjacent blocks are read by one task up to this size. */
  batchBytes: number;
  /** A single range may be larger than a batch, up to this size. */
  maxRangeBytes: number;
  /** The memory of a task, and what each record takes of it while it is sorted. */
  capacity: number;
  cost: MemoryCost;
  /** The memory that a task with several blocks takes beyond its slices and its largest block. */
  batchOverheadBytes: number;
  /** No batch crosses a multiple of this many ranges. */
  rangesPerGroup: number;
}

export function getIntervalTotal(prefixSums: Float64Array, { firstRange, endRange }: RangeInterval): number {
  return prefixSums[endRange]! - prefixSums[firstRange]!;
}

export function getIntervalFootprint(totals: RangeTotals, interval: RangeInterval, cost: MemoryCost): number {
  const storedBytes = getIntervalTotal(totals.storedBytes, interval);
  return getFootprint(cost, storedBytes, getIntervalTotal(totals.recordCounts, interval));
}

/** Returns the end of the block that starts at `firstRange`. It has at least one non-empty range, if any is left. */
export function findBlockEnd(
  totals: RangeTotals,
  { firstRange, endRange }: RangeInterval,
  { blockBytes, capacity, cost }: SkewLimits,
): number {
  const block = { firstRange, endRange: firstRange + 1 };
  for (; block.endRange < endRange; block.endRange++) {
    const extended = { firstRange, endRange: block.endRange + 1 };
    const isEmpty = getIntervalTotal(totals.storedBytes, block) === 0;
    const fits =
      getIntervalTotal(totals.storedBytes, extended) <= blockBytes &&
      getIntervalFootprint(totals, extended, cost) <= capacity;
    if (!isEmpty && !fits) break;
  }
  return block.endRange;
}

/** Returns the batches of all non-empty ranges, in key order. */
export function checkSkew(totals: RangeTotals, splitters: Splitters, limits: SkewLimits): RangeBatch[] {
  const { batchBytes, maxRangeBytes, capacity, cost, batchOverheadBytes, rangesPerGroup } = limits;
  const rangeCount = totals.storedBytes.length - 1;
  const batches: RangeBatch[] = [];
  let maxBlockFootprint = 0;
  for (let firstRange = 0, endRange = 0; firstRange < rangeCount; firstRange = endRange) {
    const groupStart = firstRange - (firstRange % rangesPerGroup);
    endRange = findBlockEnd(
      totals,
      { firstRange, endRange: Math.min(groupStart + rangesPerGroup, rangeCount) },
      limits,
    );
    const block = { firstRange, endRange };
    const storedBytes = getIntervalTotal(totals.storedBytes, block);
    if (storedBytes === 0) continue;
    const footprint = getIntervalFootprint(totals, block, cost);
    // A block that exceeds the limits has one non-empty range, which is its last.
    const hasOneKey = storedBytes > limits.blockBytes && holdsOneKey(splitters, endRange - 1);
    const isTooLarge = storedBytes > (hasOneKey ? batchBytes : maxRangeBytes) || footprint > capacity;
    if (isTooLarge && getIntervalTotal(totals.recordCounts, block) > 1) {
      batches.push({ ...block, action: hasOneKey ? 'copy' : 'repartition' });
      continue;
    }
    const last = batches.at(-1);
    if (last?.action === 'sort' && last.firstRange >= groupStart) {
      const joinedBytes = getIntervalTotal(totals.storedBytes, { ...last, endRange });
      const joinedFootprint = Math.max(maxBlockFootprint, footprint);
      if (joinedBytes <= batchBytes && joinedBytes + batchOverheadBytes + joinedFootprint <= capacity) {
        last.endRange = endRange;
        maxBlockFootprint = joinedFootprint;
        continue;
      }
    }
    batches.push({ ...block, action: 'sort' });
    maxBlockFootprint = footprint;
  }
  return batches;
}
