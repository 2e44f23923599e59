import fs from 'node:fs';
import { retryOnEagain } from './drivers/retry.ts';

/** Fills `bytes` from `offset` of the file. Returns the number of bytes read, which is less only if the file ends first. */
export function readFileRange(path: string, offset: number, bytes: Uint8Array): number {
  const fd = fs.openSync(path, 'r');
  try {
    let length = 0;
    for (let bytesRead = 1; bytesRead > 0 && length < bytes.length; length += bytesRead)
      bytesRead = retryOnEagain(() => fs.readSync(fd, bytes, length, bytes.length - length, offset + length));
    return length;
  } finally {
    fs.closeSync(fd);
  }
}
