// Assigns records to ranges. A record's range is the number of splitters that are not greater than its key.
//
// Keys are compared by one 8-byte word, taken after the prefix that all splitters share, in up to three steps:
// 1. A lookup table on the word's upper half gives the range at once unless a splitter divides the key's cell.
// 2. Otherwise a binary search runs over the splitters' words in that cell.
// 3. Whole keys are compared only with the splitters that have the same word.
// Each step is a loop without unpredictable branches over a batch of records, and passes a list on to the next.
import {
  Block,
  getBlockKey,
  getBlockKeyLength,
  getKeyAddress,
  getKeyLength,
} from '@ts/records/assembly/block';
import {
  compareBytes,
  getCommonPrefixLength,
  getWordMask,
  hoistVector,
  loadKeyWord,
} from '@ts/records/assembly/bytes';
import {
  cellShift,
  cells,
  commonPrefixLength,
  firstStep,
  firstWithWord,
  gapEnd,
  gapStart,
  getIndexBytes,
  indexSplitters,
  lastCell,
  minHalf,
  NEEDS_SEARCH,
  splitters,
  words,
} from './splitter-index';

const BATCH_SIZE = 256;
/** Step 2 takes four records at a time, so it may use entries past the end of its list. */
const LIST_CAPACITY = BATCH_SIZE + 4;

/** A record that needs step 2. */
@unmanaged
class WordSearch {
  word: u64;
  index: i32;
  /** The address of the first word of its cell, and after the search that of the first word that is not smaller. */
  found: usize;
}

/** A record that needs step 3, with the bounds of its binary search. */
@unmanaged
class KeySearch {
  key: usize;
  length: i32;
  index: i32;
  low: u16;
  high: u16;
}

let wordSearches: usize = 0;
let keySearches: usize = 0;

export function getTableBytes(count: i32): i32 {
  return (offsetof<WordSearch>() + offsetof<KeySearch>()) * LIST_CAPACITY + getIndexBytes(count);
}

/** `keys` holds distinct splitters in ascending order. `table` takes getTableBytes. */
export function setSplitters(keys: Block, table: usize): void {
  wordSearches = table;
  keySearches = wordSearches + offsetof<WordSearch>() * LIST_CAPACITY;
  indexSplitters(keys, keySearches + offsetof<KeySearch>() * LIST_CAPACITY);
}

/** Step 1, for four records at a time. It stores each record's cell value in `ranges`, and up to three more. */
// @inline
function lookUpCells(block: Block, first: i32, end: i32, ranges: usize, hasStride: bool): void {
  const skips = i32x4.splat(commonPrefixLength);
  const stride = hasStride ? block.keyStride : 8;
  const swapIndexes = hoistVector(i8x16(3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12));
  const lengthIndexes = hoistVector(i8x16(0, 0, 0, 0, 4, 4, 4, 4, 8, 8, 8, 8, 12, 12, 12, 12));
  const byteIndexes = i8x16(3, 2, 1, 0, 3, 2, 1, 0, 3, 2, 1, 0, 3, 2, 1, 0);
  const halfLengths = i32x4.splat(4);
  const minHalves = i32x4.splat(minHalf);
  const gapStarts = i32x4.splat(gapStart);
  const gapEnds = i32x4.splat(gapEnd);
  const origins = i32x4.splat(minHalf + gapEnd);
  const shift = cellShift;
  const lastCells = i32x4.splat(lastCell);
  const tables = i32x4.splat(i32(cells));
  // Lanes past the last record have arbitrary addresses, which are kept inside the memory.
  const maxAddresses = i32x4.splat((memory.size() << 16) - 4);
  const laneOffsets = i32x4.mul(i32x4(0, 1, 2, 3), i32x4.splat(stride));
  let byteMask = i32x4.splat(i32(getWordMask(block.keyLength - commonPrefixLength) >> 32));
  let key = block.keys + first * stride + (hasStride ? min(commonPrefixLength, block.keyLength) : 0);
  for (let target = ranges + 2 * first; target < ranges + 2 * end; target += 8, key += 4 * stride) {
    let addresses = i32x4.add(i32x4.splat(i32(key)), laneOffsets);
    if (!hasStride) {
      const lengths = i32x4.shuffle(v128.load(key), v128.load(key, 16), 1, 3, 5, 7);
      const skipped = i32x4.min_u(lengths, skips);
      addresses = i32x4.add(i32x4.shuffle(v128.load(key), v128.load(key, 16), 0, 2, 4, 6), skipped);
      const byteCounts = i32x4.min_u(i32x4.sub(lengths, skipped), halfLengths);
      byteMask = i8x16.gt_s(i8x16.relaxed_swizzle(byteCounts, lengthIndexes), byteIndexes);
    }
    addresses = i32x4.min_u(addresses, maxAddresses);
    let bytes = v128.load32_zero(i32x4.extract_lane(addresses, 0));
    bytes = v128.load32_lane(i32x4.extract_lane(addresses, 1), bytes, 1);
    bytes = v128.load32_lane(i32x4.extract_lane(addresses, 2), bytes, 2);
    bytes = v128.load32_lane(i32x4.extract_lane(addresses, 3), bytes, 3);
    const halves = v128.and(i8x16.relaxed_swizzle(bytes, swapIndexes), byteMask);
    const lowParts = i32x4.min_u(i32x4.max_u(halves, minHalves), gapStarts);
    const offsets = i32x4.sub(i32x4.add(lowParts, i32x4.max_u(halves, gapEnds)), origins);
    const slots = i32x4.add(i32x4.shl(i32x4.min_u(i32x4.shr_u(offsets, shift), lastCells), 1), tables);
    store<u16>(target, load<u16>(i32x4.extract_lane(slots, 0)));
    store<u16>(target, load<u16>(i32x4.extract_lane(slots, 1)), 2);
    store<u16>(target, load<u16>(i32x4.extract_lane(slots, 2)), 4);
    store<u16>(target, load<u16>(i32x4.extract_lane(slots, 3)), 6);
  }
}

/** Lists the records whose cell value has NEEDS_SEARCH, and returns the end of that list of WordSearch. */
// @inline
function listWordSearches(block: Block, first: i32, end: i32, ranges: usize, hasStride: bool): usize {
  const keys = block.keys;
  const stride = hasStride ? block.keyStride : 0;
  const keyLength = block.keyLength;
  let listEnd = wordSearches;
  for (let chunk = first; chunk < end; chunk += 32) {
    const values = ranges + 2 * chunk;
    const front = i8x16.bitmask(i8x16.narrow_i16x8_s(v128.load(values), v128.load(values, 16)));
    const back = i8x16.bitmask(i8x16.narrow_i16x8_s(v128.load(values, 32), v128.load(values, 48)));
    let marked = (front | (back << 16)) & (-1 >>> max(chunk + 32 - end, 0));
    for (; marked !== 0; marked &= marked - 1, listEnd += offsetof<WordSearch>()) {
      const index = chunk + ctz(marked);
      const search = changetype<WordSearch>(listEnd);
      const length = getKeyLength(keys, stride, keyLength, index);
      search.word = loadKeyWord(getKeyAddress(keys, stride, index), length, commonPrefixLength);
      search.index = index;
      search.found = words + ((load<u16>(ranges + 2 * index) - NEEDS_SEARCH) << 3);
    }
  }
  return listEnd;
}

/** One step of a binary search, which is `stepBytes / 8` words long. */
// @inline
function skipSmallerWords(found: usize, stepBytes: usize, word: u64): usize {
  return select(found + stepBytes, found, load<u64>(found + stepBytes - 8) < word);
}

/** Step 2. Four searches advance together, so that each one's loads overlap the others'. */
function searchWords(listEnd: usize): void {
  const size = offsetof<WordSearch>();
  for (let cursor = listEnd; cursor < listEnd + 3 * size; cursor += size)
    changetype<WordSearch>(cursor).found = words;
  for (let cursor = wordSearches; cursor < listEnd; cursor += 4 * size) {
    let a = load<usize>(cursor, offsetof<WordSearch>('found'));
    let b = load<usize>(cursor, offsetof<WordSearch>('found') + offsetof<WordSearch>());
    let c = load<usize>(cursor, offsetof<WordSearch>('found') + 2 * offsetof<WordSearch>());
    let d = load<usize>(cursor, offsetof<WordSearch>('found') + 3 * offsetof<WordSearch>());
    for (let stepBytes = usize(firstStep) << 3; stepBytes >= 8; stepBytes >>= 1) {
      a = skipSmallerWords(a, stepBytes, load<u64>(cursor));
      b = skipSmallerWords(b, stepBytes, load<u64>(cursor, offsetof<WordSearch>()));
      c = skipSmallerWords(c, stepBytes, load<u64>(cursor, 2 * offsetof<WordSearch>()));
      d = skipSmallerWords(d, stepBytes, load<u64>(cursor, 3 * offsetof<WordSearch>()));
    }
    changetype<WordSearch>(cursor).found = a;
    changetype<WordSearch>(cursor + size).found = b;
    changetype<WordSearch>(cursor + 2 * size).found = c;
    changetype<WordSearch>(cursor + 3 * size).found = d;
  }
}

/** Stores the results of step 2. Returns the end of the list of KeySearch, in which it sets `index`, `low` and `high`. */
function listKeySearches(listEnd: usize, ranges: usize): usize {
  // Words have 8 bytes, and the entries of firstWithWord have 2.
  const firsts = firstWithWord - (words >> 2);
  let tiesEnd = keySearches;
  for (let cursor = wordSearches; cursor < listEnd; cursor += offsetof<WordSearch>()) {
    const search = changetype<WordSearch>(cursor);
    const bounds = load<u32>(firsts + (search.found >> 2));
    store<u16>(ranges + (search.index << 1), bounds);
    changetype<KeySearch>(tiesEnd).index = search.index;
    store<u32>(tiesEnd, bounds, offsetof<KeySearch>('low'));
    // The padding after the last word equals a word of all ones, and leaves nothing to search.
    const isTied = i32(load<u64>(search.found) === search.word) & i32(u16(bounds) < u16(bounds >> 16));
    tiesEnd += usize(isTied) * offsetof<KeySearch>();
  }
  return tiesEnd;
}

/** Step 3. All searches take a step together, so that no branch depends on a key. */
function searchKeys(block: Block, listEnd: usize, ranges: usize): void {
  const skip = commonPrefixLength;
  const table = splitters.keys;
  for (let cursor = keySearches; cursor < listEnd; cursor += offsetof<KeySearch>()) {
    const search = changetype<KeySearch>(cursor);
    const length = getBlockKeyLength(block, search.index);
    search.key = getBlockKey(block, search.index) + min(skip, length);
    search.length = max(length - skip, 0);
  }
  for (let end = listEnd; end > keySearches;) {
    let keptEnd = keySearches;
    for (let cursor = keySearches; cursor < end; cursor += offsetof<KeySearch>()) {
      const search = changetype<KeySearch>(cursor);
      const middle = (i32(search.low) + i32(search.high)) >> 1;
      const splitter = table + (middle << 3);
      const isAtOrAbove =
        compareBytes(
          search.key,
          search.length,
          load<usize>(splitter) + skip,
          load<i32>(splitter, 4) - skip,
        ) >= 0;
      const low = select(middle + 1, i32(search.low), isAtOrAbove);
      const high = select(i32(search.high), middle, isAtOrAbove);
      store<u16>(ranges + (search.index << 1), low);
      v128.store(keptEnd, i32x4.replace_lane(v128.load(cursor), 3, low | (high << 16)));
      keptEnd += usize(low < high) * offsetof<KeySearch>();
    }
    end = keptEnd;
  }
}

/** A key that lacks the common prefix belongs to the first or the last range, whatever its word says. */
function checkPrefixes(block: Block, first: i32, end: i32, ranges: usize): void {
  const skip = commonPrefixLength;
  const prefix = getBlockKey(splitters, 0);
  for (let index = first; index < end; index++) {
    const key = getBlockKey(block, index);
    const length = getBlockKeyLength(block, index);
    const commonLength = getCommonPrefixLength(key, prefix, min(skip, length));
    if (commonLength === skip) continue;
    const isGreater = commonLength < length && load<u8>(key + commonLength) > load<u8>(prefix + commonLength);
    store<u16>(ranges + (index << 1), isGreater ? splitters.count : 0);
  }
}

/** Stores each record's range in `ranges`, as u16. */
export function classifyRecords(block: Block, ranges: usize): void {
  for (let first = 0; first < block.count; first += BATCH_SIZE) {
    const end = min(first + BATCH_SIZE, block.count);
    let listEnd: usize = 0;
    if (block.keyStride !== 0) {
      lookUpCells(block, first, end, ranges, true);
      listEnd = listWordSearches(block, first, end, ranges, true);
    } else {
      lookUpCells(block, first, end, ranges, false);
      listEnd = listWordSearches(block, first, end, ranges, false);
    }
    searchWords(listEnd);
    searchKeys(block, listKeySearches(listEnd, ranges), ranges);
    if (commonPrefixLength > 0) checkPrefixes(block, first, end, ranges);
  }
}
