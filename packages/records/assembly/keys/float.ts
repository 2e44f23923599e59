// Keys of IEEE 754 numbers of 4 or 8 bytes.
//
// Memory: a key has the field's length. It is the big-endian bits, with the sign bit inverted for a positive
// number and all bits inverted for a negative one.
// Contract: -0 equals 0, and all NaNs are equal and greater than infinity. 8 bytes are always written.
import { swapBytes } from '../bytes';

const SIGN_BIT: u64 = 0x8000000000000000;

// @inline
export function writeFloatKey(field: usize, length: i32, output: usize, isLittleEndian: bool): void {
  const unusedBitCount = u64(64 - 8 * length);
  const word = load<u64>(field);
  const bits = isLittleEndian
    ? word << unusedBitCount
    : (swapBytes(word) >> unusedBitCount) << unusedBitCount;
  const infinity: u64 = length === 4 ? 0x7f80000000000000 : 0x7ff0000000000000;
  const absoluteValue = bits & ~SIGN_BIT;
  const key = select<u64>(SIGN_BIT, bits ^ (u64(i64(bits) >> 63) | SIGN_BIT), absoluteValue === 0);
  store<u64>(output, swapBytes(select<u64>(u64(-1), key, absoluteValue > infinity)));
}
