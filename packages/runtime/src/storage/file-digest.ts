// The CRC-32 of a file that threads write or read in any order, which saves a pass over it.
//
// A CRC is a polynomial, and that of a concatenation is the sum of each piece's CRC times x to the number of bits after it.
// Each piece is scaled as if the file ended at offset 0, and the sum is scaled to the real end once that is known.

/** In zlib's order of bits, in which the highest is the coefficient of x^0. */
const POLYNOMIAL = 0xedb88320;
const ONE = 1 << 31;
const X_TO_THE_EIGHTH = 1 << 23;
/** The polynomial is primitive, so the powers of x repeat with this period. */
const PERIOD = 2 ** 32 - 1;
const BYTE_COUNT = 0;
const SCALED_SUM = 1;

function multiply(first: number, second: number): number {
  let product = 0;
  for (let rest = first, term = second; rest !== 0; rest <<= 1) {
    product ^= term & (rest >> 31);
    term = (term >>> 1) ^ (POLYNOMIAL & -(term & 1));
  }
  return product;
}

/** Returns `crc` times x^(8 * byteCount). The count may be negative. */
function shiftCrc(crc: number, byteCount: number): number {
  let factor = ONE;
  let square = X_TO_THE_EIGHTH;
  for (let exponent = ((byteCount % PERIOD) + PERIOD) % PERIOD; exponent > 0; exponent >>>= 1) {
    if (exponent & 1) factor = multiply(factor, square);
    square = multiply(square, square);
  }
  return multiply(crc, factor) >>> 0;
}

export function createFileDigest(): BigUint64Array {
  return new BigUint64Array(new SharedArrayBuffer(16));
}

/** Adds a piece whose bytes have the CRC-32 `crc32`. Each byte of the file must be added exactly once. */
export function addToFileDigest(
  digest: BigUint64Array,
  offset: number,
  byteLength: number,
  crc32: number,
): void {
  Atomics.add(digest, BYTE_COUNT, BigInt(byteLength));
  Atomics.xor(digest, SCALED_SUM, BigInt(shiftCrc(crc32, -(offset + byteLength))));
}

export function readFileDigest(digest: BigUint64Array): { bytes: number; crc32: number } {
  const bytes = Number(Atomics.load(digest, BYTE_COUNT));
  return { bytes, crc32: shiftCrc(Number(Atomics.load(digest, SCALED_SUM)), bytes) };
}
