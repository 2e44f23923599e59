// Asks Linux for the alignment that direct I/O on a file requires, with statx(2).
import os from 'node:os';
import { declareLibcFunction } from './libc.ts';

const AT_FDCWD = -100;
const STATX_DIOALIGN = 0x2000;
/** The size of struct statx, and the byte offsets of its 32-bit fields. */
const STATX_BYTES = 256;
const MASK_OFFSET = 0;
const MEMORY_ALIGNMENT_OFFSET = 152;
const FILE_ALIGNMENT_OFFSET = 156;

const bindStatx = declareLibcFunction('statx', {
  arguments: ['i32', 'string', 'i32', 'u32', 'buffer'],
  return: 'i32',
});

/** Returns the alignment in bytes of addresses, offsets and lengths, or undefined if the system does not report it. */
export function getDirectIoAlignment(path: string): number | undefined {
  const result = new DataView(new ArrayBuffer(STATX_BYTES));
  if (bindStatx()?.(AT_FDCWD, path, 0, STATX_DIOALIGN, result) !== 0) return undefined;
  const readField = (offset: number): number => result.getUint32(offset, os.endianness() === 'LE');
  if ((readField(MASK_OFFSET) & STATX_DIOALIGN) === 0) return undefined;
  return Math.max(readField(MEMORY_ALIGNMENT_OFFSET), readField(FILE_ALIGNMENT_OFFSET)) || undefined;
}
