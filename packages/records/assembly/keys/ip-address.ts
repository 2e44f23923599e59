// Keys of IPv4 and IPv6 addresses, with an optional prefix length as in 10.0.0.0/8.
//
// Memory: a key is the IP version, the address's 4 or 16 bytes, and the prefix length.
// Contract: the text is trimmed and not empty.
import { findByte } from '../bytes';
import { COLON, DOT, getHexDigitValue, SLASH } from '../chars';
import {
  acceptByte,
  cursor,
  digitCount,
  end,
  moveCursor,
  parseInteger,
  peekAt,
  startParsing,
} from '../text-cursor';

const IPV4_BYTES = 4;
const IPV6_BYTES = 16;

function parseIpv4(output: usize): bool {
  for (let index = 0; index < IPV4_BYTES; index++) {
    if (index > 0 && !acceptByte(DOT)) return false;
    const octet = parseInteger(3);
    if (digitCount === 0 || octet > 255) return false;
    store<u8>(output + index, octet);
  }
  return true;
}

function parseIpv6(output: usize): bool {
  let length = 0;
  /** Where "::" stands for zeros. */
  let gapOffset = -1;
  if (acceptByte(COLON)) {
    if (!acceptByte(COLON)) return false;
    gapOffset = 0;
  }
  while (length < IPV6_BYTES && (length !== gapOffset || getHexDigitValue(peekAt(0)) >= 0)) {
    const groupStart = cursor;
    let group = 0;
    for (; cursor < groupStart + 4 && getHexDigitValue(peekAt(0)) >= 0; moveCursor(cursor + 1))
      group = 16 * group + getHexDigitValue(peekAt(0));
    if (cursor === groupStart) return false;
    if (peekAt(0) === DOT) {
      moveCursor(groupStart);
      if (!parseIpv4(output + length)) return false;
      length += IPV4_BYTES;
      break;
    }
    store<u16>(output + length, (group >> 8) | (group << 8));
    length += 2;
    if (length === IPV6_BYTES || !acceptByte(COLON)) break;
    if (gapOffset < 0 && acceptByte(COLON)) gapOffset = length;
  }
  if (gapOffset < 0 || length >= IPV6_BYTES) return gapOffset < 0 && length === IPV6_BYTES;
  memory.copy(output + gapOffset + IPV6_BYTES - length, output + gapOffset, length - gapOffset);
  memory.fill(output + gapOffset, 0, IPV6_BYTES - length);
  return true;
}

/** Returns the key's end, or 0 if the text is not an address. */
export function writeIpAddressKey(textStart: usize, textEnd: usize, output: usize): usize {
  startParsing(textStart, textEnd);
  const isIpv6 = findByte(textStart, min(textStart + 5, textEnd), COLON) < min(textStart + 5, textEnd);
  if (!(isIpv6 ? parseIpv6(output + 1) : parseIpv4(output + 1))) return 0;
  const addressBytes = isIpv6 ? IPV6_BYTES : IPV4_BYTES;
  const hasPrefix = acceptByte(SLASH);
  const prefixLength = hasPrefix ? parseInteger(3) : 8 * addressBytes;
  if (cursor < end || prefixLength > 8 * addressBytes || (hasPrefix && digitCount === 0)) return 0;
  store<u8>(output, isIpv6 ? 6 : 4);
  store<u8>(output + 1 + addressBytes, prefixLength);
  return output + addressBytes + 2;
}
