// Ranged reads of objects. A request costs tens of milliseconds, so one that starts a sequential read covers all of it,
// and its response stays open between the reads that consume it.
import type { ObjectStore } from '@ts/s3';
import pMap from 'p-map';
import type { DriverContext, StorageDriver, Transfer } from '../storage/drivers/driver.ts';
import { copySharedBytes } from '../storage/drivers/memory.ts';
import type { ObjectLocation } from '../storage/location.ts';
import { getObjectStore, REQUEST_CONCURRENCY } from './client.ts';
import { readObjectChunks } from './read.ts';

/** Each holds a connection and its buffers. */
const MAX_OPEN_RESPONSES = 16;

interface OpenResponse {
  chunks: AsyncGenerator<Uint8Array>;
  /** The part of the current chunk that has not been consumed. */
  unread: Uint8Array;
  endOffset: number;
}

export class ObjectDriver implements StorageDriver<ObjectLocation> {
  private store: ObjectStore | undefined;
  /** Keyed by the offset of the next byte and the URL. */
  private readonly openResponses = new Map<string, OpenResponse>();

  constructor(private readonly context: DriverContext) {}

  async read(transfers: readonly Transfer<ObjectLocation>[]): Promise<void> {
    const startTime = process.uptime();
    await pMap(transfers, (transfer) => this.readTransfer(transfer), { concurrency: REQUEST_CONCURRENCY });
    this.context.counters.readSeconds += process.uptime() - startTime;
  }

  close(): void {
    for (const { chunks } of this.openResponses.values()) chunks.return(undefined).catch(() => {});
    this.openResponses.clear();
  }

  private takeResponse({
    location,
    offset,
    length,
    followingBytes = 0,
  }: Transfer<ObjectLocation>): OpenResponse {
    const key = `${offset} ${location.name}`;
    const response = this.openResponses.get(key);
    if (response && this.openResponses.delete(key)) return response;
    const extraBytes = this.openResponses.size < MAX_OPEN_RESPONSES ? followingBytes : 0;
    const endOffset = Math.min(offset + length + extraBytes, location.size);
    this.store ??= getObjectStore(location.client);
    return {
      chunks: readObjectChunks(location, offset, endOffset, this.store),
      unread: new Uint8Array(),
      endOffset,
    };
  }

  private async readTransfer(transfer: Transfer<ObjectLocation>): Promise<void> {
    const { location, offset, length, address } = transfer;
    if (length === 0) return;
    const response = this.takeResponse(transfer);
    const availableBytes = Math.min(length, response.endOffset - offset);
    for (let copiedBytes = 0; copiedBytes < availableBytes;) {
      if (response.unread.length === 0) response.unread = (await response.chunks.next()).value;
      const piece = response.unread.subarray(0, availableBytes - copiedBytes);
      copySharedBytes(this.context.arena.bytes, address + copiedBytes, piece);
      response.unread = response.unread.subarray(piece.length);
      copiedBytes += piece.length;
    }
    this.context.counters.bytesRead += availableBytes;
    if (offset + length < response.endOffset) {
      this.openResponses.set(`${offset + length} ${location.name}`, response);
      return;
    }
    // Reading the end of the response returns its connection to the pool.
    await response.chunks.next();
    const rest = {
      offset: offset + availableBytes,
      length: length - availableBytes,
      address: address + availableBytes,
    };
    await this.readTransfer({ ...transfer, ...rest });
  }
}
