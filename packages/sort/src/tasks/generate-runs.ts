// The first pass of a merge sort: each block of a split is sorted, and becomes a run. With a limit, a whole split becomes one.
import {
  gatherRecords,
  getChangedLength,
  measureRun,
  prepareSuffixChange,
  type SuffixChange,
  sortBlock,
  TopRecords,
} from '@ts/merge/engine';
import type { SparseIndex } from '@ts/partition/engine';
import {
  type Block,
  Codec,
  getKeyStorage,
  KEY_STORAGE,
  type Order,
  readSplit,
  type SplitResult,
} from '@ts/records/engine';
import { BufferedWriter, requireByteCount, type TaskContext } from '@ts/runtime';
import type { DataShape } from '../planning/data-shape.ts';
import { getSparseIndexInterval, planSortedBlock } from '../planning/merge-plan.ts';
import type { SortPlan } from '../planning/sort-plan.ts';
import { allocateRun, getPlacedExtent, type RunPlacement } from '../spill/run-allocator.ts';
import { SparseIndexBuilder } from '../spill/sorted-runs.ts';
import { type RunTaskInput, reduceInputBlock, type SplitSummary } from './run-task.ts';

export interface GenerateRunsInput extends RunTaskInput {
  plan: SortPlan;
  shape: DataShape;
  /** The size of one read when the runs are merged. */
  readBytes: number;
  /** What was read before this stage, for an input of unknown length. */
  precedingBytes: number;
  suffixChange?: SuffixChange;
  /** Unless it is 0, the task keeps only the records that can be within the limit, in this much memory. */
  candidateBytes: number;
}

export interface GeneratedRun extends RunPlacement {
  byteLength: number;
  recordBytes: number;
  maxRecordBytes: number;
  index: SparseIndex | undefined;
}

export function generateRuns(
  context: TaskContext,
  input: GenerateRunsInput,
  taskIndex: number,
): Promise<SplitResult<{ runs: GeneratedRun[] } & SplitSummary>> {
  const { arena } = context;
  const { plan, shape, allocator, reduction, runFormat, candidateBytes, suffixChange } = input;
  const keyStorage = getKeyStorage(runFormat);
  const storesKeys = keyStorage !== KEY_STORAGE.none;
  const codec = new Codec(arena, input.format);
  const writer = new BufferedWriter(context, input.writeSizes);
  const changeSuffix = prepareSuffixChange(arena, suffixChange);
  const result = { runs: [] as GeneratedRun[], checksum: 0n, storedCount: 0 };

  async function writeRun(block: Block, order: Order): Promise<void> {
    if (order.length === 0) return;
    const size = measureRun(arena, block, order, keyStorage);
    const byteLength = getChangedLength(size.storedBytes, suffixChange);
    const records = gatherRecords(arena, block, order, keyStorage);
    const indexInterval = getSparseIndexInterval(plan, { format: runFormat }, byteLength);
    const indexBuilder =
      indexInterval === undefined ? undefined : new SparseIndexBuilder(records, indexInterval);
    const placement = allocateRun(allocator, [byteLength]);
    writer.start(indexBuilder ?? changeSuffix(records));
    requireByteCount(
      'written',
      await writer.fill(getPlacedExtent(allocator, placement, 0, byteLength)),
      byteLength,
    );
    result.storedCount += order.length;
    result.runs.push({
      ...placement,
      byteLength,
      recordBytes: getChangedLength(size.recordBytes, suffixChange),
      maxRecordBytes: getChangedLength(size.maxRecordBytes, suffixChange),
      index: indexBuilder?.getIndex(storesKeys),
    });
  }
  const topRecords =
    candidateBytes > 0 ? new TopRecords(arena, runFormat, reduction, candidateBytes, writeRun) : undefined;

  return readSplit(context, codec, input.splits, taskIndex, {
    readsWholeStream: topRecords !== undefined,
    // The blocks of a stream grow with it, and are sized as if half of it had been read.
    getLimits: (streamBytes) =>
      topRecords
        ? planSortedBlock({ ...plan, taskBytes: plan.taskBytes - candidateBytes }, shape, 0, 0)
        : planSortedBlock(
            plan,
            shape,
            shape.byteLength ?? 2 * (input.precedingBytes + streamBytes),
            input.readBytes,
          ),
    async onBlock(reader) {
      const { block, checksum } = reduceInputBlock(codec, reader, input, { bound: topRecords?.bound });
      result.checksum += checksum;
      if (block.count === 0) return;
      const order = sortBlock(arena, block, reduction.combiner);
      await (topRecords ? topRecords.add(block, order) : writeRun(block, order));
    },
    async finish() {
      await topRecords?.flush();
      return result;
    },
  });
}
