// Keys of durations and times of day: 25:10:00, 9:40 PM, 10:15Z, 1h30m, "2 days, 3:00:00", PT90S, or a number of seconds.
//
// Memory: a key is the nanoseconds as a biased big-endian i64.
// Contract: the text is trimmed and not empty. writeDurationKey encodes the duration that was parsed last.
import { swapBytes } from '../bytes';
import { COLON, COMMA, MINUS, peekThreeLetters, toLowerCase } from '../chars';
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
} from '../text-cursor';
import { parseFraction, parseMeridiem, parseTimeZone, resetTimeState, zoneSeconds } from './dates/time';
import { KeyError, setKeyError } from './errors';

/** The meaning of a duration such as 4:05. Mirrored by DURATION_FORMATS in ../../src/keys/encoder.ts. */
export enum DurationFormat {
  /** Such a duration is an error. */
  Unknown,
  /** The meaning does not matter, since any other duration is an error. */
  OnlyPairs,
  HoursMinutes,
  MinutesSeconds,
}

export enum DurationSyntax {
  Invalid,
  Number,
  /** Two numbers and a colon. */
  Pair,
  /** A pair with AM, PM or a zone. */
  TimeOfDay,
  /** A pair with a fraction. */
  MinutesSeconds,
  Unambiguous,
}

const SECOND: i64 = 1_000_000_000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;
/** About 285 years, which an i64 holds. */
const MAX_NANOSECONDS = 9e18;
const UPPER_P = 80;
const UPPER_T = 84;
const LOWER_S = 115;
const UTF8_MICRO_SIGN = 0xb5c2;

let nanoseconds: i64 = 0;
let isTooLong = false;

function addUnits(count: i32, billionths: i32, unit: i64): void {
  if (f64(nanoseconds) + (f64(count) + 1) * f64(unit) > MAX_NANOSECONDS) isTooLong = true;
  nanoseconds +=
    unit * count + (unit >= SECOND ? (unit / SECOND) * billionths : (unit * billionths) / SECOND);
}

function getLetterUnit(letter: i32): i64 {
  if (letter === LOWER_S) return SECOND;
  if (letter === 0x6d) return MINUTE; // m
  if (letter === 0x68) return HOUR; // h
  if (letter === 0x64) return DAY; // d
  return letter === 0x77 ? 7 * DAY : 0; // w
}

/** Consumes the name of a unit, and returns its nanoseconds, or 0. */
function parseUnit(): i64 {
  const start = cursor;
  if (cursor + 2 < end && load<u16>(cursor) === UTF8_MICRO_SIGN) {
    moveCursor(cursor + 2);
    return acceptByte(LOWER_S) ? 1000 : 0;
  }
  let length = acceptLetters();
  if (length <= 1) return length === 1 ? getLetterUnit(load<u8>(start)) : 0;
  if (length > 2 && load<u8>(cursor - 1) === LOWER_S) length--;
  const name = length === 2 ? i32(load<u16>(start)) : peekThreeLetters(start, end);
  if (name === 0x736e) return 1; // ns
  if (name === 0x7375) return 1000; // us
  if (name === 0x736d) return 1_000_000; // ms
  if (name === 0x636573 && (length === 3 || length === 6)) return SECOND; // sec, second
  if (name === 0x6e696d && (length === 3 || length === 6)) return MINUTE; // min, minute
  if (name === 0x7268 || (name === 0x756f68 && length === 4)) return HOUR; // hr, hour
  if (name === 0x796164 && length === 3) return DAY; // day
  return name === 0x656577 && length === 4 ? 7 * DAY : 0; // week
}

/** Parses the text after the P of ISO 8601. Years and months have no fixed length, and are invalid. */
function parseIsoDuration(): DurationSyntax {
  let isTime = false;
  do {
    if (acceptByte(UPPER_T)) isTime = true;
    const count = parseInteger(9);
    if (digitCount === 0) return DurationSyntax.Invalid;
    const billionths = parseFraction();
    const unit = getLetterUnit(toLowerCase(peekAt(0)));
    if (unit === 0 || isTime !== unit < DAY) return DurationSyntax.Invalid;
    addUnits(count, billionths, unit);
    moveCursor(cursor + 1);
  } while (cursor < end);
  return DurationSyntax.Unambiguous;
}

/** Parses the text after the first colon of H:MM, M:SS or H:MM:SS. */
function parseClock(firstNumber: i32, format: DurationFormat): DurationSyntax {
  const secondNumber = parseInteger(2);
  const isPair = digitCount !== 2 || !acceptByte(COLON);
  const thirdNumber = isPair ? 0 : parseInteger(2);
  if (digitCount !== 2 || secondNumber > 59 || thirdNumber > 60) return DurationSyntax.Invalid;
  const digitsEnd = cursor;
  const billionths = parseFraction();
  const clockEnd = cursor;
  const hours = parseMeridiem(firstNumber);
  parseTimeZone(false);
  let syntax = isPair ? DurationSyntax.Pair : DurationSyntax.Unambiguous;
  if (isPair && cursor > digitsEnd)
    syntax = cursor > clockEnd ? DurationSyntax.TimeOfDay : DurationSyntax.MinutesSeconds;
  if (
    syntax === DurationSyntax.MinutesSeconds ||
    (syntax === DurationSyntax.Pair && format === DurationFormat.MinutesSeconds)
  ) {
    addUnits(firstNumber, 0, MINUTE);
    addUnits(secondNumber, billionths, SECOND);
  } else {
    addUnits(hours, 0, HOUR);
    addUnits(60 * secondNumber + thirdNumber - zoneSeconds, billionths, SECOND);
  }
  return syntax;
}

function parseComponents(format: DurationFormat): DurationSyntax {
  for (let isFirst = true; cursor < end; isFirst = false) {
    const count = parseInteger(9);
    if (digitCount === 0) return DurationSyntax.Invalid;
    if (acceptByte(COLON)) {
      const syntax = parseClock(count, isFirst ? format : DurationFormat.HoursMinutes);
      return isFirst || syntax === DurationSyntax.Invalid ? syntax : DurationSyntax.Unambiguous;
    }
    const billionths = parseFraction();
    const isNumber = isFirst && cursor === end;
    acceptSpaces();
    const unit = isNumber ? SECOND : parseUnit();
    if (unit === 0) return DurationSyntax.Invalid;
    addUnits(count, billionths, unit);
    if (cursor === end) return isNumber ? DurationSyntax.Number : DurationSyntax.Unambiguous;
    acceptByte(COMMA);
    acceptSpaces();
  }
  return DurationSyntax.Invalid;
}

export function parseDuration(textStart: usize, textEnd: usize, format: DurationFormat): DurationSyntax {
  startParsing(textStart, textEnd);
  resetTimeState();
  nanoseconds = 0;
  isTooLong = false;
  const isNegative = acceptByte(MINUS);
  const syntax = acceptByte(UPPER_P) ? parseIsoDuration() : parseComponents(format);
  if (isNegative) nanoseconds = -nanoseconds;
  return cursor < end || isTooLong ? DurationSyntax.Invalid : syntax;
}

/** Returns the key's end, or 0 if the text is not a duration. Sets the key error if `format` leaves it ambiguous. */
export function writeDurationKey(start: usize, textEnd: usize, output: usize, format: DurationFormat): usize {
  const syntax = parseDuration(start, textEnd, format);
  if (syntax === DurationSyntax.Invalid) return 0;
  const isPair = syntax === DurationSyntax.Pair;
  if (nanoseconds !== 0 && format === (isPair ? DurationFormat.Unknown : DurationFormat.OnlyPairs))
    setKeyError(KeyError.AmbiguousDuration);
  store<u64>(output, swapBytes(u64(nanoseconds) ^ (u64(1) << 63)));
  return output + 8;
}
