// ASCII character classes, and cursors over text.
//
// Memory: text is a range of addresses [start, end), which is only read.
// Contract: a character is an i32, and -1 stands for the end of the text. Vector loads may read 16 bytes
// past `end`, but those bytes never affect a result.

export const TAB = 9;
export const LF = 10;
export const CR = 13;
export const SPACE = 32;
export const QUOTE = 34;
export const PLUS = 43;
export const COMMA = 44;
export const MINUS = 45;
export const DOT = 46;
export const SLASH = 47;
export const ZERO = 48;
export const COLON = 58;
export const UPPER_A = 65;
export const LEFT_BRACKET = 91;
export const BACKSLASH = 92;
export const RIGHT_BRACKET = 93;
export const LOWER_A = 97;

/** Converts a letter to lower case. Other characters may change too, but never into a letter. */
// @inline
export function toLowerCase(char: i32): i32 {
  return char | 32;
}

// @inline
export function toUpperCase(char: i32): i32 {
  return char - (i32(u32(char - LOWER_A) < 26) << 5);
}

/** Returns the byte at `cursor`, or -1 if `cursor` is at or after `end`. */
// @inline
export function peekByte(cursor: usize, end: usize): i32 {
  return cursor < end ? i32(load<u8>(cursor)) : -1;
}

/** Returns three bytes in lower case as a little-endian integer, or 0 if fewer than three remain. */
// @inline
export function peekThreeLetters(cursor: usize, end: usize): i32 {
  return cursor + 3 <= end ? (load<i32>(cursor) | 0x202020) & 0xffffff : 0;
}

// @inline
export function isDigit(char: i32): bool {
  return u32(char - ZERO) < 10;
}

// @inline
export function isLetter(char: i32): bool {
  return u32(toLowerCase(char) - LOWER_A) < 26;
}

/** Returns -1 if `char` is not a hexadecimal digit. */
export function getHexDigitValue(char: i32): i32 {
  if (isDigit(char)) return char - ZERO;
  return u32(toLowerCase(char) - LOWER_A) < 6 ? toLowerCase(char) - LOWER_A + 10 : -1;
}

/** Tests for a blank as GNU sort defines it. A newline can occur only in a NUL-terminated line. */
// @inline
export function isBlank(char: i32): bool {
  return char === SPACE || u32(char - TAB) < 2;
}

/** Tests for white space as C's isspace defines it. */
// @inline
export function isSpace(char: i32): bool {
  return char === SPACE || u32(char - TAB) < 5;
}

/** Returns a bit mask of the lanes that hold a digit from `minDigit` to 9. */
// @inline
export function matchDigits(bytes: v128, minDigit: i32): i32 {
  // The addition maps '9' to the greatest signed byte, so that one comparison tests both bounds.
  const shifted = i8x16.add(bytes, i8x16.splat(i8(127 - 9 - ZERO)));
  return i8x16.bitmask(i8x16.gt_s(shifted, i8x16.splat(i8(127 - 10 + minDigit))));
}

// @inline
export function skipDigits(start: usize, end: usize): usize {
  let cursor = start;
  for (; cursor < end; cursor += 16) {
    const nonDigits = matchDigits(v128.load(cursor), 0) ^ 0xffff;
    if (nonDigits !== 0) {
      cursor += ctz(nonDigits);
      break;
    }
  }
  return min(cursor, end);
}

// Most fields have no white space to skip. Testing one byte first saves the setup of the loops below.

// @inline
export function skipBlanks(start: usize, end: usize): usize {
  if (i32(load<u8>(start)) > SPACE) return start;
  let cursor = start;
  while (cursor < end && isBlank(load<u8>(cursor))) cursor++;
  return cursor;
}

// @inline
export function skipSpaces(start: usize, end: usize): usize {
  if (i32(load<u8>(start)) > SPACE) return start;
  let cursor = start;
  while (cursor < end && isSpace(load<u8>(cursor))) cursor++;
  return cursor;
}

/** Returns the end of the text without its trailing white space. */
// @inline
export function trimTrailingSpaces(start: usize, end: usize): usize {
  if (i32(load<u8>(end - 1)) > SPACE) return end;
  let cursor = end;
  while (cursor > start && isSpace(load<u8>(cursor - 1))) cursor--;
  return cursor;
}

/** Toggles the case of one alphabet. `firstLetter` is UPPER_A to convert to lower case, or LOWER_A for upper. */
// @inline
export function toggleCase(bytes: v128, firstLetter: i32): v128 {
  const letters = i8x16.lt_u(i8x16.sub(bytes, i8x16.splat(i8(firstLetter))), i8x16.splat(26));
  return v128.xor(bytes, v128.and(letters, i8x16.splat(32)));
}
