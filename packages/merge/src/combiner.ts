import type { CountStyle } from '@ts/records/engine';

/** In the order of the Combiner enum in ../assembly/combine.ts. */
export const COMBINERS = ['none', 'first', 'last', 'count', 'duplicates'] as const;

/**
 * What happens to records with equal keys: all are kept in input order, the first or the last is, they are counted, or
 * all are kept if there are several. If a block has ranks, those decide which record is the first.
 */
export type Combiner = (typeof COMBINERS)[number];

/** What turns sorted records into the output. */
export interface Reduction {
  combiner: Combiner;
  /** The output ends after this many records. */
  limit?: number;
  /** Set for the combiner `count`. */
  countStyle?: CountStyle;
  /** If set, records that have only white space and this byte are dropped. */
  emptyRowDelimiter?: number;
}

/** Whether the output has the size of the input, so that positions in it are known before it is produced. */
export function preservesSize({ combiner, limit }: Reduction): boolean {
  return combiner === 'none' && limit === undefined;
}

/** Whether one record is kept for each key, so that any part of the input can be reduced on its own. */
export function keepsOneRecord(combiner: Combiner): boolean {
  return combiner === 'first' || combiner === 'last';
}

/** Whether a record is known to be past the limit as soon as that many smaller ones have been seen. */
export function canPrune({ combiner, limit }: Reduction): boolean {
  return limit !== undefined && (combiner === 'none' || keepsOneRecord(combiner));
}

/** Whether most records with equal keys are combined before they become a run. */
export function combinesBlocks(combiner: Combiner): boolean {
  return combiner === 'count' || keepsOneRecord(combiner);
}
