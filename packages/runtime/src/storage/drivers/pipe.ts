// Sequential I/O on pipes, terminals and devices.
import fs from 'node:fs';
import { wrapSystemError } from '../../errors.ts';
import { KiB } from '../../numbers.ts';
import { enlargePipe } from '../../system/page-calls.ts';
import type { PipeLocation } from '../location.ts';
import type { DriverContext, StorageDriver, Transfer } from './driver.ts';
import { retryOnEagain } from './retry.ts';

/** A read holds the pipe's lock, so it takes a quarter of the capacity and lets the writer refill the rest. */
const DEFAULT_PIPE_READ_BYTES = 16 * KiB;
const LARGE_PIPE_READ_BYTES = 256 * KiB;
const RETRY_DELAY_MS = 2;

/** Reads or writes once, on libuv's thread pool. Resolves to undefined after a delay if the pipe is not ready. */
export function transferAsync(
  operation: 'read' | 'write',
  fd: number,
  bytes: Uint8Array,
): Promise<number | undefined> {
  return new Promise((resolve, reject) =>
    (fs[operation] as typeof fs.read)(fd, bytes, 0, bytes.length, null, (error, byteCount) => {
      if (error?.code === 'EAGAIN') setTimeout(resolve, RETRY_DELAY_MS, undefined);
      else if (error) reject(error);
      else resolve(byteCount);
    }),
  );
}

export class PipeDriver implements StorageDriver<PipeLocation> {
  private readonly isEnlarged = new Map<number, boolean>();

  constructor(private readonly context: DriverContext) {}

  async readNext(location: PipeLocation, address: number, length: number): Promise<number> {
    const { counters, mayBlock } = this.context;
    const maxReadBytes =
      this.enlarge(location) || !mayBlock ? LARGE_PIPE_READ_BYTES : DEFAULT_PIPE_READ_BYTES;
    const startTime = process.uptime();
    let total = 0;
    for (let bytesRead = -1; total < length && bytesRead !== 0; total += bytesRead)
      bytesRead = await this.transfer(
        'read',
        location,
        address + total,
        Math.min(length - total, maxReadBytes),
      );
    counters.bytesRead += total;
    counters.readSeconds += process.uptime() - startTime;
    return total;
  }

  async write({ location, address, length }: Transfer<PipeLocation>): Promise<void> {
    const { counters } = this.context;
    this.enlarge(location);
    const startTime = process.uptime();
    for (let total = 0; total < length;)
      total += await this.transfer('write', location, address + total, length - total);
    counters.bytesWritten += length;
    counters.writeSeconds += process.uptime() - startTime;
  }

  private enlarge({ fd }: PipeLocation): boolean {
    return this.context.isLargeJob && this.isEnlarged.getOrInsertComputed(fd, enlargePipe);
  }

  private async transfer(
    operation: 'read' | 'write',
    { fd, name }: PipeLocation,
    address: number,
    length: number,
  ): Promise<number> {
    const { arena, mayBlock, checkpoint } = this.context;
    try {
      if (mayBlock)
        return retryOnEagain(() =>
          (fs[`${operation}Sync`] as typeof fs.readSync)(fd, arena.bytes, address, length, null),
        );
      for (;;) {
        const byteCount = await transferAsync(operation, fd, arena.view(address, length));
        await checkpoint();
        if (byteCount !== undefined) return byteCount;
      }
    } catch (error) {
      throw wrapSystemError(error, `${operation} ${name}`);
    }
  }
}
