// Keys of fixed-length byte strings and binary integers.
//
// Memory: a key has the field's length. It is the big-endian value, with the sign bit inverted if it is signed.
// Contract: keys are written in whole 8-byte words, so up to 7 bytes after a key are overwritten.
import { swapBytes } from '../bytes';
import { toggleCase, UPPER_A } from '../chars';

const SIGN_BIT = 0x80;

// @inline
export function writeLowerCaseKey(field: usize, length: i32, output: usize): void {
  for (let offset = 0; offset < length; offset += 8)
    v128.store64_lane(output + offset, toggleCase(v128.load64_zero(field + offset), UPPER_A), 0);
}

/** Encodes an integer of any length. A byte string is an unsigned big-endian integer. */
// @inline
export function writeIntegerKey(
  field: usize,
  length: i32,
  output: usize,
  isSigned: bool,
  isLittleEndian: bool,
): void {
  for (let offset = 0; offset < length; offset += 8) {
    const word = isLittleEndian
      ? swapBytes(load<u64>(field + length - 8 - offset))
      : load<u64>(field + offset);
    store<u64>(output + offset, word);
  }
  if (isSigned) store<u8>(output, load<u8>(output) ^ SIGN_BIT);
}

/** Encodes an integer of at most 8 bytes in each record. One shuffle and one XOR produce two keys. */
export function writeShortIntegerKeys(
  firstField: usize,
  length: i32,
  recordSize: i32,
  recordCount: i32,
  firstKey: usize,
  keyStride: i32,
  isSigned: bool,
  isLittleEndian: bool,
  isDescending: bool,
): void {
  const lanes = i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  // The XOR with 7 reverses each half. Lanes past `length` select arbitrary bytes, which are not part of a key.
  const reversedLanes = i8x16.sub(v128.xor(lanes, i8x16.splat(7)), i8x16.splat(i8(8 - length)));
  const byteOrder = isLittleEndian ? reversedLanes : lanes;
  const signMask: u64 = isSigned ? SIGN_BIT : 0;
  const invertedBits = i64x2.splat(isDescending ? ~signMask : signMask);
  const end = firstField + recordCount * recordSize;
  let field = firstField;
  let key = firstKey;
  for (; field + recordSize < end; field += 2 * recordSize, key += 2 * keyStride) {
    const fields = v128.load64_lane(field + recordSize, v128.load64_zero(field), 1);
    const keys = v128.xor(i8x16.relaxed_swizzle(fields, byteOrder), invertedBits);
    v128.store64_lane(key, keys, 0);
    v128.store64_lane(key + keyStride, keys, 1);
  }
  if (field < end)
    v128.store64_lane(key, v128.xor(i8x16.swizzle(v128.load64_zero(field), byteOrder), invertedBits), 0);
}

// @inline
export function invertWords(key: usize, length: i32): void {
  for (let offset = 0; offset < length; offset += 8) store<u64>(key + offset, ~load<u64>(key + offset));
}
