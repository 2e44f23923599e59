// Lists the records of a block, and removes those that cannot be in the output. Each filter takes the `count` indexes at
// `order`, and returns how many remain there.
import { Block, getBlockKey, getBlockKeyLength, getBlockRecordLength } from '@ts/records/assembly/block';
import { compareBytes, loadKeyWord } from '@ts/records/assembly/bytes';
import { SPACE } from '@ts/records/assembly/chars';

export function listRecords(order: usize, count: i32): void {
  const increments = i32x4.splat(4);
  for (let cursor = order, indexes = i32x4(0, 1, 2, 3); cursor < order + (count << 2); cursor += 16) {
    v128.store(cursor, indexes);
    indexes = i32x4.add(indexes, increments);
  }
}

// @inline
function isEmptyRow(row: usize, length: i32, delimiter: i32): bool {
  for (let address = row; address < row + length; address++) {
    const byte = i32(load<u8>(address));
    if (byte !== delimiter && byte !== SPACE && u32(byte - 9) > 4) return false;
  }
  return true;
}

/** Removes the text records that have only white space and `delimiter`. */
export function removeEmptyRows(block: Block, order: usize, count: i32, delimiter: i32): i32 {
  const records = block.records;
  let out = order;
  for (let cursor = order, end = order + (count << 2); cursor < end; cursor += 4) {
    const index = load<i32>(cursor);
    const row = load<usize>(records + (index << 2));
    const firstByte = i32(load<u8>(row));
    store<i32>(out, index);
    if (
      (firstByte > SPACE && firstByte !== delimiter) ||
      !isEmptyRow(row, getBlockRecordLength(block, index), delimiter)
    )
      out += 4;
  }
  return i32(out - order) >> 2;
}

/** Keeps the records whose keys, cut to `maxKeyLength`, are less than the bound or, if it `isInclusive`, equal to it. */
export function removeAboveBound(
  block: Block,
  order: usize,
  count: i32,
  bound: usize,
  boundLength: i32,
  maxKeyLength: i32,
  isInclusive: bool,
): i32 {
  const boundWord = loadKeyWord(bound, boundLength, 0);
  let out = order;
  for (let cursor = order; cursor < order + (count << 2); cursor += 4) {
    const index = load<i32>(cursor);
    const key = getBlockKey(block, index);
    const length = min(getBlockKeyLength(block, index), maxKeyLength);
    if (loadKeyWord(key, length, 0) > boundWord) continue;
    store<i32>(out, index);
    out += usize(compareBytes(key, length, bound, boundLength) < i32(isInclusive)) << 2;
  }
  return i32(out - order) >> 2;
}
