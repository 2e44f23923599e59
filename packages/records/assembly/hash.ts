// Hashing for tables whose slots hold a short key whole: its bytes, zeros, and its length plus one in the last byte.

export const SLOT_BYTES = 16;
export const MAX_SHORT_KEY_BYTES = SLOT_BYTES - 1;
const HASH_MULTIPLIER: u64 = 0x9e3779b97f4a7c15;

/** The upper bits of the result are the best ones. */
// @inline
export function hashWords(first: u64, second: u64): u64 {
  return ((first * HASH_MULTIPLIER) ^ rotl<u64>(second, 29)) * HASH_MULTIPLIER;
}

/** Returns the content of a short key's slot. */
// @inline
export function loadShortKey(key: usize, length: i32): v128 {
  const limits = i8x16.splat(i8(length + 1));
  const laneNumbers = i8x16(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 127);
  return i8x16.replace_lane(v128.and(v128.load(key), i8x16.gt_s(limits, laneNumbers)), 15, i8(length + 1));
}

// @inline
export function hashShortKey(bytes: v128): u64 {
  return hashWords(i64x2.extract_lane(bytes, 0), i64x2.extract_lane(bytes, 1));
}
