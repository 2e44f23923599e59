import type { Arena } from '@ts/runtime';

const POLYNOMIAL = 0xedb88320;
const CRC_TABLE_BYTES = 16 * 1024;

/** Builds the CRC-32 tables that ../assembly/crc.ts and checksum.ts describe, at address 0 of the arena. */
export function storeCrcTables(arena: Arena): void {
  const entries = arena.words(0, CRC_TABLE_BYTES / 4);
  for (let byte = 0; byte < 256; byte++) {
    let register = byte;
    for (let bit = 0; bit < 8; bit++) register = (register >>> 1) ^ (register & 1 ? POLYNOMIAL : 0);
    entries[byte] = register;
  }
  for (let index = 256; index < entries.length; index++)
    entries[index] = (entries[index - 256]! >>> 8) ^ entries[entries[index - 256]! & 0xff]!;
  let address = CRC_TABLE_BYTES;
  for (let table = entries.length - 256; table >= 0; table -= 256)
    for (const nibbleShift of [0, 4])
      for (let byteShift = 0; byteShift < 32; byteShift += 8)
        for (let nibble = 0; nibble < 16; nibble++)
          arena.bytes[address++] = entries[table + (nibble << nibbleShift)]! >>> byteShift;
}
