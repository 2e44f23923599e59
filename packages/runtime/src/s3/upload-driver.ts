// Positional writes to a multipart upload. Tasks copy their bytes into chunk buffers in shared memory, and the task that
// completes a chunk uploads it.
import type { ObjectStore, PartReceipt, Upload } from '@ts/s3';
import { TsortError } from '../errors.ts';
import type { DriverContext, StorageDriver, Transfer } from '../storage/drivers/driver.ts';
import { copySharedBytes } from '../storage/drivers/memory.ts';
import type { S3Client, UploadLocation } from '../storage/location.ts';
import { createSharedCell, incrementAndNotify, runLocked } from '../workers/synchronization.ts';
import { getObjectStore } from './client.ts';
import { MAX_CHUNK_COUNT, requireChunkIndex, type UploadPlan } from './upload-plan.ts';

/** The space for the JSON of one receipt. */
const RECEIPT_BYTES = 256;
const FREE = -1;

export function createUploadLocation(
  client: S3Client,
  upload: Upload,
  { chunkBytes, bufferCount }: UploadPlan,
): UploadLocation {
  return {
    kind: 'upload',
    name: upload.url,
    client,
    upload,
    buffers: Array.from({ length: bufferCount }, () => new SharedArrayBuffer(chunkBytes)),
    chunkIndexes: new Int32Array(new SharedArrayBuffer(4 * bufferCount)).fill(FREE),
    filledBytes: new Float64Array(new SharedArrayBuffer(8 * bufferCount)),
    isStarted: new Uint8Array(new SharedArrayBuffer(MAX_CHUNK_COUNT)),
    receipts: new SharedArrayBuffer(RECEIPT_BYTES * MAX_CHUNK_COUNT),
    lock: createSharedCell(),
    releaseCount: createSharedCell(),
  };
}

/**
 * Returns the index of the chunk's buffer, or undefined if it must wait for one. The last free buffer is kept for the
 * first chunk that has not been started, since the tasks that fill the other buffers may be waiting for that chunk's task.
 */
function claimBuffer(
  { chunkIndexes, filledBytes, isStarted }: UploadLocation,
  chunkIndex: number,
): number | undefined {
  if (isStarted[chunkIndex]) return chunkIndexes.indexOf(chunkIndex);
  const bufferIndex = chunkIndexes.indexOf(FREE);
  if (
    bufferIndex < 0 ||
    (bufferIndex === chunkIndexes.lastIndexOf(FREE) && isStarted.indexOf(0) !== chunkIndex)
  )
    return undefined;
  isStarted[chunkIndex] = 1;
  chunkIndexes[bufferIndex] = chunkIndex;
  filledBytes[bufferIndex] = 0;
  return bufferIndex;
}

function viewReceipt({ receipts }: UploadLocation, chunkIndex: number): Buffer {
  return Buffer.from(receipts, chunkIndex * RECEIPT_BYTES, RECEIPT_BYTES);
}

async function uploadBuffer(
  store: ObjectStore,
  location: UploadLocation,
  bufferIndex: number,
): Promise<void> {
  const { upload, buffers, chunkIndexes, filledBytes } = location;
  const chunkIndex = chunkIndexes[bufferIndex]!;
  const receipt = await store.uploadPart(
    upload,
    chunkIndex + 1,
    Buffer.from(buffers[bufferIndex]!, 0, filledBytes[bufferIndex]),
  );
  viewReceipt(location, chunkIndex).write(JSON.stringify(receipt).padEnd(RECEIPT_BYTES));
  runLocked(location.lock, () => chunkIndexes.fill(FREE, bufferIndex, bufferIndex + 1));
  incrementAndNotify(location.releaseCount);
}

/** Uploads the last chunk, once all tasks have ended, and returns the receipts of all. An empty object has one chunk. */
export async function finishUpload(location: UploadLocation): Promise<PartReceipt[]> {
  const { chunkIndexes, isStarted } = location;
  if (!isStarted.includes(1)) claimBuffer(location, 0);
  const chunkCount = isStarted.lastIndexOf(1) + 1;
  const lastBufferIndex = chunkIndexes.indexOf(chunkCount - 1);
  if (lastBufferIndex >= 0) await uploadBuffer(getObjectStore(location.client), location, lastBufferIndex);
  return Array.from({ length: chunkCount }, (_, chunkIndex) => {
    const json = viewReceipt(location, chunkIndex);
    if (json[0] !== 0) return JSON.parse(json.toString());
    throw new TsortError(
      'INTERNAL',
      `chunk ${chunkIndex} of ${location.name} is incomplete; the output is discarded`,
    );
  });
}

export class UploadDriver implements StorageDriver<UploadLocation> {
  private store: ObjectStore | undefined;

  constructor(private readonly context: DriverContext) {}

  async write({ location, offset, length, address }: Transfer<UploadLocation>): Promise<void> {
    const { buffers, filledBytes, lock } = location;
    const chunkBytes = buffers[0]!.byteLength;
    const startTime = process.uptime();
    for (let position = offset; position < offset + length;) {
      const bufferIndex = await this.waitForBuffer(location, Math.floor(position / chunkBytes));
      const start = position % chunkBytes;
      const byteLength = Math.min(chunkBytes - start, offset + length - position);
      copySharedBytes(
        Buffer.from(buffers[bufferIndex]!),
        start,
        this.context.arena.view(address + position - offset, byteLength),
      );
      position += byteLength;
      if (runLocked(lock, () => (filledBytes[bufferIndex]! += byteLength)) < chunkBytes) continue;
      this.store ??= getObjectStore(location.client);
      await uploadBuffer(this.store, location, bufferIndex);
    }
    this.context.counters.bytesWritten += length;
    this.context.counters.writeSeconds += process.uptime() - startTime;
  }

  private async waitForBuffer(location: UploadLocation, chunkIndex: number): Promise<number> {
    requireChunkIndex(location.name, chunkIndex, location.buffers[0]!.byteLength);
    for (;;) {
      const releaseCount = Atomics.load(location.releaseCount, 0);
      const bufferIndex = runLocked(location.lock, () => claimBuffer(location, chunkIndex));
      if (bufferIndex !== undefined) return bufferIndex;
      await this.context.waitForChange(location.releaseCount, releaseCount);
    }
  }
}
