import type { Block, Order } from '@ts/records/engine';
import type { Arena } from '@ts/runtime';
import { COMBINERS, type Combiner, keepsOneRecord } from './combiner.ts';
import { getKernel } from './kernel.ts';

/** A 64-bit sort entry, and as much scratch space. */
export const SORT_BYTES_PER_RECORD = 16;

/**
 * Reduces a sorted order to the records that `combiner` keeps. For `count`, `totals` receives an f64 for each of them, and a
 * `firstCount` other than 0 replaces the count of the first record.
 */
export function combineGroups(
  arena: Arena,
  block: Block,
  order: Order,
  combiner: Combiner,
  totals = 0,
  firstCount = 0,
): Order {
  if (combiner === 'none') return order;
  const count = getKernel(arena).combineGroups(
    block.address,
    order.byteOffset,
    order.length,
    COMBINERS.indexOf(combiner),
    totals,
    firstCount,
  );
  return order.subarray(0, count);
}

/** Returns the stable order of the block's records. If `combiner` keeps one record for each key, it has only those. */
export function sortBlock(arena: Arena, block: Block, combiner: Combiner = 'none'): Order {
  const kernel = getKernel(arena);
  const address = arena.allocate(8 * block.count);
  const entries = arena.allocate(8 * block.count);
  const tables = arena.allocate(kernel.HISTOGRAM_BYTES.value);
  const keepsFirstOnly = combiner === 'first' && !block.fields.ranks;
  const count = kernel.sortBlock(block.address, entries, address, tables, keepsFirstOnly);
  arena.top = address + 4 * count;
  const order = arena.words(address, count);
  return keepsOneRecord(combiner) && !keepsFirstOnly ? combineGroups(arena, block, order, combiner) : order;
}
