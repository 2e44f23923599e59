// Keys of text, which sorts by its bytes.
//
// Memory: a key is the text, recoded so that it has no zero byte, followed by a zero byte.
// Contract: each function takes the text [start, end), returns the key's end, and may overwrite 16 bytes
// after it.
import { LOWER_A, toggleCase, UPPER_A } from '../chars';

/**
 * Encodes text that cannot contain `absentByte`, such as a line's terminator, in length + 1 bytes: each byte
 * below `absentByte` is incremented. `foldsCase` converts to upper case, as GNU sort does.
 */
// @inline
export function writeShiftedTextKey(
  start: usize,
  end: usize,
  output: usize,
  foldsCase: bool,
  absentByte: i32,
): usize {
  const length = end - start;
  const limit = i8x16.splat(i8(absentByte));
  for (let offset: usize = 0; offset < length; offset += 16) {
    const bytes = foldsCase ? toggleCase(v128.load(start + offset), LOWER_A) : v128.load(start + offset);
    v128.store(output + offset, i8x16.sub(bytes, i8x16.lt_u(bytes, limit)));
  }
  store<u8>(output + length, 0);
  return output + length + 1;
}

/** Encodes any text in at most 2 * length + 1 bytes: bytes 0 and 1 become (1, 1) and (1, 2). */
// @inline
export function writeEscapedTextKey(start: usize, end: usize, output: usize): usize {
  let cursor = start;
  let keyEnd = output;
  while (true) {
    const bytes = v128.load(cursor);
    v128.store(keyEnd, bytes);
    const lowByteMask = i8x16.bitmask(i8x16.eq(i8x16.min_u(bytes, i8x16.splat(1)), bytes));
    const plainLength = usize(ctz(lowByteMask | 0x10000));
    if (plainLength >= end - cursor) break;
    cursor += plainLength;
    keyEnd += plainLength;
    if (lowByteMask === 0) continue;
    store<u8>(keyEnd++, 1);
    store<u8>(keyEnd++, load<u8>(cursor++) + 1);
  }
  keyEnd += end - cursor;
  store<u8>(keyEnd, 0);
  return keyEnd + 1;
}

// @inline
export function convertKeyToLowerCase(start: usize, end: usize): void {
  for (let cursor = start; cursor < end; cursor += 16)
    v128.store(cursor, toggleCase(v128.load(cursor), UPPER_A));
}
