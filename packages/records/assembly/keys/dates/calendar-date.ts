// Parses the part of a date before its time: with the year first, with the day and month first, or with a month name.
//
// Memory: the results are in global variables.
// Contract: parseCalendarDate reads at the text cursor. Unless it returns Invalid, the calendar has the day.
import {
  COLON,
  COMMA,
  DOT,
  isDigit,
  isLetter,
  MINUS,
  matchDigits,
  peekByte,
  peekThreeLetters,
  SLASH,
  SPACE,
  ZERO,
} from '../../chars';
import { findLocalizedMonth } from '../../host';
import { acceptByte, cursor, digitCount, end, moveCursor, parseInteger, peekAt } from '../../text-cursor';
import { findEnglishMonth, isValidDate, LEAP_YEAR } from './calendar';
import { DateRules, expandYear, PartialDates, TrailingNumber } from './rules';

export enum DateSyntax {
  Invalid,
  /** YYYY-MM-DD, which sorts correctly as text. */
  Iso,
  /** Any other syntax that has a single interpretation. */
  Unambiguous,
  /** A numeric day and month in either order, and a year, as in 01/02/2024. */
  NumericDayMonth,
  /** A date followed by digits that are not a supported time. */
  UnsupportedTime,
  /** Text such as 1.2.24, which is a version number or a date with the day first. */
  DateOrVersion,
  /** Text such as "Apr 23", whose number is a day or a year. */
  MonthAndNumber,
}

export const NO_YEAR = -2;
const INVALID_YEAR = -1;
/** The length of YYYY-MM-DD, and a bit for each of its digits. */
const ISO_DATE_LENGTH = 10;
const ISO_DATE_DIGITS = 0b11_0110_1111;
/** Hexadecimal digit n, from the lowest, is the length of the English name of month n. */
const ENGLISH_MONTH_LENGTHS: u64 = 0x8879644355870;
/** No month name is longer. The limit keeps the parser from scanning a long text field. */
const MAX_MONTH_NAME_BYTES = 64;
// UTF-8 sequences as little-endian integers.
const CJK_YEAR = 0xb4b9e5; // 年
const CJK_MONTH = 0x889ce6; // 月
const CJK_DAY = 0xa597e6; // 日

// Properties of the date that was parsed last.
export let year = 0;
export let month = 0;
export let day = 0;
export let hasTwoDigitYear = false;
/** It could also be a version or an identifier, as 10.11.12 could. */
export let isWeakMatch = false;

function acceptCjkCharacter(utf8Sequence: i32): bool {
  const isMatch = cursor + 3 <= end && (load<i32>(cursor) & 0xffffff) === utf8Sequence;
  moveCursor(cursor + 3 * usize(isMatch));
  return isMatch;
}

/** Skips an ordinal suffix, such as the "th" of "5th", and the separators around a month name. */
function skipSeparators(): void {
  const pair = cursor + 2 <= end ? i32(load<u16>(cursor)) | 0x2020 : 0;
  // st, nd, rd, th and er
  if (pair === 0x7473 || pair === 0x646e || pair === 0x6472 || pair === 0x6874 || pair === 0x7265)
    moveCursor(cursor + 2);
  let address = cursor;
  // The separators are a space, a comma, a hyphen, a point and a slash.
  while (peekByte(address, end) === SPACE || u32(peekByte(address, end) - COMMA) < 4) address++;
  moveCursor(address);
  if (peekThreeLetters(cursor, end) === 0x206564) moveCursor(cursor + 3); // de
}

/** Returns a year of two or four digits, or INVALID_YEAR. */
function parseYear(rules: DateRules): i32 {
  const number = parseInteger(4);
  hasTwoDigitYear = digitCount === 2;
  if (hasTwoDigitYear) return expandYear(rules, number);
  return digitCount === 4 ? number : INVALID_YEAR;
}

/** Parses separators and a year. Returns NO_YEAR if the text ends, or continues with a time. */
function parseOptionalYear(rules: DateRules): i32 {
  skipSeparators();
  if (cursor === end) return NO_YEAR;
  if (isDigit(load<u8>(cursor - 1))) return INVALID_YEAR;
  if (peekAt(1) !== COLON && peekAt(2) !== COLON) return parseYear(rules);
  moveCursor(cursor - 1);
  return NO_YEAR;
}

function setDate(newYear: i32, newMonth: i32, newDay: i32, syntax: DateSyntax): DateSyntax {
  year = newYear;
  month = newMonth;
  day = newDay;
  return isValidDate(year === NO_YEAR ? LEAP_YEAR : year, month, day) ? syntax : DateSyntax.Invalid;
}

/** A date without a day is the first of its month. It must end the text. */
function setMonthOfYear(rules: DateRules, newYear: i32, newMonth: i32): DateSyntax {
  isWeakMatch = true;
  if (cursor < end || rules.partialDates === PartialDates.None) return DateSyntax.Invalid;
  return setDate(newYear, newMonth, 1, DateSyntax.Unambiguous);
}

/** Skips the abbreviation "г." or "р." that follows a Russian or Ukrainian year. */
function skipYearAbbreviation(): void {
  let lookahead = cursor + usize(peekAt(0) === SPACE);
  while (peekByte(lookahead, end) >= 0x80) lookahead++;
  if (lookahead > cursor + 1 && peekByte(lookahead, end) === DOT) moveCursor(lookahead + 1);
}

/** Consumes a word that may be a month name. */
export function acceptMonthName(): void {
  const limit = min(end, cursor + MAX_MONTH_NAME_BYTES);
  let address = cursor;
  while (isLetter(peekByte(address, limit)) || peekByte(address, limit) >= 0x80) address++;
  moveCursor(address);
}

/** Returns the month, from 1, that a word names, or 0. */
export function findMonth(nameStart: usize, nameEnd: usize, allowsOtherLanguages: bool): i32 {
  const englishMonth = findEnglishMonth(nameStart, nameEnd);
  // The abbreviations of so many other languages also match ordinary words.
  if (englishMonth === 0) isWeakMatch = true;
  if (i32(nameEnd - nameStart) <= (i32(ENGLISH_MONTH_LENGTHS >> u64(4 * englishMonth)) & 15))
    return englishMonth;
  return allowsOtherLanguages ? findLocalizedMonth(nameStart, nameEnd) : 0;
}

/** Parses the text after the day of "5 Jan 2024" or, if `leadingDay` is -1, all of "Jan 5, 2024". */
function parseDateWithMonthName(rules: DateRules, leadingDay: i32): DateSyntax {
  const nameStart = cursor;
  acceptMonthName();
  const nameEnd = cursor;
  if (nameEnd - nameStart < 3) return DateSyntax.Invalid;
  const allowsOtherLanguages = rules.partialDates === PartialDates.All;
  let number = leadingDay;
  let syntax = DateSyntax.Unambiguous;
  if (leadingDay < 0) {
    skipSeparators();
    number = parseInteger(4);
    if (digitCount === 0 || digitCount === 3) return DateSyntax.Invalid;
    if (digitCount === 4) {
      skipYearAbbreviation();
      return setMonthOfYear(
        rules,
        number,
        cursor < end ? 0 : findMonth(nameStart, nameEnd, allowsOtherLanguages),
      );
    }
    if (digitCount === 2 && cursor === end) {
      // Spreadsheets write a month and a year as "Apr-23".
      const mustBeYear = load<u8>(nameEnd) === MINUS || number === 0 || number > 31;
      hasTwoDigitYear = mustBeYear || rules.trailingNumber === TrailingNumber.Year;
      if (hasTwoDigitYear)
        return setMonthOfYear(
          rules,
          expandYear(rules, number),
          findMonth(nameStart, nameEnd, allowsOtherLanguages),
        );
      syntax = DateSyntax.MonthAndNumber;
    }
  }
  const parsedYear = parseOptionalYear(rules);
  const isPartial = parsedYear === NO_YEAR;
  if (parsedYear === INVALID_YEAR || (isPartial && rules.partialDates === PartialDates.None))
    return DateSyntax.Invalid;
  if (isPartial) isWeakMatch = true;
  else skipYearAbbreviation();
  return setDate(
    parsedYear,
    findMonth(nameStart, nameEnd, allowsOtherLanguages || !isPartial),
    number,
    syntax,
  );
}

/** Parses the text after the year's digits in "2024年1月31日", which may have no day. */
function parseCjkDate(rules: DateRules, parsedYear: i32): DateSyntax {
  const parsedMonth = acceptCjkCharacter(CJK_YEAR) ? parseInteger(2) : 0;
  if (!acceptCjkCharacter(CJK_MONTH)) return DateSyntax.Invalid;
  if (cursor === end) return setMonthOfYear(rules, parsedYear, parsedMonth);
  const parsedDay = parseInteger(2);
  return setDate(
    parsedYear,
    parsedMonth,
    acceptCjkCharacter(CJK_DAY) ? parsedDay : 0,
    DateSyntax.Unambiguous,
  );
}

/** Returns the value of two digits. */
// @inline
function readDigitPair(address: usize): i32 {
  return 10 * i32(load<u8>(address)) + i32(load<u8>(address, 1)) - 11 * ZERO;
}

// @inline
function startsWithIsoDate(start: usize): bool {
  if (start + ISO_DATE_LENGTH > end || load<u8>(start, 4) !== MINUS || load<u8>(start, 7) !== MINUS)
    return false;
  return (matchDigits(v128.load(start), 0) & ISO_DATE_DIGITS) === ISO_DATE_DIGITS;
}

export function parseCalendarDate(rules: DateRules, isDayFirst: bool): DateSyntax {
  hasTwoDigitYear = false;
  isWeakMatch = false;
  const start = cursor;
  if (startsWithIsoDate(start)) {
    moveCursor(start + ISO_DATE_LENGTH);
    const isoYear = 100 * readDigitPair(start) + readDigitPair(start + 2);
    return setDate(isoYear, readDigitPair(start + 5), readDigitPair(start + 8), DateSyntax.Iso);
  }
  const firstNumber = parseInteger(4);
  const firstDigitCount = digitCount;
  if (firstDigitCount === 3) return DateSyntax.Invalid;
  const separator = peekAt(0);
  const separatorLength = 1 + usize(separator === DOT && peekAt(1) === SPACE);
  const isNumeric =
    (separator === MINUS || separator === SLASH || separator === DOT) && isDigit(peekAt(separatorLength));
  if (!isNumeric || firstDigitCount === 0) {
    if (firstDigitCount === 4)
      return cursor === end ? setMonthOfYear(rules, firstNumber, 1) : parseCjkDate(rules, firstNumber);
    if (firstDigitCount > 0) skipSeparators();
    return parseDateWithMonthName(rules, firstDigitCount > 0 ? firstNumber : -1);
  }
  moveCursor(cursor + separatorLength);
  const secondNumber = parseInteger(4);
  if (separator !== DOT && cursor === end && (digitCount === 4) !== (firstDigitCount === 4)) {
    if (digitCount === 4) return setMonthOfYear(rules, secondNumber, firstNumber);
    return setMonthOfYear(rules, firstNumber, digitCount < 3 ? secondNumber : 0);
  }
  if (digitCount > 2 || !acceptByte(separator)) return DateSyntax.Invalid;
  if (separator === DOT) acceptByte(SPACE);
  if (firstDigitCount === 4)
    return setDate(firstNumber, secondNumber, parseInteger(2), DateSyntax.Unambiguous);
  const parsedYear = parseYear(rules);
  isWeakMatch = hasTwoDigitYear && separator !== SLASH;
  if (hasTwoDigitYear && separator === DOT && cursor - start !== 8)
    return isDayFirst
      ? setDate(parsedYear, secondNumber, firstNumber, DateSyntax.DateOrVersion)
      : DateSyntax.Invalid;
  if (separator === DOT && !hasTwoDigitYear) acceptByte(DOT);
  return isDayFirst
    ? setDate(parsedYear, secondNumber, firstNumber, DateSyntax.NumericDayMonth)
    : setDate(parsedYear, firstNumber, secondNumber, DateSyntax.NumericDayMonth);
}

/** Parses the year that follows the time in "Tue Dec 3 10:00:00 2024". Returns false if the day is not in it. */
export function parseTrailingYear(): bool {
  const start = cursor;
  const parsedYear = acceptByte(SPACE) ? parseInteger(5) : 0;
  if (cursor - start !== 5) {
    moveCursor(start);
    return true;
  }
  isWeakMatch = false;
  return setDate(parsedYear, month, day, DateSyntax.Unambiguous) !== DateSyntax.Invalid;
}
