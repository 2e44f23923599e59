// Shortens a message without changing its CRC-32, using only XOR, since WebAssembly has no carry-less multiplication.
//
// x^300 + x^155 + x^117 + x^89 + 1 is a multiple of the CRC's polynomial, and so is its 128th power, whose exponents count
// 16-byte vectors. A vector can therefore be removed if it is added to those 145, 183, 211 and 300 positions later.
// This is the idea of Sam Russell's Chorba.

/** The length of the shortened message. */
export const TAIL_BYTES: usize = 300 * 16;
/** The ring buffer has the latest vectors that were removed. */
export const RING_BYTES: usize = 512 * 16;

// @inline
function getRingSlot(ring: usize, offset: usize): usize {
  return ring + (offset & (RING_BYTES - 1));
}

// @inline
function sumVectors(message: usize, ring: usize, offset: usize): v128 {
  const near = v128.xor(
    v128.load(getRingSlot(ring, offset - 145 * 16)),
    v128.load(getRingSlot(ring, offset - 183 * 16)),
  );
  const far = v128.xor(
    v128.load(getRingSlot(ring, offset - 211 * 16)),
    v128.load(getRingSlot(ring, offset - TAIL_BYTES)),
  );
  return v128.xor(v128.xor(near, far), v128.load(message + offset));
}

/**
 * Writes TAIL_BYTES to `tail`, which from a register of 0 give the CRC that the message gives from `register`.
 * `byteLength` is a multiple of 16, and greater than TAIL_BYTES.
 */
export function foldMessage(
  message: usize,
  byteLength: usize,
  register: u32,
  ring: usize,
  tail: usize,
): void {
  memory.fill(ring, 0, RING_BYTES);
  // Only the first vector reads this slot.
  store<u32>(ring + RING_BYTES - TAIL_BYTES, register);
  const tailOffset = byteLength - TAIL_BYTES;
  for (let offset: usize = 0; offset < tailOffset; offset += 16)
    v128.store(getRingSlot(ring, offset), sumVectors(message, ring, offset));
  for (let offset = tailOffset; offset < byteLength; offset += 16) {
    v128.store(tail + offset - tailOffset, sumVectors(message, ring, offset));
    v128.store(getRingSlot(ring, offset), i32x4.splat(0));
  }
}
