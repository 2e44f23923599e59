// Removes the escapes from the text of a quoted CSV cell or a JSON string.
//
// Memory: the text [start, end) is copied to `output`, where it takes at most as many bytes, and 32 more are overwritten.
// Contract: each function returns the end of the copy. An invalid escape is copied unchanged.
import { copyBytes, findByte } from '../bytes';
import { BACKSLASH, CR, getHexDigitValue, LF, peekByte, QUOTE, SLASH, TAB } from '../chars';

const LOWER_U = 117;
const UNICODE_ESCAPE_BYTES = 6;

/** The text starts after the opening quote. A single quote closes the cell, and any text after it is kept as it is. */
export function unescapeCell(start: usize, end: usize, output: usize, hasBackslashes: bool): usize {
  let cursor = start;
  let outputEnd = output;
  let isQuoted = true;
  let nextQuote = findByte(start, end, QUOTE);
  while (cursor < end) {
    if (nextQuote < cursor) nextQuote = findByte(cursor, end, QUOTE);
    const special = !isQuoted ? end : hasBackslashes ? findByte(cursor, nextQuote, BACKSLASH) : nextQuote;
    copyBytes(outputEnd, cursor, i32(special - cursor));
    outputEnd += special - cursor;
    if (special === end) break;
    const isBackslash = special < nextQuote;
    const next = peekByte(special + 1, end);
    const isEscape = next === QUOTE || (isBackslash && next === BACKSLASH);
    if (isEscape || isBackslash) store<u8>(outputEnd++, isEscape ? next : BACKSLASH);
    else isQuoted = false;
    cursor = special + 1 + usize(isEscape);
  }
  return outputEnd;
}

/** Returns the value of the \uXXXX at `cursor`, or a negative number if there is none. */
function parseUnicodeEscape(cursor: usize, end: usize): i32 {
  if (peekByte(cursor, end) !== BACKSLASH || peekByte(cursor + 1, end) !== LOWER_U) return -1;
  let value = 0;
  for (let offset = 2; offset < UNICODE_ESCAPE_BYTES; offset++)
    value = (value << 4) | getHexDigitValue(peekByte(cursor + offset, end));
  return value;
}

function writeUtf8(output: usize, codePoint: i32): usize {
  const length = 1 + i32(codePoint >= 0x80) + i32(codePoint >= 0x800) + i32(codePoint >= 0x10000);
  store<u8>(output, length === 1 ? codePoint : (0xf00 >> length) | (codePoint >> (6 * (length - 1))));
  for (let index = 1; index < length; index++)
    store<u8>(output + index, 0x80 | ((codePoint >> (6 * (length - 1 - index))) & 0x3f));
  return output + length;
}

/** Returns the byte that a backslash and `char` stand for, or -1. */
function getEscapedByte(char: i32): i32 {
  if (char === QUOTE || char === BACKSLASH || char === SLASH) return char;
  if (char === 0x6e) return LF; // n
  if (char === 0x74) return TAB; // t
  if (char === 0x72) return CR; // r
  if (char === 0x62) return 8; // b
  return char === 0x66 ? 12 : -1; // f
}

/** A surrogate without its partner is encoded like any other code point. */
export function unescapeJsonString(start: usize, end: usize, output: usize): usize {
  let cursor = start;
  let outputEnd = output;
  while (cursor < end) {
    const backslash = findByte(cursor, end, BACKSLASH);
    copyBytes(outputEnd, cursor, i32(backslash - cursor));
    outputEnd += backslash - cursor;
    if (backslash === end) break;
    let codePoint = parseUnicodeEscape(backslash, end);
    cursor = backslash + UNICODE_ESCAPE_BYTES;
    if (codePoint < 0) {
      const escapedByte = getEscapedByte(peekByte(backslash + 1, end));
      codePoint = escapedByte < 0 ? BACKSLASH : escapedByte;
      cursor = backslash + 1 + usize(escapedByte >= 0);
    } else if (codePoint >> 10 === 0xd800 >> 10 && parseUnicodeEscape(cursor, end) >> 10 === 0xdc00 >> 10) {
      codePoint = 0x10000 + ((codePoint & 0x3ff) << 10) + (parseUnicodeEscape(cursor, end) & 0x3ff);
      cursor += UNICODE_ESCAPE_BYTES;
    }
    outputEnd = writeUtf8(outputEnd, codePoint);
  }
  return outputEnd;
}
