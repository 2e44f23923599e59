// Blocking positional I/O on files. Disk waits overlap the sorting because such jobs run more threads than cores;
// asynchronous calls would share libuv's four threads, whatever the number of cores and disks.
import fs from 'node:fs';
import { runSystemCall, TsortError, wrapSystemError } from '../../errors.ts';
import { computeArenaCrc32 } from '../../memory/arena-checksum.ts';
import { roundDown, roundUp } from '../../numbers.ts';
import { addToFileDigest } from '../file-digest.ts';
import {
  type DescriptorLocation,
  isDirect,
  type PathLocation,
  READ_ALIGNMENT,
  WRITE_ALIGNMENT,
} from '../location.ts';
import { addToReadDigest } from '../read-digest.ts';
import { recordWrite } from '../write-tracker.ts';
import type { DriverContext, StorageDriver, Transfer } from './driver.ts';
import { retryOnEagain } from './retry.ts';

type FileLocation = PathLocation | DescriptorLocation;

/** Enough for an input, and for the buffered and the direct descriptor of an output part. */
const MAX_OPEN_PATHS = 3;

export class FileDriver implements StorageDriver<FileLocation> {
  /** Keyed by the flags and the path, in the order in which they were opened. */
  private readonly openFiles = new Map<string, { fd: number; name: string }>();

  constructor(private readonly context: DriverContext) {}

  /** A direct transfer must have `address` congruent to `offset`, and overwrites the rest of its first and last block. */
  read(transfers: readonly Transfer<FileLocation>[]): void {
    const { arena, counters } = this.context;
    const startTime = process.uptime();
    for (const { location, offset, length, address } of transfers) {
      const direct = isDirect(location);
      const start = direct ? roundDown(offset, READ_ALIGNMENT) : offset;
      const end = offset + length;
      const requestEnd = direct ? roundUp(end, READ_ALIGNMENT) : end;
      const fd = this.getDescriptor(location, fs.constants.O_RDONLY, direct);
      let position = start;
      while (position < end) {
        const bytesRead = runSystemCall(`read ${location.name}`, () =>
          retryOnEagain(() =>
            fs.readSync(fd, arena.bytes, address + position - offset, requestEnd - position, position),
          ),
        );
        position += bytesRead;
        if (position < end && (bytesRead === 0 || (direct && bytesRead % READ_ALIGNMENT !== 0))) {
          const counts = `expected ${length} bytes at offset ${offset}, got ${Math.max(position - offset, 0)}`;
          throw new TsortError('INPUT_CHANGED', `${location.name} shrank while it was being read: ${counts}`);
        }
      }
      counters.bytesRead += position - start;
      if (direct) counters.directBytesRead += position - start;
      if (location.kind === 'path' && location.readDigest)
        addToReadDigest(location.readDigest, arena, { offset, length, address });
    }
    counters.readSeconds += process.uptime() - startTime;
  }

  /** Whole blocks are written directly if `address` is congruent to `offset`, and the rest through the page cache. */
  write(transfer: Transfer<FileLocation>): void {
    const { location, offset, length, address } = transfer;
    const directStart = roundUp(offset, WRITE_ALIGNMENT);
    const directEnd = roundDown(offset + length, WRITE_ALIGNMENT);
    if (isDirect(location) && directStart < directEnd && (address - offset) % READ_ALIGNMENT === 0) {
      this.writeRange(transfer, offset, directStart, false);
      this.writeRange(transfer, directStart, directEnd, true);
      this.writeRange(transfer, directEnd, offset + length, false);
    } else {
      this.writeRange(transfer, offset, offset + length, false);
    }
    if (location.kind !== 'open') return;
    if (location.writeTracker) recordWrite(location.writeTracker, offset, length);
    if (location.writeDigest)
      addToFileDigest(
        location.writeDigest,
        offset,
        length,
        computeArenaCrc32(this.context.arena, address, length),
      );
  }

  /** Network file systems may report a failed write only here. */
  close(): void {
    using closers = new DisposableStack();
    for (const key of this.openFiles.keys()) closers.defer(() => this.closeFile(key));
  }

  private writeRange(transfer: Transfer<FileLocation>, start: number, end: number, direct: boolean): void {
    const { arena, counters } = this.context;
    const { location, offset, address } = transfer;
    const startTime = process.uptime();
    try {
      for (let position = start; position < end;) {
        const fd = this.getDescriptor(
          location,
          fs.constants.O_WRONLY,
          direct && position % READ_ALIGNMENT === 0,
        );
        position += retryOnEagain(() =>
          fs.writeSync(fd, arena.bytes, address + position - offset, end - position, position),
        );
      }
    } catch (error) {
      throw wrapSystemError(error, `write ${location.name}`, location.hint);
    }
    counters.bytesWritten += end - start;
    if (direct) counters.directBytesWritten += end - start;
    counters.writeSeconds += process.uptime() - startTime;
  }

  private getDescriptor(location: FileLocation, accessMode: number, direct: boolean): number {
    if (location.kind === 'open') return direct ? location.directFd! : location.fd;
    const { path, name } = location;
    const flags = accessMode | (direct ? fs.constants.O_DIRECT : 0);
    const key = `${flags} ${path}`;
    if (!this.openFiles.has(key)) {
      if (this.openFiles.size === MAX_OPEN_PATHS) this.closeFile(this.openFiles.keys().next().value!);
      this.openFiles.set(key, { name, fd: runSystemCall(`open ${name}`, () => fs.openSync(path, flags)) });
    }
    return this.openFiles.get(key)!.fd;
  }

  private closeFile(key: string): void {
    const { fd, name } = this.openFiles.get(key)!;
    this.openFiles.delete(key);
    runSystemCall(`close ${name}`, () => fs.closeSync(fd));
  }
}
