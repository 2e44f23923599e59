// Keys of COBOL's packed and zoned decimals.
//
// Memory: a key is a sign byte, which is 0 for a negative number and 1 otherwise, and then two digits in each
// byte. The digits of a negative number are inverted.
// Contract: each function returns whether the field is valid, and writes a key in either case. -0 equals 0.
// Up to 7 bytes after the key are overwritten.
import { invertWords } from './binary';

/** Writes the sign byte before the `digitBytes` bytes of digits that follow `output`. */
// @inline
function applySign(output: usize, digitBytes: i32, isNegative: bool): void {
  store<u8>(output, !isNegative);
  if (isNegative) invertWords(output + 1, digitBytes);
}

// @inline
function isMinusNibble(nibble: i32): bool {
  return nibble === 0xd || nibble === 0xb;
}

export function writePackedDecimalKey(field: usize, length: i32, output: usize): bool {
  const signNibble = i32(load<u8>(field + length - 1)) & 15;
  let isValid = signNibble > 9;
  let nonzeroBits = 0;
  for (let offset = 0; offset < length; offset++) {
    const digitPair = i32(load<u8>(field + offset)) & (offset === length - 1 ? 0xf0 : 0xff);
    if (digitPair >= 0xa0 || (digitPair & 15) > 9) isValid = false;
    nonzeroBits |= digitPair;
    store<u8>(output + 1 + offset, digitPair);
  }
  applySign(output, length, isMinusNibble(signNibble) && nonzeroBits !== 0);
  return isValid;
}

/** Converts the last byte of an ASCII zoned decimal to EBCDIC. Returns 0 if the byte is invalid. */
function convertOverpunchToEbcdic(char: i32): i32 {
  if (char === 0x7b) return 0xc0; // {
  if (char === 0x7d) return 0xd0; // }
  if (u32(char - 0x41) < 9) return char - 0x41 + 0xc1; // A to I
  if (u32(char - 0x4a) < 9) return char - 0x4a + 0xd1; // J to R
  if (u32(char - 0x70) < 10) return char - 0x70 + 0xd0; // p to y
  return char >> 4 === 3 ? char + 0xc0 : 0;
}

export function writeZonedDecimalKey(field: usize, length: i32, output: usize): bool {
  const lastByte = i32(load<u8>(field + length - 1));
  const isEbcdic = lastByte >= 0xa0;
  const zone = isEbcdic ? 0xf : 0x3;
  const blank = isEbcdic ? 0x40 : 0x20;
  const signedDigit = isEbcdic ? lastByte : convertOverpunchToEbcdic(lastByte);
  let isValid = signedDigit !== 0;
  let nonzeroBits = 0;
  let digitPair = 0;
  for (let offset = 0; offset < length; offset++) {
    let char = offset === length - 1 ? (zone << 4) | (signedDigit & 15) : i32(load<u8>(field + offset));
    // DFSORT takes leading blanks for zeros.
    if (char === blank && nonzeroBits === 0) char = zone << 4;
    if (char >> 4 !== zone || (char & 15) > 9) isValid = false;
    nonzeroBits |= char & 15;
    digitPair = (digitPair << 4) | (char & 15);
    store<u8>(output + 1 + (offset >> 1), digitPair);
    if ((offset & 1) !== 0) digitPair = 0;
  }
  applySign(output, (length + 1) >> 1, isMinusNibble(signedDigit >> 4) && nonzeroBits !== 0);
  return isValid;
}
