import { SORT_BYTES_PER_RECORD } from '@ts/merge/engine';
import { type Format, getFootprint, getFormatTraits, type MemoryCost } from '@ts/records/engine';

/** What planning knows about a sequence of records. */
export interface DataShape {
  format: Format;
  /** Unknown for a pipe or stream. */
  byteLength: number | undefined;
  meanRecordBytes: number;
}

/** Returns the memory that a block takes while it is sorted. */
export function getSortCost(format: Format): MemoryCost {
  const { cost } = getFormatTraits(format);
  return { perByte: cost.perByte, perRecord: cost.perRecord + SORT_BYTES_PER_RECORD };
}

/** Returns the memory that one byte of typical records takes while it is sorted. */
export function getMemoryExpansion({ format, meanRecordBytes }: Omit<DataShape, 'byteLength'>): number {
  return getFootprint(getSortCost(format), meanRecordBytes, 1) / meanRecordBytes;
}

/** The mean record length of text is an estimate from its first lines, so blocks of text leave a margin. */
export function getFillFactor(format: Format): number {
  return getFormatTraits(format).recordSize ? 1 : 0.9;
}
