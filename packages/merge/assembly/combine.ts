// Applies a combiner to each group of records with equal keys, in a block whose sorted order is known.

import {
  Block,
  getBlockKey,
  getBlockKeyLength,
  getKeyAddress,
  getKeyLength,
  getRecordAddress,
} from '@ts/records/assembly/block';
import { compareBytes, getCommonPrefixLength } from '@ts/records/assembly/bytes';
import { keepLoads } from '@ts/records/assembly/prefetch';
import { readVarint } from '@ts/records/assembly/varint';

/** Mirrored by COMBINERS in ../src/combiner.ts. */
export enum Combiner {
  None,
  First,
  Last,
  Count,
  Duplicates,
}

// @inline
function compareKeys(block: Block, a: i32, b: i32): i32 {
  return compareBytes(
    getBlockKey(block, a),
    getBlockKeyLength(block, a),
    getBlockKey(block, b),
    getBlockKeyLength(block, b),
  );
}

/** Returns whether, of two records with equal keys, the combiner keeps the one that is later in the input. */
// @inline
export function prefersLater(block: Block, combiner: Combiner, earlier: i32, later: i32): bool {
  const order = block.ranks === 0 ? 0 : compareKeys(changetype<Block>(block.ranks), later, earlier);
  return order < 0 ? combiner === Combiner.First : combiner === Combiner.Last;
}

/** The keys and records of this many entries of an order fit in the first-level cache. */
const PREFETCH_COUNT = 64;

/** Prefetches each key and record in [first, end) of an order. */
function prefetchRecords(block: Block, first: usize, end: usize): void {
  const records = block.records;
  const keys = block.keys;
  let sum = 0;
  for (let cursor = first; cursor < end; cursor += 4) {
    const index = load<i32>(cursor);
    sum += load<u8>(getKeyAddress(keys, 0, index)) ^ load<u8>(getRecordAddress(records, 0, index));
  }
  keepLoads(sum);
}

/** Counted records have tables of their addresses and keys. No branch depends on where a group ends. */
function countGroups(block: Block, order: usize, end: usize, totals: usize, firstCount: f64): usize {
  const records = block.records;
  const keys = block.keys;
  const totalsOrigin = totals - 2 * order;
  let kept = load<i32>(order);
  let lastKey = getKeyAddress(keys, 0, kept);
  let lastLength = getKeyLength(keys, 0, 0, kept);
  let total = firstCount !== 0 ? u64(firstCount) : u64(readVarint(getRecordAddress(records, 0, kept)));
  let out = order;
  store<f64>(totals, f64(i64(total)));
  for (let cursor = order + 4; cursor < end;) {
    const batchEnd = min(cursor + 4 * PREFETCH_COUNT, end);
    prefetchRecords(block, cursor, batchEnd);
    for (; cursor < batchEnd; cursor += 4) {
      const index = load<i32>(cursor);
      const key = getKeyAddress(keys, 0, index);
      const length = getKeyLength(keys, 0, 0, index);
      const commonLength = getCommonPrefixLength(key, lastKey, min(length, lastLength));
      const isNew = commonLength !== max(length, lastLength);
      total = select<u64>(0, total, isNew) + u64(readVarint(getRecordAddress(records, 0, index)));
      kept = select(index, kept, isNew);
      out += usize(isNew) << 2;
      store<i32>(out, kept);
      store<f64>(totalsOrigin + 2 * out, f64(i64(total)));
      lastKey = key;
      lastLength = length;
    }
  }
  return out + 4;
}

/**
 * Reduces the `count` indexes of `order` to those that the combiner keeps, and returns their number. Combiner.Count takes
 * counted records, and stores an f64 for each group in `totals`. Unless `firstCount` is 0, it replaces the first record's count.
 */
export function combineGroups(
  block: Block,
  order: usize,
  count: i32,
  combiner: Combiner,
  totals: usize,
  firstCount: f64,
): i32 {
  const end = order + (count << 2);
  if (combiner === Combiner.Count && count > 0)
    return i32(countGroups(block, order, end, totals, firstCount) - order) >> 2;
  let out = order;
  for (let start = order, next = order; start < end; start = next) {
    const first = load<i32>(start);
    let kept = first;
    for (next += 4; next < end && compareKeys(block, first, load<i32>(next)) === 0; next += 4)
      if (prefersLater(block, combiner, kept, load<i32>(next))) kept = load<i32>(next);
    if (combiner !== Combiner.Duplicates) {
      store<i32>(out, kept);
      out += 4;
    } else if (next - start > 4)
      for (let cursor = start; cursor < next; cursor += 4, out += 4) store<i32>(out, load<i32>(cursor));
  }
  return i32(out - order) >> 2;
}
