// A temporary file that is compressed with zstd, and can still be read and written at any offset.
//
// Each block of the content has a slot at a fixed position, with a u32 length and then one frame. The rest of the slot is a
// hole, which takes no disk space. So the file needs no index, and the offsets of runs are those of an uncompressed file.

import fs from 'node:fs';
import { freeResult, getChunkSize, loadZlib } from '../../compression/codec.ts';
import { getFrameOptions } from '../../compression/zstd.ts';
import { getErrorMessage, runSystemCall, TsortError, wrapSystemError } from '../../errors.ts';
import { allocateCopyBuffer } from '../../memory/copy-buffer.ts';
import { KiB } from '../../numbers.ts';
import { runLocked } from '../../workers/synchronization.ts';
import { type CompressedLocation, WRITE_ALIGNMENT } from '../location.ts';
import type { DriverContext, StorageDriver, Transfer } from './driver.ts';
import { retryOnEagain } from './retry.ts';

/** Runs start at multiples of this size, so that few blocks are written twice. */
const BLOCK_BYTES = WRITE_ALIGNMENT;
const PAGE_BYTES = 4 * KiB;
/** The extra page holds the headers of a block that does not compress. */
const SLOT_BYTES = BLOCK_BYTES + PAGE_BYTES;
const LENGTH_BYTES = 4;
const LEVEL = 1;

/** Returns the disk space that `sample` would take in such a file, as a share of its size. */
export function measureCompressedShare(sample: Uint8Array): number {
  let byteLength = 0;
  for (let offset = 0; offset < sample.length; offset += BLOCK_BYTES) {
    const block = sample.subarray(offset, offset + BLOCK_BYTES);
    byteLength +=
      loadZlib().zstdCompressSync(block, getFrameOptions(block.length, LEVEL)).length + PAGE_BYTES;
  }
  return byteLength / sample.length;
}

/** Yields the index of each block that a transfer touches, the bytes of the arena that go there, and their offset in it. */
function* iterateBlocks({
  offset,
  length,
  address,
}: Transfer): Generator<[index: number, address: number, start: number, end: number]> {
  for (let position = offset; position < offset + length;) {
    const start = position % BLOCK_BYTES;
    const end = Math.min(BLOCK_BYTES, start + offset + length - position);
    yield [Math.floor(position / BLOCK_BYTES), address + position - offset, start, end];
    position += end - start;
  }
}

export class CompressedDriver implements StorageDriver<CompressedLocation> {
  private readonly slot = allocateCopyBuffer(SLOT_BYTES);
  private readonly block = Buffer.allocUnsafeSlow(BLOCK_BYTES);

  constructor(private readonly context: DriverContext) {}

  read(transfers: readonly Transfer<CompressedLocation>[]): void {
    const { arena, counters } = this.context;
    const startTime = process.uptime();
    for (const transfer of transfers) {
      for (const [index, address, start, end] of iterateBlocks(transfer)) {
        const content = this.readBlock(transfer.location, index);
        if (content.length < end)
          throw new TsortError(
            'DATA_DAMAGED',
            `${transfer.location.name} is damaged: expected ${end} bytes in block ${index}, got ${content.length}`,
          );
        content.copy(arena.bytes, address, start, end);
        freeResult(content);
      }
    }
    counters.readSeconds += process.uptime() - startTime;
  }

  write(transfer: Transfer<CompressedLocation>): void {
    const { arena, counters } = this.context;
    const { location } = transfer;
    const startTime = process.uptime();
    for (const [index, address, start, end] of iterateBlocks(transfer)) {
      const bytes = arena.view(address, end - start);
      if (bytes.length === BLOCK_BYTES) this.writeBlock(location, index, bytes);
      // Another task may be writing the rest of the block.
      else runLocked(location.lock, () => this.updateBlock(location, index, start, bytes));
    }
    counters.writeSeconds += process.uptime() - startTime;
  }

  private updateBlock(location: CompressedLocation, index: number, start: number, bytes: Buffer): void {
    const content = this.readBlock(location, index);
    const length = Math.max(content.copy(this.block.fill(0)), start + bytes.copy(this.block, start));
    freeResult(content);
    this.writeBlock(location, index, this.block.subarray(0, length));
  }

  /** A block that was never written is empty. */
  private readBlock({ fd, name }: CompressedLocation, index: number): Buffer {
    const readSlot = (length: number): number =>
      runSystemCall(`read ${name}`, () =>
        retryOnEagain(() => fs.readSync(fd, this.slot, 0, length, index * SLOT_BYTES)),
      );
    const frameBytes = readSlot(LENGTH_BYTES) < LENGTH_BYTES ? 0 : this.slot.readUInt32LE(0);
    if (frameBytes === 0) return Buffer.alloc(0);
    const bytesRead = readSlot(Math.min(LENGTH_BYTES + frameBytes, SLOT_BYTES));
    this.context.counters.bytesRead += bytesRead;
    try {
      const options = { chunkSize: getChunkSize(BLOCK_BYTES), maxOutputLength: BLOCK_BYTES };
      return loadZlib().zstdDecompressSync(this.slot.subarray(LENGTH_BYTES, bytesRead), options);
    } catch (cause) {
      throw new TsortError('DATA_DAMAGED', `${name} is damaged: ${getErrorMessage(cause)}`, { cause });
    }
  }

  private writeBlock({ fd, name, hint }: CompressedLocation, index: number, content: Buffer): void {
    const frame = loadZlib().zstdCompressSync(content, getFrameOptions(content.length, LEVEL));
    const byteLength = this.slot.writeUInt32LE(frame.length) + frame.copy(this.slot, LENGTH_BYTES);
    freeResult(frame);
    try {
      for (let offset = 0; offset < byteLength;)
        offset += retryOnEagain(() =>
          fs.writeSync(fd, this.slot, offset, byteLength - offset, index * SLOT_BYTES + offset),
        );
    } catch (error) {
      throw wrapSystemError(error, `write ${name}`, hint);
    }
    this.context.counters.bytesWritten += byteLength;
  }
}
