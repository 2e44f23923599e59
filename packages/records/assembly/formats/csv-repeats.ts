// Combines the rows of a block by the text of one cell. If that has few values, only one row for each needs its key encoded.
//
// Memory: `table` has 2^`tableBits` zeroed slots of GROUP_BYTES. `batch` takes REPEAT_BATCH_BYTES.
// Contract: the rows have no comments, and `maxKeptCount` is less than the number of slots.
import { copyBytes } from '../bytes';
import { DOT, SPACE, ZERO } from '../chars';
import { hashShortKey, loadShortKey, MAX_SHORT_KEY_BYTES } from '../hash';
import { getDecimalWord, NO_WORD } from '../keys/decimal-word';
import { Field, FieldKind } from '../keys/field';
import { splitRow } from './csv-cells';
import { Dialect } from './csv-dialect';

/** Mirrored in ../../src/formats/csv/repeats.ts. */
@unmanaged
class RowFormat {
  dialect: Dialect;
  /** The Field structs of a row's first `cellCount` cells, which include the next two. */
  cells: usize;
  cellCount: i32;
  keyCell: Field;
  /** A cell of numbers, or 0 if the rows have no rank. */
  rankCell: Field;
  allowsPoint: i32;
  isDescending: i32;
}

/** The rows with one text. */
@unmanaged
class Group {
  /** As in a slot of ../hash.ts. */
  text: v128;
  /** The kept row's rank as a word. */
  rank: i64;
  /** The kept row's offset in `keptRows`. */
  offset: usize;
  /** It is here and not in `counts`, since a store to an address that depends on a slot would delay all later loads. */
  rowCount: u32;
}

/** Mirrored in ../../src/formats/csv/repeats.ts. */
const GROUP_BYTES = 32;

/** A row that has been split. */
@unmanaged
class BatchEntry {
  /** What the row would put in its slot. */
  text: v128;
  rank: i64;
  slotOffset: usize;
}

/** Rows are split a batch at a time, so that the loop that visits their slots is short enough to overlap its cache misses. */
const BATCH_SIZE = 128;
export const REPEAT_BATCH_BYTES = BATCH_SIZE * offsetof<BatchEntry>();
/** The offset for a cell that is long or has escapes, and for a rank that has no word. */
const NO_SLOT: usize = 1;

/** Fills the batch for the rows whose boundaries are in [first, end). Returns false if one of them may be empty. */
// @inline
function fillBatch(
  first: usize,
  end: usize,
  format: RowFormat,
  tableBits: i32,
  batch: usize,
  hasRanks: bool,
): bool {
  const dialect = format.dialect;
  const keyCell = format.keyCell;
  const rankCell = format.rankCell;
  const points = i8x16.splat(i8(format.allowsPoint !== 0 ? DOT : ZERO));
  const invertedBits = -i64(format.isDescending);
  const shift = u64(64 - tableBits);
  for (let cursor = first, address = batch; cursor < end; cursor += 4, address += offsetof<BatchEntry>()) {
    const entry = changetype<BatchEntry>(address);
    const row = load<usize>(cursor);
    // An empty row has no number, so with ranks it gets no slot.
    if (!hasRanks && i32(load<u8>(row)) <= SPACE) return false;
    if (!hasRanks && load<u8>(row) === u8(dialect.delimiter)) return false;
    splitRow(row, load<usize>(cursor, 4), dialect, format.cells, format.cellCount);
    const length = i32(keyCell.end - keyCell.start);
    const text = loadShortKey(keyCell.start, length);
    entry.text = text;
    entry.slotOffset = usize(hashShortKey(text) >> shift) * GROUP_BYTES;
    const rank = hasRanks ? getDecimalWord(rankCell.start, rankCell.end, points) : 0;
    entry.rank = rank ^ invertedBits;
    // Text with escapes has a quote or a backslash, so it has no word.
    if (rank === NO_WORD) entry.slotOffset = NO_SLOT;
    if (keyCell.kind !== FieldKind.Cell) entry.slotOffset = NO_SLOT;
    if (length > MAX_SHORT_KEY_BYTES) entry.slotOffset = NO_SLOT;
  }
  return true;
}

function fillPlainBatch(first: usize, end: usize, format: RowFormat, tableBits: i32, batch: usize): bool {
  return fillBatch(first, end, format, tableBits, batch, false);
}

function fillRankedBatch(first: usize, end: usize, format: RowFormat, tableBits: i32, batch: usize): bool {
  return fillBatch(first, end, format, tableBits, batch, true);
}

// @inline
function hasText(group: Group, text: v128): bool {
  return !v128.any_true(v128.xor(group.text, text));
}

// @inline
function isUnused(group: Group): bool {
  return load<u8>(changetype<usize>(group), MAX_SHORT_KEY_BYTES) === 0;
}

/**
 * Keeps one row for each text, and each row that gets no slot. It is the first of those with the least rank, or with `keepsLast`
 * the last of those with the greatest. `keptRows` receives the address of its boundary, and `counts` the number of rows that it stands
 * for, both as a u32. Returns the number of kept rows, or 0 if a row may be empty, or if they exceed `maxKeptCount`.
 */
export function combineRepeatedRows(
  boundaries: usize,
  rowCount: i32,
  format: RowFormat,
  keepsLast: bool,
  table: usize,
  tableBits: i32,
  batch: usize,
  keptRows: usize,
  counts: usize,
  maxKeptCount: i32,
): i32 {
  const tableBytes = usize(GROUP_BYTES) << tableBits;
  const end = boundaries + (rowCount << 2);
  const hasRanks = changetype<usize>(format.rankCell) !== 0;
  let keptEnd: usize = 0;
  for (let cursor = boundaries; cursor < end;) {
    const batchEnd = min(cursor + 4 * BATCH_SIZE, end);
    const isFilled = hasRanks
      ? fillRankedBatch(cursor, batchEnd, format, tableBits, batch)
      : fillPlainBatch(cursor, batchEnd, format, tableBits, batch);
    if (!isFilled) return 0;
    for (let address = batch; cursor < batchEnd; cursor += 4, address += offsetof<BatchEntry>()) {
      const entry = changetype<BatchEntry>(address);
      let slotOffset = entry.slotOffset;
      if (slotOffset !== NO_SLOT) {
        const text = entry.text;
        const rank = entry.rank;
        let group = changetype<Group>(table + slotOffset);
        while (!hasText(group, text)) {
          if (isUnused(group)) break;
          slotOffset = (slotOffset + GROUP_BYTES) & (tableBytes - 1);
          group = changetype<Group>(table + slotOffset);
        }
        if (!isUnused(group)) {
          group.rowCount++;
          if (rank < group.rank === keepsLast) continue;
          group.rank = rank;
          store<usize>(keptRows + group.offset, cursor);
          continue;
        }
        group.text = text;
        group.rank = rank;
        group.offset = keptEnd;
        group.rowCount = 1;
      }
      if (keptEnd === usize(4 * maxKeptCount)) return 0;
      store<usize>(keptRows + keptEnd, cursor);
      store<usize>(counts + keptEnd, slotOffset);
      keptEnd += 4;
    }
  }
  for (let entry = counts; entry < counts + keptEnd; entry += 4) {
    const slotOffset = load<usize>(entry);
    store<u32>(entry, slotOffset === NO_SLOT ? 1 : changetype<Group>(table + slotOffset).rowCount);
  }
  return i32(keptEnd >> 2);
}

/**
 * Copies the rows that `combineRepeatedRows` has listed to [area, areaEnd), and replaces the list, which has space for one more entry, with
 * the copies' boundaries. Returns the last of those, or 0 if the area is too small.
 */
export function copyKeptRows(keptRows: usize, count: i32, area: usize, areaEnd: usize): usize {
  let copy = area;
  for (let entry = keptRows; entry < keptRows + (count << 2); entry += 4) {
    const row = load<usize>(load<usize>(entry));
    const length = load<usize>(load<usize>(entry), 4) - row;
    if (length > areaEnd - copy) return 0;
    copyBytes(copy, row, i32(length));
    store<usize>(entry, copy);
    copy += length;
  }
  store<usize>(keptRows + (count << 2), copy);
  return copy;
}
