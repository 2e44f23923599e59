// The count that precedes a counted record: an unsigned LEB128 integer of up to 5 bytes.

/** Returns the end of the integer. */
// @inline
export function writeVarint(address: usize, value: u32): usize {
  let cursor = address;
  let rest = value;
  for (; rest >= 0x80; rest >>= 7) store<u8>(cursor++, rest | 0x80);
  store<u8>(cursor, rest);
  return cursor + 1;
}

// @inline
export function readVarint(address: usize): u32 {
  let value: u32 = 0;
  let shift: u32 = 0;
  let cursor = address;
  for (; load<u8>(cursor) >= 0x80; shift += 7) value |= u32(load<u8>(cursor++) & 0x7f) << shift;
  return value | (u32(load<u8>(cursor)) << shift);
}

// @inline
export function skipVarint(address: usize): usize {
  let cursor = address;
  while (load<u8>(cursor) >= 0x80) cursor++;
  return cursor + 1;
}
