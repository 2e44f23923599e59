// Parses numbers as spreadsheets format them: with a sign or parentheses, a currency symbol or a percent
// sign, grouped digits, a decimal point or comma, and an exponent.
//
// Memory: the text [start, end) is only read. The results are in global variables, here and in decimal.ts.
// Contract: the text is trimmed and not empty. After a successful parse, writeDecimalKey writes its key.
import { COMMA, DOT, MINUS, PLUS, peekByte, SPACE, skipDigits, ZERO } from '../chars';
import { parseExponent, scaleDecimal, setDigits } from './decimal';
import { KeyError, setKeyError } from './errors';

/** The decimal mark of a column. Mirrored by NUMBER_FORMATS in ../../src/keys/encoder.ts. */
export enum NumberFormat {
  /** The mark is unknown, so a number that is valid with either mark is an error. */
  Unknown,
  /** The mark is a point by default, so a number with a comma that could be a decimal mark is an error. */
  Plain,
  Point,
  Comma,
  /** Numbers are not parsed. */
  None,
}

const APOSTROPHE = 39;
const DOLLAR = 36;
const PERCENT = 37;
const LEFT_PARENTHESIS = 40;
const RIGHT_PARENTHESIS = 41;
// Code points. Those below 0x100 are also the characters' bytes in Windows-1252, in which Excel saves files.
const NO_BREAK_SPACE = 0xa0;
const POUND = 0xa3;
const YEN = 0xa5;
const EURO = 0x20ac;
const RUPEE = 0x20b9;
const WINDOWS_1252_EURO = 0x80;
// UTF-8 sequences as little-endian integers.
const UTF8_POUND = 0xa3c2;
const UTF8_YEN = 0xa5c2;
const UTF8_NO_BREAK_SPACE = 0xa0c2;
const UTF8_EURO = 0xac82e2;
const UTF8_RUPEE = 0xb982e2;
const UTF8_NARROW_NO_BREAK_SPACE = 0xaf80e2;
const UTF8_MINUS_SIGN = 0x9288e2;
const UTF8_RIGHT_SINGLE_QUOTE = 0x9980e2;
/** The first two bytes of the full-width digits and punctuation of East Asian text. */
const UTF8_FULL_WIDTH_PREFIX = 0xbcef;
/** The third byte of a full-width character exceeds its ASCII code by this much. */
const FULL_WIDTH_OFFSET = 0x60;

// Properties of the number that was parsed last.
export let isNegative = false;
export let isPercentage = false;
/** The code point of its currency symbol, or 0. */
export let currencySymbol = 0;
/** Its last point or comma, or 0. A number without either has the same value with both decimal marks. */
let lastPunctuation = 0;

/** Returns `byteCount` bytes, at most 3, as a little-endian integer, or -1 if fewer remain. */
// @inline
function peekBytes(cursor: usize, end: usize, byteCount: i32): i32 {
  return cursor + byteCount <= end ? load<i32>(cursor) & ((1 << (8 * byteCount)) - 1) : -1;
}

/** Returns the byte length of the space character at `cursor`, or 0 if there is none. */
function getSpaceLength(cursor: usize, end: usize): usize {
  if (peekByte(cursor, end) === SPACE || peekByte(cursor, end) === NO_BREAK_SPACE) return 1;
  if (peekBytes(cursor, end, 2) === UTF8_NO_BREAK_SPACE) return 2;
  return peekBytes(cursor, end, 3) === UTF8_NARROW_NO_BREAK_SPACE ? 3 : 0;
}

// @inline
function setCurrencySymbol(codePoint: i32, symbolEnd: usize): usize {
  currencySymbol = codePoint;
  return symbolEnd;
}

/** Parses an optional currency symbol, and returns its end. */
function parseCurrencySymbol(cursor: usize, end: usize): usize {
  const char = peekByte(cursor, end);
  if (char === DOLLAR || char === POUND) return setCurrencySymbol(char, cursor + 1);
  if (char === WINDOWS_1252_EURO) return setCurrencySymbol(EURO, cursor + 1);
  if (peekBytes(cursor, end, 2) === UTF8_POUND) return setCurrencySymbol(POUND, cursor + 2);
  if (peekBytes(cursor, end, 2) === UTF8_YEN) return setCurrencySymbol(YEN, cursor + 2);
  if (peekBytes(cursor, end, 3) === UTF8_EURO) return setCurrencySymbol(EURO, cursor + 3);
  if (peekBytes(cursor, end, 3) === UTF8_RUPEE) return setCurrencySymbol(RUPEE, cursor + 3);
  return cursor;
}

/** Parses an optional sign, and returns its end. */
function parseSign(cursor: usize, end: usize): usize {
  const char = peekByte(cursor, end);
  if (char === PLUS) return cursor + 1;
  const minusLength: usize = char === MINUS ? 1 : peekBytes(cursor, end, 3) === UTF8_MINUS_SIGN ? 3 : 0;
  isNegative = isNegative || minusLength > 0;
  return cursor + minusLength;
}

/** Returns the byte length of the group separator at `cursor`: `groupMark`, an apostrophe or a space. */
function getGroupSeparatorLength(cursor: usize, end: usize, groupMark: i32): usize {
  if (peekByte(cursor, end) === groupMark || peekByte(cursor, end) === APOSTROPHE) return 1;
  return peekBytes(cursor, end, 3) === UTF8_RIGHT_SINGLE_QUOTE ? 3 : getSpaceLength(cursor, end);
}

/**
 * Parses unsigned digits with a fraction, and returns their end, or 0 if they are invalid. Groups have three
 * digits, except that the inner groups of Indian numbers, such as 1,23,456, have two.
 */
function parseGroupedDigits(start: usize, end: usize, decimalMark: i32): usize {
  const groupMark = decimalMark === DOT ? COMMA : DOT;
  let cursor = skipDigits(start, end);
  let integerDigitCount = i32(cursor - start);
  if (cursor < end && u32(integerDigitCount - 1) < 3 && peekByte(start, end) !== ZERO) {
    let groupLength: usize = 3;
    while (true) {
      const groupStart = cursor + getGroupSeparatorLength(cursor, end, groupMark);
      const groupEnd = skipDigits(groupStart, end);
      if (groupStart === cursor || groupEnd === groupStart) break;
      groupLength = groupEnd - groupStart;
      if (groupLength !== 3 && !(groupLength === 2 && peekByte(cursor, end) === COMMA)) return 0;
      if (peekByte(cursor, end) === groupMark) lastPunctuation = groupMark;
      integerDigitCount += i32(groupLength);
      cursor = groupEnd;
    }
    if (groupLength !== 3) return 0;
  }
  let hasDigit = integerDigitCount > 0;
  if (peekByte(cursor, end) === decimalMark) {
    const fractionEnd = skipDigits(cursor + 1, end);
    hasDigit = hasDigit || fractionEnd > cursor + 1;
    lastPunctuation = decimalMark;
    cursor = fractionEnd;
  }
  setDigits(start, cursor, integerDigitCount);
  return hasDigit ? cursor : 0;
}

/** Returns whether the whole text is a number with the given decimal mark. */
function parseNumber(start: usize, textEnd: usize, decimalMark: i32): bool {
  lastPunctuation = 0;
  currencySymbol = 0;
  isPercentage = false;
  const isParenthesized = i32(load<u8>(textEnd - 1)) === RIGHT_PARENTHESIS;
  const hasTrailingMinus = i32(load<u8>(textEnd - 1)) === MINUS && textEnd - start > 1;
  const end = textEnd - usize(isParenthesized || hasTrailingMinus);
  const startsWithParenthesis = peekByte(start, end) === LEFT_PARENTHESIS;
  isNegative = end < textEnd;
  let cursor = isNegative ? start + usize(isParenthesized && startsWithParenthesis) : parseSign(start, end);
  const hasLeadingSign = cursor > start;
  cursor = parseCurrencySymbol(cursor, end);
  if (currencySymbol !== 0) {
    while (getSpaceLength(cursor, end) > 0) cursor += getSpaceLength(cursor, end);
    if (!hasLeadingSign) {
      cursor = isNegative
        ? cursor + usize(isParenthesized && peekByte(cursor, end) === LEFT_PARENTHESIS)
        : parseSign(cursor, end);
    }
    // The accounting format writes zero as "$-".
    setDigits(cursor, cursor, 0);
    if (hasTrailingMinus && cursor === end) return true;
  }
  const followsParenthesis = cursor > start && i32(load<u8>(cursor - 1)) === LEFT_PARENTHESIS;
  if (isParenthesized && !startsWithParenthesis && !followsParenthesis) return false;
  cursor = parseGroupedDigits(cursor, end, decimalMark);
  if (cursor === 0 || cursor === end) return cursor === end;
  cursor = parseExponent(cursor, end);
  if (cursor === end || currencySymbol !== 0) return cursor === end;
  cursor += getSpaceLength(cursor, end);
  if (peekByte(cursor, end) !== PERCENT) return cursor < end && parseCurrencySymbol(cursor, end) === end;
  scaleDecimal(-2);
  isPercentage = true;
  return cursor + 1 === end;
}

/** An IPv4 address such as 192.168.100.200 is also a valid number with a decimal comma, but is not meant as one. */
function isIpAddress(start: usize, end: usize): bool {
  let cursor = start;
  for (let octetIndex = 0; octetIndex < 4; octetIndex++) {
    const octetEnd = skipDigits(cursor, end);
    const isAbove255 = bswap<u32>(load<u32>(cursor)) >> 8 > 0x323535;
    if (octetEnd - cursor === 3 && (isAbove255 || peekByte(cursor, end) === ZERO)) return false;
    if (u32(octetEnd - cursor - 1) >= 3 || peekByte(octetEnd, end) !== (octetIndex < 3 ? DOT : -1))
      return false;
    cursor = octetEnd + 1;
  }
  return true;
}

/** Returns whether the text is a number. Sets the key error if it conflicts with `format` or is ambiguous. */
export function parseNumberInFormat(start: usize, end: usize, format: NumberFormat): bool {
  const decimalMark = format === NumberFormat.Comma ? COMMA : DOT;
  const otherMark = COMMA + DOT - decimalMark;
  if (!parseNumber(start, end, decimalMark)) {
    if (!parseNumber(start, end, otherMark) || isIpAddress(start, end)) return false;
    if (format !== NumberFormat.Unknown) setKeyError(KeyError.ConflictingDecimalMark);
    return true;
  }
  const mayBeAmbiguous =
    format === NumberFormat.Unknown
      ? lastPunctuation !== 0
      : format === NumberFormat.Plain && lastPunctuation === COMMA;
  if (!mayBeAmbiguous) return true;
  if (parseNumber(start, end, otherMark)) setKeyError(KeyError.AmbiguousDecimalMark);
  return parseNumber(start, end, decimalMark);
}

/** Returns whether the text starts or ends with a full-width character. */
// @inline
export function hasFullWidth(start: usize, end: usize): bool {
  return (
    end - start >= 3 &&
    (i32(load<u16>(start)) === UTF8_FULL_WIDTH_PREFIX || i32(load<u16>(end - 3)) === UTF8_FULL_WIDTH_PREFIX)
  );
}

/** Copies the text to `output` with its full-width characters converted to ASCII, and returns the copy's end. */
export function convertFullWidth(start: usize, end: usize, output: usize): usize {
  let outputEnd = output;
  for (let cursor = start; cursor < end; cursor++) {
    const isFullWidth = cursor + 3 <= end && i32(load<u16>(cursor)) === UTF8_FULL_WIDTH_PREFIX;
    if (isFullWidth) cursor += 2;
    store<u8>(outputEnd++, load<u8>(cursor) - (isFullWidth ? FULL_WIDTH_OFFSET : 0));
  }
  return outputEnd;
}

/** Returns whether the text is a number with either decimal mark. */
export function isNumber(start: usize, end: usize): bool {
  return parseNumber(start, end, DOT) || parseNumber(start, end, COMMA);
}

/**
 * Returns a bit mask of the decimal marks with which the text is a number: 1 for a point and 2 for a comma.
 * Returns 0 for text that gives no information about the mark.
 */
export function findDecimalMarks(start: usize, end: usize): i32 {
  const isValidWithPoint = parseNumber(start, end, DOT);
  if (isValidWithPoint ? lastPunctuation === 0 : isIpAddress(start, end)) return 0;
  return i32(isValidWithPoint) | (i32(parseNumber(start, end, COMMA)) << 1);
}
