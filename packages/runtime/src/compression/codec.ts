// The interface of a compression, and the calls to node:zlib that the compressions share.
//
// Frames are compressed and decompressed on libuv's threads. Buffers are freed explicitly, because garbage awaiting
// collection would exceed the memory budget.
import type { Transform } from 'node:stream';
import type { Zlib } from 'node:zlib';
import { freeBuffer } from '../memory/free-buffer.ts';
import { KiB } from '../numbers.ts';

const STREAM_CHUNK_BYTES = 256 * KiB;
export const DECODER_OPTIONS = {
  chunkSize: STREAM_CHUNK_BYTES,
  writableHighWaterMark: 0,
  readableHighWaterMark: 4 * STREAM_CHUNK_BYTES,
};

/** Compressed bytes, as a StreamInput offers them. */
export interface ByteReader {
  /** Returns at least `length` bytes, or fewer at the end. The view is valid until the next call. */
  peek(length: number): Promise<Uint8Array>;
  take(length: number): void;
}

/** Frames that are being processed, and the memory that takes. */
export interface FrameJob {
  result: Promise<Buffer>;
  memoryBytes: number;
}

export interface DecoderLimits {
  /** Larger frames are decompressed as a stream. */
  maxFrameBytes: number;
  /** Receives the memory that a stream needs, and throws if that is too much. */
  reserveWindow(byteLength: number): void;
}

export interface Codec {
  extension: string;
  defaultLevel: number;
  maxLevel: number;
  /** Output is compressed in frames of this size, so its bytes do not depend on the number of threads. */
  frameBytes: number;
  compress(frame: Buffer, level: number): FrameJob;
  /** Ends a file. Without a frame before it, the result must still be a valid file. */
  createTrailer(isEmpty: boolean): Buffer;
  /** Yields a job for each group of independent frames, and a stream of chunks for any other data. */
  decompress(reader: ByteReader, limits: DecoderLimits): AsyncIterable<FrameJob | AsyncIterable<Uint8Array>>;
}

export function loadZlib(): typeof import('node:zlib') {
  return process.getBuiltinModule('node:zlib');
}

/** The code marks it as an error in the data, as zlib's own codes do. */
export function createDataError(reason: string): Error {
  return Object.assign(new Error(reason), { code: 'Z_DATA_ERROR' });
}

/** Returns a `chunkSize` with which zlib puts a result of up to `maxBytes` in one buffer of its own. */
export function getChunkSize(maxBytes: number): number {
  return Math.max(maxBytes, Buffer.poolSize) + 1;
}

/** Frees a result of zlib, unless it is a slice of Buffer's shared pool. */
export function freeResult(result: Uint8Array): void {
  if (!process.getBuiltinModule('node:worker_threads').isMarkedAsUntransferable(result.buffer))
    freeBuffer(result);
}

/** Calls one of zlib's asynchronous convenience functions. */
export function callZlib<Options>(
  transform: (
    input: Buffer,
    options: Options,
    callback: (error: Error | null, result: Buffer) => void,
  ) => void,
  input: Buffer,
  options: Options,
): Promise<Buffer> {
  return new Promise((resolve, reject) =>
    transform(input, options, (error, result) => (error ? reject(error) : resolve(result))),
  );
}

/**
 * Yields the output of `decoder`, to which `supply` writes. `write` resolves to the number of bytes that were consumed.
 * A chunk is valid until the next is requested.
 */
export async function* runDecoder(
  decoder: Transform & Zlib,
  supply: (write: (chunk: Uint8Array) => Promise<number>) => Promise<void>,
): AsyncGenerator<Uint8Array> {
  const supplying = supply(async (chunk) => {
    const { bytesWritten } = decoder;
    await new Promise((resolve) => decoder.write(chunk, resolve));
    return decoder.bytesWritten - bytesWritten;
  }).then(
    () => decoder.end(),
    (error) => decoder.destroy(error),
  );
  // zlib slices several chunks from one buffer, so a buffer is freed only after its last slice.
  let partlyUsedChunk: Uint8Array | undefined;
  for await (const chunk of decoder as AsyncIterable<Uint8Array>) {
    const isLastSlice = chunk.byteOffset + chunk.length === chunk.buffer.byteLength;
    yield chunk;
    partlyUsedChunk = isLastSlice ? undefined : chunk;
    if (isLastSlice) freeResult(chunk);
  }
  await supplying;
  if (partlyUsedChunk) freeResult(partlyUsedChunk);
}
