// Combines most records with equal keys before a block is sorted. A table remembers one key for each hash value, so some
// repeats remain, which are combined after the sort.
//
// Memory: a short key is stored whole in its slot, so that finding a repeat takes one cache miss. For a longer key, a slot
// has its hash and its record's index plus one.
import {
  Block,
  getBlockKey,
  getBlockKeyLength,
  getKeyAddress,
  getKeyLength,
} from '@ts/records/assembly/block';
import { copyBytes, getCommonPrefixLength, getWordSwapIndexes } from '@ts/records/assembly/bytes';
import {
  hashShortKey,
  hashWords,
  loadShortKey,
  MAX_SHORT_KEY_BYTES,
  SLOT_BYTES,
} from '@ts/records/assembly/hash';
import { Combiner, prefersLater } from './combine';

/** copyBytes may write this far past a record. */
const OVERRUN_BYTES: usize = 32;

/** Marks an entry of the order whose record has been replaced by a later one. */
const REPLACED = -1;

/** Keys are hashed a batch at a time, so that the loop that visits their slots is short enough to overlap its cache misses. */
const BATCH_SIZE = 128;
/** What each record of a batch would put in its slot, and after those the addresses of the slots. */
export const HASH_BATCH_BYTES = BATCH_SIZE * (SLOT_BYTES + 4);
/** Hashing stops after TRIAL_RECORD_COUNT records if they have fewer than MIN_TRIAL_REPEAT_COUNT repeats, since it would gain too little. */
const TRIAL_RECORD_COUNT = 32 * BATCH_SIZE;
const MIN_TRIAL_REPEAT_COUNT = 64;
const BATCH_SLOTS = BATCH_SIZE * SLOT_BYTES;

/** A long key's hash covers its first, middle and last eight bytes. */
function hashBatch(block: Block, first: usize, end: usize, table: usize, tableBits: i32, batch: usize): void {
  const keys = block.keys;
  const stride = block.keyStride;
  const fixedLength = block.keyLength;
  const shift = u64(64 - tableBits);
  for (
    let cursor = first, entry = batch, slots = batch;
    cursor < end;
    cursor += 4, entry += SLOT_BYTES, slots += 4
  ) {
    const index = load<i32>(cursor);
    const key = getKeyAddress(keys, stride, index);
    const length = getKeyLength(keys, stride, fixedLength, index);
    let hash: u64 = 0;
    if (length > MAX_SHORT_KEY_BYTES) {
      hash = hashWords(
        hashWords(load<u64>(key), load<u64>(key + (length >> 1) - 4)),
        load<u64>(key + length - 8),
      );
      store<u64>(entry, hash);
      store<u64>(entry, index + 1, 8);
    } else {
      const bytes = loadShortKey(key, length);
      v128.store(entry, bytes);
      hash = hashShortKey(bytes);
    }
    store<usize>(slots, table + usize(hash >> shift) * SLOT_BYTES, BATCH_SLOTS);
  }
}

/** `slot` has the hash of the record's key. The last byte of a short key's slot is not 0, so its index is out of range. */
function isLongKeyRepeat(block: Block, index: i32, slot: usize): bool {
  const earlierIndex = load<u64>(slot, 8) - 1;
  const length = getBlockKeyLength(block, index);
  return (
    earlierIndex < u64(index) &&
    getBlockKeyLength(block, i32(earlierIndex)) === length &&
    getCommonPrefixLength(getBlockKey(block, index), getBlockKey(block, i32(earlierIndex)), length) === length
  );
}

/**
 * Puts each of `count` records in its slot, and replaces the first byte of its entry with whether its key is new. No address in
 * this loop depends on a slot, since the processor would then wait for each one before it loads the next.
 */
function probeBatch(block: Block, order: usize, count: i32, batch: usize): void {
  for (let offset = 0; offset < count << 2; offset += 4) {
    const entry = batch + (offset << 2);
    const slot = load<usize>(batch + offset, BATCH_SLOTS);
    const bytes = v128.load(entry);
    let isNew = v128.any_true(v128.xor(v128.load(slot), bytes));
    if (load<u8>(entry, MAX_SHORT_KEY_BYTES) === 0)
      isNew =
        load<u64>(slot) !== load<u64>(entry) || !isLongKeyRepeat(block, load<i32>(order + offset), slot);
    v128.store(slot, bytes);
    store<u8>(entry, isNew);
  }
}

/** Returns the first eight bytes of a record's rank as a word, or 0 if the block has no ranks. */
// @inline
function loadRankWord(ranks: Block, index: i32, swapIndexes: v128): u64 {
  if (changetype<usize>(ranks) === 0) return 0;
  const bytes = i8x16.relaxed_swizzle(v128.load64_zero(getBlockKey(ranks, index)), swapIndexes);
  const lengths = i8x16.splat(i8(min(getBlockKeyLength(ranks, index), 8)));
  return i64x2.extract_lane(v128.and(bytes, i8x16.gt_s(lengths, swapIndexes)), 0);
}

/**
 * `tracksPositions` and `isCounting` are constants that specialize the loop. Without the former, the first record of each key is
 * kept. Returns the end of the order.
 */
// @inline
function combineRepeats(
  block: Block,
  order: usize,
  count: i32,
  combiner: Combiner,
  table: usize,
  tableBits: i32,
  batch: usize,
  positions: usize,
  values: usize,
  tracksPositions: bool,
  isCounting: bool,
): usize {
  const toCounts = values - order;
  const ranks = changetype<Block>(block.ranks);
  const swapIndexes = getWordSwapIndexes();
  // With these bits inverted, the record with the least word is kept.
  const invertedBits = u64(0) - u64(combiner === Combiner.Last);
  const end = order + (count << 2);
  let out = order;
  let cursor = order;
  let repeatCount = 0;
  while (cursor < end) {
    if (tracksPositions && cursor - order === 4 * TRIAL_RECORD_COUNT && repeatCount < MIN_TRIAL_REPEAT_COUNT)
      break;
    const batchEnd = min(cursor + 4 * BATCH_SIZE, end);
    hashBatch(block, cursor, batchEnd, table, tableBits, batch);
    probeBatch(block, cursor, i32(batchEnd - cursor) >> 2, batch);
    for (let entry = batch, slots = batch; cursor < batchEnd; cursor += 4, entry += SLOT_BYTES, slots += 4) {
      const index = load<i32>(cursor);
      let isNew = load<bool>(entry);
      store<i32>(out, index);
      if (tracksPositions) {
        repeatCount += i32(!isNew);
        const slotOffset = load<usize>(slots, BATCH_SLOTS) - table;
        const positionEntry = positions + slotOffset / 4;
        const position = select<usize>(out, load<usize>(positionEntry), isNew);
        if (isCounting) {
          store<u32>(position + toCounts, select<u32>(0, load<u32>(position + toCounts), isNew) + 1);
        } else {
          // The slot's copy of the kept rank's word saves three dependent cache misses.
          const word = loadRankWord(ranks, index, swapIndexes) ^ invertedBits;
          if (!isNew) {
            if (word > load<u64>(values + slotOffset / 2)) continue;
            if (!prefersLater(block, combiner, load<i32>(position), index)) continue;
            store<i32>(position, REPLACED);
          }
          store<u64>(values + slotOffset / 2, word);
          isNew = true;
        }
        store<usize>(positionEntry, select<usize>(out, position, isNew));
      }
      out += usize(isNew) << 2;
    }
  }
  for (; cursor < end; cursor += 4, out += 4) {
    store<i32>(out, load<i32>(cursor));
    if (isCounting) store<u32>(out + toCounts, 1);
  }
  return out;
}

/**
 * Reduces the `count` ascending indexes of `order` to the records to keep, and returns their number. `table` is 2^`tableBits`
 * zeroed slots, or for Combiner.First without ranks what earlier blocks have left in them. `batch` takes HASH_BATCH_BYTES, and
 * `positions` a u32 for each slot. For Combiner.Count, `values` receives a u32 for each kept record, and otherwise it is scratch space
 * of a u64 for each slot.
 */
export function combineHashed(
  block: Block,
  order: usize,
  count: i32,
  combiner: Combiner,
  table: usize,
  tableBits: i32,
  batch: usize,
  positions: usize,
  values: usize,
): i32 {
  if (combiner === Combiner.First && block.ranks === 0)
    return (
      i32(
        combineRepeats(block, order, count, combiner, table, tableBits, batch, 0, 0, false, false) - order,
      ) >> 2
    );
  if (combiner === Combiner.Count)
    return (
      i32(
        combineRepeats(
          block,
          order,
          count,
          combiner,
          table,
          tableBits,
          batch,
          positions,
          values,
          true,
          true,
        ) - order,
      ) >> 2
    );
  const end = combineRepeats(
    block,
    order,
    count,
    combiner,
    table,
    tableBits,
    batch,
    positions,
    values,
    true,
    false,
  );
  let out = order;
  for (let cursor = order; cursor < end; cursor += 4) {
    const index = load<i32>(cursor);
    store<i32>(out, index);
    out += usize(index !== REPLACED) << 2;
  }
  return i32(out - order) >> 2;
}

/** Moves the entries that `order` lists to the start of an array of `stride`-byte entries. */
function compactEntries(entries: usize, stride: i32, order: usize, count: i32): void {
  let out = entries;
  for (let cursor = order; cursor < order + (count << 2); cursor += 4, out += stride) {
    const entry = entries + load<i32>(cursor) * stride;
    if (entry - out >= OVERRUN_BYTES) copyBytes(out, entry, stride);
    else memory.copy(out, entry, stride);
  }
}

function keepKeys(block: Block, order: usize, count: i32): void {
  const keys = block.keys;
  if (block.keyStride === 0) {
    for (let index = 0; index < count; index++)
      store<u64>(keys + (index << 3), load<u64>(keys + (load<i32>(order + (index << 2)) << 3)));
    return;
  }
  const areKeysInRecords = keys - block.records < usize(block.recordSize);
  if (!areKeysInRecords) compactEntries(keys, block.keyStride, order, count);
}

/**
 * Reduces the block to the records in the ascending `order`, without encoding their keys again. For records of
 * variable length, `order` becomes the table of their addresses.
 */
export function keepRecords(block: Block, order: usize, count: i32): void {
  const records = block.records;
  keepKeys(block, order, count);
  if (block.ranks !== 0) keepKeys(changetype<Block>(block.ranks), order, count);
  if (block.recordSize !== 0) {
    compactEntries(records, block.recordSize, order, count);
    return;
  }
  // `recordEnds` may overlap `records`, but an entry is overwritten only after its last use.
  const recordEnds = block.recordEnds;
  for (let index = 0; index < count; index++) {
    const oldIndex = load<i32>(order + (index << 2));
    store<usize>(order + (index << 2), load<usize>(records + (oldIndex << 2)));
    store<usize>(recordEnds + (index << 2), load<usize>(recordEnds + (oldIndex << 2)));
  }
}
