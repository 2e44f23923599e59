// Opens inputs that may be compressed.

import fs from 'node:fs';
import { type CompressionName, detectCompression, MAGIC_NUMBER_BYTES } from '../compression/file-formats.ts';
import { decompress, type FrameResources } from '../compression/frames.ts';
import { runSystemCall } from '../errors.ts';
import { allocateCopyBuffer } from '../memory/copy-buffer.ts';
import { freeBuffer } from '../memory/free-buffer.ts';
import { KiB } from '../numbers.ts';
import { readObjectChunks } from '../s3/read.ts';
import type { Scope } from '../scope.ts';
import type { ObjectLocation, PipeLocation } from './location.ts';
import { readFileRange } from './read-range.ts';
import { type Chunks, StreamInput } from './stream-input.ts';

const READ_BYTES = 256 * KiB;

export interface DecompressionContext extends FrameResources {
  scope: Scope;
  /** Whether an input's first bytes can show that it is compressed. A fixed-length record may begin with any bytes. */
  detectsCompression: boolean;
  /** Returns how many inputs may be open at once. */
  getStreamCount(): number;
}

/** One buffer serves all reads; a read stream would leave two buffers for the garbage collector for each file. */
export async function* readFileChunks(path: string): AsyncGenerator<Uint8Array> {
  await using file = await fs.promises.open(path);
  const buffer = allocateCopyBuffer(READ_BYTES);
  for (let { bytesRead } = await file.read(buffer); bytesRead > 0; { bytesRead } = await file.read(buffer))
    yield buffer.subarray(0, bytesRead);
  freeBuffer(buffer);
}

export function detectFileCompression(name: string): CompressionName | undefined {
  const bytes = Buffer.alloc(MAGIC_NUMBER_BYTES);
  runSystemCall(`read ${name}`, () => readFileRange(name, 0, bytes));
  return detectCompression(name, bytes);
}

/** `compression` is what the input's name or an earlier look at it showed. Its content overrides that. `fileBytes` is the size of a compressed file. */
export function createStreamInput(
  context: DecompressionContext,
  name: string,
  open: () => Promise<PipeLocation | Chunks>,
  compression?: CompressionName,
  fileBytes?: number,
): StreamInput {
  const { scope, threads, memory } = context;
  if (!compression && !context.detectsCompression) return new StreamInput(scope, name, open);
  const input = new StreamInput(scope, name, open, (firstBytes) => {
    const detected = detectCompression(name, firstBytes) ?? compression;
    input.isCompressed = detected !== undefined;
    const onWindow = (byteLength: number): void => {
      input.windowBytes = Math.max(input.windowBytes, byteLength);
    };
    const onSequentialData = (): void => {
      input.sequentialFileBytes = fileBytes;
    };
    const options = {
      name,
      threads,
      memory,
      streamCount: context.getStreamCount(),
      onWindow,
      onSequentialData,
    };
    return detected && ((reader) => decompress(detected, reader, options));
  });
  input.isCompressed = compression !== undefined;
  input.isCompressedFile = fileBytes !== undefined;
  return input;
}

/** Opens a file whose compression is known, whatever its name. */
export function openCompressedFile(
  scope: Scope,
  file: { path: string; name: string } | ObjectLocation,
  compression: CompressionName,
  resources: FrameResources,
): StreamInput {
  const context = { ...resources, scope, detectsCompression: false, getStreamCount: () => 1 };
  const open = async (): Promise<Chunks> =>
    'path' in file ? readFileChunks(file.path) : readObjectChunks(file);
  return createStreamInput(context, file.name, open, compression);
}
