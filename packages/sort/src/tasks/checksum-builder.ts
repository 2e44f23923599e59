import { type Arena, computeArenaCrc32, type Producer } from '@ts/runtime';

/** Passes on a producer's bytes, and computes the CRC-32 of each `blockBytes` of them. */
export class ChecksumBuilder implements Producer {
  readonly checksums: number[] = [];
  private producedBytes = 0;

  constructor(
    private readonly arena: Arena,
    private readonly source: Producer,
    private readonly blockBytes: number,
  ) {}

  async produce(address: number, capacity: number): Promise<number> {
    const { checksums, blockBytes } = this;
    const length = await this.source.produce(address, capacity);
    for (let offset = 0; offset < length;) {
      const block = Math.floor(this.producedBytes / blockBytes);
      const byteLength = Math.min(length - offset, blockBytes - (this.producedBytes % blockBytes));
      checksums[block] = computeArenaCrc32(this.arena, address + offset, byteLength, checksums[block]);
      offset += byteLength;
      this.producedBytes += byteLength;
    }
    return length;
  }

  getPendingBytes(): number {
    return this.source.getPendingBytes();
  }
}
