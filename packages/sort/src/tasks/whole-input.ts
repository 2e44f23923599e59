// The two tasks of a one-block sort. They run on one thread, whose arena keeps the block between them.
import { preservesSize, type RecordTally, Reducer, type Reduction } from '@ts/merge/engine';
import {
  Block,
  type BlockFields,
  type BlockLimits,
  Codec,
  type Format,
  readSplit,
  type SplitResult,
} from '@ts/records/engine';
import { type StageOutput, type TaskContext, writeTaskOutput } from '@ts/runtime';
import { createQuota } from './quota.ts';
import { type InputTask, reduceInputBlock, type SplitSummary } from './run-task.ts';

export interface WholeInput extends SplitSummary {
  /** Undefined if there are no records. */
  block?: BlockFields;
}

/** Returns undefined if the input exceeds one block. */
export async function readWholeInput(
  context: TaskContext,
  input: InputTask & { blockLimits: BlockLimits },
): Promise<SplitResult<WholeInput> | undefined> {
  const { arena } = context;
  const codec = new Codec(arena, input.format);
  let value: WholeInput = { checksum: 0n, storedCount: 0 };
  let isOneBlock = true;
  const result = await readSplit(context, codec, input.splits, 0, {
    getLimits: () => input.blockLimits,
    async onBlock(reader) {
      isOneBlock &&= reader.isEnded;
      if (!isOneBlock) return;
      await context.checkpoint();
      const { block, checksum } = reduceInputBlock(codec, reader, input, {});
      value = { checksum, storedCount: block.count, block: block.fields };
      arena.keepAllocations();
    },
    finish: () => value,
  });
  return isOneBlock ? result : undefined;
}

export interface SortWholeInput {
  format: Format;
  reduction: Reduction;
  remainingCount: Float64Array | undefined;
  block: BlockFields;
  /** The length of the input's records. */
  byteLength: number;
  output: StageOutput;
}

export async function sortWholeInput(
  context: TaskContext,
  { format, reduction, remainingCount, block, byteLength, output }: SortWholeInput,
): Promise<{ byteLength: number; tally: RecordTally }> {
  const { arena } = context;
  const reducer = new Reducer(
    new Codec(arena, format),
    reduction,
    createQuota(context, output, 0, remainingCount),
  );
  const expectedBytes = preservesSize(reduction) ? byteLength : undefined;
  const writtenBytes = await writeTaskOutput(
    context,
    { output, taskIndex: 0, expectedBytes, aheadBytes: 0 },
    () => reducer.reduceBlock(new Block(arena, block)),
  );
  arena.releaseKeptAllocations();
  return { byteLength: writtenBytes, tally: reducer.tally };
}
