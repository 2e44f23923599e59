// Recognizes the spellings of a missing value, such as NA.
//
// Memory: the table, which ../../src/keys/null-values.ts builds, has a u32 for each first byte, in which bit n is set if
// a spelling has a length of n modulo 32. Then it has each spelling in upper case after a byte with its length, and a 0.
import { toUpperCase } from '../chars';

const LENGTH_MASKS_BYTES = 1024;

function isListed(start: usize, length: usize, table: usize): bool {
  for (let entry = table + LENGTH_MASKS_BYTES; load<u8>(entry) !== 0; entry += 1 + usize(load<u8>(entry))) {
    if (usize(load<u8>(entry)) !== length) continue;
    let offset: usize = 0;
    while (offset < length && toUpperCase(load<u8>(start + offset)) === i32(load<u8>(entry + offset, 1)))
      offset++;
    if (offset === length) return true;
  }
  return false;
}

/** The text is trimmed and not empty. Letter case is ignored. */
// @inline
export function isNullValue(start: usize, end: usize, table: usize): bool {
  const lengthMask = load<u32>(table + (usize(load<u8>(start)) << 2));
  return ((lengthMask >> u32(end - start)) & 1) !== 0 && isListed(start, end - start, table);
}
