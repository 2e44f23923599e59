// A block of records in the arena: where each record and its key are. Keys compare as unsigned bytes.
// The field order is mirrored in ../src/block.ts.

@unmanaged
export class Block {
  count: i32;
  /** The address of the first record if `recordSize` is set. Otherwise a table of each record's address, as u32. */
  records: usize;
  recordSize: i32;
  /** The address of the first key if `keyStride` is set. Otherwise a table of (address, length) pairs of u32. */
  keys: usize;
  keyStride: i32;
  /** The length of every key, if `keyStride` is set. */
  keyLength: i32;
  /** Unless `recordSize` is set, a table of each record's end address. For adjacent records it is `records + 4`. */
  recordEnds: usize;
  /** 0, or a Block of the same records whose keys decide which of those with equal keys a combiner keeps. */
  ranks: usize;
}

// Hot loops keep a block's fields in locals, which is why these functions take them separately.

// @inline
export function getRecordAddress(records: usize, recordSize: i32, index: i32): usize {
  return recordSize !== 0 ? records + index * recordSize : load<usize>(records + (index << 2));
}

/** Only for adjacent records, as they are in the input. */
// @inline
export function getRecordLength(records: usize, recordSize: i32, index: i32): i32 {
  const boundary = records + (index << 2);
  return recordSize !== 0 ? recordSize : load<i32>(boundary, 4) - load<i32>(boundary);
}

// @inline
export function getKeyAddress(keys: usize, keyStride: i32, index: i32): usize {
  return keyStride !== 0 ? keys + index * keyStride : load<usize>(keys + (index << 3));
}

// @inline
export function getKeyLength(keys: usize, keyStride: i32, keyLength: i32, index: i32): i32 {
  return keyStride !== 0 ? keyLength : load<i32>(keys + (index << 3), 4);
}

// @inline
export function getBlockRecord(block: Block, index: i32): usize {
  assert(u32(index) < u32(block.count));
  return getRecordAddress(block.records, block.recordSize, index);
}

// @inline
export function getBlockRecordLength(block: Block, index: i32): i32 {
  return block.recordSize !== 0
    ? block.recordSize
    : load<i32>(block.recordEnds + (index << 2)) - load<i32>(block.records + (index << 2));
}

// @inline
export function getBlockKey(block: Block, index: i32): usize {
  assert(u32(index) < u32(block.count));
  return getKeyAddress(block.keys, block.keyStride, index);
}

// @inline
export function getBlockKeyLength(block: Block, index: i32): i32 {
  return getKeyLength(block.keys, block.keyStride, block.keyLength, index);
}

// @inline
export function setKey(block: Block, index: i32, key: usize, length: usize): void {
  assert(u32(index) < u32(block.count));
  const entry = block.keys + (index << 3);
  store<usize>(entry, key);
  store<usize>(entry, length, 4);
}
