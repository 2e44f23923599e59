// The task that summarizes one split of the input.
import {
  type Block,
  type BlockLimits,
  type BlockReader,
  Codec,
  type Format,
  readSplit,
  type SplitResult,
  type Splits,
} from '@ts/records/engine';
import type { TaskContext } from '@ts/runtime';
import { combineSummaries, EMPTY_SUMMARY, type RecordSnapshot, type Summary } from './summary.ts';

export interface SummarizeInput {
  splits: Splits;
  format: Format;
  limits: BlockLimits;
  /** A duplicate key counts as unordered. */
  isStrict: boolean;
  skipsChecksum: boolean;
}

function takeSnapshot(block: Block, index: number, position?: RecordSnapshot['position']): RecordSnapshot {
  return {
    record: new Uint8Array(block.record(index)),
    key: new Uint8Array(block.key(index)),
    position,
  };
}

function summarizeBlock(
  codec: Codec,
  reader: BlockReader,
  { isStrict, skipsChecksum }: SummarizeInput,
): Summary {
  const block = reader.indexBlock();
  const counts = codec.checkOrder(block);
  const errorIndexes = [counts.firstUnorderedIndex, isStrict ? counts.firstDuplicateIndex : 0].filter(
    (index) => index > 0,
  );
  const firstUnordered = errorIndexes.length > 0 ? Math.min(...errorIndexes) : 0;
  const takeLocatedSnapshot = (index: number): RecordSnapshot =>
    takeSnapshot(block, index, codec.getPosition(reader.origins, block.getRecordAddress(index)));
  return {
    records: BigInt(block.count),
    checksum: skipsChecksum ? 0n : codec.sumChecksums(block),
    duplicates: BigInt(counts.duplicateCount),
    unordered: BigInt(counts.unorderedCount + (isStrict ? counts.duplicateCount : 0)),
    firstUnordered: BigInt(firstUnordered),
    disorder: firstUnordered > 0 ? takeLocatedSnapshot(firstUnordered) : undefined,
    first: takeLocatedSnapshot(0),
    last: takeSnapshot(block, block.count - 1),
  };
}

function summarizeSplit(
  context: TaskContext,
  input: SummarizeInput,
  taskIndex: number,
): Promise<SplitResult<Summary>> {
  const codec = new Codec(context.arena, input.format);
  let summary = EMPTY_SUMMARY;
  return readSplit(context, codec, input.splits, taskIndex, {
    getLimits: () => input.limits,
    onBlock(reader) {
      summary = combineSummaries(summary, summarizeBlock(codec, reader, input), input.isStrict);
    },
    finish: () => summary,
  });
}

export const TASKS = { summarizeSplit };
