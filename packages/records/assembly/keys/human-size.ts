// Keys for GNU sort's -h, which compares the unit suffix first and the number second.
//
// Memory: a key is a byte for the signed rank of the unit, followed by a decimal key.
// Contract: the number is parsed as for -n. The unit of zero is ignored.
import { MINUS, peekByte, skipBlanks, toUpperCase } from '../chars';
import { parseDigits, trimZeros, writeDecimalKey } from './decimal';

const LOWER_K = 107;
const RANK_BIAS = 0x80;

/** Returns the position, from 1, of an upper-case letter in "KMGTPEZYRQ", or 0. */
export function getUnitRank(letter: i32): i32 {
  const letters = i8x16(75, 77, 71, 84, 80, 69, 90, 89, 82, 81, 0, 0, 0, 0, 0, 0);
  const matches = i8x16.bitmask(i8x16.eq(letters, i8x16.splat(i8(letter)))) & 0x3ff;
  return matches === 0 ? 0 : ctz(matches) + 1;
}

export function writeHumanSizeKey(start: usize, end: usize, output: usize, foldsCase: bool): usize {
  const signAddress = skipBlanks(start, end);
  const isNegative = peekByte(signAddress, end) === MINUS;
  const suffix = peekByte(parseDigits(signAddress + usize(isNegative), end), end);
  const unit = foldsCase || suffix === LOWER_K ? toUpperCase(suffix) : suffix;
  const rank = trimZeros() ? getUnitRank(unit) : 0;
  store<u8>(output, RANK_BIAS + (isNegative ? -rank : rank));
  return writeDecimalKey(output + 1, isNegative);
}
