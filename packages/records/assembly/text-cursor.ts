// The read position that the parsers of dates, durations and addresses share.
//
// Memory: global variables. The text [cursor, end) is only read.
// Contract: one text is parsed at a time, from a call of startParsing on.
import { isDigit, isLetter, peekByte, skipSpaces, ZERO } from './chars';

export let cursor: usize = 0;
export let end: usize = 0;
/** The number of digits that the last call of parseInteger consumed. */
export let digitCount = 0;

// @inline
export function startParsing(textStart: usize, textEnd: usize): void {
  cursor = textStart;
  end = textEnd;
}

// @inline
export function moveCursor(address: usize): void {
  cursor = address;
}

/** Returns the byte `offset` bytes after the cursor, or -1 past the end of the text. */
// @inline
export function peekAt(offset: usize): i32 {
  return peekByte(cursor + offset, end);
}

/** Consumes up to `maxDigitCount` digits, at most 9, and returns their value. */
// @inline
export function parseInteger(maxDigitCount: i32): i32 {
  const limit = min(end, cursor + maxDigitCount);
  let address = cursor;
  let value = 0;
  for (; isDigit(peekByte(address, limit)); address++) value = value * 10 + i32(load<u8>(address)) - ZERO;
  digitCount = i32(address - cursor);
  cursor = address;
  return value;
}

/** Consumes the next byte if it is `char`, and returns whether it was. */
// @inline
export function acceptByte(char: i32): bool {
  // A branch is faster than adding the comparison's result, for which every later read would have to wait.
  if (peekAt(0) !== char) return false;
  cursor++;
  return true;
}

// @inline
export function acceptSpaces(): void {
  cursor = skipSpaces(cursor, end);
}

/** Consumes ASCII letters, and returns their count. */
export function acceptLetters(): i32 {
  const start = cursor;
  while (isLetter(peekAt(0))) cursor++;
  return i32(cursor - start);
}
