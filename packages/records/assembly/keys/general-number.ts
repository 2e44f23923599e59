// Keys for GNU sort's -g, which compares the results of C's strtold: on x86-64, 80-bit floating-point numbers.
//
// The conversion is that of Eisel and Lemire, with wider words:
// 1. The leading digits become a 128-bit significand.
// 2. It is multiplied by powers of ten from a table, and each product is truncated to 128 bits.
// 3. The upper 64 bits are rounded to nearest, ties to even. Only if the truncation error could cross the
//    midpoint between two results does the host compare the text with that midpoint exactly.
//
// Memory: the key of a number is 80 big-endian bits: a set bit, a set bit, the biased exponent (15 bits) and
// the fraction (63 bits). All bits but the first are inverted for a negative number. Other fields have a
// one-byte key that sorts first. The table has a PowerOfTen for each exponent from -MAX_TABLE_EXPONENT on.
// Contract: the longest prefix of the field that strtold accepts is the number, and the rest is ignored.
import { swapBytes } from '../bytes';
import {
  DOT,
  isDigit,
  LOWER_A,
  MINUS,
  PLUS,
  peekByte,
  peekThreeLetters,
  skipSpaces,
  toLowerCase,
  ZERO,
} from '../chars';
import { compareWithMidpoint } from '../host';

/** A power of ten is (high + low / 2^64) * 2^exponent, truncated. Mirrored in ../../src/keys/general-number.ts. */
@unmanaged
class PowerOfTen {
  high: u64;
  low: u64;
  exponent: i64;
}

const MAX_TABLE_EXPONENT = 128;
/** 5^55 is the greatest power of five that fits in 128 bits. */
const MAX_EXACT_EXPONENT = 55;
/** With a decimal exponent beyond this, in either direction, any significand overflows or rounds to zero. */
const MAX_DECIMAL_EXPONENT = 5100;
/** A written exponent saturates here. No field has enough digits to bring such a number back into range. */
const MAX_WRITTEN_EXPONENT: i64 = 10_000_000_000;
/** A bound in units of `low`: 35 for the dropped digits, and 4 for each of at most 40 multiplications. */
const MAX_TRUNCATION_ERROR: u64 = 1024;

/** A long double is its 64-bit significand times 2^(biased exponent - EXPONENT_BIAS). */
const EXPONENT_BIAS = 16383 + 63;
const INFINITY_EXPONENT = 0x7fff;
const TOP_BIT: u64 = 0x8000000000000000;

const NOT_A_NUMBER_KEY = 0;
/** The key of "-nan" is one greater. */
const NAN_KEY = 1;
const NUMBER_KEY_BYTES = 10;

// Lower-case text as little-endian integers.
const INF_TEXT = 0x666e69;
const NAN_TEXT = 0x6e616e;
const LOWER_E = 101;
const LOWER_P = 112;
const LOWER_X = 120;

/** The number being converted is (high + low / 2^64) * 2^binaryExponent, plus a remainder if hasRemainder. */
let high: u64 = 0;
let low: u64 = 0;
let binaryExponent: i64 = 0;
let hasRemainder = false;
/** The power of the base by which parseSignificand's integer must be multiplied. */
let digitExponent: i64 = 0;

/** Returns the upper 64 bits of a * b. */
// @inline
function multiplyHigh(a: u64, b: u64): u64 {
  const aLow = a & 0xffffffff;
  const bLow = b & 0xffffffff;
  const firstSum = (a >> 32) * bLow + ((aLow * bLow) >> 32);
  const secondSum = aLow * (b >> 32) + (firstSum & 0xffffffff);
  return (a >> 32) * (b >> 32) + (firstSum >> 32) + (secondSum >> 32);
}

/** Returns the value of a hexadecimal digit, or at least 16 for any other character. */
// @inline
function getDigitValue(char: i32): u32 {
  if (isDigit(char)) return char - ZERO;
  return u32(toLowerCase(char) - LOWER_A) < 6 ? toLowerCase(char) - LOWER_A + 10 : 16;
}

// @inline
function startsWithDigit(start: usize, end: usize, base: u32): bool {
  return getDigitValue(peekByte(start + usize(peekByte(start, end) === DOT), end)) < base;
}

/** Parses DIGITS[.DIGITS] into the 128-bit integer (high, low) and digitExponent, and returns its end. */
// @inline
function parseSignificand(start: usize, end: usize, base: u32): usize {
  // A word that is below this limit can take another digit: each holds 19 decimal or 15 hexadecimal digits.
  const wordLimit: u64 = base === 10 ? 1_000_000_000_000_000_000 : 0x100000000000000;
  let firstWord: u64 = 0;
  let secondWord: u64 = 0;
  let secondWordScale: u64 = 1;
  let droppedCount = 0;
  let point: usize = 0;
  let cursor = start;
  hasRemainder = false;
  for (; cursor < end; cursor++) {
    const char = i32(load<u8>(cursor));
    const digit = base === 10 ? u32(char - ZERO) : getDigitValue(char);
    if (digit >= base) {
      if (char !== DOT || point !== 0) break;
      point = cursor;
    } else if (firstWord < wordLimit) firstWord = firstWord * base + digit;
    else if (secondWordScale <= wordLimit) {
      secondWord = secondWord * base + digit;
      secondWordScale *= base;
    } else {
      droppedCount++;
      if (digit !== 0) hasRemainder = true;
    }
  }
  low = firstWord * secondWordScale + secondWord;
  high = multiplyHigh(firstWord, secondWordScale) + u64(low < secondWord);
  digitExponent = droppedCount - (point === 0 ? 0 : i32(cursor - point - 1));
  return cursor;
}

/** Returns the value of an optional exponent that starts with the letter `marker`. */
function parseWrittenExponent(start: usize, end: usize, marker: i32): i64 {
  if (toLowerCase(peekByte(start, end)) !== marker) return 0;
  const sign = peekByte(start + 1, end);
  let exponent: i64 = 0;
  for (
    let cursor = start + 1 + usize(sign === MINUS || sign === PLUS);
    isDigit(peekByte(cursor, end));
    cursor++
  ) {
    exponent = min(exponent * 10 + i64(load<u8>(cursor)) - ZERO, MAX_WRITTEN_EXPONENT);
  }
  return sign === MINUS ? -exponent : exponent;
}

/** Shifts the nonzero integer (high, low) left until its top bit is set, and sets binaryExponent to match. */
// @inline
function normalizeSignificand(): void {
  binaryExponent = 64;
  if (high === 0) {
    high = low;
    low = 0;
    binaryExponent = 0;
  }
  const shift = clz(high);
  high = (high << shift) | ((low >> 1) >> (63 - shift));
  low <<= shift;
  binaryExponent -= shift;
}

/** Multiplies the normalized number by `power`, and keeps the upper 128 bits of the 256-bit product. */
function multiplyByPower(power: PowerOfTen): void {
  // The product's words are (word3, word2, word1, word0), from the most significant.
  const highTimesLow = high * power.low;
  const highTimesHigh = high * power.high;
  let word0: u64 = 0;
  let word1 = highTimesLow;
  let word2 = highTimesHigh + multiplyHigh(high, power.low);
  let word3 = multiplyHigh(high, power.high) + u64(word2 < highTimesHigh);
  if (low !== 0) {
    const lowTimesHigh = low * power.high;
    const addend1 = lowTimesHigh + multiplyHigh(low, power.low);
    const addend2 = multiplyHigh(low, power.high) + u64(addend1 < lowTimesHigh);
    word0 = low * power.low;
    word1 += addend1;
    const carry = u64(word1 < addend1);
    word2 += addend2;
    word3 += u64(word2 < addend2);
    word2 += carry;
    word3 += u64(word2 < carry);
  }
  // The product of two normalized numbers has at most one leading zero bit.
  const shift = (word3 >> 63) ^ 1;
  high = (word3 << shift) | ((word2 >> 63) & shift);
  low = (word2 << shift) | ((word1 >> 63) & shift);
  if (((word1 << shift) | word0) !== 0) hasRemainder = true;
  binaryExponent += power.exponent + 64 - shift;
}

/** Shifts a number that is below the normal range right, to the exponent of the subnormal numbers. */
function denormalizeSignificand(): void {
  // After 66 shifts the number rounds to zero, whatever its bits.
  for (let shiftCount = min(1 - EXPONENT_BIAS - binaryExponent, 66); shiftCount > 0; shiftCount--) {
    if ((low & 1) !== 0) hasRemainder = true;
    low = (low >> 1) | (high << 63);
    high >>= 1;
  }
  binaryExponent = 1 - EXPONENT_BIAS;
}

/** The top bit of `significand` is not stored, since `biasedExponent` implies it. */
function writeLongDoubleKey(output: usize, isNegative: bool, biasedExponent: i32, significand: u64): usize {
  const signMask = u64(0) - u64(isNegative && significand !== 0);
  const header = 0x8000 | (((0x4000 | (biasedExponent >> 1)) ^ i32(signMask)) & 0x7fff);
  store<u8>(output, header >> 8);
  store<u8>(output, header, 1);
  store<u64>(output, swapBytes((u64(biasedExponent) << 63) | (significand & ~TOP_BIT)) ^ signMask, 2);
  return output + NUMBER_KEY_BYTES;
}

/** Rounds the number, whose text starts at `start`. `isExact` means that hasRemainder is its only error. */
// @inline
function writeRoundedKey(start: usize, end: usize, output: usize, isNegative: bool, isExact: bool): usize {
  if (binaryExponent + EXPONENT_BIAS < 1) denormalizeSignificand();
  let biasedExponent = binaryExponent + EXPONENT_BIAS;
  let midpointOrder = i32(low > TOP_BIT) - i32(low < TOP_BIT);
  if (TOP_BIT - low <= MAX_TRUNCATION_ERROR && biasedExponent < INFINITY_EXPONENT) {
    if (!isExact) midpointOrder = compareWithMidpoint(start, end, high, i32(binaryExponent));
    else if (midpointOrder === 0) midpointOrder = i32(hasRemainder);
  }
  let significand = high + u64(midpointOrder + i32(high & 1) > 0);
  if (significand < high) {
    significand = TOP_BIT;
    biasedExponent++;
  }
  if (biasedExponent >= INFINITY_EXPONENT)
    return writeLongDoubleKey(output, isNegative, INFINITY_EXPONENT, TOP_BIT);
  return writeLongDoubleKey(output, isNegative, significand < TOP_BIT ? 0 : i32(biasedExponent), significand);
}

export function writeGeneralNumberKey(fieldStart: usize, end: usize, output: usize, table: usize): usize {
  const signAddress = skipSpaces(fieldStart, end);
  const sign = peekByte(signAddress, end);
  const isNegative = sign === MINUS;
  const start = signAddress + usize(isNegative) + usize(sign === PLUS);
  if (!startsWithDigit(start, end, 10)) {
    const word = peekThreeLetters(start, end);
    if (word === INF_TEXT) return writeLongDoubleKey(output, isNegative, INFINITY_EXPONENT, TOP_BIT);
    store<u8>(output, word === NAN_TEXT ? NAN_KEY + i32(isNegative) : NOT_A_NUMBER_KEY);
    return output + 1;
  }
  const isHexadecimal =
    toLowerCase(peekByte(start + 1, end)) === LOWER_X &&
    i32(load<u8>(start)) === ZERO &&
    startsWithDigit(start + 2, end, 16);
  const significandEnd = isHexadecimal
    ? parseSignificand(start + 2, end, 16)
    : parseSignificand(start, end, 10);
  if ((high | low) === 0) return writeLongDoubleKey(output, false, 0, 0);
  const writtenExponent = parseWrittenExponent(significandEnd, end, isHexadecimal ? LOWER_P : LOWER_E);
  normalizeSignificand();
  let isExact = true;
  if (isHexadecimal) binaryExponent += 4 * digitExponent + writtenExponent;
  else {
    let exponent = i32(
      max(min(digitExponent + writtenExponent, MAX_DECIMAL_EXPONENT), -MAX_DECIMAL_EXPONENT),
    );
    isExact = !hasRemainder && u32(exponent) <= u32(MAX_EXACT_EXPONENT);
    while (exponent !== 0) {
      const step = max(min(exponent, MAX_TABLE_EXPONENT), -MAX_TABLE_EXPONENT);
      multiplyByPower(changetype<PowerOfTen>(table + (step + MAX_TABLE_EXPONENT) * offsetof<PowerOfTen>()));
      exponent -= step;
    }
  }
  return writeRoundedKey(start, end, output, isNegative, isExact);
}
