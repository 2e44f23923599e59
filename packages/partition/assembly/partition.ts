// Groups the records of a block by range, with a counting sort on the ranges that the classifier gives them. Records are
// read in order and scattered, since gathering them would miss the CPU cache for each record and each of its tables.
//
// Memory: `ranges` has a u16 for each record. `totals` has three arrays with a u32 for each range, which receive where
// the range ends: in records, in the records' bytes, and in the bytes of a run with the KeyStorage `storage`.
import { Block } from '@ts/records/assembly/block';
import { copyBytes } from '@ts/records/assembly/bytes';
import {
  getHeaderLength,
  getStoredKeyLength,
  KeyStorage,
  writeHeader,
} from '@ts/records/assembly/keyed-records';
import { CACHE_LINE_BYTES, MAX_PREFETCH_BYTES, prefetchBytes } from '@ts/records/assembly/prefetch';
import { classifyRecords } from './classifier';
import { splitters } from './splitter-index';

/** copyBytes writes less than this past the end of a record. */
const OVERRUN_BYTES: usize = 32;
/** Variable-length records are scattered in batches that add about this much to each slice. */
const PREFETCH_SLICE_BYTES = 3 * CACHE_LINE_BYTES;

// @inline
function addToCounter(counter: usize, increment: i32): void {
  store<i32>(counter, load<i32>(counter) + increment);
}

// @inline
function getRangeOffset(ranges: usize, index: i32): usize {
  assert(i32(load<u16>(ranges + (index << 1))) <= splitters.count);
  return usize(load<u16>(ranges + (index << 1))) << 2;
}

function countFixed(ranges: usize, end: usize, counts: usize): void {
  let cursor = ranges;
  for (const last = end - 8; cursor <= last; cursor += 8) {
    addToCounter(counts + (usize(load<u16>(cursor)) << 2), 1);
    addToCounter(counts + (usize(load<u16>(cursor, 2)) << 2), 1);
    addToCounter(counts + (usize(load<u16>(cursor, 4)) << 2), 1);
    addToCounter(counts + (usize(load<u16>(cursor, 6)) << 2), 1);
  }
  for (; cursor < end; cursor += 2) addToCounter(counts + getRangeOffset(cursor, 0), 1);
}

// @inline
function countVariable(block: Block, ranges: usize, counts: usize, arrayBytes: usize, storage: i32): void {
  const records = block.records;
  const recordEnds = block.recordEnds;
  const keys = block.keys;
  for (let index = 0, count = block.count; index < count; index++) {
    const counter = counts + getRangeOffset(ranges, index);
    const length = load<i32>(recordEnds + (index << 2)) - load<i32>(records + (index << 2));
    addToCounter(counter, 1);
    addToCounter(counter + arrayBytes, length);
    if (storage === KeyStorage.None) continue;
    const key = keys + (index << 3);
    const keyLength = getStoredKeyLength(storage, load<usize>(key), load<i32>(key, 4), length);
    addToCounter(counter + 2 * arrayBytes, getHeaderLength(keyLength, length) + keyLength);
  }
}

/** Fills `ranges` and `totals`. */
export function classifyBlock(block: Block, ranges: usize, totals: usize, storage: i32): void {
  const arrayBytes = usize(splitters.count + 1) << 2;
  const recordSize = block.recordSize;
  memory.fill(totals, 0, 3 * arrayBytes);
  classifyRecords(block, ranges);
  if (recordSize !== 0) countFixed(ranges, ranges + (block.count << 1), totals);
  else if (storage === KeyStorage.None) countVariable(block, ranges, totals, arrayBytes, KeyStorage.None);
  else if (storage === KeyStorage.WholeKey)
    countVariable(block, ranges, totals, arrayBytes, KeyStorage.WholeKey);
  else if (storage === KeyStorage.KeyPrefix)
    countVariable(block, ranges, totals, arrayBytes, KeyStorage.KeyPrefix);
  else countVariable(block, ranges, totals, arrayBytes, KeyStorage.KeyAndRank);
  let recordCount = 0;
  let recordBytes = 0;
  let addedBytes = 0;
  for (let counter = totals; counter < totals + arrayBytes; counter += 4) {
    recordCount += load<i32>(counter);
    recordBytes += load<i32>(counter + arrayBytes) + load<i32>(counter) * recordSize;
    addedBytes += load<i32>(counter + 2 * arrayBytes);
    store<i32>(counter, recordCount);
    store<i32>(counter + arrayBytes, recordBytes);
    store<i32>(counter + 2 * arrayBytes, recordBytes + addedBytes);
  }
}

/** Adds `count` u32 at `source` to those at `target`. */
export function addTotals(target: usize, source: usize, count: i32): void {
  for (let offset = 0; offset < count << 2; offset += 4)
    addToCounter(target + offset, load<i32>(source + offset));
}

/** Copies exactly `size` bytes, with loads that overlap. `sizeClass` is the constant that scatterBySize chooses, at most `size`. */
// @inline
function copyExactly(target: usize, source: usize, size: i32, sizeClass: i32): void {
  if (sizeClass >= 16) {
    v128.store(target, v128.load(source));
    if (sizeClass >= 32) v128.store(target, v128.load(source, 16), 16);
    if (sizeClass >= 48) v128.store(target, v128.load(source, 32), 32);
    if (sizeClass === 64)
      for (let offset = 48; offset < size - 16; offset += 16)
        v128.store(target + offset, v128.load(source + offset));
    v128.store(target + size - 16, v128.load(source + size - 16));
  } else if (sizeClass === 8) {
    store<u64>(target, load<u64>(source));
    store<u64>(target + size - 8, load<u64>(source + size - 8));
  } else if (sizeClass === 4) {
    store<u32>(target, load<u32>(source));
    store<u32>(target + size - 4, load<u32>(source + size - 4));
  } else {
    for (let offset = 0; offset < size; offset++) store<u8>(target + offset, load<u8>(source + offset));
  }
}

// @inline
function scatterFixed(block: Block, ranges: usize, cursors: usize, sizeClass: i32): void {
  const size = block.recordSize;
  const end = ranges + (block.count << 1);
  for (let range = ranges, record = block.records; range < end; range += 2, record += size) {
    const cursor = cursors + getRangeOffset(range, 0);
    const target = load<usize>(cursor);
    store<usize>(cursor, target + size);
    copyExactly(target, record, size, sizeClass);
  }
}

function scatterBySize(block: Block, ranges: usize, cursors: usize): void {
  const size = block.recordSize;
  // Clearing the target brings it into the CPU cache without reading it from memory.
  const byteLength = usize(block.count * size);
  if (byteLength <= MAX_PREFETCH_BYTES) memory.fill(load<usize>(cursors), 0, byteLength);
  if (size > 64) scatterFixed(block, ranges, cursors, 64);
  else if (size > 48) scatterFixed(block, ranges, cursors, 48);
  else if (size > 32) scatterFixed(block, ranges, cursors, 32);
  else if (size > 16) scatterFixed(block, ranges, cursors, 16);
  else if (size >= 8) scatterFixed(block, ranges, cursors, 8);
  else if (size >= 4) scatterFixed(block, ranges, cursors, 4);
  else scatterFixed(block, ranges, cursors, 1);
}

// @inline
function writeRecord(
  target: usize,
  key: usize,
  keyLength: i32,
  record: usize,
  length: i32,
  storesKeys: bool,
): void {
  const keyTarget = storesKeys ? writeHeader(target, keyLength, length) : target;
  if (storesKeys) copyBytes(keyTarget, key, keyLength);
  copyBytes(keyTarget + keyLength, record, length);
}

/** Prefetches the next bytes of each slice. */
function prefetchSlices(cursors: usize, sliceEnds: usize): void {
  const arrayBytes = usize(splitters.count + 1) << 2;
  for (let offset: usize = 0; offset < arrayBytes; offset += 4) {
    const start = load<usize>(cursors + offset) + CACHE_LINE_BYTES;
    prefetchBytes(start, min(start + PREFETCH_SLICE_BYTES, load<usize>(sliceEnds + offset)));
  }
}

// @inline
function scatterVariable(block: Block, ranges: usize, cursors: usize, sliceEnds: usize, storage: i32): void {
  const storesKeys = storage !== KeyStorage.None;
  const records = block.records;
  const recordEnds = block.recordEnds;
  const keys = block.keys;
  const byteLength = load<usize>(sliceEnds + (splitters.count << 2)) - load<usize>(cursors);
  const batchCount = 1 + i32(byteLength) / ((splitters.count + 1) * PREFETCH_SLICE_BYTES);
  const batchSize = 1 + block.count / batchCount;
  for (let index = 0, batchEnd = 0, count = block.count; index < count; index++) {
    if (index === batchEnd) {
      prefetchSlices(cursors, sliceEnds);
      batchEnd += batchSize;
    }
    const offset = getRangeOffset(ranges, index);
    const record = load<usize>(records + (index << 2));
    const length = i32(load<usize>(recordEnds + (index << 2)) - record);
    const key = load<usize>(keys + (index << 3));
    const keyLength = storesKeys
      ? getStoredKeyLength(storage, key, load<i32>(keys + (index << 3), 4), length)
      : 0;
    const target = load<usize>(cursors + offset);
    const end = target + (storesKeys ? getHeaderLength(keyLength, length) + keyLength : 0) + length;
    store<usize>(cursors + offset, end);
    const sliceEnd = load<usize>(sliceEnds + offset);
    if (sliceEnd - end >= OVERRUN_BYTES) {
      writeRecord(target, key, keyLength, record, length, storesKeys);
    } else {
      // The copy overruns into the next slice, whose start is therefore restored.
      const front = v128.load(sliceEnd);
      const back = v128.load(sliceEnd, 16);
      writeRecord(target, key, keyLength, record, length, storesKeys);
      v128.store(sliceEnd, front);
      v128.store(sliceEnd, back, 16);
    }
  }
}

/**
 * Copies the records of a classified block to `target`, grouped by range and otherwise in input order. `table` receives
 * the address at which each range starts, and then the end. `cursors` is scratch space of a u32 for each range.
 */
export function scatterBlock(
  block: Block,
  ranges: usize,
  totals: usize,
  storage: i32,
  target: usize,
  table: usize,
  cursors: usize,
): void {
  const arrayBytes = usize(splitters.count + 1) << 2;
  store<usize>(table, target);
  for (let offset: usize = 0; offset < arrayBytes; offset += 4) {
    store<usize>(cursors + offset, load<usize>(table + offset));
    store<usize>(table + offset, target + load<usize>(totals + 2 * arrayBytes + offset), 4);
  }
  if (block.recordSize !== 0) scatterBySize(block, ranges, cursors);
  else if (storage === KeyStorage.None) scatterVariable(block, ranges, cursors, table + 4, KeyStorage.None);
  else if (storage === KeyStorage.WholeKey)
    scatterVariable(block, ranges, cursors, table + 4, KeyStorage.WholeKey);
  else if (storage === KeyStorage.KeyPrefix)
    scatterVariable(block, ranges, cursors, table + 4, KeyStorage.KeyPrefix);
  else scatterVariable(block, ranges, cursors, table + 4, KeyStorage.KeyAndRank);
}
