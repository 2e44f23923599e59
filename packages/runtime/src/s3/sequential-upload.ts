// Uploads from the calling thread, one object after another, with several chunks in flight.
import type { ObjectStore, PartReceipt, Upload } from '@ts/s3';
import { copySharedBytes } from '../storage/drivers/memory.ts';
import { requireChunkIndex, type UploadPlan } from './upload-plan.ts';

export interface UploadedObject {
  upload: Upload;
  receipts: PartReceipt[];
  size: number;
}

export class SequentialUploader {
  readonly objects: UploadedObject[];
  private objectIndex = 0;
  private chunkIndex = 0;
  private buffer: Buffer | undefined;
  private filledBytes = 0;
  /** In the order in which they started. Each resolves to its buffer. */
  private readonly requests: Promise<Buffer>[] = [];

  constructor(
    private readonly store: ObjectStore,
    uploads: readonly Upload[],
    private readonly plan: UploadPlan,
  ) {
    this.objects = uploads.map((upload) => ({ upload, receipts: [], size: 0 }));
  }

  async write(bytes: Uint8Array): Promise<void> {
    const { chunkBytes } = this.plan;
    for (let offset = 0; offset < bytes.length;) {
      const piece = bytes.subarray(offset, offset + chunkBytes - this.filledBytes);
      copySharedBytes(await this.getBuffer(), this.filledBytes, piece);
      this.filledBytes += piece.length;
      offset += piece.length;
      if (this.filledBytes === chunkBytes) await this.sendChunk();
    }
  }

  /** Later bytes go to the next object. An empty object has one chunk. */
  async endObject(): Promise<void> {
    if (this.filledBytes > 0 || this.chunkIndex === 0) await this.sendChunk();
    this.objectIndex++;
    this.chunkIndex = 0;
  }

  /** Ends the remaining objects, and resolves when every chunk has been received. */
  async finish(): Promise<void> {
    while (this.objectIndex < this.objects.length) await this.endObject();
    await Promise.all(this.requests.splice(0));
  }

  private async getBuffer(): Promise<Buffer> {
    const { chunkBytes, bufferCount } = this.plan;
    this.buffer ??=
      this.requests.length < bufferCount ? Buffer.allocUnsafeSlow(chunkBytes) : await this.requests.shift()!;
    return this.buffer;
  }

  private async sendChunk(): Promise<void> {
    const buffer = await this.getBuffer();
    const object = this.objects[this.objectIndex]!;
    const chunkIndex = this.chunkIndex++;
    requireChunkIndex(object.upload.url, chunkIndex, buffer.length);
    const request = this.store
      .uploadPart(object.upload, chunkIndex + 1, buffer.subarray(0, this.filledBytes))
      .then((receipt) => {
        object.receipts[chunkIndex] = receipt;
        return buffer;
      });
    // An error is thrown when the buffer is needed again.
    request.catch(() => {});
    this.requests.push(request);
    object.size += this.filledBytes;
    [this.buffer, this.filledBytes] = [undefined, 0];
  }
}
