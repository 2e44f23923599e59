// Keys of dates: an optional weekday, a calendar date, and an optional time and time zone.
//
// Memory: a key is an instant key, as calendar.ts describes. The parser's state is global.
// Contract: the text is trimmed. writeDateKey encodes the date that was parsed last.
import { findByte } from '../../bytes';
import { COLON, COMMA, isDigit, LEFT_BRACKET, RIGHT_BRACKET, SPACE, toLowerCase } from '../../chars';
import {
  acceptByte,
  acceptLetters,
  acceptSpaces,
  cursor,
  digitCount,
  end,
  moveCursor,
  parseInteger,
  peekAt,
  startParsing,
} from '../../text-cursor';
import { KeyError, setKeyError } from '../errors';
import { findEnglishWeekday, getDaySeconds, writeInstantKey } from './calendar';
import {
  DateSyntax,
  day,
  isWeakMatch,
  month,
  NO_YEAR,
  parseCalendarDate,
  parseTrailingYear,
  year,
} from './calendar-date';
import { DateRules, findYearOfMonth, TrailingNumber } from './rules';
import { parseFraction, parseMeridiem, parseTimeZone, resetTimeState, zoneSeconds } from './time';

/** The order of day and month in a column. Mirrored by DATE_FORMATS in ../../../src/keys/encoder.ts. */
export enum DateFormat {
  /** Dates are encoded as text, so a date that would not sort correctly as text is an error. */
  Text,
  /** The order is unknown, so a date that starts with a numeric day and month is an error. */
  Unknown,
  DayFirst,
  MonthFirst,
  /** Dates are not parsed. */
  None,
}

const LOWER_T = 116;

// Properties of the date that was parsed last.
export let hasTime = false;
export let hasZone = false;
/** It starts with YYYY-MM-DD. */
let isIsoDate = false;
let timeSortsAsText = true;
let secondOfDay = 0;
let nanoseconds = 0;

/** Parses a time, with its zone, after the byte that separates it from the date. Returns whether it is valid. */
function parseTime(isEmbedded: bool): bool {
  acceptSpaces();
  const clockHour = parseInteger(2);
  if (digitCount === 0 || !acceptByte(COLON)) return false;
  timeSortsAsText = digitCount === 2;
  const minute = parseInteger(2);
  const second = digitCount === 2 && isDigit(peekAt(1)) && acceptByte(COLON) ? parseInteger(2) : 0;
  if (digitCount !== 2 || clockHour > 24 || minute > 59 || second > 60) return false;
  nanoseconds = parseFraction();
  const clockEnd = cursor;
  const hour = parseMeridiem(clockHour);
  if (cursor > clockEnd) timeSortsAsText = false;
  // A leap second extends second 59, so that it differs from the first second of the next minute.
  if (second === 60) nanoseconds += 1_000_000_000;
  hasZone = parseTimeZone(isEmbedded);
  // The offset makes a zone's name, as in +01:00[Europe/Paris], redundant.
  if (hasZone && peekAt(0) === LEFT_BRACKET) moveCursor(min(findByte(cursor, end, RIGHT_BRACKET) + 1, end));
  secondOfDay = hour * 3600 + minute * 60 + min(second, 59) - zoneSeconds;
  return true;
}

/** Parses the whole text as a date or, with `isEmbedded`, its start. Returns the date's syntax. */
export function parseDate(
  textStart: usize,
  textEnd: usize,
  rules: DateRules,
  isDayFirst: bool,
  isEmbedded: bool,
): DateSyntax {
  const bracketLength = usize(
    load<u8>(textStart) === LEFT_BRACKET && load<u8>(textEnd - 1) === RIGHT_BRACKET,
  );
  startParsing(textStart + bracketLength, textEnd - bracketLength);
  resetTimeState();
  hasTime = hasZone = false;
  secondOfDay = nanoseconds = 0;
  timeSortsAsText = true;
  const hasWeekday = !isDigit(peekAt(0)) && findEnglishWeekday(cursor, end) !== 0;
  if (hasWeekday) {
    acceptLetters();
    acceptByte(COMMA);
    acceptSpaces();
  }
  const syntax = parseCalendarDate(rules, isDayFirst);
  isIsoDate = syntax === DateSyntax.Iso;
  if (syntax === DateSyntax.Invalid) return syntax;
  if (cursor < end) {
    acceptByte(COMMA);
    const separator = peekAt(0);
    if (toLowerCase(separator) !== LOWER_T && separator !== SPACE && separator !== COLON)
      return DateSyntax.Invalid;
    const startsLikeTime = isDigit(peekAt(1)) && syntax !== DateSyntax.DateOrVersion;
    moveCursor(cursor + 1);
    hasTime = parseTime(isEmbedded);
    // In a log, the word after a time without a weekday is a host name.
    if (hasTime && year === NO_YEAR && (hasWeekday || !isEmbedded)) hasTime = parseTrailingYear();
    if (!hasTime || (cursor < end && !isEmbedded))
      return startsLikeTime ? DateSyntax.UnsupportedTime : DateSyntax.Invalid;
  }
  return isIsoDate && (hasWeekday || !timeSortsAsText) ? DateSyntax.Unambiguous : syntax;
}

/** Returns whether to encode the text as a date. Sets the key error if it conflicts with `format` or is ambiguous. */
export function parseDateInFormat(
  textStart: usize,
  textEnd: usize,
  format: DateFormat,
  rules: DateRules,
): bool {
  const isDayFirst = format !== DateFormat.MonthFirst;
  let syntax = parseDate(textStart, textEnd, rules, isDayFirst, false);
  if (syntax === DateSyntax.Invalid) {
    syntax = parseDate(textStart, textEnd, rules, !isDayFirst, false);
    if (syntax !== DateSyntax.Invalid && format >= DateFormat.DayFirst)
      setKeyError(KeyError.ConflictingDateOrder);
  }
  if (syntax === DateSyntax.UnsupportedTime && (format !== DateFormat.Text || !isIsoDate))
    setKeyError(KeyError.UnsupportedTime);
  if (format === DateFormat.Text) {
    if (syntax === DateSyntax.NumericDayMonth && !isWeakMatch) setKeyError(KeyError.AmbiguousDateOrder);
    if (syntax === DateSyntax.Unambiguous && !isWeakMatch) setKeyError(KeyError.UnexpectedDate);
    return false;
  }
  if (format === DateFormat.Unknown && syntax === DateSyntax.NumericDayMonth)
    setKeyError(KeyError.AmbiguousDateOrder);
  if (syntax === DateSyntax.MonthAndNumber && rules.trailingNumber === TrailingNumber.Unknown)
    setKeyError(KeyError.AmbiguousTrailingNumber);
  return syntax !== DateSyntax.Invalid;
}

/** Returns the key's end. Sets the key error if the rules cannot tell the date's year, or compare it. */
export function writeDateKey(output: usize, rules: DateRules): usize {
  const keyYear = year === NO_YEAR ? findYearOfMonth(rules, month) : year;
  if (keyYear < 0) setKeyError(KeyError.AmbiguousYear);
  if (year !== NO_YEAR && rules.isYearUnknown !== 0) setKeyError(KeyError.UnexpectedYear);
  return writeInstantKey(output, getDaySeconds(keyYear, month, day) + secondOfDay, nanoseconds);
}
