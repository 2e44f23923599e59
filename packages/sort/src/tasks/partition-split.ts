// The first pass of a distribution sort. Each block of a split is partitioned into a buffer while it is in the CPU cache,
// and becomes a run in memory. Blocks for which there is no memory stay in the buffer, and are spilled together as one
// run with larger slices. With `collectsBlocks`, all blocks are collected in that way, and the run goes to memory if it fits.
import { allocateSeenKeys, gatherSlices } from '@ts/merge/engine';
import { Partitioner, type Splitters } from '@ts/partition/engine';
import { type BlockLimits, Codec, getKeyStorage, readSplit, type SplitResult } from '@ts/records/engine';
import {
  type Arena,
  BufferedWriter,
  type Producer,
  requireByteCount,
  roundUp,
  type TaskContext,
} from '@ts/runtime';
import type { PartitionedSplit } from '../spill/partitioned-runs.ts';
import { allocateInMemory, allocateRun, getPlacedExtent, type RunPlacement } from '../spill/run-allocator.ts';
import { type RunTaskInput, reduceInputBlock, type SplitSummary } from './run-task.ts';

const MAX_BUFFERED_BLOCKS = 4096;

export interface PartitionInput extends RunTaskInput {
  splitters: Splitters;
  rangesPerGroup: number;
  /** Whether blocks are collected into large runs even if there is memory for them, since other nodes will read the slices. */
  collectsBlocks: boolean;
  blockLimits: BlockLimits;
  bufferBytes: number;
  seenKeysBytes: number;
  /** Set for a stream. */
  estimatedBytes: number | undefined;
}

/** Partitioned blocks in the arena, each after a table of its slices' addresses. */
class RunBuffer {
  blockCount = 0;
  private readonly tableAddresses: Uint32Array;
  private readonly tableBytes: number;
  private readonly start: number;
  private cursor: number;

  constructor(
    private readonly arena: Arena,
    private readonly capacity: number,
    private readonly rangeCount: number,
  ) {
    this.tableAddresses = arena.words(arena.allocate(4 * MAX_BUFFERED_BLOCKS), MAX_BUFFERED_BLOCKS);
    this.tableBytes = 4 * (rangeCount + 1);
    this.start = arena.allocate(capacity);
    this.cursor = this.start;
  }

  canHold(byteLength: number): boolean {
    const end = this.cursor + this.tableBytes + byteLength;
    return this.blockCount < MAX_BUFFERED_BLOCKS && end <= this.start + this.capacity;
  }

  /** A block that exceeds the capacity is allocated after the input block, and must be taken before the next one is read. */
  allocateBlock(byteLength: number): { address: number; table: number } {
    const allocatedBytes = roundUp(this.tableBytes + byteLength, 4);
    const table = this.canHold(byteLength) ? this.cursor : this.arena.allocate(allocatedBytes);
    this.tableAddresses[this.blockCount++] = table;
    this.cursor += allocatedBytes;
    return { address: table + this.tableBytes, table };
  }

  /** Returns the blocks as one run, and empties the buffer. */
  take(): { producer: Producer; sliceEnds: Uint32Array } {
    const tables = this.tableAddresses.subarray(0, this.blockCount);
    const sliceEnds = new Uint32Array(this.rangeCount);
    for (const address of tables) {
      const table = this.arena.words(address, this.rangeCount + 1);
      for (let range = 0; range < this.rangeCount; range++)
        sliceEnds[range]! += table[range + 1]! - table[0]!;
    }
    this.clear();
    return { producer: gatherSlices(this.arena, tables, 0, this.rangeCount), sliceEnds };
  }

  clear(): void {
    this.blockCount = 0;
    this.cursor = this.start;
  }
}

function getGroupBytes(sliceEnds: Uint32Array, rangesPerGroup: number): number[] {
  const groupBytes: number[] = [];
  for (let first = 0; first < sliceEnds.length; first += rangesPerGroup) {
    const end = sliceEnds[Math.min(first + rangesPerGroup, sliceEnds.length) - 1]!;
    groupBytes.push(end - (first === 0 ? 0 : sliceEnds[first - 1]!));
  }
  return groupBytes;
}

export function partitionSplit(
  context: TaskContext,
  input: PartitionInput,
  taskIndex: number,
): Promise<SplitResult<PartitionedSplit & SplitSummary>> {
  const { arena, io } = context;
  const { allocator, rangesPerGroup } = input;
  const codec = new Codec(arena, input.format);
  const partitioner = new Partitioner(arena, input.splitters, getKeyStorage(input.runFormat));
  const { storedBytes: blockSliceEnds } = partitioner.blockEnds;
  const writer = new BufferedWriter(context, input.writeSizes);
  const buffer = new RunBuffer(arena, input.bufferBytes, blockSliceEnds.length);
  const seenKeys = input.seenKeysBytes > 0 ? allocateSeenKeys(arena, input.seenKeysBytes) : undefined;
  const runs: PartitionedSplit['runs'] = [];
  let checksum = 0n;

  function writeBlockToMemory(address: number, placement: RunPlacement, groupBytes: number[]): void {
    for (let group = 0, source = address; group < groupBytes.length; source += groupBytes[group++]!)
      void io.write(getPlacedExtent(allocator, placement, group, groupBytes[group]!), source);
    runs.push({ ...placement, sliceEnds: blockSliceEnds.slice() });
    buffer.clear();
  }

  async function writeBuffer(): Promise<void> {
    if (buffer.blockCount === 0) return;
    const { producer, sliceEnds } = buffer.take();
    const groupBytes = getGroupBytes(sliceEnds, rangesPerGroup);
    const placement = allocateRun(allocator, groupBytes);
    writer.start(producer);
    for (const [group, byteLength] of groupBytes.entries()) {
      const writtenBytes = await writer.fill(getPlacedExtent(allocator, placement, group, byteLength));
      requireByteCount('written', writtenBytes, byteLength);
    }
    runs.push({ ...placement, sliceEnds });
  }

  return readSplit(context, codec, input.splits, taskIndex, {
    // Blocks grow if a stream exceeds its estimate, which bounds the number of runs.
    getLimits: (streamBytes) => ({
      ...input.blockLimits,
      targetBytes:
        input.blockLimits.targetBytes *
        Math.max(Math.ceil(streamBytes / (input.estimatedBytes ?? Infinity)), 1),
    }),
    async onBlock(reader) {
      const { block, checksum: blockChecksum } = reduceInputBlock(codec, reader, input, { seenKeys });
      checksum += blockChecksum;
      if (block.count === 0) return;
      const byteLength = partitioner.classify(block);
      if (!buffer.canHold(byteLength)) await writeBuffer();
      const groupBytes = getGroupBytes(blockSliceEnds, rangesPerGroup);
      // Runs stay in input order, so no block may overtake those in the buffer.
      const placement =
        buffer.blockCount === 0 && !input.collectsBlocks
          ? allocateInMemory(allocator, groupBytes)
          : undefined;
      const { address, table } = buffer.allocateBlock(byteLength);
      partitioner.scatter(block, address, table);
      if (placement) writeBlockToMemory(address, placement, groupBytes);
      else if (!buffer.canHold(0)) await writeBuffer();
    },
    async finish() {
      await writeBuffer();
      const { recordCounts, recordBytes } = partitioner.totalEnds;
      return {
        runs,
        checksum,
        storedCount: recordCounts.at(-1)!,
        recordCounts: recordCounts.slice(),
        recordBytes: recordBytes.slice(),
      };
    },
  });
}
