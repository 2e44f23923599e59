// Keys of decimal text in a fixed-length field: an optional sign, digits, a point and an exponent, padded with
// white space.
//
// Memory: a decimal key, as decimal.ts describes, padded with zeros to `keyLength` bytes.
// Contract: `keyLength` is at least length / 2 + 6, and up to 8 bytes after the key are overwritten.
import { MINUS, PLUS, peekByte, skipSpaces } from '../chars';
import { hasDigits, parseDigits, parseExponent, writeDecimalKey } from './decimal';

/** Returns whether the field is valid. A key is written in either case. */
export function writePaddedDecimalKey(field: usize, length: i32, output: usize, keyLength: i32): bool {
  const end = field + length;
  const start = skipSpaces(field, end);
  const sign = peekByte(start, end);
  const digitsEnd = parseDigits(start + usize(sign === MINUS || sign === PLUS), end);
  const isValid = hasDigits() && skipSpaces(parseExponent(digitsEnd, end), end) === end;
  const keyEnd = writeDecimalKey(output, sign === MINUS);
  assert(keyEnd <= output + keyLength);
  for (let cursor = keyEnd; cursor < output + keyLength; cursor += 8) store<u64>(cursor, 0);
  return isValid;
}
