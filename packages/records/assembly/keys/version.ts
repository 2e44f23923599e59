// Keys for GNU sort's -V, which compares names without their file suffixes first, and whole names second.
//
// Memory: a name is encoded as a sequence of (text, number) pairs and a terminator.
//   text        the rank of each byte, from a table of 256 bytes in which digits have the rank 0
//   number      NUMBER_TAG + n, and the value in n big-endian bytes, for up to MAX_BINARY_DIGITS digits;
//               otherwise LONG_NUMBER_TAG, the digit count as a big-endian u32, and the digits
//   terminator  NAME_END, or SUFFIX_FOLLOWS and then the encoding of the whole name
// Tags and terminators rank after a tilde and before all other text. A name that is empty or starts with a
// dot has a leading Category byte, which is below every rank.
// Contract: the key of n bytes takes at most 3n + 6 bytes. ../../src/keys/version.ts builds the table.
import { copyBytes } from '../bytes';
import { DOT, isDigit, isLetter, peekByte, ZERO } from '../chars';

enum Category {
  Empty,
  CurrentDirectory,
  ParentDirectory,
  HiddenFile,
}

const TILDE = 126;
// A tilde has the rank 4, and other text has ranks from 11 on.
const NUMBER_TAG = 5;
const LONG_NUMBER_TAG = 10;
// A terminator follows a number, so it is never compared with a number's tag.
const NAME_END = 5;
const SUFFIX_FOLLOWS = 6;
const MAX_BINARY_DIGITS = 9;

/** Encodes the digits [start, end), which may have any number of leading zeros. */
function writeLongNumber(start: usize, end: usize, output: usize, truncatedValue: u32): usize {
  let firstDigit = start;
  while (peekByte(firstDigit, end) === ZERO) firstDigit++;
  const digitCount = i32(end - firstDigit);
  if (digitCount <= MAX_BINARY_DIGITS) return writeBinaryNumber(output, truncatedValue);
  store<u8>(output, LONG_NUMBER_TAG);
  store<u32>(output, bswap<u32>(digitCount), 1);
  copyBytes(output + 5, firstDigit, digitCount);
  return output + 5 + digitCount;
}

// @inline
function writeBinaryNumber(output: usize, value: u32): usize {
  const byteCount = (39 - clz(value)) >> 3;
  store<u8>(output, NUMBER_TAG + byteCount);
  store<u32>(output, bswap<u32>(value << (32 - 8 * byteCount)), 1);
  return output + 1 + byteCount;
}

/** Writes the (text, number) pairs of a name, without a terminator. A missing last number is zero. */
function writePairs(start: usize, end: usize, output: usize, rankTable: usize): usize {
  let keyEnd = output;
  let cursor = start;
  do {
    for (; cursor < end; cursor++) {
      const rank = load<u8>(rankTable + load<u8>(cursor));
      if (rank === 0) break;
      store<u8>(keyEnd++, rank);
    }
    const digitsStart = cursor;
    let value: u32 = 0;
    for (; cursor < end; cursor++) {
      const digit = u32(load<u8>(cursor)) - ZERO;
      if (digit > 9) break;
      value = value * 10 + digit;
    }
    keyEnd =
      i32(cursor - digitsStart) <= MAX_BINARY_DIGITS
        ? writeBinaryNumber(keyEnd, value)
        : writeLongNumber(digitsStart, cursor, keyEnd, value);
  } while (cursor < end);
  return keyEnd;
}

// @inline
function canStartSuffix(char: i32): bool {
  return isLetter(char) || char === TILDE;
}

/** Returns the start of the trailing suffixes, each of which matches \.[A-Za-z~][A-Za-z0-9~]*, or `end`. A name's first byte starts none. */
// @inline
function findSuffixStart(start: usize, end: usize): usize {
  let suffixStart = end;
  for (let cursor = end; cursor > start + 1; cursor--) {
    const char = i32(load<u8>(cursor - 1));
    if (isDigit(char) || canStartSuffix(char)) continue;
    if (char !== DOT || !canStartSuffix(peekByte(cursor, suffixStart))) break;
    suffixStart = cursor - 1;
  }
  return suffixStart;
}

/** Returns the category of a name that is empty or starts with a dot. */
function getCategory(start: usize, end: usize): Category {
  if (start === end) return Category.Empty;
  if (end - start === 1) return Category.CurrentDirectory;
  return end - start === 2 && peekByte(start + 1, end) === DOT
    ? Category.ParentDirectory
    : Category.HiddenFile;
}

export function writeVersionKey(start: usize, end: usize, output: usize, rankTable: usize): usize {
  let keyEnd = output;
  if (start === end || i32(load<u8>(start)) === DOT) store<u8>(keyEnd++, getCategory(start, end));
  const suffixStart = findSuffixStart(start, end);
  keyEnd = writePairs(start, suffixStart, keyEnd, rankTable);
  // Among names that are equal without their suffixes, one that has no suffix sorts first, so it ends here.
  if (suffixStart < end) {
    store<u8>(keyEnd, SUFFIX_FOLLOWS);
    keyEnd = writePairs(start, end, keyEnd + 1, rankTable);
  }
  store<u8>(keyEnd, NAME_END);
  return keyEnd + 1;
}

/** Writes a key in which digits compare as numbers, and other bytes by their rank. It takes at most 3n + 2 bytes. */
export function writeNaturalKey(start: usize, end: usize, output: usize, rankTable: usize): usize {
  const keyEnd = writePairs(start, end, output, rankTable);
  store<u8>(keyEnd, NAME_END);
  return keyEnd + 1;
}
