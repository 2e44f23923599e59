// A global run mixes all shares of the input, so the order of the runs no longer decides between equal keys. Each
// record in one therefore ends in a tie-break suffix: the index of its share, which is its last key.
import type { SuffixChange } from '@ts/merge/engine';
import { type FixedFormat, getFormatTraits, getKeyedFormat } from '@ts/records/engine';
import type { ClusterPlan } from './engine.ts';

/** Returns undefined if the plan has no global runs. */
export function getSuffixAddition(
  { format, parts, rounds }: ClusterPlan,
  share?: number,
): SuffixChange | undefined {
  if (rounds === 1) return undefined;
  const { recordSize } = format as FixedFormat;
  return { sourceSize: recordSize, targetSize: recordSize + (parts.length > 256 ? 2 : 1), suffix: share };
}

export function getSuffixRemoval(plan: ClusterPlan): SuffixChange | undefined {
  const addition = getSuffixAddition(plan);
  return addition && { sourceSize: addition.targetSize, targetSize: addition.sourceSize };
}

/** Returns the plan with the format that the records have in its runs. */
export function withRunFormat(plan: ClusterPlan): ClusterPlan {
  const addition = getSuffixAddition(plan);
  if (getFormatTraits(plan.format).requiredKeyBytes) return { ...plan, format: getKeyedFormat(plan.format)! };
  if (!addition) return plan;
  const { sourceSize, targetSize } = addition;
  const suffixField = {
    offset: sourceSize,
    length: targetSize - sourceSize,
    type: 'bytes',
    descending: false,
  } as const;
  const fields = [...(plan.format as FixedFormat).fields, suffixField];
  return {
    ...plan,
    meanRecordBytes: targetSize,
    format: { layout: 'fixed', recordSize: targetSize, fields },
  };
}
