// The interface that each record format in ./formats/ implements.
import type { Arena } from '@ts/runtime';
import { Block } from './block.ts';
import type { Kernel } from './kernel.ts';
import type { RecordPosition } from './record-error.ts';

/** An upper bound on the memory of a block: this much for each of its bytes, plus this much for each record. */
export interface MemoryCost {
  perByte: number;
  perRecord: number;
}

export function getFootprint(
  { perByte, perRecord }: MemoryCost,
  byteLength: number,
  recordCount: number,
): number {
  return perByte * byteLength + perRecord * recordCount;
}

/** Whole records, back to back in an arena. */
export interface Span {
  address: number;
  bytes: number;
  count: number;
}

/** States that the record at `address` has this position in an input. */
export interface Origin extends RecordPosition {
  address: number;
  /** Its byte offset in the records of all inputs. */
  inputOffset?: number;
}

export interface EncodedBlock {
  block: Block;
  /** The first record whose key is invalid. Such a record still gets a key, so that a sample can contain it. */
  invalid?: { index: number; reason: string };
}

export interface CombinedBlock {
  block: Block;
  /** Without ranks and `keepsLast`, the address of a u32 for each record: the number of records that it stands for. */
  counts: number;
}

export interface Layout {
  /** Advances a Scan struct; see ../assembly/scan.ts. `isFinal` says that no bytes follow `end`. */
  scan(state: number, end: number, maxRecordCount: number, boundaries: number, isFinal: boolean): void;
  /** Allocates within the layout's cost. `boundaries` is a table for records of varying length, otherwise 0. */
  encodeKeys(span: Span, boundaries: number, origins: readonly Origin[]): EncodedBlock;
  /** Set for --count. Returns a block with the same keys. `counts` is the address of a u32 for each record, or 0 if all are 1. */
  createCountedBlock?(block: Block, counts: number): Block;
  /**
   * Like `encodeKeys`, but first drops most records whose key repeats: all but the first with the least rank, or with `keepsLast` the last with
   * the greatest. Returns undefined if that would gain too little, or if a key is invalid.
   */
  combineRepeats?(span: Span, boundaries: number, keepsLast: boolean): CombinedBlock | undefined;
}

export interface KernelContext {
  arena: Arena;
  kernel: Kernel;
}

/** A u32 boundary, and a key's address and length. */
export const TABLE_BYTES_PER_RECORD = 12;

/** A rank's address and length. */
export const RANK_TABLE_BYTES_PER_RECORD = 8;

/** Returns the address of a block that has only a table of keys, for the ranks of `count` records. */
export function allocateRanks(arena: Arena, count: number): number {
  return allocateVariableBlock(arena, count, 0).address;
}

export function allocateVariableBlock(
  arena: Arena,
  count: number,
  boundaries: number,
  hasRanks = false,
): Block {
  const keys = arena.allocate(8 * count);
  const ranks = hasRanks ? allocateRanks(arena, count) : 0;
  return new Block(arena, {
    count,
    records: boundaries,
    recordSize: 0,
    keys,
    keyStride: 0,
    keyLength: 0,
    ranks,
  });
}
