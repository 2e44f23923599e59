// Finds record boundaries. A scan advances `state` towards `end`, stops once it has counted `maxCount` records,
// and can be resumed when more bytes have arrived. With `boundaries`, it stores the end of record n at
// index n of that u32 table, counting from 1.
import { matchAllBytes64, matchBytes64 } from './bytes';

/** Mirrored in ../src/scanner.ts. */
@unmanaged
export class Scan {
  /** The end of the last whole record. */
  boundary: usize;
  position: usize;
  recordCount: i32;
  /** It is exact from 64 up. Below that, it may be an upper bound. */
  maxRecordLength: i32;
  /** The lines after the first one in all whole records, and in the unfinished one. */
  continuationLineCount: i32;
  pendingLineCount: i32;
  /** The address of the quote that opened the current cell, or 0. */
  openQuote: usize;
  /** The address of the opening quote of the last cell that was closed, and of the first that was closed wrongly. */
  lastOpenQuote: usize;
  invalidQuote: usize;
  /** Just past a closing quote whose next bytes have not been checked, or 0. */
  closedQuoteEnd: usize;
  /** In a log, the start of the unfinished line. */
  lineStart: usize;
  /** Nonzero once a quote has opened a cell. */
  hasQuotedCell: i32;
}

export function scanFixed(state: Scan, end: usize, maxCount: i32, size: i32): void {
  const addedCount = min(i32(end - state.boundary) / size, maxCount - state.recordCount);
  state.recordCount += addedCount;
  state.boundary += addedCount * size;
  state.position = state.boundary;
  state.maxRecordLength = size;
}

// @inline
export function addRecord(state: Scan, boundary: usize, boundaries: usize): void {
  assert(boundary > state.boundary);
  state.maxRecordLength = max(state.maxRecordLength, i32(boundary - state.boundary));
  state.boundary = boundary;
  state.continuationLineCount += state.pendingLineCount;
  state.pendingLineCount = 0;
  state.recordCount++;
  if (boundaries !== 0) store<usize>(boundaries + (state.recordCount << 2), boundary);
}

/** A frame begins with its whole size, as a little-endian u32. */
export function scanFrames(state: Scan, end: usize, maxCount: i32, boundaries: usize): void {
  while (state.recordCount < maxCount && state.boundary + 4 <= end) {
    const size = load<usize>(state.boundary);
    if (size < 8 || size > end - state.boundary) break;
    addRecord(state, state.boundary + size, boundaries);
  }
}

// The next functions take the records that end in a chunk of 64 bytes, as a bit for the last byte of each. They have no
// branch that is likely to be mispredicted.

/** addChunk may overwrite this many entries after the last one. */
const SPARE_BOUNDARY_COUNT = 2;

/** Takes the records after the first `count`, and returns the new count. `finishChunks` must follow. */
// @inline
export function addChunk(state: Scan, boundaries: usize, count: i32, chunk: usize, ends: u64): i32 {
  if (boundaries === 0) {
    // Only the first record can be longer than 63 bytes.
    const firstLength = max(i32(chunk + usize(ctz(ends)) + 1 - state.boundary), 63);
    state.maxRecordLength = max(state.maxRecordLength, select(firstLength, 0, ends !== 0));
    state.boundary = select<usize>(chunk + 64 - usize(clz(ends)), state.boundary, ends !== 0);
  } else {
    let rest = ends;
    let entry = boundaries + (count << 2);
    do {
      store<usize>(entry, chunk + usize(ctz(rest)) + 1, 4);
      rest &= rest - 1;
      store<usize>(entry, chunk + usize(ctz(rest)) + 1, 8);
      rest &= rest - 1;
      entry += 8;
    } while (rest !== 0);
  }
  return count + i32(popcnt(ends));
}

/** Updates the state for `count` records. With a table, the lengths are measured here, where that takes a fraction of the instructions. */
export function finishChunks(state: Scan, boundaries: usize, count: i32): void {
  const end = boundaries + (count << 2);
  let entry = boundaries + (state.recordCount << 2);
  state.recordCount = count;
  if (boundaries === 0 || entry === end) return;
  store<usize>(entry, state.boundary);
  let lengths = i32x4.splat(state.maxRecordLength);
  for (; entry + 16 <= end; entry += 16)
    lengths = i32x4.max_s(lengths, i32x4.sub(v128.load(entry, 4), v128.load(entry)));
  lengths = i32x4.max_s(lengths, i32x4.shuffle(lengths, lengths, 2, 3, 0, 1));
  let maxLength = max(i32x4.extract_lane(lengths, 0), i32x4.extract_lane(lengths, 1));
  for (; entry < end; entry += 4) maxLength = max(maxLength, load<i32>(entry, 4) - load<i32>(entry));
  state.maxRecordLength = maxLength;
  state.boundary = load<usize>(end);
}

export function scanLines(state: Scan, end: usize, maxCount: i32, boundaries: usize, terminator: i32): void {
  const pattern = i8x16.splat(i8(terminator));
  let count = state.recordCount;
  let cursor = state.position;
  for (; cursor + 64 <= end; cursor += 64) {
    const ends = matchAllBytes64(cursor, pattern);
    if (count + i32(popcnt(ends)) + SPARE_BOUNDARY_COUNT > maxCount) break;
    count = addChunk(state, boundaries, count, cursor, ends);
  }
  finishChunks(state, boundaries, count);
  let boundary = state.boundary;
  let maxLength = state.maxRecordLength;
  for (; cursor < end && count < maxCount; cursor += 64) {
    for (
      let found = matchBytes64(cursor, end, pattern);
      found !== 0 && count < maxCount;
      found &= found - 1
    ) {
      const next = cursor + usize(ctz(found)) + 1;
      maxLength = max(maxLength, i32(next - boundary));
      boundary = next;
      count++;
      if (boundaries !== 0) store<usize>(boundaries + (count << 2), boundary);
    }
  }
  state.position = count < maxCount ? end : boundary;
  state.boundary = boundary;
  state.recordCount = count;
  state.maxRecordLength = maxLength;
}
