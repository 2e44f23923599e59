// Keys of dates that match a strptime pattern.
//
// Memory: a key is an instant key, as calendar.ts describes. The pattern ends with a zero byte.
// Contract: ../../../src/keys/date-pattern.ts has reduced the pattern to the directives of parseDirective. White space
// in it matches any amount of white space. Parts of a date that the pattern lacks are the same in every key.
import { isSpace, MINUS } from '../../chars';
import {
  acceptByte,
  acceptLetters,
  acceptSpaces,
  cursor,
  digitCount,
  end,
  parseInteger,
  startParsing,
} from '../../text-cursor';
import {
  findEnglishWeekday,
  getDaySeconds,
  isValidDate,
  LEAP_YEAR,
  SECONDS_PER_DAY,
  writeInstantKey,
} from './calendar';
import { acceptMonthName, findMonth } from './calendar-date';
import { parseFractionDigits, parseMeridiem, parseTimeZone, resetTimeState, zoneSeconds } from './time';

/** The letters of the directives. */
enum Directive {
  Percent = 0x25,
  Century = 0x43,
  Hour = 0x48,
  Minute = 0x4d,
  Second = 0x53,
  SundayWeek = 0x55,
  MondayWeek = 0x57,
  Year = 0x59,
  WeekdayName = 0x61,
  MonthName = 0x62,
  Day = 0x64,
  Fraction = 0x66,
  DayOfYear = 0x6a,
  Month = 0x6d,
  Meridiem = 0x70,
  UnixSeconds = 0x73,
  Weekday = 0x75,
  ShortYear = 0x79,
  Zone = 0x7a,
}

/** As POSIX specifies for %y. */
const CENTURY_PIVOT = 69;
/** Only their order matters for dates with a week, so each year gets more days than 54 weeks have. */
const DAYS_PER_WEEK_YEAR = 400;
/** The instants that a key can hold, to either side of 1970. */
const MAX_UNIX_SECONDS: i64 = 70_000_000_000;
const ABSENT = -1;

let isValid = true;
let year = 0;
let century = 0;
let month = 0;
let day = 0;
let dayOfYear = 0;
let week = 0;
let startsWeekOnSunday = false;
let weekday = 0;
let hour = 0;
/** The minutes and seconds, or the whole Unix time. */
let seconds: i64 = 0;
let nanoseconds = 0;
let meridiemHours = 0;

function parseNumber(maxDigitCount: i32, maxValue: i32): i32 {
  acceptSpaces();
  const value = parseInteger(maxDigitCount);
  if (digitCount === 0 || value > maxValue) isValid = false;
  return value;
}

function parseUnixSeconds(): void {
  const sign = acceptByte(MINUS) ? -1 : 1;
  let value = i64(parseNumber(9, i32.MAX_VALUE));
  for (let digit = parseInteger(1); digitCount > 0 && value < MAX_UNIX_SECONDS; digit = parseInteger(1))
    value = value * 10 + digit;
  if (value >= MAX_UNIX_SECONDS) isValid = false;
  year = 1970;
  seconds = sign * value;
}

function parseDirective(directive: i32): void {
  const start = cursor;
  switch (directive) {
    case Directive.Year:
      year = parseNumber(4, 9999);
      return;
    case Directive.ShortYear:
      year = parseNumber(2, 99);
      year += year < CENTURY_PIVOT ? 2000 : 1900;
      return;
    case Directive.Century:
      century = parseNumber(2, 99);
      return;
    case Directive.Month:
      month = parseNumber(2, 12);
      return;
    case Directive.MonthName:
      acceptMonthName();
      month = findMonth(start, cursor, true);
      return;
    case Directive.Day:
      day = parseNumber(2, 31);
      return;
    case Directive.DayOfYear:
      dayOfYear = parseNumber(3, 366);
      return;
    case Directive.SundayWeek:
    case Directive.MondayWeek:
      week = parseNumber(2, 53);
      startsWeekOnSunday = directive === Directive.SundayWeek;
      return;
    case Directive.Weekday:
      weekday = parseNumber(1, 7);
      return;
    case Directive.WeekdayName:
      acceptLetters();
      weekday = findEnglishWeekday(start, cursor);
      if (weekday === 0) isValid = false;
      return;
    case Directive.Hour:
      hour = parseNumber(2, 24);
      return;
    case Directive.Minute:
      seconds += 60 * parseNumber(2, 59);
      return;
    case Directive.Second:
      seconds += parseNumber(2, 61);
      return;
    case Directive.UnixSeconds:
      parseUnixSeconds();
      return;
    case Directive.Fraction:
      nanoseconds = parseFractionDigits();
      break;
    case Directive.Meridiem:
      meridiemHours = parseMeridiem(0);
      break;
    case Directive.Zone:
      parseTimeZone(false);
      break;
    default:
      acceptByte(Directive.Percent);
  }
  if (cursor === start) isValid = false;
}

function getStartOfDay(hasDay: bool): i64 {
  if (dayOfYear !== ABSENT) return getDaySeconds(year, 1, dayOfYear);
  if (hasDay || (week === ABSENT && weekday === ABSENT)) return getDaySeconds(year, month, day);
  const dayOfWeek = weekday === ABSENT ? 0 : (weekday + (startsWeekOnSunday ? 0 : 6)) % 7;
  return i64((year + 1) * DAYS_PER_WEEK_YEAR + 7 * week + dayOfWeek) * SECONDS_PER_DAY;
}

/** Returns the key's end, or 0 if the text does not match the pattern. */
export function writePatternDateKey(textStart: usize, textEnd: usize, output: usize, pattern: usize): usize {
  startParsing(textStart, textEnd);
  resetTimeState();
  isValid = true;
  startsWeekOnSunday = false;
  year = LEAP_YEAR;
  month = 1;
  century = day = dayOfYear = week = weekday = meridiemHours = ABSENT;
  hour = nanoseconds = 0;
  seconds = 0;
  for (let address = pattern; isValid && load<u8>(address) !== 0; address++) {
    const char = i32(load<u8>(address));
    if (char === Directive.Percent) parseDirective(load<u8>(++address));
    else if (isSpace(char)) acceptSpaces();
    else isValid = acceptByte(char);
  }
  const hasDay = day !== ABSENT;
  if (!hasDay) day = 1;
  if (century !== ABSENT) year = 100 * century + (year % 100);
  if (meridiemHours !== ABSENT) hour = (hour % 12) + meridiemHours;
  if (!isValid || cursor < end || !isValidDate(year, month, day)) return 0;
  // The fraction of a negative Unix time counts backwards.
  if (seconds < 0 && nanoseconds > 0) {
    seconds--;
    nanoseconds = 1_000_000_000 - nanoseconds;
  }
  return writeInstantKey(output, getStartOfDay(hasDay) + 3600 * hour + seconds - zoneSeconds, nanoseconds);
}
