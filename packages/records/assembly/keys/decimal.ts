// Keys of decimal numbers of any length.
//
// Memory: a key is a header byte for the sign and magnitude, the significant digits as nibbles 1 to 10, and a
// zero nibble. An extreme magnitude follows the header as a biased big-endian u32. The bytes of a negative
// number are inverted, and zero is the header alone.
// Contract: a parser sets digitsStart, digitsEnd and magnitude, and writeDecimalKey encodes them. A key of n
// digits takes at most n / 2 + 6 bytes, and 8 bytes after it may be overwritten.
import { swapBytes } from '../bytes';
import { DOT, isDigit, MINUS, matchDigits, PLUS, peekByte, skipDigits, toLowerCase, ZERO } from '../chars';

/** Header bytes are 0x05 to 0xfa. A key that starts with this byte or a greater one sorts after all numbers. */
export const AFTER_DECIMALS = 0xfb;
const HEADER_ZERO = 0x80;
const HEADER_BELOW_MIN_MAGNITUDE = 0x81;
const HEADER_ABOVE_MAX_MAGNITUDE = 0xfa;
/** The range of magnitudes that the header byte holds by itself. */
const MIN_MAGNITUDE = -20;
const MAX_MAGNITUDE = MIN_MAGNITUDE + HEADER_ABOVE_MAX_MAGNITUDE - HEADER_BELOW_MIN_MAGNITUDE - 2;
/** The most bytes, digits and point, that are encoded in one vector. The last nibble is the terminator. */
const MAX_VECTOR_LENGTH = 15;

const MAX_EXPONENT = 1_000_000_000;
const LOWER_E = 101;

/** The parsed number is 0.DIGITS * 10^magnitude. Bytes in [digitsStart, digitsEnd) that are not digits are skipped. */
let digitsStart: usize = 0;
let digitsEnd: usize = 0;
let magnitude = 0;

// @inline
export function setDigits(start: usize, end: usize, integerDigitCount: i32): void {
  digitsStart = start;
  digitsEnd = end;
  magnitude = integerDigitCount;
}

/** Multiplies the parsed number by 10^exponent. */
// @inline
export function scaleDecimal(exponent: i32): void {
  magnitude += exponent;
}

/** Parses DIGITS[.DIGITS], where either sequence of digits may be empty, and returns its end. */
// @inline
export function parseDigits(start: usize, end: usize): usize {
  const point = skipDigits(start, end);
  setDigits(start, peekByte(point, end) === DOT ? skipDigits(point + 1, end) : point, i32(point - start));
  return digitsEnd;
}

/** Returns whether parseDigits found at least one digit. */
// @inline
export function hasDigits(): bool {
  return isDigit(peekByte(digitsStart, digitsEnd)) || digitsEnd - digitsStart > 1;
}

/** Parses an optional e[+-]DIGITS, and returns its end. It stops before a digit that would reach MAX_EXPONENT. */
export function parseExponent(start: usize, end: usize): usize {
  if (toLowerCase(peekByte(start, end)) !== LOWER_E) return start;
  const sign = peekByte(start + 1, end);
  let cursor = start + 1 + usize(sign === MINUS || sign === PLUS);
  if (!isDigit(peekByte(cursor, end))) return start;
  let exponent = 0;
  for (; isDigit(peekByte(cursor, end)) && exponent < MAX_EXPONENT / 10; cursor++) {
    exponent = exponent * 10 + i32(load<u8>(cursor)) - ZERO;
  }
  scaleDecimal(sign === MINUS ? -exponent : exponent);
  return cursor;
}

// @inline
function isNonzeroDigitAt(address: usize): bool {
  return u32(i32(load<u8>(address)) - ZERO - 1) < 9;
}

/** Removes the leading and trailing zeros of the parsed number. Returns whether the number is nonzero. */
// @inline
export function trimZeros(): bool {
  let start = digitsStart;
  let end = digitsEnd;
  for (; start < end && !isNonzeroDigitAt(start); start++) magnitude -= i32(i32(load<u8>(start)) === ZERO);
  while (start < end && !isNonzeroDigitAt(end - 1)) end--;
  digitsStart = start;
  digitsEnd = end;
  return start < end;
}

/** Returns the parsed number, rounded to about 15 digits. */
export function getParsedValue(): f64 {
  if (!trimZeros()) return 0;
  let value: f64 = 0;
  let exponent = magnitude;
  for (let cursor = digitsStart; cursor < digitsEnd && value < 1e18; cursor++) {
    if (!isDigit(load<u8>(cursor))) continue;
    value = value * 10 + f64(i32(load<u8>(cursor)) - ZERO);
    exponent--;
  }
  let scale: f64 = 1;
  for (let step = abs(exponent); step > 0 && scale < Infinity; step--) scale *= 10;
  return exponent < 0 ? value / scale : value * scale;
}

/** `signMask` has all bits set for a negative number, and none otherwise. */
// @inline
function writeHeader(output: usize, keyMagnitude: i32, signMask: u64): usize {
  if (u32(keyMagnitude - MIN_MAGNITUDE) <= u32(MAX_MAGNITUDE - MIN_MAGNITUDE)) {
    store<u8>(output, (HEADER_BELOW_MIN_MAGNITUDE + 1 + keyMagnitude - MIN_MAGNITUDE) ^ i32(signMask));
    return output + 1;
  }
  store<u8>(
    output,
    (keyMagnitude < 0 ? HEADER_BELOW_MIN_MAGNITUDE : HEADER_ABOVE_MAX_MAGNITUDE) ^ i32(signMask),
  );
  store<u32>(output, bswap<u32>(u32(keyMagnitude) ^ 0x80000000) ^ u32(signMask), 1);
  return output + 5;
}

/**
 * Encodes the first `length` lanes of `bytes` without a loop, which would be mispredicted for each length.
 * The lanes are digits, except for lane `pointIndex`, which is 16 if there is no such lane.
 */
// @inline
function writeVectorKey(
  bytes: v128,
  length: i32,
  pointIndex: i32,
  untrimmedMagnitude: i32,
  output: usize,
  isNegative: bool,
  isDescending: bool,
): usize {
  const nonzeroMask = matchDigits(bytes, 1) & ((1 << length) - 1);
  if (nonzeroMask === 0) {
    store<u8>(output, HEADER_ZERO ^ -i32(isDescending));
    return output + 1;
  }
  const lanes = i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  let nibbles = i8x16.sub(bytes, i8x16.splat(i8(ZERO - 1)));
  let digitCount = 32 - clz(nonzeroMask);
  let keyMagnitude = untrimmedMagnitude;
  if (pointIndex < 16 || (nonzeroMask & 1) === 0) {
    // Shift out the leading zeros and the point.
    const firstIndex = ctz(nonzeroMask);
    const skippedIndex = select(pointIndex, 32, pointIndex > firstIndex);
    digitCount -= firstIndex + i32(skippedIndex < digitCount);
    keyMagnitude -= firstIndex - i32(pointIndex < firstIndex);
    const indexes = i8x16.add(lanes, i8x16.splat(i8(firstIndex)));
    nibbles = i8x16.relaxed_swizzle(
      nibbles,
      i8x16.sub(indexes, i8x16.ge_s(indexes, i8x16.splat(i8(skippedIndex)))),
    );
  }
  nibbles = v128.and(nibbles, i8x16.lt_s(lanes, i8x16.splat(i8(digitCount))));
  const pairs = i16x8.shr_u(v128.or(nibbles, i16x8.shl(nibbles, 12)), 8);
  const signMask = u64(0) - u64(isNegative !== isDescending);
  const headerEnd = writeHeader(output, keyMagnitude, signMask);
  store<u64>(headerEnd, i64x2.extract_lane(i8x16.narrow_i16x8_u(pairs, pairs), 0) ^ signMask);
  return headerEnd + (digitCount >> 1) + 1;
}

/**
 * Parses and encodes DIGITS[.DIGITS] from a single vector load. Returns the key's end, or 0 if the number is
 * longer than MAX_VECTOR_LENGTH. With `isWholeField`, it also returns 0 unless [start, end) is a number.
 * With `isDescending` the key is inverted, which is faster than reading it back to invert it.
 */
// @inline
export function writeShortDecimalKey(
  start: usize,
  end: usize,
  output: usize,
  isNegative: bool,
  allowsPoint: bool,
  isWholeField: bool,
  isDescending: bool,
): usize {
  const bytes = v128.load(start);
  const fieldLength = i32(end - start);
  const digitMask = matchDigits(bytes, 0);
  const integerLength = min(ctz(~digitMask), fieldLength);
  let length = integerLength;
  let pointIndex = 16;
  if (integerLength < fieldLength && allowsPoint && i32(load<u8>(start + integerLength)) === DOT) {
    pointIndex = integerLength;
    length = min(ctz(~(digitMask | (1 << pointIndex))), fieldLength);
  }
  if (length > MAX_VECTOR_LENGTH) return 0;
  if (isWholeField && (length !== fieldLength || length === i32(pointIndex < 16))) return 0;
  return writeVectorKey(bytes, length, pointIndex, integerLength, output, isNegative, isDescending);
}

/** Writes the key of the parsed number, and returns the key's end. */
export function writeDecimalKey(output: usize, isNegative: bool): usize {
  const length = i32(digitsEnd - digitsStart);
  const bytes = v128.load(digitsStart);
  const nonDigitMask = ~matchDigits(bytes, 0) & ((1 << length) - 1);
  if (length > MAX_VECTOR_LENGTH || popcnt(nonDigitMask) > 1) return writeLongDecimalKey(output, isNegative);
  return writeVectorKey(bytes, length, min(ctz(nonDigitMask), 16), magnitude, output, isNegative, false);
}

function writeLongDecimalKey(output: usize, isNegative: bool): usize {
  if (!trimZeros()) {
    store<u8>(output, HEADER_ZERO);
    return output + 1;
  }
  const signMask = u64(0) - u64(isNegative);
  let keyEnd = writeHeader(output, magnitude, signMask);
  let nibbles: u64 = 0;
  let nibbleCount = 0;
  for (let cursor = digitsStart, end = digitsEnd; cursor < end; cursor++) {
    const char = i32(load<u8>(cursor));
    if (!isDigit(char)) continue;
    nibbles = (nibbles << 4) | u64(char - ZERO + 1);
    if (++nibbleCount === 16) {
      store<u64>(keyEnd, swapBytes(nibbles) ^ signMask);
      keyEnd += 8;
      nibbles = 0;
      nibbleCount = 0;
    }
  }
  store<u64>(keyEnd, swapBytes(nibbles << u64(64 - 4 * nibbleCount)) ^ signMask);
  return keyEnd + (nibbleCount >> 1) + 1;
}
