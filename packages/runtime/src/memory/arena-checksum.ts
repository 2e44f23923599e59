import binary from '../../assembly/crc-fold.ts?kernel';
import { computeCrc32 } from '../checksum.ts';
import { KiB, roundDown } from '../numbers.ts';
import { type Arena, CRC_SCRATCH_ADDRESS } from './arena.ts';

/** Below this length, zlib alone is as fast. */
const MIN_FOLDED_BYTES = 16 * KiB;
const VECTOR_BYTES = 16;
/** zlib complements a CRC to get its register, so this one stands for a register of 0. */
const ZERO_REGISTER_CRC = 0xffffffff;

/** The exports of ../../assembly/crc-fold.ts, where each is described. */
interface Kernel {
  TAIL_BYTES: WebAssembly.Global;
  RING_BYTES: WebAssembly.Global;
  foldMessage(message: number, byteLength: number, register: number, ring: number, tail: number): void;
}

/** Returns what `computeCrc32` does for bytes in an arena, over twice as fast. */
export function computeArenaCrc32(arena: Arena, address: number, byteLength: number, initialCrc = 0): number {
  if (byteLength < MIN_FOLDED_BYTES) return computeCrc32(arena.view(address, byteLength), initialCrc);
  const kernel = arena.loadKernel<Kernel>(binary);
  const tail = CRC_SCRATCH_ADDRESS + kernel.RING_BYTES.value;
  const foldedBytes = roundDown(byteLength, VECTOR_BYTES);
  kernel.foldMessage(address, foldedBytes, ~initialCrc, CRC_SCRATCH_ADDRESS, tail);
  const foldedCrc = computeCrc32(arena.view(tail, kernel.TAIL_BYTES.value), ZERO_REGISTER_CRC);
  return computeCrc32(arena.view(address + foldedBytes, byteLength - foldedBytes), foldedCrc);
}
