// A ring buffer in shared memory, with one writer and one reader at a time. One end is a task, and the other is
// the calling thread, which alone can use a JavaScript stream.
import { MiB } from '../../numbers.ts';
import { incrementAndNotify, type WaitForChange } from '../../workers/synchronization.ts';
import type { StreamLocation } from '../location.ts';
import type { DriverContext, StorageDriver } from './driver.ts';
import { copySharedBytes } from './memory.ts';

const RING_BYTES = MiB;
const HEADER_BYTES = 64;
/** Each side moves at most this much at once, so that the other side can work meanwhile. */
const MAX_CHUNK_BYTES = RING_BYTES / 4;
// Indexes into the header. The version, at index 0, changes whenever another field does.
const WRITE_POSITION = 1;
const READ_POSITION = 2;
const IS_ENDED = 3;

/** `ringBytes` must be a power of two, so that the 32-bit positions can wrap around. */
export function createStreamLocation(name: string, ringBytes = RING_BYTES): StreamLocation {
  return { kind: 'stream', name, ring: new SharedArrayBuffer(HEADER_BYTES + ringBytes) };
}

export class RingBuffer {
  private readonly header: Int32Array;
  private readonly data: Buffer;

  constructor(
    { ring }: StreamLocation,
    private readonly waitForChange: WaitForChange,
  ) {
    this.header = new Int32Array(ring, 0, HEADER_BYTES / 4);
    this.data = Buffer.from(ring, HEADER_BYTES);
  }

  /** Prepares a ring that both ends have finished with for another stream. */
  reset(): void {
    this.header.fill(0);
  }

  async write(bytes: Uint8Array): Promise<void> {
    for (let offset = 0; offset < bytes.length;) {
      const version = Atomics.load(this.header, 0);
      const free = this.viewChunk(WRITE_POSITION, this.data.length - this.getUsedBytes());
      const chunk = bytes.subarray(offset, offset + free.length);
      if (chunk.length === 0) {
        await this.waitForChange(this.header, version);
        continue;
      }
      copySharedBytes(free, 0, chunk);
      this.advance(WRITE_POSITION, chunk.length);
      offset += chunk.length;
    }
  }

  end(): void {
    this.advance(IS_ENDED, 1);
  }

  /** Returns a view of the next bytes, which is valid until `consume`. It is empty only at the end. */
  async peek(): Promise<Uint8Array> {
    for (;;) {
      const version = Atomics.load(this.header, 0);
      const isEnded = Atomics.load(this.header, IS_ENDED) !== 0;
      const chunk = this.viewChunk(READ_POSITION, this.getUsedBytes());
      if (chunk.length > 0 || isEnded) return chunk;
      await this.waitForChange(this.header, version);
    }
  }

  consume(byteLength: number): void {
    this.advance(READ_POSITION, byteLength);
  }

  private getUsedBytes(): number {
    return (Atomics.load(this.header, WRITE_POSITION) - Atomics.load(this.header, READ_POSITION)) | 0;
  }

  private viewChunk(positionIndex: number, maxLength: number): Buffer {
    const start = Atomics.load(this.header, positionIndex) & (this.data.length - 1);
    return this.data.subarray(start, start + Math.min(maxLength, MAX_CHUNK_BYTES));
  }

  private advance(index: number, increment: number): void {
    Atomics.add(this.header, index, increment);
    incrementAndNotify(this.header);
  }
}

export function createStreamDriver({ arena, waitForChange }: DriverContext): StorageDriver<StreamLocation> {
  return {
    async readNext(location, address, length) {
      const ring = new RingBuffer(location, waitForChange);
      let total = 0;
      while (total < length) {
        const chunk = (await ring.peek()).subarray(0, length - total);
        if (chunk.length === 0) break;
        copySharedBytes(arena.bytes, address + total, chunk);
        ring.consume(chunk.length);
        total += chunk.length;
      }
      return total;
    },
    write: ({ location, address, length }) =>
      new RingBuffer(location, waitForChange).write(arena.view(address, length)),
  };
}
