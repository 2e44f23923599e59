import type { MemoryLocation } from '../location.ts';
import type { DriverContext, StorageDriver, Transfer } from './driver.ts';

/**
 * Copies `source` into `target` at `offset`. With shared memory, `set` falls to a quarter of its speed if the two sides
 * are aligned differently, and `copy` does not.
 */
export function copySharedBytes(target: Uint8Array, offset: number, source: Uint8Array): void {
  Buffer.prototype.copy.call(source, target, offset);
}

export class MemoryDriver implements StorageDriver<MemoryLocation> {
  private lastLocation: MemoryLocation | undefined;
  private bytes: Buffer | undefined;

  constructor(private readonly context: DriverContext) {}

  readExtent(location: MemoryLocation, offset: number, length: number, address: number): void {
    this.getBytes(location).copy(this.context.arena.bytes, address, offset, offset + length);
  }

  read(transfers: readonly Transfer<MemoryLocation>[]): void {
    for (const { location, offset, length, address } of transfers)
      this.readExtent(location, offset, length, address);
  }

  write({ location, offset, length, address }: Transfer<MemoryLocation>): void {
    this.context.arena.bytes.copy(this.getBytes(location), offset, address, address + length);
  }

  close(): void {
    this.lastLocation = this.bytes = undefined;
  }

  /** Creating a view costs as much as copying a typical slice, so adjacent transfers share one. */
  private getBytes(location: MemoryLocation): Buffer {
    if (location !== this.lastLocation)
      [this.lastLocation, this.bytes] = [location, Buffer.from(location.buffer)];
    return this.bytes!;
  }
}
