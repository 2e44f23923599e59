/** Returns the CRC-32 of `bytes`, continued from `initialCrc`. Loading zlib lazily saves small jobs a millisecond. */
export function computeCrc32(bytes: Uint8Array, initialCrc = 0): number {
  return bytes.length === 0 ? initialCrc : process.getBuiltinModule('node:zlib').crc32(bytes, initialCrc);
}
