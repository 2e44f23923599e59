import {
  type BlockIo,
  type Extent,
  ExtentList,
  isDirect,
  type Producer,
  READ_ALIGNMENT,
  type SequentialLocation,
} from '@ts/runtime';
import type { RecordPosition } from '../record-error.ts';

/** Consecutive records of one input, as plain data. It starts at a record boundary. */
export interface Segment {
  /** The position of its first record. */
  position: RecordPosition;
  extents: Extent[];
  /** A pipe or stream that follows the extents. A producer is not plain data, and so must be the task's own. */
  stream?: SequentialLocation | Producer;
  /** The byte offset of its first record in the records of all inputs. */
  inputOffset?: number;
  /** If set, the segment ends at the first record boundary at or after this offset in the extents. */
  stopOffset?: number;
}

/** Reads the bytes of a segment in order. */
export class SegmentReader {
  /** The offset in the extents of the next byte. */
  offset = 0;
  hasReadStream = false;
  /** Undefined once it has ended, since reading a terminal again would wait for more input. */
  stream: Segment['stream'];
  stopOffset: number;
  private readonly data: ExtentList;

  constructor(
    private readonly io: BlockIo,
    { extents, stream, stopOffset = Infinity }: Omit<Segment, 'position'>,
  ) {
    this.data = new ExtentList(extents);
    this.stream = stream;
    this.stopOffset = stopOffset;
  }

  /** The number of bytes before the stop offset or the end. */
  get remainingBytes(): number {
    return this.stream ? Infinity : Math.max(Math.min(this.stopOffset, this.data.length) - this.offset, 0);
  }

  /** Whether the end of the input has been reached. */
  get isExhausted(): boolean {
    return !this.stream && this.offset >= this.data.length;
  }

  /** Reads up to `maxLength` bytes, also past the stop offset. Returns 0 at the end of the input. */
  async read(address: number, maxLength: number): Promise<number> {
    const extents = this.data.slice(this.offset, this.offset + maxLength);
    const last = extents.at(-1);
    if (last) {
      // Ending on a block boundary keeps the next direct read from fetching that block again.
      const isPartial = maxLength < this.remainingBytes && isDirect(last.location);
      const excessBytes = isPartial ? (last.offset + last.length) % READ_ALIGNMENT : 0;
      if (excessBytes < last.length) last.length -= excessBytes;
      if (last.location.kind === 'object') last.followingBytes = Math.max(this.remainingBytes - maxLength, 0);
      const bytesRead = await this.io.readContiguous(extents, address);
      this.offset += bytesRead;
      return bytesRead;
    }
    if (!this.stream) return 0;
    this.hasReadStream = true;
    const bytesRead = await ('produce' in this.stream
      ? this.stream.produce(address, maxLength)
      : this.io.readNext(this.stream, address, maxLength));
    if (bytesRead < maxLength) this.stream = undefined;
    return bytesRead;
  }
}
