import type { Arena } from '@ts/runtime';
import binary from '../assembly/index.ts?kernel';

/** The exports of ../assembly/index.ts, where each is described. */
export interface Kernel {
  HISTOGRAM_BYTES: WebAssembly.Global<'i32'>;
  HASH_BATCH_BYTES: WebAssembly.Global<'i32'>;
  HEADER_BUFFER_BYTES: WebAssembly.Global<'i32'>;
  COUNT_BUFFER_BYTES: WebAssembly.Global<'i32'>;
  TREE_BYTES_PER_RUN: WebAssembly.Global<'i32'>;
  sortBlock(block: number, entries: number, order: number, tables: number, keepsFirstOnly: boolean): number;
  listRecords(order: number, count: number): void;
  removeEmptyRows(block: number, order: number, count: number, delimiter: number): number;
  removeAboveBound(
    block: number,
    order: number,
    count: number,
    bound: number,
    boundLength: number,
    maxKeyLength: number,
    isInclusive: boolean,
  ): number;
  combineHashed(
    block: number,
    order: number,
    count: number,
    combiner: number,
    table: number,
    tableBits: number,
    batch: number,
    positions: number,
    values: number,
  ): number;
  combineGroups(
    block: number,
    order: number,
    count: number,
    combiner: number,
    totals: number,
    firstCount: number,
  ): number;
  startCountGather(
    order: number,
    count: number,
    totals: number,
    buffer: number,
    isPrefix: boolean,
    suffix: number,
    suffixLength: number,
  ): void;
  gatherCounts(block: number, start: number, end: number): number;
  keepRecords(block: number, order: number, count: number): void;
  startEmitting(keyStorage: number, headerBuffer: number): void;
  getPendingBytes(): number;
  getKeyedRecordBytes(): number;
  startGather(block: number, order: number, count: number): void;
  gatherRecords(block: number, start: number, end: number): number;
  measureRun(block: number, order: number, count: number, keyStorage: number, result: number): void;
  startSliceGather(tables: number, runCount: number, firstRange: number, endRange: number): void;
  gatherSlices(start: number, end: number): number;
  resizeRecords(
    source: number,
    sourceSize: number,
    target: number,
    targetSize: number,
    count: number,
    suffix: number,
  ): void;
  startMerge(runCount: number, tree: number, keepsFirstOnly: boolean): void;
  setWindow(run: number, window: number, index: number): void;
  getDroppedCount(): number;
  getExhaustedRun(): number;
  mergeRecords(start: number, end: number): number;
}

/** An instance has one active producer at a time. */
export function getKernel(arena: Arena): Kernel {
  return arena.loadKernel<Kernel>(binary);
}

/** A merge has an instance of its own, so that its output can be read by another producer. */
export function getMergeKernel(arena: Arena): Kernel {
  return arena.loadKernel<Kernel>(binary, {}, 'merge');
}
