// Keys of fields that may hold a formatted number or a date.
//
// Memory: the first byte of a key orders the kinds of field: JSON's false and true, numbers from minus to plus
// infinity, dates and other values, text, and missing values. A number is a decimal key, and other kinds have a tag.
// Contract: the field is trimmed and not empty. For n bytes, 2n + MAX_KEY_OVERHEAD_BYTES are available at `output`.
import { isLetter, MINUS, PLUS, peekThreeLetters } from '../chars';
import { DateFormat, parseDateInFormat, writeDateKey } from './dates/date';
import { DateRules } from './dates/rules';
import { AFTER_DECIMALS, writeDecimalKey, writeShortDecimalKey } from './decimal';
import { KeyError, setKeyError } from './errors';
import {
  convertFullWidth,
  currencySymbol,
  hasFullWidth,
  isNegative,
  isPercentage,
  NumberFormat,
  parseNumberInFormat,
} from './formatted-number';

/** The key of true follows it. */
export const FALSE_KEY = 2;
const INFINITY_KEY = AFTER_DECIMALS;
export const VALUE_TAG = AFTER_DECIMALS + 1;
export const TEXT_TAG = AFTER_DECIMALS + 2;
export const MISSING_KEY = 0xff;
/** The longest date key with its tag, and a terminator. Mirrored in ../../src/keys/encoder.ts. */
const MAX_KEY_OVERHEAD_BYTES = 11;
// Lower-case text as little-endian integers.
const INF_TEXT = 0x666e69;
const INFINITY_TEXT: u64 = 0x7974696e69666e69;

/** Whether the last number that was encoded was a percentage. */
export let wasPercentage = false;

/** Tests for "inf" or "infinity" in any case, with an optional sign. */
export function isInfinity(start: usize, end: usize): bool {
  const word = start + usize(load<u8>(start) === MINUS || load<u8>(start) === PLUS);
  if (end - word === 3) return peekThreeLetters(word, end) === INF_TEXT;
  return end - word === 8 && (load<u64>(word) | 0x2020202020202020) === INFINITY_TEXT;
}

/** Nearly all numbers are short, and have nothing but a minus sign, digits and a point. Returns 0 for any other field. */
// @inline
export function writeShortNumberKey(
  start: usize,
  end: usize,
  output: usize,
  format: NumberFormat,
  isDescending: bool,
): usize {
  wasPercentage = false;
  if (format === NumberFormat.None) return 0;
  const hasMinus = i32(load<u8>(start)) === MINUS;
  const allowsPoint = format === NumberFormat.Plain || format === NumberFormat.Point;
  return writeShortDecimalKey(
    start + usize(hasMinus),
    end,
    output,
    hasMinus,
    allowsPoint,
    true,
    isDescending,
  );
}

/** Returns the key's end, or 0 if the field is neither a number nor a date. */
export function writeAnyValueKey(
  fieldStart: usize,
  fieldEnd: usize,
  output: usize,
  numberFormat: NumberFormat,
  dateFormat: DateFormat,
  dateRules: DateRules,
  allowedCurrency: i32,
  allowsInfinity: bool,
): usize {
  let start = fieldStart;
  let end = fieldEnd;
  if (hasFullWidth(start, end)) {
    // The ASCII copy goes in the second half of the available bytes, which the key does not reach.
    start = output + (fieldEnd - fieldStart) + MAX_KEY_OVERHEAD_BYTES;
    end = convertFullWidth(fieldStart, fieldEnd, start);
  }
  const startsWithLetter = isLetter(load<u8>(start));
  if (
    numberFormat !== NumberFormat.None &&
    !startsWithLetter &&
    parseNumberInFormat(start, end, numberFormat)
  ) {
    if (allowedCurrency >= 0 && currencySymbol !== 0 && currencySymbol !== allowedCurrency)
      setKeyError(KeyError.ConflictingCurrency);
    wasPercentage = isPercentage;
    return writeDecimalKey(output, isNegative);
  }
  if (allowsInfinity && numberFormat !== NumberFormat.None && isInfinity(start, end)) {
    store<u8>(output, load<u8>(start) === MINUS ? ~INFINITY_KEY : INFINITY_KEY);
    return output + 1;
  }
  const mayBeDate = dateFormat !== DateFormat.None && !(startsWithLetter && dateFormat === DateFormat.Text);
  if (mayBeDate && parseDateInFormat(start, end, dateFormat, dateRules)) {
    store<u8>(output, VALUE_TAG);
    return writeDateKey(output + 1, dateRules);
  }
  return 0;
}
