// The second pass of a distribution sort. A task reads a batch of adjacent ranges from every run, sorts it block by
// block, and writes it to its position in the output.
import {
  chainProducers,
  gatherSlices,
  preservesSize,
  type RecordTally,
  Reducer,
  type Reduction,
} from '@ts/merge/engine';
import {
  findBlockEnd,
  getIntervalFootprint,
  getIntervalTotal,
  type RangeInterval,
  type SkewLimits,
} from '@ts/partition/engine';
import { BlockReader, Codec, type Format } from '@ts/records/engine';
import {
  type Producer,
  READ_PADDING_BYTES,
  requireByteCount,
  type StageOutput,
  sumLengths,
  type TaskContext,
  writeTaskOutput,
} from '@ts/runtime';
import {
  getSliceExtent,
  getSliceExtents,
  getSliceStart,
  type PartitionedRuns,
} from '../spill/partitioned-runs.ts';
import { createQuota } from './quota.ts';

/** A task sorts its ranges from all runs, unless it has `firstRun` and `endRun` and so copies a range of one key. */
export type BatchEntry = [firstRange: number, endRange: number, firstRun: number, endRun: number];
export const BATCH_ENTRY_LENGTH = 4;
/** What a typical count adds to a record. */
const COUNT_BYTES = 8;

export interface SortRangesInput {
  runs: PartitionedRuns;
  runFormat: Format;
  reduction: Reduction;
  remainingCount: Float64Array | undefined;
  limits: SkewLimits;
  /** Whether a block's slices are too small to be read by themselves, so that a task reads all of its blocks at once. */
  readsWholeBatch: boolean;
  /** A BatchEntry for each task. */
  batches: Uint32Array;
  output: StageOutput;
}

function listBlocks({ runs, limits }: SortRangesInput, batch: RangeInterval): RangeInterval[] {
  const blocks: RangeInterval[] = [];
  for (let { firstRange } = batch; firstRange < batch.endRange;) {
    const endRange = findBlockEnd(runs.totals, { firstRange, endRange: batch.endRange }, limits);
    blocks.push({ firstRange, endRange });
    firstRange = endRange;
  }
  return blocks;
}

/** Reads each run's slices with one request. Returns the tables that `gatherSlices` takes, with a slice for each block. */
async function readBatch(
  { arena, io }: TaskContext,
  runs: PartitionedRuns,
  batch: RangeInterval,
  blocks: readonly RangeInterval[],
): Promise<Uint32Array> {
  const slices = Array.from({ length: runs.runCount }, (_, run) => ({
    run,
    extent: getSliceExtent(runs, run, batch),
  })).filter(({ extent }) => extent.length > 0);
  const addresses = await io.readScattered(slices.map(({ extent }) => extent));
  const tableAddresses = arena.words(arena.allocate(4 * slices.length), slices.length);
  const entryCount = slices.length * (blocks.length + 1);
  const entries = arena.words(arena.allocate(4 * entryCount), entryCount);
  let entry = 0;
  for (const [index, { run }] of slices.entries()) {
    const base = addresses[index]! - getSliceStart(runs, run, batch.firstRange);
    tableAddresses[index] = entries.byteOffset + 4 * entry;
    entries[entry++] = addresses[index]!;
    for (const { endRange } of blocks) entries[entry++] = base + getSliceStart(runs, run, endRange);
  }
  return tableAddresses;
}

async function createSortProducer(
  context: TaskContext,
  codec: Codec,
  reducer: Reducer,
  { runs, readsWholeBatch }: SortRangesInput,
  batch: RangeInterval,
  blocks: readonly RangeInterval[],
): Promise<Producer> {
  const { arena, io } = context;
  const tables =
    readsWholeBatch && blocks.length > 1 ? await readBatch(context, runs, batch, blocks) : undefined;
  const { top } = arena;
  async function sortNextBlock(index: number): Promise<Producer> {
    const bytes = getIntervalTotal(runs.totals.storedBytes, blocks[index]!);
    arena.top = top;
    const address = arena.allocate(bytes + READ_PADDING_BYTES);
    const bytesRead = await (tables
      ? gatherSlices(arena, tables, index, index + 1).produce(address, bytes)
      : io.readContiguous(getSliceExtents(runs, blocks[index]!), address));
    requireByteCount('read', bytesRead, bytes);
    const block = codec.indexRecords({
      address,
      bytes,
      count: getIntervalTotal(runs.totals.recordCounts, blocks[index]!),
    });
    return reducer.reduceBlock(block);
  }
  // The first block is sorted at once, since that overlaps the writes of earlier tasks.
  const first = await sortNextBlock(0);
  if (blocks.length === 1) return first;
  let blockCount = 0;
  return chainProducers(async () => {
    const index = blockCount++;
    return index === 0 ? first : index < blocks.length ? sortNextBlock(index) : undefined;
  });
}

/** Returns the number of bytes written. */
function writeBatch(
  context: TaskContext,
  codec: Codec,
  reducer: Reducer,
  input: SortRangesInput,
  taskIndex: number,
): Promise<number> {
  const { runs, reduction, limits, output, runFormat } = input;
  const entry = input.batches.subarray(taskIndex * BATCH_ENTRY_LENGTH, (taskIndex + 1) * BATCH_ENTRY_LENGTH);
  const [firstRange, endRange, firstRun, endRun] = [...entry] as BatchEntry;
  const batch = { firstRange, endRange };

  if (endRun > firstRun) {
    const extents = getSliceExtents(runs, batch, [firstRun, endRun]);
    const storedBytes = sumLengths(extents);
    const expectedBytes = preservesSize(reduction) && runFormat.layout !== 'keyed' ? storedBytes : undefined;
    const aheadBytes = Math.floor(Math.min(storedBytes + 1, limits.capacity / 2));
    const blockLimits = {
      ...limits,
      targetBytes: Math.ceil(limits.blockBytes),
      capacity: limits.capacity - aheadBytes,
      maxRecordBytes: Infinity,
    };
    return writeTaskOutput(context, { output, taskIndex, expectedBytes, aheadBytes }, async () => {
      const segment = { position: { name: 'a run', number: 1 }, extents };
      return reducer.reduceSorted(new BlockReader(codec, context.io, [segment], blockLimits));
    });
  }

  const blocks = listBlocks(input, batch);
  const recordBytes = getIntervalTotal(runs.totals.recordBytes, batch);
  const countBytes = reduction.countStyle
    ? COUNT_BYTES * getIntervalTotal(runs.totals.recordCounts, batch)
    : 0;
  const usedBytes =
    Math.max(...blocks.map((block) => getIntervalFootprint(runs.totals, block, limits.cost))) +
    (blocks.length > 1 ? getIntervalTotal(runs.totals.storedBytes, batch) + limits.batchOverheadBytes : 0);
  const aheadBytes = Math.floor(
    Math.max(Math.min(recordBytes + countBytes + 1, limits.capacity - usedBytes), 0),
  );
  const expectedBytes = preservesSize(reduction) ? recordBytes : undefined;
  return writeTaskOutput(context, { output, taskIndex, expectedBytes, aheadBytes }, () =>
    createSortProducer(context, codec, reducer, input, batch, blocks),
  );
}

export async function sortRanges(
  context: TaskContext,
  input: SortRangesInput,
  taskIndex: number,
): Promise<{ byteLength: number; tally: RecordTally }> {
  const { output } = input;
  const codec = new Codec(context.arena, input.runFormat);
  const quota = createQuota(context, output, taskIndex, input.remainingCount);
  const reducer = new Reducer(codec, input.reduction, quota);
  const byteLength = await (quota?.isUsedUp
    ? writeTaskOutput(context, { output, taskIndex, expectedBytes: undefined, aheadBytes: 0 }, async () =>
        chainProducers(async () => undefined),
      )
    : writeBatch(context, codec, reducer, input, taskIndex));
  return { byteLength, tally: reducer.tally };
}
