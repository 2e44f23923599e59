// Keys of sizes, such as 900K, 1.5 GiB and 20 MB, which compare by their number of bytes.
//
// Memory: a key is that number as a big-endian f64, recoded so that it compares as unsigned bytes.
// Contract: the text is trimmed and not empty. K and KiB are 1024 bytes, and KB is 1000.
import { swapBytes } from '../bytes';
import { isLetter, toLowerCase, toUpperCase, trimTrailingSpaces } from '../chars';
import { getParsedValue } from './decimal';
import { isNegative, NumberFormat, parseNumberInFormat } from './formatted-number';
import { getUnitRank } from './human-size';

const LOWER_B = 98;
const LOWER_I = 105;

/** Returns the end of the number before the unit. */
export function findSizeNumberEnd(start: usize, end: usize): usize {
  let cursor = end;
  while (cursor > start && isLetter(load<u8>(cursor - 1))) cursor--;
  return trimTrailingSpaces(start, cursor);
}

/** Returns the key's end, or 0 if the text is not a size. */
export function writeByteSizeKey(start: usize, end: usize, output: usize, format: NumberFormat): usize {
  const numberEnd = findSizeNumberEnd(start, end);
  if (numberEnd === start || !parseNumberInFormat(start, numberEnd, format)) return 0;
  let cursor = end;
  const hasByteSuffix = toLowerCase(load<u8>(cursor - 1)) === LOWER_B;
  cursor -= usize(hasByteSuffix);
  const isBinary = toLowerCase(load<u8>(cursor - 1)) === LOWER_I;
  cursor -= usize(isBinary);
  const rank = getUnitRank(toUpperCase(load<u8>(cursor - 1)));
  cursor -= usize(rank > 0);
  if (isLetter(load<u8>(cursor - 1)) || (isBinary && rank === 0)) return 0;
  let byteCount = getParsedValue();
  for (let step = 0; step < rank; step++) byteCount *= hasByteSuffix && !isBinary ? 1000 : 1024;
  const bits = reinterpret<u64>(byteCount) | (u64(1) << 63);
  store<u64>(output, swapBytes(isNegative && byteCount !== 0 ? ~bits : bits));
  return output + 8;
}
