// Maps the most common spellings of a decimal number to an integer, in a third of the instructions that its key takes.
//
// Memory: a word has the number of integer digits less one, and then a nibble for each byte of the number, in which the point is 0.
// Contract: the words of two numbers compare as their keys of decimal.ts do.
import { MINUS, matchDigits, ZERO } from '../chars';

export const NO_WORD: i64 = i64.MIN_VALUE;
const MAX_LENGTH = 14;

/**
 * Returns the word of [-]DIGITS[.DIGITS], or NO_WORD for other text, a leading zero, or more than MAX_LENGTH bytes after the sign.
 * Each lane of `points` is the decimal point, or a digit if there must be none.
 */
// @inline
export function getDecimalWord(start: usize, end: usize, points: v128): i64 {
  const signMask = -i64(i32(load<u8>(start)) === MINUS);
  const digits = start - usize(signMask);
  const length = i32(end - digits);
  if (u32(length - 1) >= u32(MAX_LENGTH)) return NO_WORD;
  const bytes = v128.load(digits);
  const endBit = 1 << length;
  const nonDigits = ~matchDigits(bytes, 0) & (endBit - 1);
  // Only one point is allowed, and not as the first byte.
  if ((nonDigits & (~i8x16.bitmask(i8x16.eq(bytes, points)) | (nonDigits - 1) | 1)) !== 0) return NO_WORD;
  const magnitude = ctz(nonDigits | endBit) - 1;
  if (select(magnitude, 0, i32(load<u8>(digits)) === ZERO) !== 0) return NO_WORD;
  const lanes = i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  const nibbles = v128.and(
    i8x16.sub_sat_u(bytes, i8x16.splat(i8(ZERO))),
    i8x16.lt_s(lanes, i8x16.splat(i8(length))),
  );
  // The upper byte of each 16-bit lane receives both of its nibbles.
  const pairs = v128.or(nibbles, i16x8.shl(nibbles, 12));
  const reversed = i8x16.relaxed_swizzle(pairs, i8x16(13, 11, 9, 7, 5, 3, 1, 15, 13, 11, 9, 7, 5, 3, 1, 15));
  const word = i64x2.extract_lane(reversed, 0) | (i64(magnitude) << 56);
  return (word ^ signMask) - signMask;
}
