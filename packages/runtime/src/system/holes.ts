// Frees the disk blocks in the middle of a file, for which Node has no call.
import fs from 'node:fs';
import { runSystemCall, TsortError } from '../errors.ts';
import { createPartialPath } from '../output/partial.ts';
import { getFallocate } from './page-calls.ts';

/** FALLOC_FL_PUNCH_HOLE and FALLOC_FL_KEEP_SIZE. */
const PUNCH_HOLE_MODE = 3;

function tryPunchHole(path: string, flags: string, offset: number, byteLength: number): boolean {
  const fd = runSystemCall(`open ${path}`, () => fs.openSync(path, flags));
  const status = getFallocate()?.(fd, PUNCH_HOLE_MODE, BigInt(offset), BigInt(byteLength));
  fs.closeSync(fd);
  return status === 0;
}

export function canPunchHoles(directory: string): boolean {
  const path = createPartialPath(directory);
  const isSupported = tryPunchHole(path, 'wx', 0, 1);
  fs.rmSync(path);
  return isSupported;
}

/** Replaces a byte range with zeros that take no disk space. */
export function punchHole(path: string, offset: number, byteLength: number): void {
  if (byteLength > 0 && !tryPunchHole(path, 'r+', offset, byteLength))
    throw new TsortError('EIO', `cannot free ${byteLength} bytes at offset ${offset} of ${path}`);
}
