import fs from 'node:fs';
import type { ByteReader } from '../compression/codec.ts';
import { MAGIC_NUMBER_BYTES } from '../compression/file-formats.ts';
import { runSystemCall, TsortError, wrapSystemError } from '../errors.ts';
import { allocateCopyBuffer } from '../memory/copy-buffer.ts';
import { freeBuffer } from '../memory/free-buffer.ts';
import { KiB } from '../numbers.ts';
import type { Scope } from '../scope.ts';
import { transferAsync } from './drivers/pipe.ts';
import type { PipeLocation } from './location.ts';

const PIPE_READ_BYTES = 256 * KiB;

export type Chunks = AsyncIterable<Uint8Array | string>;
type ChunkSource = PipeLocation | AsyncIterator<Uint8Array | string>;

/** An input that can be read only once, from its start: a pipe, a device, a stream or a compressed file. */
export class StreamInput {
  /** The bytes that have been read and not yet taken. The view is valid until the next `peek` or `take`. */
  head: Uint8Array = new Uint8Array();
  ended = false;
  /** Until the first `peek`, this is false for a pipe whose content will show that it is compressed. */
  isCompressed = false;
  /** A regular file can be read while others are, without waiting for a writer. */
  isCompressedFile = false;
  /** The memory that its decoder has needed so far for a window. */
  windowBytes = 0;
  /** Set for a compressed file once one thread decodes it sequentially: the size of that file. */
  sequentialFileBytes: number | undefined;
  private bytesRead = 0;
  private compressed: StreamInput | undefined;
  private buffer = new Uint8Array();
  private pipeBuffer: Buffer | undefined;
  private source: ChunkSource | undefined;

  /** `open` is deferred until the first read, so that a long list of inputs needs one descriptor at a time. */
  constructor(
    private readonly scope: Scope,
    readonly name: string,
    private readonly open: () => Promise<PipeLocation | Chunks>,
    private readonly chooseDecoder?: (firstBytes: Uint8Array) => ((reader: ByteReader) => Chunks) | undefined,
  ) {}

  /** Set if a task can read the rest by itself, once the first `peek` has opened the input. */
  get pipe(): PipeLocation | undefined {
    return this.source && 'kind' in this.source ? this.source : undefined;
  }

  /** Extrapolates the length of a file that is decoded sequentially from the part that has been read. */
  estimateLength(): number | undefined {
    const { sequentialFileBytes, compressed } = this;
    if (!sequentialFileBytes || !compressed) return undefined;
    return Math.ceil(
      (this.bytesRead * sequentialFileBytes) / Math.max(compressed.bytesRead - compressed.head.length, 1),
    );
  }

  /** Reads until `head` holds at least `length` bytes or the input has ended. */
  async peek(length: number): Promise<Uint8Array> {
    if (!this.source) await this.start();
    while (this.head.length < length && !this.ended) this.append(await this.readChunk(this.source!));
    return this.head;
  }

  /** Removes up to `length` bytes from `head`. */
  take(length: number): void {
    this.head = this.head.subarray(length);
    if (this.head.length === 0) this.replaceBuffer(new Uint8Array());
  }

  /** Yields `head` and then the rest of the input. A chunk is valid until the next one is requested. */
  async *readChunks(): AsyncGenerator<Uint8Array> {
    yield await this.peek(0);
    this.take(Infinity);
    while (!this.ended) yield await this.readChunk(this.source!);
  }

  private async start(): Promise<void> {
    this.source = this.toChunkSource(await this.translateErrors(this.open()));
    const decode = this.chooseDecoder?.(await this.peek(MAGIC_NUMBER_BYTES));
    if (!decode) return;
    const { head, buffer, ended, source } = this;
    const compressed = Object.assign(new StreamInput(this.scope, this.name, this.open), { head, ended });
    [compressed.buffer, compressed.source, compressed.bytesRead] = [buffer, source, this.bytesRead];
    [this.compressed, this.bytesRead] = [compressed, 0];
    [this.head, this.buffer, this.ended] = [new Uint8Array(), new Uint8Array(), false];
    this.source = this.toChunkSource(decode(compressed));
  }

  /** Copies the chunk at once, since its source may reuse it. */
  private append(chunk: Uint8Array): void {
    const heldBytes = this.head.length;
    const length = heldBytes + chunk.length;
    if (length > this.buffer.length)
      this.replaceBuffer(new Uint8Array(Math.max(length, 2 * this.buffer.length)));
    else if (this.head.byteOffset > 0) this.buffer.set(this.head);
    this.buffer.set(chunk, heldBytes);
    this.head = this.buffer.subarray(0, length);
  }

  private replaceBuffer(buffer: Uint8Array<ArrayBuffer>): void {
    buffer.set(this.head);
    this.head = buffer.subarray(0, this.head.length);
    freeBuffer(this.buffer);
    this.buffer = buffer;
  }

  private async translateErrors<Result>(work: Promise<Result>): Promise<Result> {
    try {
      return await this.scope.race(work);
    } catch (error) {
      throw wrapSystemError(error, `read ${this.name}`);
    }
  }

  private toChunkSource(source: PipeLocation | Chunks): ChunkSource {
    if (!(Symbol.asyncIterator in source)) return source;
    const iterator = source[Symbol.asyncIterator]();
    this.scope.onRollback(() => void iterator.return?.().catch(() => {}));
    return iterator;
  }

  /** The chunk may be empty. At the end of the input, it sets `ended`. */
  private async readChunk(source: ChunkSource): Promise<Uint8Array> {
    if ('kind' in source) this.pipeBuffer ??= allocateCopyBuffer(PIPE_READ_BYTES);
    const { done, value } = await this.translateErrors(
      'kind' in source ? readPipeChunk(source, this.pipeBuffer!) : source.next(),
    );
    this.ended = done ?? false;
    if (done) return new Uint8Array();
    this.bytesRead += value?.length;
    if (value instanceof Uint8Array) return value;
    if (typeof value === 'string') return Buffer.from(value);
    throw new TsortError('INVALID_INPUT', `${this.name} must yield bytes or strings, not ${typeof value}`);
  }
}

async function readPipeChunk(
  { fd }: PipeLocation,
  buffer: Buffer,
): Promise<IteratorResult<Uint8Array | string>> {
  const bytesRead = await transferAsync('read', fd, buffer);
  return bytesRead === 0 ? { done: true, value: undefined } : { value: buffer.subarray(0, bytesRead ?? 0) };
}

/** Opens a pipe or device without blocking the caller: a named pipe waits here for its other end. */
export async function openPipe(scope: Scope, path: string, flags: 'r' | 'w'): Promise<PipeLocation> {
  const fd = await new Promise<number>((resolve, reject) =>
    fs.open(path, flags, (error, fd) =>
      error ? reject(wrapSystemError(error, `open ${path}`)) : resolve(fd),
    ),
  );
  const close = (): void => runSystemCall(`close ${path}`, () => fs.closeSync(fd));
  if (scope.ended) close();
  else scope.onRelease(close);
  return { kind: 'pipe', name: path, fd };
}
