// Byte-string primitives for every kernel.
//
// Memory: a string is an address and a length, or a range of addresses [start, end). Nothing is allocated.
// Contract: these functions may read up to 64 bytes, and write up to 32 bytes, past the end of a string.
// The arena leaves that much padding after each allocation.

// @inline
export function swapBytes(value: u64): u64 {
  const lanes = i64x2.splat(value);
  return i64x2.extract_lane(
    i8x16.shuffle(lanes, lanes, 7, 6, 5, 4, 3, 2, 1, 0, 15, 14, 13, 12, 11, 10, 9, 8),
    0,
  );
}

/**
 * Returns `vector` in a form that V8 cannot recognize as a constant, since it builds a constant anew, in four instructions, wherever one is
 * used. Call it outside of loops.
 */
// @inline
export function hoistVector(vector: v128): v128 {
  // A memory has at most 2^16 pages.
  return v128.or(vector, i32x4.splat(memory.size() >> 17));
}

/** Returns the indexes with which `relaxed_swizzle` reverses the bytes of each 64-bit lane. Call it outside of loops. */
// @inline
export function getWordSwapIndexes(): v128 {
  return hoistVector(i8x16(7, 6, 5, 4, 3, 2, 1, 0, 15, 14, 13, 12, 11, 10, 9, 8));
}

/** Returns a mask that keeps the first `length` bytes of a big-endian word. */
// @inline
export function getWordMask(length: i32): u64 {
  return select<u64>(u64(-1), ~(u64(-1) >> (u64(max(length, 0)) << 3)), length >= 8);
}

/** Loads eight bytes as a big-endian word, so that words compare as their bytes do. */
// @inline
export function loadWord(address: usize): u64 {
  const lanes = v128.load64_zero(address);
  return i64x2.extract_lane(
    i8x16.shuffle(lanes, lanes, 7, 6, 5, 4, 3, 2, 1, 0, 15, 14, 13, 12, 11, 10, 9, 8),
    0,
  );
}

/** Loads the big-endian word at byte offset `depth` of a key, padded with zeros past the key's end. */
// @inline
export function loadKeyWord(key: usize, length: i32, depth: i32): u64 {
  return loadWord(key + min(depth, length)) & getWordMask(length - depth);
}

/** Returns the number of leading bytes, up to `length`, that the strings at `a` and `b` share. */
// @inline
export function getCommonPrefixLength(a: usize, b: usize, length: i32): i32 {
  let offset = 0;
  let equalCount = 0;
  do {
    const lowMask = i8x16.bitmask(i8x16.eq(v128.load(a + offset), v128.load(b + offset)));
    const highMask = i8x16.bitmask(i8x16.eq(v128.load(a + offset, 16), v128.load(b + offset, 16)));
    equalCount = ctz(~(lowMask | (highMask << 16)));
    offset += equalCount;
  } while ((i32(equalCount === 32) & i32(offset < length)) !== 0);
  return min(offset, length);
}

/** Compares two strings as unsigned bytes. The result is negative if `a` sorts first, and 0 if they are equal. */
// @inline
export function compareBytes(a: usize, aLength: i32, b: usize, bLength: i32): i32 {
  const minLength = min(aLength, bLength);
  const offset = getCommonPrefixLength(a, b, minLength);
  return select(i32(load<u8>(a + offset)) - i32(load<u8>(b + offset)), aLength - bLength, offset < minLength);
}

/** For record-sized strings this is several times as fast as memory.copy, which calls out of WebAssembly. */
// @inline
export function copyBytes(target: usize, source: usize, length: i32): void {
  v128.store(target, v128.load(source));
  for (let offset = 16; offset < length; offset += 32) {
    v128.store(target + offset, v128.load(source + offset));
    v128.store(target + offset, v128.load(source + offset, 16), 16);
  }
}

/** Complements every byte. This reverses the order of keys, provided that no key is a prefix of another. */
// @inline
export function invertBytes(start: usize, end: usize): void {
  for (let cursor = start; cursor < end; cursor += 16) v128.store(cursor, v128.not(v128.load(cursor)));
}

/** Returns a bit mask of the 16 bytes at `address`. Bit n is set if byte n equals lane n of `pattern`. */
// @inline
export function matchBytes16(address: usize, pattern: v128): i32 {
  return i8x16.bitmask(i8x16.eq(v128.load(address), pattern));
}

/** Returns the mask of matchBytes16 for 32 bytes. */
// @inline
export function matchBytes32(address: usize, pattern: v128): i32 {
  return matchBytes16(address, pattern) | (i8x16.bitmask(i8x16.eq(v128.load(address, 16), pattern)) << 16);
}

/** Returns the mask of matchBytes16 for 64 bytes. */
// @inline
export function matchAllBytes64(address: usize, pattern: v128): u64 {
  return u64(u32(matchBytes32(address, pattern))) | (u64(matchBytes32(address + 32, pattern)) << 32);
}

/** Returns whether the mask of matchAllBytes64 is not 0, in fewer instructions. */
// @inline
export function containsByte64(address: usize, pattern: v128): bool {
  const front = v128.or(i8x16.eq(v128.load(address), pattern), i8x16.eq(v128.load(address, 16), pattern));
  const back = v128.or(i8x16.eq(v128.load(address, 32), pattern), i8x16.eq(v128.load(address, 48), pattern));
  return i8x16.bitmask(v128.or(front, back)) !== 0;
}

// @inline
function matchEither16(bytes: v128, first: v128, second: v128): i32 {
  return i8x16.bitmask(v128.or(i8x16.eq(bytes, first), i8x16.eq(bytes, second)));
}

/** Returns the union of the masks of matchAllBytes64 for two patterns. */
// @inline
export function matchEither64(address: usize, first: v128, second: v128): u64 {
  const front =
    matchEither16(v128.load(address), first, second) |
    (matchEither16(v128.load(address, 16), first, second) << 16);
  const back =
    matchEither16(v128.load(address, 32), first, second) |
    (matchEither16(v128.load(address, 48), first, second) << 16);
  return u64(u32(front)) | (u64(back) << 32);
}

/** Returns a bit for each of the 64 bytes at `address` that is before `end`. */
// @inline
export function getRemainderMask(address: usize, end: usize): u64 {
  return select<u64>(u64(-1), (u64(1) << u64(end - address)) - 1, end - address >= 64);
}

/** Returns the mask of matchAllBytes64, without the bits of bytes at or after `end`. */
// @inline
export function matchBytes64(address: usize, end: usize, pattern: v128): u64 {
  return matchAllBytes64(address, pattern) & getRemainderMask(address, end);
}

/** Returns the address of the first `byte` in [start, end), or `end` if there is none. */
// @inline
export function findByte(start: usize, end: usize, byte: i32): usize {
  const pattern = i8x16.splat(i8(byte));
  let cursor = start;
  for (; cursor < end; cursor += 16) {
    const matches = matchBytes16(cursor, pattern);
    if (matches !== 0) {
      cursor += ctz(matches);
      break;
    }
  }
  return min(cursor, end);
}
