// Copies the records of a block, or the slices of several runs, in a given order. Each function that takes `start`
// and `end` returns the end of what it wrote, which is before `end` only when everything has been copied.
import {
  Block,
  getBlockKey,
  getBlockKeyLength,
  getBlockRecord,
  getBlockRecordLength,
} from '@ts/records/assembly/block';
import { copyBytes } from '@ts/records/assembly/bytes';
import { getHeaderLength, getStoredKeyLength, KeyStorage } from '@ts/records/assembly/keyed-records';
import { MAX_PREFETCH_BYTES, prefetchBytes } from '@ts/records/assembly/prefetch';
import { emitBytes, emitKeyedRecord, emitPending, keyStorage } from './emit';

/** The next u32 index of the order, and the end of the order. */
let orderCursor: usize = 0;
let orderEnd: usize = 0;

/** Prefetches the records and their tables, which sorting has pushed out of the CPU cache. */
function prefetchBlock(block: Block): void {
  const lastIndex = block.count - 1;
  const start = getBlockRecord(block, 0);
  const end = getBlockRecord(block, lastIndex) + getBlockRecordLength(block, lastIndex);
  if (end - start > MAX_PREFETCH_BYTES) return;
  prefetchBytes(start, end);
  if (block.recordSize !== 0) return;
  prefetchBytes(block.records, block.records + (block.count << 2));
  prefetchBytes(block.recordEnds, block.recordEnds + (block.count << 2));
}

export function startGather(block: Block, order: usize, count: i32): void {
  orderCursor = order;
  orderEnd = order + (count << 2);
  if (count > block.count >> 1) prefetchBlock(block);
}

// @inline
function copyVectors(target: usize, source: usize, vectorCount: i32): void {
  v128.store(target, v128.load(source));
  if (vectorCount > 1) v128.store(target, v128.load(source, 16), 16);
  if (vectorCount > 2) v128.store(target, v128.load(source, 32), 32);
  if (vectorCount > 3) v128.store(target, v128.load(source, 48), 48);
}

/**
 * Copies records of at most `vectorCount` vectors, a constant, four at a time. The fewer instructions each takes, the more
 * cache misses overlap. Returns the address in the order at which it stopped.
 */
// @inline
function gatherShortRecords(block: Block, wholeEnd: usize, start: usize, vectorCount: i32): usize {
  const records = block.records;
  const size = block.recordSize;
  let cursor = orderCursor;
  for (let out = start; cursor + 16 <= wholeEnd; cursor += 16, out += 4 * size) {
    copyVectors(out, records + load<i32>(cursor) * size, vectorCount);
    copyVectors(out + size, records + load<i32>(cursor, 4) * size, vectorCount);
    copyVectors(out + 2 * size, records + load<i32>(cursor, 8) * size, vectorCount);
    copyVectors(out + 3 * size, records + load<i32>(cursor, 12) * size, vectorCount);
  }
  return cursor;
}

function gatherFixed(block: Block, start: usize, end: usize): usize {
  const records = block.records;
  const size = block.recordSize;
  const wholeEnd = min(orderCursor + (((end - start) / size) << 2), orderEnd);
  let cursor = orderCursor;
  if (size <= 16) cursor = gatherShortRecords(block, wholeEnd, start, 1);
  else if (size <= 32) cursor = gatherShortRecords(block, wholeEnd, start, 2);
  else if (size <= 48) cursor = gatherShortRecords(block, wholeEnd, start, 3);
  else if (size <= 64) cursor = gatherShortRecords(block, wholeEnd, start, 4);
  let out = start + ((cursor - orderCursor) >> 2) * size;
  for (; cursor < wholeEnd; cursor += 4, out += size)
    copyBytes(out, records + load<i32>(cursor) * size, size);
  if (cursor < orderEnd && out < end) {
    out = emitBytes(records + load<i32>(cursor) * size, size, out, end);
    cursor += 4;
  }
  orderCursor = cursor;
  return out;
}

// @inline
function gatherVariable(block: Block, start: usize, end: usize, storesKeys: bool): usize {
  const records = block.records;
  const recordEnds = block.recordEnds;
  const keys = block.keys;
  const last = orderEnd;
  let out = start;
  let cursor = orderCursor;
  for (; cursor < last && out < end; cursor += 4) {
    const index = load<i32>(cursor);
    assert(u32(index) < u32(block.count));
    const record = load<usize>(records + (index << 2));
    const length = i32(load<usize>(recordEnds + (index << 2)) - record);
    const key = keys + (index << 3);
    out = storesKeys
      ? emitKeyedRecord(load<usize>(key), load<i32>(key, 4), record, length, out, end)
      : emitBytes(record, length, out, end);
  }
  orderCursor = cursor;
  return out;
}

export function gatherRecords(block: Block, start: usize, end: usize): usize {
  const out = emitPending(start, end);
  if (block.recordSize !== 0) return gatherFixed(block, out, end);
  return keyStorage === KeyStorage.None
    ? gatherVariable(block, out, end, false)
    : gatherVariable(block, out, end, true);
}

let sliceTables: usize = 0;
let sliceTablesEnd: usize = 0;
let nextTable: usize = 0;
let nextRange = 0;
let rangeEnd = 0;

/**
 * `tables` has the address of one table for each run. Entries n and n + 1 of such a table are the start and the end
 * of the run's slice of range n. Slices are copied range by range, and within a range in the order of the runs.
 */
export function startSliceGather(tables: usize, runCount: i32, firstRange: i32, endRange: i32): void {
  sliceTables = nextTable = tables;
  sliceTablesEnd = tables + (runCount << 2);
  nextRange = firstRange;
  rangeEnd = endRange;
}

export function gatherSlices(start: usize, end: usize): usize {
  let out = emitPending(start, end);
  let table = nextTable;
  for (; nextRange < rangeEnd; nextRange++, table = sliceTables) {
    for (const offset = nextRange << 2; table < sliceTablesEnd && out < end; table += 4) {
      const entry = load<usize>(table) + offset;
      out = emitBytes(load<usize>(entry), load<i32>(entry, 4) - load<i32>(entry), out, end);
    }
    if (out === end) break;
  }
  nextTable = table;
  return out;
}

/** Stores three f64 at `result`: the bytes of the records in `order`, their bytes in a run, and the longest of those. */
export function measureRun(block: Block, order: usize, count: i32, storage: i32, result: usize): void {
  let recordBytes: i64 = 0;
  let storedBytes: i64 = 0;
  let maxLength = 0;
  // If no record was dropped, reading them in input order avoids cache misses.
  const isComplete = count === block.count;
  for (let position = 0; position < count; position++) {
    const index = isComplete ? position : load<i32>(order + (position << 2));
    const recordLength = getBlockRecordLength(block, index);
    let length = recordLength;
    if (storage !== KeyStorage.None) {
      const keyLength = getStoredKeyLength(
        storage,
        getBlockKey(block, index),
        getBlockKeyLength(block, index),
        recordLength,
      );
      length += getHeaderLength(keyLength, recordLength) + keyLength;
    }
    recordBytes += recordLength;
    storedBytes += length;
    maxLength = max(maxLength, length);
  }
  store<f64>(result, f64(recordBytes));
  store<f64>(result, f64(storedBytes), 8);
  store<f64>(result, f64(maxLength), 16);
}
