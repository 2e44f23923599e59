// Reduces a block of the input before it becomes a run.
import { Block, type Codec, type Format, getFormatTraits, type Order } from '@ts/records/engine';
import { type Arena, clamp } from '@ts/runtime';
import { COMBINERS, keepsOneRecord, type Reduction } from './combiner.ts';
import { getKernel } from './kernel.ts';

/** Mirrors assembly/hash.ts of @ts/records. */
const SLOT_BYTES = 16;
const MAX_TABLE_BITS = 17;
const MAX_SEEN_KEYS_BITS = 18;
/** If more of the records are distinct, compacting the block gains too little. */
const MAX_KEPT_SHARE = 0.7;

/** A key in the arena, above which no record can be in the output. */
export interface KeyBound {
  address: number;
  length: number;
  /** Keys are cut to this length before they are compared with it. */
  maxKeyLength: number;
  isInclusive: boolean;
}

/** A hash table that outlasts blocks, so that a key is dropped if an earlier block of the same split had it. */
export interface SeenKeys {
  table: number;
  tableBits: number;
}

/**
 * Returns the size of a table of seen keys within `maxBytes`. It is 0 if a later record may replace an earlier one, or if
 * typical keys may not fit in a slot.
 */
export function getSeenKeysBytes(
  { combiner }: Reduction,
  { format, meanRecordBytes }: { format: Format; meanRecordBytes: number },
  maxBytes: number,
): number {
  if (combiner !== 'first' || getFormatTraits(format).hasRanks || meanRecordBytes > SLOT_BYTES) return 0;
  return SLOT_BYTES << clamp(Math.floor(Math.log2(maxBytes / SLOT_BYTES)), 1, MAX_SEEN_KEYS_BITS);
}

/** `byteLength` is SLOT_BYTES times a power of two. */
export function allocateSeenKeys(arena: Arena, byteLength: number): SeenKeys {
  const table = arena.allocate(byteLength);
  arena.view(table, byteLength).fill(0);
  return { table, tableBits: 31 - Math.clz32(byteLength / SLOT_BYTES) };
}

/** Returns the block's records in their own order, without empty rows and keys above `bound`. */
export function listRecords(
  { arena, traits }: Codec,
  block: Block,
  { emptyRowDelimiter }: Reduction,
  bound?: KeyBound,
): Order {
  const kernel = getKernel(arena);
  let { count } = block;
  const order = arena.allocate(4 * count);
  kernel.listRecords(order, count);
  if (bound)
    count = kernel.removeAboveBound(
      block.address,
      order,
      count,
      bound.address,
      bound.length,
      bound.maxKeyLength,
      bound.isInclusive,
    );
  // Runs with stored keys have no empty rows, and their counted records could be taken for some.
  if (emptyRowDelimiter !== undefined && traits.terminator !== undefined && block.mayHaveEmptyRows)
    count = kernel.removeEmptyRows(block.address, order, count, emptyRowDelimiter);
  return arena.words(order, count);
}

/** Returns the number of records that remain in `order`. `counts` receives how many each stands for, unless it is 0. */
function combineHashed(
  arena: Arena,
  block: Block,
  order: Order,
  { combiner }: Reduction,
  counts: number,
  seenKeys: SeenKeys | undefined,
): number {
  const { top } = arena;
  const comparesRecords = combiner === 'last' || block.fields.ranks !== 0;
  // The tables take less memory than sorting the block would.
  const maxSlotCount = order.length / (comparesRecords ? 2.5 : 2);
  const { table, tableBits } =
    seenKeys ??
    allocateSeenKeys(arena, SLOT_BYTES << clamp(Math.floor(Math.log2(maxSlotCount)), 1, MAX_TABLE_BITS));
  const positions = seenKeys ? 0 : arena.allocate(4 << tableBits);
  const values = comparesRecords ? arena.allocate(8 << tableBits) : counts;
  const kernel = getKernel(arena);
  const batch = arena.allocate(kernel.HASH_BATCH_BYTES.value);
  arena.top = top;
  return kernel.combineHashed(
    block.address,
    order.byteOffset,
    order.length,
    COMBINERS.indexOf(combiner),
    table,
    tableBits,
    batch,
    positions,
    values,
  );
}

/** Reduces the block to the first `count` records of the ascending `order`. It invalidates both. */
function keepRecords(arena: Arena, block: Block, order: Order, count: number): Block {
  getKernel(arena).keepRecords(block.address, order.byteOffset, count);
  const { recordSize, records } = block.fields;
  return new Block(arena, { ...block.fields, count, records: recordSize ? records : order.byteOffset });
}

/**
 * Applies the reduction as far as that is cheap: records with equal keys may remain. For the combiner `count`, it returns
 * counted records. It invalidates `block`, and uses less memory than sorting it would.
 */
export function combineBlock(
  codec: Codec,
  block: Block,
  reduction: Reduction,
  { bound, seenKeys }: { bound?: KeyBound; seenKeys?: SeenKeys },
): Block {
  const { combiner, emptyRowDelimiter } = reduction;
  const { arena, layout } = codec;
  const isHashed = layout.createCountedBlock !== undefined || keepsOneRecord(combiner);
  if (!isHashed && !bound && emptyRowDelimiter === undefined) return block;
  const { top } = arena;
  const order = listRecords(codec, block, reduction, bound);
  const counts = layout.createCountedBlock ? arena.allocate(4 * order.length) : 0;
  const count = isHashed ? combineHashed(arena, block, order, reduction, counts, seenKeys) : order.length;
  if (counts)
    return layout.createCountedBlock!(
      count < block.count ? keepRecords(arena, block, order, count) : block,
      counts,
    );
  if (order.length < block.count || count <= MAX_KEPT_SHARE * block.count)
    return keepRecords(arena, block, order, count);
  arena.top = top;
  return block;
}
