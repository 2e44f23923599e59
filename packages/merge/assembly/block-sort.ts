// Sorts a block's records by key, stably, in time linear in the key bytes that tell them apart.
//
// A group is records whose keys agree up to `depth`. Each gets an entry made of the next key bits that
// vary within the group and its index. The entries are sorted, and those whose key bits tie form a
// deeper group. Keys are read only to make entries and to finish the smallest groups.
import { Block, getKeyAddress, getKeyLength } from '@ts/records/assembly/block';
import {
  compareBytes,
  getCommonPrefixLength,
  getWordMask,
  getWordSwapIndexes,
  hoistVector,
} from '@ts/records/assembly/bytes';
import { findTie, sortEntries } from './radix-sort';

const COMPARISON_LIMIT = 6;
/** Bounds the search for a common prefix, whose cost could otherwise recur at every depth. */
const MAX_PREFIX_SEARCH_BYTES = 256;
/** Marks a duplicate. No record has the greatest index. */
const DROPPED = u64(-1);

let keys: usize = 0;
let keyStride = 0;
let keyLength = 0;
let indexBits = 0;
let indexMask = 0;
let scratch: usize = 0;
let histograms: usize = 0;
let dropsDuplicates = false;
/** Until this is set, the only group is the whole block, and its entries have not been written: each one's index is its position. */
let hasEntries = false;

function writeMissingEntries(first: usize, end: usize): void {
  for (let cursor = first; cursor < end && !hasEntries; cursor += 8)
    store<u64>(cursor, (cursor - first) >> 3);
  hasEntries = true;
}

// @inline
function compareEntries(a: u64, b: u64, depth: i32): i32 {
  const aLength = getKeyLength(keys, keyStride, keyLength, i32(a) & indexMask);
  const bLength = getKeyLength(keys, keyStride, keyLength, i32(b) & indexMask);
  const skip = min(depth, min(aLength, bLength));
  const aKey = getKeyAddress(keys, keyStride, i32(a) & indexMask);
  return compareBytes(
    aKey + skip,
    aLength - skip,
    getKeyAddress(keys, keyStride, i32(b) & indexMask) + skip,
    bLength - skip,
  );
}

function sortByComparison(first: usize, end: usize, depth: i32): void {
  for (let next = first + 8; next < end; next += 8) {
    const entry = load<u64>(next);
    let cursor = next;
    for (; cursor > first && compareEntries(load<u64>(cursor - 8), entry, depth) > 0; cursor -= 8)
      store<u64>(cursor, load<u64>(cursor - 8));
    store<u64>(cursor, entry);
  }
  if (!dropsDuplicates) return;
  for (let cursor = end - 8; cursor > first; cursor -= 8) {
    if (compareEntries(load<u64>(cursor - 8), load<u64>(cursor), depth) === 0) store<u64>(cursor, DROPPED);
  }
}

function dropDuplicates(first: usize, end: usize): void {
  if (dropsDuplicates) for (let cursor = first + 8; cursor < end; cursor += 8) store<u64>(cursor, DROPPED);
}

/** Returns how many bytes after `depth` all keys have in common, up to `maxLength`. */
function getGroupPrefixLength(first: usize, end: usize, depth: i32, maxLength: i32): i32 {
  const firstKey = getKeyAddress(keys, keyStride, load<i32>(first) & indexMask) + depth;
  let shared = maxLength;
  for (let cursor = first + 8; cursor < end && shared > 0; cursor += 8) {
    shared = getCommonPrefixLength(
      firstKey,
      getKeyAddress(keys, keyStride, load<i32>(cursor) & indexMask) + depth,
      shared,
    );
  }
  return shared;
}

// The results of readWords: the bits that differ between keys, and the extremes of the keys' lengths.
let varyingBits: u64 = 0;
let minKeyLength = 0;
let maxKeyLength = 0;

/** Copies each key's word at `depth` to the scratch area, two at a time. A last entry without a partner is read twice. `isWholeBlock` and `hasStride` are constants that specialize the loop. */
// @inline
function readWordPairs(first: usize, end: usize, depth: i32, isWholeBlock: bool, hasStride: bool): void {
  const table = hasStride ? keys + min(depth, keyLength) : keys;
  const stride = hasStride ? keyStride : 8;
  const mask = indexMask;
  const last = end - 8;
  const swapIndexes = getWordSwapIndexes();
  const lengthIndexes = hoistVector(i8x16(4, 4, 4, 4, 4, 4, 4, 4, 12, 12, 12, 12, 12, 12, 12, 12));
  const byteIndexes = i8x16(7, 6, 5, 4, 3, 2, 1, 0, 7, 6, 5, 4, 3, 2, 1, 0);
  const depths = i32x4.splat(depth);
  const wordLengths = i32x4.splat(8);
  let byteMask = i64x2.splat(getWordMask(keyLength - depth));
  let ones = i32x4.splat(0);
  let zeros = i32x4.splat(-1);
  // Lanes 1 and 3 are lengths.
  let minLengths = i32x4.splat(hasStride ? keyLength : i32.MAX_VALUE);
  let maxLengths = i32x4.splat(hasStride ? keyLength : 0);
  const lastKey = table + ((last - first) >> 3) * stride;
  for (
    let cursor = first, target = scratch, key = table;
    cursor < end;
    cursor += 16, target += 16, key += 2 * stride
  ) {
    let front = isWholeBlock ? key : table + (load<i32>(cursor) & mask) * stride;
    let back = isWholeBlock
      ? min(key + stride, lastKey)
      : table + (load<i32>(min(cursor + 8, last)) & mask) * stride;
    if (!hasStride) {
      const pairs = v128.load64_lane(back, v128.load64_zero(front), 1);
      const skipped = i32x4.min_s(pairs, depths);
      const addresses = i32x4.add(pairs, i64x2.shr_u(skipped, 32));
      front = i32x4.extract_lane(addresses, 0);
      back = i32x4.extract_lane(addresses, 2);
      const byteCounts = i32x4.min_u(i32x4.sub(pairs, skipped), wordLengths);
      byteMask = i8x16.gt_s(i8x16.relaxed_swizzle(byteCounts, lengthIndexes), byteIndexes);
      minLengths = i32x4.min_s(minLengths, pairs);
      maxLengths = i32x4.max_s(maxLengths, pairs);
    }
    const bytes = v128.load64_lane(back, v128.load64_zero(front), 1);
    const words = v128.and(i8x16.relaxed_swizzle(bytes, swapIndexes), byteMask);
    v128.store(target, words);
    ones = v128.or(ones, words);
    zeros = v128.and(zeros, words);
  }
  minKeyLength = min(i32x4.extract_lane(minLengths, 1), i32x4.extract_lane(minLengths, 3));
  maxKeyLength = max(i32x4.extract_lane(maxLengths, 1), i32x4.extract_lane(maxLengths, 3));
  varyingBits =
    (i64x2.extract_lane(ones, 0) | i64x2.extract_lane(ones, 1)) ^
    (i64x2.extract_lane(zeros, 0) & i64x2.extract_lane(zeros, 1));
}

function readWords(first: usize, end: usize, depth: i32): void {
  if (hasEntries && keyStride !== 0) readWordPairs(first, end, depth, false, true);
  else if (hasEntries) readWordPairs(first, end, depth, false, false);
  else if (keyStride !== 0) readWordPairs(first, end, depth, true, true);
  else readWordPairs(first, end, depth, true, false);
}

/** Keys that agree when padded with zeros order by length. Those that go on past `limit` stay tied. */
function readLengths(first: usize, end: usize, limit: i32): void {
  for (let cursor = first; cursor < end; cursor += 8) {
    const length = getKeyLength(keys, keyStride, keyLength, load<i32>(cursor) & indexMask);
    store<u64>(scratch + cursor - first, u64(min(length, limit + 1)));
  }
  varyingBits = u32.MAX_VALUE;
}

/** Sorts by the scratch area's words, less their first `shift` bits. Returns false only if no two entries tie. */
function sortByWords(first: usize, end: usize, shift: i32): bool {
  const mask = i64x2.splat(u64(indexMask));
  const toScratch = scratch - first;
  // The upper halves of the entries, in lanes 1 and 3, give bounds that are close enough for the radix sort.
  let minHalves = i32x4.splat(-1);
  let maxHalves = i32x4.splat(0);
  const readsEntries = hasEntries;
  const increments = hoistVector(i64x2.splat(2));
  let positions = i64x2(0, 1);
  let cursor = first;
  hasEntries = true;
  for (; cursor + 8 < end; cursor += 16, positions = i64x2.add(positions, increments)) {
    const indexes = readsEntries ? v128.load(cursor) : positions;
    const entries = v128.bitselect(indexes, i64x2.shl(v128.load(cursor + toScratch), shift), mask);
    v128.store(cursor, entries);
    minHalves = i32x4.min_u(minHalves, entries);
    maxHalves = i32x4.max_u(maxHalves, entries);
  }
  let minHalf = min<u32>(i32x4.extract_lane(minHalves, 1), i32x4.extract_lane(minHalves, 3));
  let maxHalf = max<u32>(i32x4.extract_lane(maxHalves, 1), i32x4.extract_lane(maxHalves, 3));
  if (cursor < end) {
    const indexes = readsEntries ? v128.load(cursor) : positions;
    const entry = v128.bitselect(indexes, i64x2.shl(v128.load(cursor + toScratch), shift), mask);
    v128.store64_lane(cursor, entry, 0);
    minHalf = min<u32>(minHalf, i32x4.extract_lane(entry, 1));
    maxHalf = max<u32>(maxHalf, i32x4.extract_lane(entry, 1));
  }
  const maxEntry = (u64(maxHalf) << 32) | u32.MAX_VALUE;
  return sortEntries(first, end, u64(minHalf) << 32, maxEntry, indexBits, scratch, histograms);
}

function sortGroup(groupFirst: usize, groupEnd: usize, groupDepth: i32): void {
  let first = groupFirst;
  let end = groupEnd;
  let depth = groupDepth;
  while (first < end) {
    if (i32(end - first) <= COMPARISON_LIMIT << 3) {
      sortByComparison(first, end, depth);
      return;
    }
    readWords(first, end, depth);
    if (varyingBits === 0) writeMissingEntries(first, end);
    if (varyingBits === 0 && minKeyLength > depth + 8) {
      depth +=
        8 +
        getGroupPrefixLength(first, end, depth + 8, min(minKeyLength - depth - 8, MAX_PREFIX_SEARCH_BYTES));
      continue;
    }
    if (varyingBits === 0 && minKeyLength === maxKeyLength) {
      dropDuplicates(first, end);
      return;
    }
    if (varyingBits === 0) readLengths(first, end, depth + 8);
    const shift = i32(clz(varyingBits));
    const allBitsCount = shift + i32(ctz(varyingBits)) >= indexBits;
    depth += allBitsCount ? 8 : (shift + 64 - indexBits) >> 3;
    const tiesAreEqual = minKeyLength === maxKeyLength && maxKeyLength <= depth;
    if (!sortByWords(first, end, shift)) return;
    if (tiesAreEqual && !dropsDuplicates) return;

    // Looping on a group of more than half keeps the recursion shallow.
    const half = (end - first) >> 1;
    const mask = u64(indexMask);
    let largeFirst: usize = 0;
    let largeEnd: usize = 0;
    const keyMask = i64x2.splat(~mask);
    for (let cursor = first; ;) {
      const tied = findTie(cursor, end, keyMask);
      if (tied + 8 >= end) break;
      const entry = load<u64>(tied);
      for (cursor = tied + 16; cursor < end && (load<u64>(cursor) ^ entry) <= mask;) cursor += 8;
      if (tiesAreEqual) dropDuplicates(tied, cursor);
      else if (cursor - tied <= half) sortGroup(tied, cursor, depth);
      else {
        largeFirst = tied;
        largeEnd = cursor;
      }
    }
    first = largeFirst;
    end = largeEnd;
  }
}

/**
 * `entries` and `order` take 8 bytes a record, and `tables` HISTOGRAM_BYTES. Leaves the sorted indexes
 * in `order` as u32 and returns how many there are: with `keepsFirstOnly`, one for each key.
 */
export function sortBlock(
  block: Block,
  entries: usize,
  order: usize,
  tables: usize,
  keepsFirstOnly: bool,
): i32 {
  const count = block.count;
  keys = block.keys;
  keyStride = block.keyStride;
  keyLength = block.keyLength;
  indexBits = 32 - clz(count);
  indexMask = (1 << indexBits) - 1;
  scratch = order;
  histograms = tables;
  dropsDuplicates = keepsFirstOnly;
  const end = entries + (count << 3);
  hasEntries = false;
  if (count <= COMPARISON_LIMIT) writeMissingEntries(entries, end);
  sortGroup(entries, end, 0);
  const mask = indexMask;
  if (!keepsFirstOnly) {
    const masks = i32x4.splat(mask);
    for (let cursor = entries, target = order; cursor < end; cursor += 32, target += 16)
      v128.store(
        target,
        v128.and(i32x4.shuffle(v128.load(cursor), v128.load(cursor, 16), 0, 2, 4, 6), masks),
      );
    return count;
  }
  let out = order;
  for (let cursor = entries; cursor < end; cursor += 8) {
    const index = load<i32>(cursor) & mask;
    store<i32>(out, index);
    out += usize(index !== mask) << 2;
  }
  return i32(out - order) >> 2;
}
