// Builds what ./classifier.ts searches: the splitters' words, which are the 8 bytes after the prefix that all of them share,
// and a lookup table on the words' upper halves.
import { Block, getBlockKey, getBlockKeyLength } from '@ts/records/assembly/block';
import { getCommonPrefixLength, loadKeyWord } from '@ts/records/assembly/bytes';

/** The table has 2^CELL_SPARE_BITS cells for each splitter, or the maximum if a cell then has MAX_CELL_WORDS. */
const CELL_SPARE_BITS = 4;
const MAX_TABLE_BITS = 16;
const MAX_CELL_WORDS = 4;
/** Marks a cell that needs a binary search. The other bits are then the index of its first word, and otherwise its range. */
export const NEEDS_SEARCH = 0x8000;

export let splitters: Block = changetype<Block>(0);
export let commonPrefixLength = 0;
/** u64: the distinct words in ascending order, padded with the greatest possible one. */
export let words: usize = 0;
/** u16 for each distinct word, and two more: the first splitter that has it. */
export let firstWithWord: usize = 0;
/** u16 for each cell. */
export let cells: usize = 0;
/**
 * The cell of a word's upper half is its distance from minHalf, shifted by cellShift and clamped to the table. The distance
 * omits the widest gap between splitters, such as that between negative and positive numbers, or before missing values.
 */
export let minHalf: u32 = 0;
export let gapStart: u32 = 0;
export let gapEnd: u32 = 0;
export let cellShift: u32 = 0;
export let lastCell: u32 = 0;
export let firstStep = 0;

export function getIndexBytes(count: i32): i32 {
  return 8 * (3 * count + 2) + 2 * (count + 2) + (2 << MAX_TABLE_BITS) + 16;
}

// @inline
function getWordHalf(wordIndex: i32): u32 {
  return load<u32>(words + 8 * wordIndex, 4);
}

// @inline
function getWordDistance(wordIndex: i32): u32 {
  const half = getWordHalf(wordIndex);
  return min(half, gapStart) - minHalf + (max(half, gapEnd) - gapEnd);
}

// @inline
function getWordCell(wordIndex: i32): i32 {
  return getWordDistance(wordIndex) >> cellShift;
}

function findWidestGap(wordCount: i32): void {
  minHalf = gapStart = gapEnd = getWordHalf(0);
  for (let index = 1; index < wordCount; index++) {
    if (getWordHalf(index) - getWordHalf(index - 1) <= gapEnd - gapStart) continue;
    gapStart = getWordHalf(index - 1);
    gapEnd = getWordHalf(index);
  }
  // All keys in the gap need a search, so it is omitted only if that at least doubles the table's resolution.
  if (gapEnd - gapStart < (getWordHalf(max(wordCount - 1, 0)) - minHalf) >> 1) gapStart = gapEnd = minHalf;
}

/** It writes up to 16 bytes past the last cell. */
// @inline
function fillCells(firstCell: i32, endCell: i32, value: i32): void {
  for (let cell = firstCell; cell < endCell; cell += 8) v128.store(cells + 2 * cell, i16x8.splat(i16(value)));
}

/** Returns whether a word has only one splitter, and no key in that one's cell is smaller. Cell 0 also has all smaller keys. */
function startsCell(wordIndex: i32): bool {
  const index = i32(load<u16>(firstWithWord + 2 * wordIndex));
  const length = getBlockKeyLength(splitters, index);
  return (
    getWordCell(wordIndex) > 0 &&
    u32(ctz(getWordDistance(wordIndex))) >= cellShift &&
    i32(load<u16>(firstWithWord + 2 * wordIndex, 2)) === index + 1 &&
    length <= commonPrefixLength + sizeof<u32>() &&
    load<u8>(getBlockKey(splitters, index) + length - 1) !== 0
  );
}

// @inline
function getCellShift(wordCount: i32, tableBits: i32): u32 {
  return max(32 - tableBits - i32(clz(getWordDistance(max(wordCount - 1, 0)))), 0);
}

/** Fills the lookup table, and returns the greatest number of words in one cell. */
function buildLookupTable(wordCount: i32, tableBits: i32): i32 {
  // Cells start at round numbers, as sampled splitters do. That may double their size.
  minHalf &= -2 << getCellShift(wordCount, tableBits);
  cellShift = getCellShift(wordCount, tableBits);
  lastCell = (1 << tableBits) - 1;
  let maxCellWords = 0;
  let nextCell = 0;
  for (let next = 0; next < wordCount;) {
    const first = next;
    const cell = getWordCell(first);
    while (next < wordCount && getWordCell(next) === cell) next++;
    fillCells(nextCell, cell, load<u16>(firstWithWord + 2 * first));
    nextCell = cell;
    if (next === first + 1 && startsCell(first)) continue;
    store<u16>(cells + 2 * nextCell++, NEEDS_SEARCH | first);
    maxCellWords = max(maxCellWords, next - first);
  }
  fillCells(nextCell, 1 << tableBits, splitters.count);
  return maxCellWords;
}

/** `keys` holds distinct splitters in ascending order. `address` takes getIndexBytes. */
export function indexSplitters(keys: Block, address: usize): void {
  const count = keys.count;
  splitters = keys;
  words = address;
  firstWithWord = words + 8 * (3 * count + 2);
  cells = firstWithWord + 2 * (count + 2);
  commonPrefixLength = 0;
  if (count > 0) {
    const minLength = min(getBlockKeyLength(keys, 0), getBlockKeyLength(keys, count - 1));
    commonPrefixLength = getCommonPrefixLength(getBlockKey(keys, 0), getBlockKey(keys, count - 1), minLength);
  }
  for (let index = 0; index < 3 * count + 2; index++) store<u64>(words + 8 * index, u64(-1));
  let wordCount = 0;
  for (let index = 0; index < count; index++) {
    const word = loadKeyWord(getBlockKey(keys, index), getBlockKeyLength(keys, index), commonPrefixLength);
    if (wordCount > 0 && word === load<u64>(words + 8 * (wordCount - 1))) continue;
    store<u64>(words + 8 * wordCount, word);
    store<u16>(firstWithWord + 2 * wordCount++, index);
  }
  store<u16>(firstWithWord + 2 * wordCount, count);
  store<u16>(firstWithWord + 2 * wordCount, count, 2);

  findWidestGap(wordCount);
  let maxCellWords = buildLookupTable(wordCount, min(32 - clz(wordCount) + CELL_SPARE_BITS, MAX_TABLE_BITS));
  if (maxCellWords >= MAX_CELL_WORDS) maxCellWords = buildLookupTable(wordCount, MAX_TABLE_BITS);
  firstStep = maxCellWords === 0 ? 0 : 1 << (31 - clz(maxCellWords));
}
