// The last step of a sort: applies the combiner and the limit to sorted records, and produces the output's bytes.
import type { Block, BlockReader, Codec, Order, RetainedRecords } from '@ts/records/engine';
import type { Producer } from '@ts/runtime';
import { listRecords } from './combine-block.ts';
import { keepsOneRecord, type Reduction } from './combiner.ts';
import { chainProducers, gatherCounts, gatherRecords } from './gather.ts';
import { combineGroups, sortBlock } from './sort-block.ts';

/** What became of the records that a task has read. */
export interface RecordTally {
  outputCount: number;
  droppedCount: number;
  /** The sum of the counts in the output. */
  countedTotal: number;
}

/** The records that the output still lacks to reach its limit. */
export interface Quota {
  readonly isUsedUp: boolean;
  /** Resolves to how many of the next `count` records fit. */
  take(count: number): Promise<number>;
}

export class Reducer {
  readonly tally: RecordTally = { outputCount: 0, droppedCount: 0, countedTotal: 0 };

  constructor(
    private readonly codec: Codec,
    private readonly reduction: Reduction,
    private readonly quota?: Quota,
  ) {}

  /** Sorts a block that has every record of its keys. */
  reduceBlock(block: Block): Promise<Producer> {
    const { arena } = this.codec;
    const { combiner } = this.reduction;
    const sorted = sortBlock(arena, block, combiner);
    const totals = this.allocateTotals(sorted);
    const order = keepsOneRecord(combiner) ? sorted : combineGroups(arena, block, sorted, combiner, totals);
    this.tally.droppedCount += block.count - order.length;
    return this.emit(block, order, totals);
  }

  /** Reduces records that are in order already. What is needed of each block's last key is retained for the next block. */
  reduceSorted(reader: BlockReader): Producer {
    const { arena, layout } = this.codec;
    const { reduction, tally } = this;
    let retained: RetainedRecords | undefined;
    let retainedTotal = 0;
    return chainProducers(async () => {
      if (reader.isEnded || this.quota?.isUsedUp) return undefined;
      await reader.readBlock(retained);
      const records = reader.indexBlock();
      const listed = listRecords(this.codec, records, reduction);
      const block = layout.createCountedBlock?.(records, 0) ?? records;
      const lastIndex = listed.at(-1);
      const totals = this.allocateTotals(listed);
      let order = combineGroups(arena, block, listed, reduction.combiner, totals, retainedTotal);
      retained = undefined;
      if (!reader.isEnded && lastIndex !== undefined && reduction.combiner !== 'none') {
        // Two records show that a key has duplicates, and a single one may yet get some.
        const heldCount = reduction.combiner !== 'duplicates' ? 1 : order.at(-1) === lastIndex ? 2 : 0;
        const firstIndex = heldCount > 0 ? order.at(-heldCount)! : lastIndex;
        retained = { firstIndex, count: heldCount === 2 ? lastIndex + 1 - firstIndex : 1 };
        order = order.subarray(0, order.length - heldCount);
        if (totals) retainedTotal = arena.bytes.readDoubleLE(totals + 8 * order.length);
      }
      tally.droppedCount += block.count - order.length - (retained?.count ?? 0);
      return this.emit(block, order, totals);
    });
  }

  private allocateTotals({ length }: Order): number {
    return this.reduction.combiner === 'count' ? this.codec.arena.allocate(8 * length) : 0;
  }

  private async emit(block: Block, order: Order, totals: number): Promise<Producer> {
    const { arena } = this.codec;
    const { tally, quota } = this;
    const emitted = quota ? order.subarray(0, await quota.take(order.length)) : order;
    tally.outputCount += emitted.length;
    if (!totals) return gatherRecords(arena, block, emitted);
    const counts = new Float64Array(arena.bytes.buffer, totals, emitted.length);
    let countedTotal = 0;
    for (let index = 0; index < counts.length; index++) countedTotal += counts[index]!;
    tally.countedTotal += countedTotal;
    return gatherCounts(arena, block, emitted, totals, this.reduction.countStyle!);
  }
}
