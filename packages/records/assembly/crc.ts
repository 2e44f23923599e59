// zlib's CRC-32, computed 16 bytes at a time (slicing-by-16).
//
// Memory: 16 tables of 256 u32 entries, at address 0 of the arena. Entry b of table n is the CRC register
// after byte b and n zero bytes.
// Contract: storeCrcTables in ../src/crc.ts must have filled the tables before any function here is called.

export const TABLE_BYTES: usize = 1024;

/** Returns the contribution of four bytes to the register. `tables` is the table of the last of them. */
// @inline
export function crcWord(tables: usize, word: u32): u32 {
  return (
    load<u32>(tables + ((word & 0xff) << 2), 3 * TABLE_BYTES) ^
    load<u32>(tables + ((word >> 6) & 0x3fc), 2 * TABLE_BYTES) ^
    (load<u32>(tables + ((word >> 14) & 0x3fc), TABLE_BYTES) ^ load<u32>(tables + ((word >> 24) << 2)))
  );
}

// @inline
export function updateCrc(initialRegister: u32, start: usize, length: i32): u32 {
  const end = start + length;
  let register = initialRegister;
  let cursor = start;
  for (; cursor + 16 <= end; cursor += 16) {
    // The loop over the tables is unrolled to make each address a constant, which is a third faster.
    const tailContribution =
      load<u32>(usize(load<u8>(cursor, 4)) << 2, 11 * TABLE_BYTES) ^
      load<u32>(usize(load<u8>(cursor, 5)) << 2, 10 * TABLE_BYTES) ^
      load<u32>(usize(load<u8>(cursor, 6)) << 2, 9 * TABLE_BYTES) ^
      load<u32>(usize(load<u8>(cursor, 7)) << 2, 8 * TABLE_BYTES) ^
      load<u32>(usize(load<u8>(cursor, 8)) << 2, 7 * TABLE_BYTES) ^
      load<u32>(usize(load<u8>(cursor, 9)) << 2, 6 * TABLE_BYTES) ^
      load<u32>(usize(load<u8>(cursor, 10)) << 2, 5 * TABLE_BYTES) ^
      load<u32>(usize(load<u8>(cursor, 11)) << 2, 4 * TABLE_BYTES) ^
      load<u32>(usize(load<u8>(cursor, 12)) << 2, 3 * TABLE_BYTES) ^
      load<u32>(usize(load<u8>(cursor, 13)) << 2, 2 * TABLE_BYTES) ^
      load<u32>(usize(load<u8>(cursor, 14)) << 2, 1 * TABLE_BYTES) ^
      load<u32>(usize(load<u8>(cursor, 15)) << 2, 0 * TABLE_BYTES);
    register = tailContribution ^ crcWord(12 * TABLE_BYTES, register ^ load<u32>(cursor));
  }
  for (; cursor + 4 <= end; cursor += 4) register = crcWord(0, register ^ load<u32>(cursor));
  for (; cursor < end; cursor++)
    register = load<u32>(((register ^ load<u8>(cursor)) & 0xff) << 2) ^ (register >> 8);
  return register;
}

// @inline
export function crc32(start: usize, length: i32): u32 {
  return ~updateCrc(0xffffffff, start, length);
}
