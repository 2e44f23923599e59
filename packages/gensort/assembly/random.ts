// The benchmark's linear congruential generator: X' = A * X + C modulo 2^128. ../src/jump.ts has the same constants.

const A_HIGH: u64 = 0x2360ed051fc65da4;
const A_LOW: u64 = 0x4385df649fccf645;
const C_HIGH: u64 = 0x4a696d4772617952;
const C_LOW: u64 = 0x4950202020202001;
const LOW_32_BITS: u64 = 0xffffffff;

// @inline
export function getNextLow(low: u64): u64 {
  return low * A_LOW + C_LOW;
}

/** WebAssembly has no wide multiplication, so the carry from the low word is computed from 32-bit halves. */
// @inline
export function getNextHigh(high: u64, low: u64): u64 {
  const lowProduct = (low & LOW_32_BITS) * (A_LOW & LOW_32_BITS) + (C_LOW & LOW_32_BITS);
  const middleProduct = (low >> 32) * (A_LOW & LOW_32_BITS) + (lowProduct >> 32) + (C_LOW >> 32);
  const crossProduct = (low & LOW_32_BITS) * (A_LOW >> 32) + (middleProduct & LOW_32_BITS);
  return (
    high * A_LOW +
    low * A_HIGH +
    C_HIGH +
    (low >> 32) * (A_LOW >> 32) +
    (middleProduct >> 32) +
    (crossProduct >> 32)
  );
}
