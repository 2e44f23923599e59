// Compresses and decompresses a sequence of bytes, with several frames in progress at once.
import { getErrorCode, getErrorMessage, TsortError } from '../errors.ts';
import { freeBuffer } from '../memory/free-buffer.ts';
import { clamp, formatBytes, MiB } from '../numbers.ts';
import { resolveThreads } from '../system/machine.ts';
import { type ByteReader, type Codec, type FrameJob, freeResult } from './codec.ts';
import type { CompressionName } from './file-formats.ts';
import { GZIP_CODEC } from './gzip.ts';
import { ZSTD_CODEC } from './zstd.ts';

/** The registry of compressions. */
export const CODECS: Readonly<Record<CompressionName, Codec>> = { gzip: GZIP_CODEC, zstd: ZSTD_CODEC };

/** The share of a memory budget for the frames of the input, and as much for those of the output. */
const FRAME_MEMORY_SHARE = 1 / 12;
const MAX_FRAME_BYTES_PER_THREAD = 32 * MiB;
/** The share of a memory budget that the window of one zstd stream may take. */
const MAX_WINDOW_SHARE = 0.7;

export interface FrameResources {
  threads?: number;
  memory?: number;
}

/** Returns the memory for the frames in progress, in one direction. One frame is allowed in any case. */
export function getFrameMemory({ threads, memory = Infinity }: FrameResources): number {
  return Math.min(memory * FRAME_MEMORY_SHARE, resolveThreads(threads) * MAX_FRAME_BYTES_PER_THREAD);
}

/** Jobs in progress, whose results are taken in order. */
class FrameQueue {
  private readonly jobs: FrameJob[] = [];
  private usedBytes = 0;

  constructor(
    private readonly threadCount: number,
    private readonly memoryBytes: number,
  ) {}

  push(job: FrameJob): void {
    // An error is thrown when its result is taken.
    job.result.catch(() => {});
    this.jobs.push(job);
    this.usedBytes += job.memoryBytes;
  }

  /** Yields results until one more job can start or, with `takesAll`, none is left. Each is freed afterwards. */
  async *takeResults(takesAll: boolean): AsyncGenerator<Buffer> {
    const { jobs } = this;
    // One job more than threads keeps them busy while the oldest result is consumed.
    while (
      jobs[0] &&
      (takesAll || jobs.length > this.threadCount || this.usedBytes + jobs[0].memoryBytes > this.memoryBytes)
    ) {
      const job = jobs.shift()!;
      const result = await job.result;
      yield result;
      freeResult(result);
      this.usedBytes -= job.memoryBytes;
    }
  }
}

export interface DecompressionOptions extends FrameResources {
  /** The input's name. */
  name: string;
  /** How many inputs may be decompressed at once, and share the memory. */
  streamCount: number;
  /** Receives the memory that a zstd stream's window takes. */
  onWindow(byteLength: number): void;
  /** Is called when data cannot be divided into frames, so that one thread decodes it. */
  onSequentialData(): void;
}

/** Yields the decompressed bytes. A chunk is valid until the next is requested. */
export async function* decompress(
  compression: CompressionName,
  reader: ByteReader,
  options: DecompressionOptions,
): AsyncGenerator<Uint8Array> {
  const { name, memory = Infinity } = options;
  const memoryBytes = getFrameMemory(options) / options.streamCount;
  const queue = new FrameQueue(resolveThreads(options.threads), memoryBytes);
  function reserveWindow(byteLength: number): void {
    options.onWindow(byteLength);
    if (byteLength <= MAX_WINDOW_SHARE * memory) return;
    throw new TsortError(
      'OUT_OF_MEMORY',
      `${name} has a zstd window of ${formatBytes(byteLength)}; raise --memory`,
    );
  }
  try {
    const limits = { maxFrameBytes: clamp(memoryBytes / 2, 0, MAX_FRAME_BYTES_PER_THREAD), reserveWindow };
    for await (const item of CODECS[compression].decompress(reader, limits)) {
      if ('result' in item) queue.push(item);
      else options.onSequentialData();
      yield* queue.takeResults(!('result' in item));
      if (!('result' in item)) yield* item;
    }
    yield* queue.takeResults(true);
  } catch (cause) {
    if (!/^(Z_|ZSTD_|ERR_BUFFER_TOO_LARGE)/.test(getErrorCode(cause) ?? '')) throw cause;
    const message = `${name} is not a whole ${compression} file: ${getErrorMessage(cause)}`;
    throw new TsortError('INVALID_INPUT', message, { cause });
  }
}

/** Compresses the bytes that it is given into one file after another. */
export class FrameWriter {
  private readonly queue: FrameQueue;
  /** Reused, because a new buffer costs a page fault for every 4 KiB. */
  private readonly idleFrames: Buffer[] = [];
  private frame: Buffer | undefined;
  private frameLength = 0;
  private isFileEmpty = true;

  /** `writeFrame` must be done with its argument when it resolves. */
  constructor(
    private readonly codec: Codec,
    private readonly level: number,
    resources: FrameResources,
    private readonly writeFrame: (bytes: Uint8Array) => Promise<void>,
  ) {
    this.queue = new FrameQueue(resolveThreads(resources.threads), getFrameMemory(resources));
  }

  async write(chunk: Uint8Array): Promise<void> {
    const { frameBytes } = this.codec;
    for (let offset = 0; offset < chunk.length;) {
      const piece = chunk.subarray(offset, offset + frameBytes - this.frameLength);
      this.frame ??= this.idleFrames.pop() ?? Buffer.allocUnsafeSlow(frameBytes);
      this.frame.fill(piece, this.frameLength, this.frameLength + piece.length);
      this.frameLength += piece.length;
      offset += piece.length;
      if (this.frameLength === frameBytes) await this.flush(false);
    }
  }

  async endFile(): Promise<void> {
    await this.flush(true);
    for (const frame of this.idleFrames.splice(0)) freeBuffer(frame);
    await this.writeFrame(this.codec.createTrailer(this.isFileEmpty));
    this.isFileEmpty = true;
  }

  private async flush(writesAll: boolean): Promise<void> {
    const { frame } = this;
    if (frame) {
      const { result, memoryBytes } = this.codec.compress(frame.subarray(0, this.frameLength), this.level);
      this.queue.push({ result: result.finally(() => this.idleFrames.push(frame)), memoryBytes });
      [this.frame, this.frameLength, this.isFileEmpty] = [undefined, 0, false];
    }
    for await (const bytes of this.queue.takeResults(writesAll)) await this.writeFrame(bytes);
  }
}
