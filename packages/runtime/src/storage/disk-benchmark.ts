// Evicts files from the page cache and measures disk bandwidth, for benchmarks.
import fs from 'node:fs';
import { promisify } from 'node:util';
import { wrapSystemError } from '../errors.ts';
import { Arena } from '../memory/arena.ts';
import { MiB, roundUp } from '../numbers.ts';
import { syncDescriptor, syncPath } from '../output/sync.ts';
import { isCached } from './direct-io.ts';
import { ExtentList, READ_ALIGNMENT } from './location.ts';
import { closeTempFile, createTempFile } from './temp-files.ts';

const REQUEST_BYTES = 4 * MiB;
const REQUESTS_IN_FLIGHT = 4;

/** In bytes per second. */
export interface DiskRates {
  read: number;
  write: number;
}

/** Uses GNU dd, which needs neither root nor node:ffi. Returns whether the file is known to be evicted. */
export async function evictFromCache(path: string): Promise<boolean> {
  await syncPath(path);
  const { execFile } = await import('node:child_process');
  const drop = (): Promise<boolean> =>
    new Promise((resolve) =>
      execFile('dd', [`if=${path}`, 'iflag=nocache', 'count=0'], (error) => resolve(!error)),
    );
  const file = {
    location: { kind: 'path', name: path, path, direct: false } as const,
    offset: 0,
    length: fs.statSync(path).size,
  };
  // The probes of a small file would read each other's pages, so eviction has failed only if the file stays fully cached.
  const dropped = (await drop()) && !isCached(new ExtentList([file]), 0);
  return dropped && drop();
}

/** Writes and reads a temp file with direct I/O. Undefined where the file system has none. */
export async function measureDisk(
  directory: string,
  bytes: number,
  signal?: AbortSignal,
): Promise<DiskRates | undefined> {
  const { randomFillSync } = await import('node:crypto');
  const file = createTempFile(directory, { direct: true, forced: false });
  const { directFd } = file;
  const arena = new Arena(2 * REQUEST_BYTES);
  // Random, so that no disk can skip or compress it.
  const buffer = randomFillSync(arena.view(arena.allocate(REQUEST_BYTES, READ_ALIGNMENT), REQUEST_BYTES));
  const size = roundUp(Math.ceil(bytes), REQUEST_BYTES);
  async function rateOf(
    call: (fd: number, buffer: Buffer, at: number, length: number, position: number) => Promise<unknown>,
  ): Promise<number> {
    const began = process.uptime();
    let next = 0;
    const lanes = Array.from({ length: REQUESTS_IN_FLIGHT }, async () => {
      while (next < size && !signal?.aborted) {
        next += REQUEST_BYTES;
        await call(directFd!, buffer, 0, REQUEST_BYTES, next - REQUEST_BYTES);
      }
    });
    await Promise.allSettled(lanes);
    await Promise.all(lanes);
    await syncDescriptor(file.fd, file.name);
    signal?.throwIfAborted();
    return size / (process.uptime() - began);
  }
  try {
    return directFd === undefined
      ? undefined
      : { write: await rateOf(promisify(fs.write)), read: await rateOf(promisify(fs.read)) };
  } catch (error) {
    throw wrapSystemError(error, `measure the disk of ${directory}`);
  } finally {
    await closeTempFile(file);
  }
}
