// The tasks that only an in-place sort needs. Its merge uses those of the merge sort.
import { gatherRecords, sortBlock } from '@ts/merge/engine';
import { type Block, Codec, type FixedFormat, SegmentReader } from '@ts/records/engine';
import {
  BufferedWriter,
  computeArenaCrc32,
  type Extent,
  MiB,
  READ_ALIGNMENT,
  READ_PADDING_BYTES,
  requireByteCount,
  sumLengths,
  type TaskContext,
  type WriteSizes,
} from '@ts/runtime';
import { ChecksumBuilder } from '../tasks/checksum-builder.ts';

const CHUNK_BYTES = 2 * MiB;

export interface BlocksInput {
  format: FixedFormat;
  /** For each task, one block of the data file. */
  blocks: Extent[];
}

async function readBlock(
  context: TaskContext,
  { format, blocks }: BlocksInput,
  taskIndex: number,
): Promise<Block> {
  const { arena, io } = context;
  const extent = blocks[taskIndex]!;
  const codec = new Codec(arena, format);
  const [address = 0] = await io.readScattered([extent]);
  const origin = {
    name: extent.location.name,
    number: Math.floor(extent.offset / format.recordSize) + 1,
    address,
  };
  context.reportProgress(extent.length);
  return codec.indexRecords({ address, bytes: extent.length, count: extent.length / format.recordSize }, [
    origin,
  ]);
}

/** Throws if a record of the block has an invalid key. */
export async function checkKeys(context: TaskContext, input: BlocksInput, taskIndex: number): Promise<void> {
  await readBlock(context, input, taskIndex);
}

export interface RunFileInput extends BlocksInput {
  /** For each task, the blocks of its run file, in key order. */
  targets: Extent[][];
  writeSizes: WriteSizes;
}

/** Sorts a block into a run file, and returns the CRC-32 of each of the file's blocks. */
export async function sortToRunFile(
  context: TaskContext,
  input: RunFileInput,
  taskIndex: number,
): Promise<number[]> {
  const { arena } = context;
  const targets = input.targets[taskIndex]!;
  const writer = new BufferedWriter(context, input.writeSizes);
  const block = await readBlock(context, input, taskIndex);
  // Duplicates stay until the merge, so that the sort can still be undone.
  const producer = new ChecksumBuilder(
    arena,
    gatherRecords(arena, block, sortBlock(arena, block)),
    targets[0]!.length,
  );
  writer.start(producer);
  for (const target of targets) requireByteCount('written', await writer.fill(target), target.length);
  return producer.checksums;
}

/** Passes each chunk of the extents to `onChunk`, and returns the CRC-32 of them all. */
async function readChunks(
  context: TaskContext,
  extents: Extent[],
  alignedOffset: number,
  onChunk?: (address: number, offset: number, length: number) => Promise<void> | void,
): Promise<number> {
  const { arena } = context;
  const buffer = arena.allocate(CHUNK_BYTES + READ_ALIGNMENT + READ_PADDING_BYTES, READ_ALIGNMENT);
  const reader = new SegmentReader(context.io, { extents });
  let checksum = 0;
  while (reader.remainingBytes > 0) {
    const { offset } = reader;
    const address = buffer + ((alignedOffset + offset) % READ_ALIGNMENT);
    const length = await reader.read(address, CHUNK_BYTES);
    checksum = computeArenaCrc32(arena, address, length, checksum);
    await onChunk?.(address, offset, length);
    context.reportProgress(length);
    await context.checkpoint();
  }
  return checksum;
}

/** Copies the task's extents to its target, and returns their CRC-32. */
export function copyExtents(
  context: TaskContext,
  copies: { sources: Extent[]; target: Extent }[],
  taskIndex: number,
): Promise<number> {
  const { sources, target } = copies[taskIndex]!;
  requireByteCount('read', sumLengths(sources), target.length);
  return readChunks(context, sources, target.offset, (address, offset, length) =>
    context.io.write({ location: target.location, offset: target.offset + offset, length }, address),
  );
}

/** Returns the CRC-32 of the task's extent. */
export function computeChecksum(context: TaskContext, extents: Extent[], taskIndex: number): Promise<number> {
  return readChunks(context, [extents[taskIndex]!], 0);
}
