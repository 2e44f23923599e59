import { SegmentReader } from '@ts/records/engine';
import { type Extent, MiB, READ_PADDING_BYTES, type SequentialLocation, type TaskContext } from '@ts/runtime';
import { allocateRun, getPlacedExtent, type RunAllocator } from '../spill/run-allocator.ts';

const CHUNK_BYTES = MiB;

export interface SpoolInput {
  /** One for each task. `extents` are the bytes that were read from the stream already, all of which are copied. */
  streams: { extents: Extent[]; stream: SequentialLocation }[];
  /** For each stream. */
  maxBytes: number;
  allocator: RunAllocator;
}

export interface SpooledStream {
  /** Where the bytes were copied to, with indexes into the allocator's locations. */
  pieces: { locationIndex: number; offset: number; length: number }[];
  isEnded: boolean;
}

/** Copies a pipe or stream to run storage, until it ends or about `maxBytes` are copied. */
export async function spoolStream(
  context: TaskContext,
  input: SpoolInput,
  taskIndex: number,
): Promise<SpooledStream> {
  const { arena, io } = context;
  const { allocator } = input;
  const reader = new SegmentReader(io, input.streams[taskIndex]!);
  const address = arena.allocate(CHUNK_BYTES + READ_PADDING_BYTES);
  const pieces: SpooledStream['pieces'] = [];
  for (
    let totalBytes = 0;
    reader.remainingBytes > 0 && (totalBytes < input.maxBytes || !reader.hasReadStream);
  ) {
    const length = await reader.read(address, CHUNK_BYTES);
    const placement = allocateRun(allocator, [length]);
    const extent = getPlacedExtent(allocator, placement, 0, length);
    await io.write(extent, address);
    const [locationIndex, last] = [placement.locationIndexes[0]!, pieces.at(-1)];
    if (last?.locationIndex === locationIndex && last.offset + last.length === extent.offset)
      last.length += length;
    else pieces.push({ locationIndex, offset: extent.offset, length });
    totalBytes += length;
    context.reportProgress(length);
    await context.checkpoint();
  }
  return { pieces, isEnded: reader.remainingBytes === 0 };
}
