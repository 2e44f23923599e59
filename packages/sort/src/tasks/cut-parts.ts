// The tasks that divide a spooled output into parts.
import { type BlockLimits, BlockReader, Codec, type Format } from '@ts/records/engine';
import {
  type Extent,
  ExtentList,
  findFirstIndex,
  getShareStart,
  READ_PADDING_BYTES,
  type StageOutput,
  type TaskContext,
  writeTaskOutput,
} from '@ts/runtime';

export interface PartEndSearch {
  format: Format;
  spool: Extent;
  /** The end of each part's share, and a record boundary before it unless it is 0. */
  targets: Float64Array;
  starts: Float64Array;
  /** Whether a part continues to the end of its last key. */
  groupsKeys: boolean;
  limits: BlockLimits;
  taskCount: number;
}

async function findPartEnd(
  { io, checkpoint }: TaskContext,
  codec: Codec,
  search: PartEndSearch,
  partIndex: number,
): Promise<number> {
  const { spool, groupsKeys } = search;
  const inputOffset = search.starts[partIndex]!;
  const segment = {
    position: { name: 'the output', number: 1 },
    extents: new ExtentList([spool]).slice(inputOffset, Infinity),
    inputOffset,
  };
  const reader = new BlockReader(codec, io, [segment], search.limits, { retainsLastRecord: true });
  while (await reader.readBlock()) {
    const { address, count } = reader.span;
    const getOffset = (index: number): number =>
      reader.origins[0]!.inputOffset! + reader.getBoundary(index) - address;
    const firstIndex = findFirstIndex(1, count, (index) => getOffset(index) >= search.targets[partIndex]!);
    const block = groupsKeys ? reader.indexBlock() : undefined;
    const endIndex = block
      ? findFirstIndex(firstIndex, count, (index) => !block.key(index).equals(block.key(firstIndex - 1)))
      : firstIndex;
    if (endIndex < count) return getOffset(endIndex);
    await checkpoint();
  }
  return spool.length;
}

/** Returns the ends of one share of the parts: for each, the first record boundary at or after its target. */
export async function findPartEnds(
  context: TaskContext,
  search: PartEndSearch,
  taskIndex: number,
): Promise<number[]> {
  const { arena } = context;
  const { targets, taskCount } = search;
  const codec = new Codec(arena, search.format);
  const { top } = arena;
  const ends: number[] = [];
  for (
    let index = getShareStart(targets.length, taskCount, taskIndex);
    index < getShareStart(targets.length, taskCount, taskIndex + 1);
    index++
  ) {
    const previousEnd = ends.at(-1) ?? 0;
    arena.top = top;
    ends.push(
      previousEnd >= targets[index]! ? previousEnd : await findPartEnd(context, codec, search, index),
    );
  }
  return ends;
}

/** Copies one chunk of the spool to its position in the output. */
export async function copySpool(
  context: TaskContext,
  { spool, chunkBytes, output }: { spool: Extent; chunkBytes: number; output: StageOutput },
  taskIndex: number,
): Promise<void> {
  const { arena, io } = context;
  let start = arena.allocate(chunkBytes + READ_PADDING_BYTES);
  const extents = new ExtentList([spool]).slice(taskIndex * chunkBytes, (taskIndex + 1) * chunkBytes);
  const end = start + (await io.readContiguous(extents, start));
  await writeTaskOutput(
    context,
    { output, taskIndex, expectedBytes: end - start, aheadBytes: 0 },
    async () => ({
      produce(address, capacity) {
        const length = arena.bytes.copy(arena.bytes, address, start, Math.min(start + capacity, end));
        start += length;
        return length;
      },
      getPendingBytes: () => 0,
    }),
  );
}
