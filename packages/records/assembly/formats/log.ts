// Log entries: a line with a time stamp, and the lines after it that have none.
//
// Memory: an entry's key is the key of its time stamp and, under -u, the entry's text. Keys are written back to back in
// the key area, and the block's key table points to them.
// Contract: every line ends with a line feed. An entry is known to be whole only once the next one's first line has been
// read, or the input has ended.
import { Block, setKey } from '../block';
import { copyBytes, findByte, invertBytes, matchBytes32, matchBytes64 } from '../bytes';
import { COLON, isLetter, LF, MINUS, matchDigits, SLASH, SPACE } from '../chars';
import { findEnglishMonth, findEnglishWeekday } from '../keys/dates/calendar';
import { DateSyntax } from '../keys/dates/calendar-date';
import { hasTime, parseDate, writeDateKey } from '../keys/dates/date';
import { DateRules } from '../keys/dates/rules';
import { KeyError, keyError, setKeyError } from '../keys/errors';
import { addRecord, Scan } from '../scan';

/** The first colon of a time stamp is within this many bytes of the line's start. */
const MAX_STAMP_OFFSET = 256;
// The offset of that colon in "2024-01-31T10:", "31/Jan/2024:" and "Jan 31 10:".
const ISO_COLON_OFFSET = 13;
const WEB_COLON_OFFSET = 11;
const SYSLOG_COLON_OFFSET = 9;
const WEEKDAY_BYTES = 4;
// Bit n is set if byte n is a digit in "2024-01-31T10:15", "31/Jan/2024:10:1" and "1 10:15".
const ISO_DIGITS = 0b1101101101101111;
const WEB_DIGITS = 0b1011011110000011;
const SYSLOG_DIGITS = 0b1101101;
const UPPER_T = 84;

/** Mirrored in ../../src/formats/log/layout.ts. */
@unmanaged
class LogFormat {
  rules: DateRules;
  /** A time stamp after more words than this is part of a message, unless it is a web server's. */
  maxWordCount: i32;
  isDescending: i32;
  hasTieBreaks: i32;
  /** The error of the block's first invalid entry. */
  error: KeyError;
}

/** Returns the number of words that end in [start, end). */
export function countWords(start: usize, end: usize): i32 {
  let wordCount = 0;
  for (let cursor = start + 1; cursor < end; cursor++)
    wordCount += i32(i32(load<u8>(cursor)) <= SPACE && i32(load<u8>(cursor - 1)) > SPACE);
  return wordCount;
}

/** Returns whether the 16 bytes at `start` have digits in the positions of `digitMask`. */
// @inline
function hasDigitsAt(start: usize, digitMask: i32): bool {
  return (matchDigits(v128.load(start), 0) & digitMask) === digitMask;
}

// @inline
function isWebStamp(line: usize, start: usize): bool {
  return (
    start >= line &&
    hasDigitsAt(start, WEB_DIGITS) &&
    load<u8>(start, 2) === SLASH &&
    load<u8>(start, 6) === SLASH
  );
}

// @inline
function isIsoStamp(line: usize, start: usize): bool {
  const separator = i32(load<u8>(start, 4));
  return (
    start >= line &&
    hasDigitsAt(start, ISO_DIGITS) &&
    (separator === MINUS || separator === SLASH) &&
    (load<u8>(start, 10) === UPPER_T || load<u8>(start, 10) === SPACE)
  );
}

/** Returns the start of the syslog time stamp whose first colon is at `colon`, or 0. */
function findSyslogStamp(line: usize, colon: usize): usize {
  // Some programs do not pad a day of one digit.
  const start = colon - SYSLOG_COLON_OFFSET + usize(load<u8>(colon - 6) !== SPACE);
  const hasShape =
    hasDigitsAt(colon - 4, SYSLOG_DIGITS) && load<u8>(start, 3) === SPACE && load<u8>(colon - 3) === SPACE;
  if (start < line || !hasShape || findEnglishMonth(start, colon) === 0) return 0;
  if (start >= line + WEEKDAY_BYTES && findEnglishWeekday(start - WEEKDAY_BYTES, start) !== 0)
    return start - WEEKDAY_BYTES;
  return start > line && isLetter(load<u8>(start - 1)) ? 0 : start;
}

/** Returns the start of the line's time stamp by its shape alone, or 0 if it has none. An indented line never has one. */
export function findTimeStamp(line: usize, lineEnd: usize, maxWordCount: i32): usize {
  if (i32(load<u8>(line)) <= SPACE) return 0;
  const limit = min(lineEnd, line + MAX_STAMP_OFFSET);
  for (let chunk = line; chunk < limit; chunk += 32) {
    for (let colons = matchBytes32(chunk, i8x16.splat(i8(COLON))); colons !== 0; colons &= colons - 1) {
      const colon = chunk + ctz(colons);
      if (colon >= limit) return 0;
      if (isWebStamp(line, colon - WEB_COLON_OFFSET)) return colon - WEB_COLON_OFFSET;
      const start = isIsoStamp(line, colon - ISO_COLON_OFFSET)
        ? colon - ISO_COLON_OFFSET
        : findSyslogStamp(line, colon);
      if (start !== 0) return countWords(line, start) > maxWordCount ? 0 : start;
    }
  }
  return 0;
}

/** Returns whether the time stamp at `start` is a valid date and time. */
export function parseTimeStamp(start: usize, lineEnd: usize, rules: DateRules): bool {
  const syntax = parseDate(start, lineEnd, rules, true, true);
  return hasTime && (syntax === DateSyntax.Iso || syntax === DateSyntax.Unambiguous);
}

/** A scan as in ../scan.ts. `isFinal` says that no more lines follow `end`. */
export function scanLogEntries(
  state: Scan,
  end: usize,
  maxCount: i32,
  boundaries: usize,
  isFinal: bool,
  format: LogFormat,
): void {
  let line = max(state.lineStart, state.boundary);
  for (let cursor = state.position; cursor < end && state.recordCount < maxCount; cursor += 64) {
    let found = matchBytes64(cursor, end, i8x16.splat(i8(LF)));
    for (; found !== 0 && state.recordCount < maxCount; found &= found - 1) {
      const lineEnd = cursor + usize(ctz(found));
      if (line > state.boundary) {
        if (findTimeStamp(line, lineEnd, format.maxWordCount) !== 0) addRecord(state, line, boundaries);
        else state.pendingLineCount++;
      }
      line = lineEnd + 1;
    }
  }
  if (isFinal && line === end && end > state.boundary && state.recordCount < maxCount)
    addRecord(state, end, boundaries);
  const isFull = state.recordCount >= maxCount;
  state.position = isFull ? state.boundary : end;
  state.lineStart = isFull ? state.boundary : line;
}

/** Returns the index of the first invalid entry, or -1. */
export function encodeLogEntries(block: Block, keyArea: usize, format: LogFormat): i32 {
  const boundaries = block.records;
  let output = keyArea;
  let invalidIndex = -1;
  setKeyError(KeyError.None);
  for (let index = 0, count = block.count; index < count; index++) {
    const entry = load<usize>(boundaries + (index << 2));
    const boundary = load<usize>(boundaries + (index << 2), 4);
    const keyStart = output;
    const lineEnd = findByte(entry, boundary, LF);
    const stamp = findTimeStamp(entry, lineEnd, format.maxWordCount);
    if (stamp === 0 || !parseTimeStamp(stamp, lineEnd, format.rules)) setKeyError(KeyError.InvalidTimeStamp);
    else output = writeDateKey(output, format.rules);
    if (format.isDescending !== 0) invertBytes(keyStart, output);
    if (format.hasTieBreaks !== 0) {
      copyBytes(output, entry, i32(boundary - entry));
      output += boundary - entry;
    }
    setKey(block, index, keyStart, output - keyStart);
    if (keyError === KeyError.None || invalidIndex >= 0) continue;
    invalidIndex = index;
    format.error = keyError;
  }
  return invalidIndex;
}
