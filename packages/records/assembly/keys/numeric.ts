// Keys for GNU sort's -n.
//
// Memory: a decimal key, as decimal.ts describes.
// Contract: the number is the longest prefix of the field that matches BLANKS[-]DIGITS[.DIGITS]. The rest is
// ignored, and a field without a number is zero.
import { MINUS, peekByte, skipBlanks } from '../chars';
import { parseDigits, writeDecimalKey, writeShortDecimalKey } from './decimal';

// @inline
export function writeNumericKey(start: usize, end: usize, output: usize): usize {
  const signAddress = skipBlanks(start, end);
  const isNegative = peekByte(signAddress, end) === MINUS;
  const digitsStart = signAddress + usize(isNegative);
  const keyEnd = writeShortDecimalKey(digitsStart, end, output, isNegative, true, false, false);
  if (keyEnd !== 0) return keyEnd;
  parseDigits(digitsStart, end);
  return writeDecimalKey(output, isNegative);
}
