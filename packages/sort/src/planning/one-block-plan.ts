// Decides whether an input is sorted as one block.
import type { BlockLimits } from '@ts/records/engine';
import { type DataShape, getMemoryExpansion, getSortCost } from './data-shape.ts';
import { getMaxRecordBytes, type SortPlan } from './sort-plan.ts';
import type { Tuning } from './tuning.ts';

/** More files take too long to open between two turns of the event loop. */
const MAX_INPUT_COUNT = 128;
/** The number of records is an estimate, so the expected block takes at most this share of a task's memory. */
const MAX_TASK_SHARE = 1 / 2;

function estimateFootprint(input: DataShape): number {
  return (input.byteLength ?? Infinity) * getMemoryExpansion(input);
}

/** Returns whether sorting the input as one block is faster than partitioning it. */
export function isSmallInput(input: DataShape, { oneBlockFactor, blockBytes, rangeBytes }: Tuning): boolean {
  return estimateFootprint(input) <= oneBlockFactor * Math.min(blockBytes, rangeBytes);
}

/** Returns the limits of the block, or undefined if the input needs another algorithm. */
export function planOneBlock(plan: SortPlan, input: DataShape, inputCount: number): BlockLimits | undefined {
  const { threadCount, taskBytes, tuning } = plan;
  if (!input.byteLength || threadCount > 1 || inputCount > MAX_INPUT_COUNT) return undefined;
  if (!isSmallInput(input, tuning)) return undefined;
  if (estimateFootprint(input) > Math.min(MAX_TASK_SHARE * taskBytes, tuning.maxRunMemoryBytes))
    return undefined;
  return {
    // Each input may gain a line end.
    targetBytes: input.byteLength + 2 * inputCount + 1,
    capacity: taskBytes,
    cost: getSortCost(input.format),
    maxRecordBytes: getMaxRecordBytes(plan, input),
  };
}
