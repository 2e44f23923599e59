// Selects the first N records of a sequence of blocks. Candidates are collected in a buffer, which is sorted and cut to N
// whenever it has twice as many. The key of its last record then bounds the candidates of later blocks.
import {
  type Block,
  Codec,
  type Format,
  getFootprint,
  getKeyStorage,
  type KeyStorage,
  type Order,
} from '@ts/records/engine';
import { type Arena, KiB } from '@ts/runtime';
import type { KeyBound } from './combine-block.ts';
import type { Reduction } from './combiner.ts';
import { gatherRecords, measureRun } from './gather.ts';
import { getKernel } from './kernel.ts';
import { SORT_BYTES_PER_RECORD, sortBlock } from './sort-block.ts';

const MAX_BOUND_BYTES = KiB;
/** Structs, and the padding between tables. */
const OVERHEAD_BYTES = 4 * KiB;

export type RunWriter = (block: Block, order: Order) => Promise<void>;

export class TopRecords {
  /** Set once N records have been seen. */
  bound: KeyBound | undefined;
  private readonly codec: Codec;
  private readonly keyStorage: KeyStorage;
  private readonly boundAddress: number;
  private readonly address: number;
  private byteLength = 0;
  private count = 0;

  /** If the candidates exceed `capacity`, they are written as a run, so that merging all runs gives the result. */
  constructor(
    private readonly arena: Arena,
    runFormat: Format,
    private readonly reduction: Reduction,
    private readonly capacity: number,
    private readonly writeRun: RunWriter,
  ) {
    this.codec = new Codec(arena, runFormat);
    this.keyStorage = getKeyStorage(runFormat);
    this.boundAddress = arena.allocate(MAX_BOUND_BYTES);
    this.address = arena.allocate(capacity + getKernel(arena).HISTOGRAM_BYTES.value + OVERHEAD_BYTES);
  }

  /** Takes the next block of the input, with its sorted order. */
  async add(block: Block, sorted: Order): Promise<void> {
    const { arena, keyStorage } = this;
    const limit = this.reduction.limit!;
    const order = sorted.subarray(0, limit);
    const { storedBytes } = measureRun(arena, block, order, keyStorage);
    const fits = (share = 1): boolean =>
      this.getFootprint(storedBytes, order.length) <= share * this.capacity;
    if (!fits()) {
      this.compact();
      // A buffer that stays nearly full would be sorted again for every block.
      if (!fits(0.75)) await this.flush();
      if (!fits()) return this.writeRun(block, order);
    }
    await gatherRecords(arena, block, order, keyStorage).produce(this.address + this.byteLength, storedBytes);
    this.byteLength += storedBytes;
    this.count += order.length;
    if (this.count >= (this.bound ? 2 : 1) * limit) this.compact();
  }

  /** Writes the candidates as a run. */
  async flush(): Promise<void> {
    if (this.count === 0) return;
    const { top } = this.arena;
    await this.writeRun(...this.sortCandidates());
    this.arena.top = top;
    this.byteLength = this.count = 0;
  }

  /** Includes a copy of the records, which compacting needs. */
  private getFootprint(addedBytes: number, addedCount: number): number {
    const { perByte, perRecord } = this.codec.traits.cost;
    const cost = { perByte: perByte + 1, perRecord: perRecord + SORT_BYTES_PER_RECORD };
    return getFootprint(cost, this.byteLength + addedBytes, this.count + addedCount);
  }

  /** Moves the arena's top into the buffer. */
  private sortCandidates(): [Block, Order] {
    const { arena, address, byteLength, count } = this;
    arena.top = address + byteLength;
    const block = this.codec.indexRecords({ address, bytes: byteLength, count });
    return [block, sortBlock(arena, block, this.reduction.combiner).subarray(0, this.reduction.limit)];
  }

  private compact(): void {
    if (this.count === 0) return;
    const { arena, boundAddress } = this;
    const { top } = arena;
    const [block, order] = this.sortCandidates();
    if (order.length === this.reduction.limit) {
      const key = block.key(order.at(-1)!);
      const length = key.copy(arena.bytes, boundAddress, 0, MAX_BOUND_BYTES);
      const isCut = length < key.length;
      // A later record with an equal key follows the last one, unless a combiner may prefer it.
      const isInclusive = isCut || this.reduction.combiner !== 'none';
      this.bound = { address: boundAddress, length, maxKeyLength: isCut ? length : 2 ** 31 - 1, isInclusive };
    }
    const producer = gatherRecords(arena, block, order, this.keyStorage);
    const copy = arena.allocate(this.byteLength);
    this.byteLength = producer.produce(copy, this.byteLength) as number;
    this.count = order.length;
    arena.bytes.copyWithin(this.address, copy, copy + this.byteLength);
    arena.top = top;
  }
}
