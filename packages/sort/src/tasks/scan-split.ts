// Finds verified record boundaries in text that cannot be entered at any offset, without encoding a key.
import {
  type BlockLimits,
  Codec,
  type Format,
  findSplitStart,
  readSplit,
  type SplitResult,
  type Splits,
} from '@ts/records/engine';
import { type Extent, ExtentList, findFirstIndex, type TaskContext } from '@ts/runtime';

export interface ScanInput {
  splits: Splits;
  format: Format;
  blockLimits: BlockLimits;
  intervalBytes: number;
}

export interface ScannedSplit {
  /** Record boundaries about `intervalBytes` apart, from the start of the split. The last is its end. */
  offsets: number[];
  maxRecordBytes: number;
}

export function scanSplit(
  context: TaskContext,
  input: ScanInput,
  taskIndex: number,
): Promise<SplitResult<ScannedSplit>> {
  const result: ScannedSplit = { offsets: [], maxRecordBytes: 0 };
  return readSplit(context, new Codec(context.arena, input.format), input.splits, taskIndex, {
    getLimits: () => input.blockLimits,
    onBlock(reader) {
      const { address, count } = reader.span;
      const blockOffset = result.offsets.at(-1) ?? 0;
      for (let index = 0; index < count;) {
        const target = reader.getBoundary(index) + input.intervalBytes;
        index = findFirstIndex(index + 1, count, (candidate) => reader.getBoundary(candidate) >= target);
        result.offsets.push(blockOffset + reader.getBoundary(index) - address);
      }
      result.maxRecordBytes = Math.max(result.maxRecordBytes, reader.scanner.maxRecordLength);
    },
    finish: () => result,
  });
}

/** Returns the offset of the first record that starts after the first byte, which for a record of several lines is a guess. */
export function findSecondRecord(
  { arena, io }: TaskContext,
  { format, extents }: { format: Format; extents: Extent[] },
): Promise<number> {
  return findSplitStart(new Codec(arena, format), io, new ExtentList(extents), 1, Infinity);
}
