import { type Block, KEY_STORAGE, type KeyStorage } from '@ts/records/engine';
import type { Arena } from '@ts/runtime';
import binary from '../assembly/index.ts?kernel';
import { storePackedKeys } from './packed-keys.ts';
import { MAX_RANGES, type Splitters } from './splitters.ts';

/** The exports of ../assembly/index.ts, where each is described. */
interface Kernel {
  getTableBytes(splitterCount: number): number;
  setSplitters(keys: number, table: number): void;
  classifyBlock(block: number, ranges: number, totals: number, keyStorage: number): void;
  addTotals(target: number, source: number, count: number): void;
  scatterBlock(
    block: number,
    ranges: number,
    totals: number,
    keyStorage: number,
    target: number,
    table: number,
    cursors: number,
  ): void;
}

/** Where each range ends. The arrays are views of the arena. */
export interface RangeEnds {
  recordCounts: Uint32Array;
  recordBytes: Uint32Array;
  /** In a run, which includes any stored keys. */
  storedBytes: Uint32Array;
}

function allocateRangeEnds(arena: Arena, rangeCount: number): RangeEnds {
  const totals = arena.words(arena.allocate(12 * rangeCount), 3 * rangeCount).fill(0);
  return {
    recordCounts: totals.subarray(0, rangeCount),
    recordBytes: totals.subarray(rangeCount, 2 * rangeCount),
    storedBytes: totals.subarray(2 * rangeCount),
  };
}

/** Groups the records of blocks by key range: `classify` each block, and then `scatter` it. An arena has one at a time. */
export class Partitioner {
  /** Of the block that was classified last. */
  readonly blockEnds: RangeEnds;
  /** Of all blocks together. */
  readonly totalEnds: RangeEnds;
  private readonly kernel: Kernel;
  private readonly cursors: number;
  private ranges = 0;

  constructor(
    private readonly arena: Arena,
    splitters: Splitters,
    private readonly keyStorage: KeyStorage = KEY_STORAGE.none,
  ) {
    const count = splitters.ends.length;
    if (count >= MAX_RANGES) throw new RangeError(`${count} splitters exceed the limit of ${MAX_RANGES - 1}`);
    this.kernel = arena.loadKernel<Kernel>(binary);
    const keys = storePackedKeys(arena, [splitters]);
    this.kernel.setSplitters(keys.address, arena.allocate(this.kernel.getTableBytes(count)));
    this.blockEnds = allocateRangeEnds(arena, count + 1);
    this.totalEnds = allocateRangeEnds(arena, count + 1);
    this.cursors = arena.allocate(4 * (count + 1));
  }

  /** Finds the range of each record, and returns the block's length as a run. It allocates 2 bytes a record. */
  classify(block: Block): number {
    const { recordCounts, storedBytes } = this.blockEnds;
    this.ranges = this.arena.allocate(2 * block.count);
    this.kernel.classifyBlock(block.address, this.ranges, recordCounts.byteOffset, this.keyStorage);
    this.kernel.addTotals(
      this.totalEnds.recordCounts.byteOffset,
      recordCounts.byteOffset,
      3 * recordCounts.length,
    );
    return storedBytes.at(-1)!;
  }

  /**
   * Copies the records to `target`, range by range and otherwise in their order. It accesses 32 bytes after them.
   * `table` receives a u32 with the start address of each range, and one with the end.
   */
  scatter(block: Block, target: number, table: number): void {
    const totals = this.blockEnds.recordCounts.byteOffset;
    this.kernel.scatterBlock(
      block.address,
      this.ranges,
      totals,
      this.keyStorage,
      target,
      table,
      this.cursors,
    );
  }
}
