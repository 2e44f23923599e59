import { MiB } from '../numbers.ts';
import { type Extent, isDirect, READ_ALIGNMENT } from '../storage/location.ts';
import type { TaskContext } from '../workers/task.ts';

const CHECKPOINT_INTERVAL_BYTES = 4 * MiB;

/** A source of records that copies them into the arena, one buffer at a time. A buffer may end inside a record. */
export interface Producer {
  /** Returns the number of bytes that it copied, which is less than `capacity` only at the end. */
  produce(address: number, capacity: number): number | Promise<number>;
  /** Returns the number of bytes up to the next record boundary. */
  getPendingBytes(): number;
}

/** The size of one write: small enough to stay in the CPU cache, or large enough for a disk. */
export interface WriteSizes {
  bufferedWriteBytes: number;
  directWriteBytes: number;
}

/** Writes a producer's bytes to extents, through one small buffer. */
export class BufferedWriter {
  private readonly bufferAddress: number;
  private producer!: Producer;
  private isProducerEnded = false;
  /** The bytes that were produced and not yet written. */
  private unwrittenAddress = 0;
  private unwrittenLength = 0;
  private uncheckedBytes = 0;

  constructor(
    private readonly context: TaskContext,
    private readonly sizes: WriteSizes,
  ) {
    const bufferBytes = Math.max(sizes.directWriteBytes, sizes.bufferedWriteBytes);
    this.bufferAddress = context.arena.allocate(bufferBytes + READ_ALIGNMENT, READ_ALIGNMENT);
  }

  /** Whether the producer has ended and all of its bytes are written. */
  get isDrained(): boolean {
    return this.isProducerEnded && this.unwrittenLength === 0;
  }

  start(producer: Producer): void {
    this.producer = producer;
    this.isProducerEnded = false;
    this.unwrittenLength = 0;
  }

  /**
   * Produces into a buffer of `capacity + READ_ALIGNMENT` bytes before the output position is known.
   * Returns the producer's total length if it fits.
   */
  async produceAhead(address: number, capacity: number): Promise<number | undefined> {
    await this.produce(address, capacity);
    return this.isProducerEnded ? this.unwrittenLength : undefined;
  }

  /** Writes until the extent is full or the producer ends, and returns the number of bytes written. */
  async fill(
    { location, offset, length }: Extent,
    onWritten?: (byteLength: number) => void,
  ): Promise<number> {
    const { context, producer, sizes } = this;
    const direct = isDirect(location);
    const writeBytes = direct ? sizes.directWriteBytes : sizes.bufferedWriteBytes;
    let written = 0;
    // Each pass evicts the CPU cache, which makes JavaScript slow, so the loop awaits only what is asynchronous.
    while (written < length && !this.isDrained) {
      const position = offset + written;
      if (this.unwrittenLength === 0) {
        // Writes to a file end on multiples of `writeBytes`, which gives direct I/O whole blocks and the page cache large
        // folios. Memory starts just past a page boundary, which is slow for the reason in ../memory/copy-buffer.ts.
        const alignedPosition = location.kind === 'memory' || location.kind === 'upload' ? 0 : position;
        const capacity = Math.min(writeBytes - (alignedPosition % writeBytes), length - written);
        const address = this.bufferAddress + (alignedPosition % READ_ALIGNMENT);
        const produced = producer.produce(address, capacity);
        this.setUnwritten(address, typeof produced === 'number' ? produced : await produced, capacity);
      }
      if (direct) this.alignUnwritten(position);
      const byteLength = Math.min(this.unwrittenLength, length - written);
      const writing = context.io.write(
        { location, offset: position, length: byteLength },
        this.unwrittenAddress,
      );
      if (writing) await writing;
      this.unwrittenAddress += byteLength;
      this.unwrittenLength -= byteLength;
      written += byteLength;
      onWritten?.(byteLength);
      this.uncheckedBytes += byteLength;
      if (this.uncheckedBytes < CHECKPOINT_INTERVAL_BYTES) continue;
      this.uncheckedBytes = 0;
      await context.checkpoint();
    }
    return written;
  }

  /** Returns whether the producer has bytes left, which it discards. */
  async hasExcessBytes(): Promise<boolean> {
    if (!this.isProducerEnded && this.unwrittenLength === 0) await this.produce(this.bufferAddress, 1);
    return !this.isDrained;
  }

  private alignUnwritten(position: number): void {
    const { unwrittenAddress: address, unwrittenLength: length } = this;
    const shift =
      (READ_ALIGNMENT + (position % READ_ALIGNMENT) - (address % READ_ALIGNMENT)) % READ_ALIGNMENT;
    if (shift > 0) this.context.arena.bytes.copyWithin(address + shift, address, address + length);
    this.unwrittenAddress += shift;
  }

  private async produce(address: number, capacity: number): Promise<void> {
    this.setUnwritten(address, await this.producer.produce(address, capacity), capacity);
  }

  private setUnwritten(address: number, length: number, capacity: number): void {
    this.unwrittenAddress = address;
    this.unwrittenLength = length;
    this.isProducerEnded = length < capacity;
  }
}
