// The check that every record of the input is in the output, or was dropped on purpose.
import type { RecordTally, Reduction } from '@ts/merge/engine';
import { TsortError } from '@ts/runtime';

export interface JobTally extends RecordTally {
  inputCount: number;
}

export function createTally(): JobTally {
  return { inputCount: 0, outputCount: 0, droppedCount: 0, countedTotal: 0 };
}

export function addTally(total: JobTally, tally: Partial<JobTally>): void {
  for (const [name, count] of Object.entries(tally)) total[name as keyof JobTally] += count;
}

function findMismatch(
  { inputCount, outputCount, droppedCount, countedTotal }: JobTally,
  { combiner, limit, emptyRowDelimiter }: Reduction,
): string | undefined {
  // The records after the limit are not read to the end.
  if (outputCount === limit) return undefined;
  if (outputCount + droppedCount !== inputCount)
    return `${outputCount} records were written and ${droppedCount} were dropped`;
  const isCountExact =
    emptyRowDelimiter === undefined ? countedTotal === inputCount : countedTotal <= inputCount;
  return combiner === 'count' && !isCountExact ? `the counts add up to ${countedTotal}` : undefined;
}

export function requireBalancedTally(tally: JobTally, reduction: Reduction): void {
  const mismatch = findMismatch(tally, reduction);
  if (mismatch)
    throw new TsortError(
      'INTERNAL',
      `${mismatch}, but ${tally.inputCount} were read; the output is discarded`,
    );
}
