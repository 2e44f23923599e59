// Parses the parts of a time of day: fractions of a second, AM and PM, and time zones.
//
// Memory: the results are in global variables.
// Contract: each function reads at the text cursor, and leaves it unchanged if its part is absent.
import {
  COLON,
  COMMA,
  DOT,
  isDigit,
  isLetter,
  LOWER_A,
  MINUS,
  PLUS,
  SPACE,
  toLowerCase,
  ZERO,
} from '../../chars';
import { findZoneOffset } from '../../host';
import {
  acceptByte,
  acceptLetters,
  acceptSpaces,
  cursor,
  digitCount,
  moveCursor,
  parseInteger,
  peekAt,
} from '../../text-cursor';

/** Mirrored in ../../../src/keys/time-zones.ts. */
const UNKNOWN_ZONE = -1;
const MAX_ZONE_NAME_LENGTH = 4;
const LOWER_M = 109;
const LOWER_P = 112;
const LOWER_Z = 122;

/** Whether the last fraction has a nonzero digit after the ninth. */
export let hasSubnanoseconds = false;
/** The offset from UTC of the zone that was parsed last, or 0 if there was none. */
export let zoneSeconds = 0;
/** A column usually has one zone, so the last lookup is kept. */
let cachedZoneName: u32 = 0;
let cachedZoneSeconds = 0;

// @inline
export function resetTimeState(): void {
  hasSubnanoseconds = false;
  zoneSeconds = 0;
}

/** Parses the digits of a fraction, and returns it in billionths. */
export function parseFractionDigits(): i32 {
  let billionths = parseInteger(9);
  for (let digitIndex = digitCount; digitIndex < 9; digitIndex++) billionths *= 10;
  for (; isDigit(peekAt(0)); moveCursor(cursor + 1)) if (peekAt(0) !== ZERO) hasSubnanoseconds = true;
  return billionths;
}

/** Parses an optional decimal mark with digits, and returns the fraction in billionths. */
export function parseFraction(): i32 {
  if ((peekAt(0) !== DOT && peekAt(0) !== COMMA) || !isDigit(peekAt(1))) return 0;
  moveCursor(cursor + 1);
  return parseFractionDigits();
}

/** Parses an optional AM or PM, and returns `hour` on the 24-hour clock. */
export function parseMeridiem(hour: i32): i32 {
  const start = cursor;
  acceptSpaces();
  const letter = toLowerCase(peekAt(0));
  const isMatch =
    (letter === LOWER_A || letter === LOWER_P) && toLowerCase(peekAt(1)) === LOWER_M && !isLetter(peekAt(2));
  moveCursor(isMatch ? cursor + 2 : start);
  return isMatch ? (hour % 12) + (letter === LOWER_P ? 12 : 0) : hour;
}

function parseZoneName(isEmbedded: bool): bool {
  const start = cursor;
  const length = acceptLetters();
  if (length === 0 || length > MAX_ZONE_NAME_LENGTH) return false;
  const name = load<u32>(start) & (u32.MAX_VALUE >> (32 - 8 * length));
  if (length === 1) return toLowerCase(name) === LOWER_Z && (!isEmbedded || load<u8>(start - 1) !== SPACE);
  if (isEmbedded && (name & 0x20202020) !== 0) return false;
  if (name !== cachedZoneName) cachedZoneSeconds = findZoneOffset(start, cursor);
  cachedZoneName = name;
  if (cachedZoneSeconds !== UNKNOWN_ZONE) zoneSeconds = cachedZoneSeconds;
  return cachedZoneSeconds !== UNKNOWN_ZONE;
}

function parseZoneOffset(requiresMinutes: bool): bool {
  const sign = acceptByte(PLUS) ? 1 : acceptByte(MINUS) ? -1 : 0;
  const hours = parseInteger(2);
  if (sign === 0 || digitCount === 0) return false;
  if (isDigit(peekAt(1))) acceptByte(COLON);
  const minutes = parseInteger(2);
  if (hours > 23 || minutes > 59 || isDigit(peekAt(0)) || (requiresMinutes && digitCount !== 2)) return false;
  zoneSeconds = sign * (hours * 3600 + minutes * 60);
  return true;
}

/**
 * Parses an optional zone name, offset, or both, and returns whether there was one. With `isEmbedded`, any text may
 * follow the time, so a name must be in upper case, and an offset after a space must have minutes.
 */
export function parseTimeZone(isEmbedded: bool): bool {
  const start = cursor;
  acceptSpaces();
  const zoneStart = cursor;
  const hasName = parseZoneName(isEmbedded);
  if (!hasName) moveCursor(zoneStart);
  const nameEnd = cursor;
  if (!parseZoneOffset(isEmbedded && zoneStart > start && !hasName)) moveCursor(hasName ? nameEnd : start);
  return cursor > start;
}
