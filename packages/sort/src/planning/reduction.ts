// What a job's options do to its sorted records.
import { type Combiner, canPrune, type Reduction } from '@ts/merge/engine';
import type { Dataset, FormatOptions, OperationOptions } from '@ts/records/engine';
import { type DataShape, getMemoryExpansion } from './data-shape.ts';

/** The share of a task's memory for the candidates of a limit. The rest holds one block. */
export const CANDIDATE_SHARE = 0.5;
/** Sorting the candidates takes a copy of them, and they are sorted when they are twice the limit. */
const CANDIDATES_PER_RECORD = 3;

function chooseCombiner({
  unique,
  uniqueBy = [],
  keep = 'first',
  count,
  duplicates,
}: FormatOptions & OperationOptions): Combiner {
  if (unique || [uniqueBy].flat().length > 0) return keep;
  return count ? 'count' : duplicates ? 'duplicates' : 'none';
}

export function createReduction(
  options: FormatOptions & OperationOptions,
  { countStyle, emptyRowDelimiter }: Pick<Dataset, 'countStyle' | 'emptyRowDelimiter'>,
): Reduction {
  return { combiner: chooseCombiner(options), limit: options.limit, countStyle, emptyRowDelimiter };
}

/** Returns the fields of a plan that its tasks need. */
export function getReduction({ combiner, limit, countStyle, emptyRowDelimiter }: Reduction): Reduction {
  return { combiner, limit, countStyle, emptyRowDelimiter };
}

/** Returns the memory in which a task can select the first records, or Infinity if the reduction needs all of them. */
export function getCandidateBytes(reduction: Reduction, records: Omit<DataShape, 'byteLength'>): number {
  if (!canPrune(reduction)) return Infinity;
  return CANDIDATES_PER_RECORD * reduction.limit! * records.meanRecordBytes * getMemoryExpansion(records);
}

/** Whether each task keeps only the first records of its input, which makes one pass with few and short runs. */
export function selectsTopRecords(
  plan: Reduction & { taskBytes: number },
  records: Omit<DataShape, 'byteLength'>,
): boolean {
  return getCandidateBytes(plan, records) <= CANDIDATE_SHARE * plan.taskBytes;
}
