import { type Block, type CountStyle, KEY_STORAGE, type KeyStorage, type Order } from '@ts/records/engine';
import type { Arena, Producer } from '@ts/runtime';
import { getKernel } from './kernel.ts';

/** A producer that may store each record's key beside it. */
export interface RunProducer extends Producer {
  /** Returns the bytes of the records that it has started, less their stored keys. It is 0 if it stores none. */
  getKeyedRecordBytes(): number;
}

/** Returns a producer of the block's records in `order`. */
export function gatherRecords(
  arena: Arena,
  block: Block,
  order: Order,
  keyStorage: KeyStorage = KEY_STORAGE.none,
): RunProducer {
  const kernel = getKernel(arena);
  kernel.startEmitting(keyStorage, arena.allocate(kernel.HEADER_BUFFER_BYTES.value));
  kernel.startGather(block.address, order.byteOffset, order.length);
  return {
    produce: (address, capacity) =>
      kernel.gatherRecords(block.address, address, address + capacity) - address,
    getPendingBytes: kernel.getPendingBytes,
    getKeyedRecordBytes: kernel.getKeyedRecordBytes,
  };
}

/** Returns a producer of the text of the counted records in `order`, each with its f64 from `totals`. */
export function gatherCounts(
  arena: Arena,
  block: Block,
  order: Order,
  totals: number,
  { isPrefix, suffix }: CountStyle,
): Producer {
  const kernel = getKernel(arena);
  const buffer = arena.allocate(kernel.COUNT_BUFFER_BYTES.value);
  const suffixWord = Buffer.from(suffix).readUIntLE(0, suffix.length);
  kernel.startEmitting(KEY_STORAGE.none, 0);
  kernel.startCountGather(
    order.byteOffset,
    order.length,
    totals,
    buffer,
    isPrefix,
    suffixWord,
    suffix.length,
  );
  return {
    produce: (address, capacity) => kernel.gatherCounts(block.address, address, address + capacity) - address,
    getPendingBytes: kernel.getPendingBytes,
  };
}

export interface RunSize {
  recordBytes: number;
  /** With stored keys, as is `maxRecordBytes`. */
  storedBytes: number;
  maxRecordBytes: number;
}

/** Returns the size of what `gatherRecords` produces from the same arguments. */
export function measureRun(arena: Arena, block: Block, order: Order, keyStorage: KeyStorage): RunSize {
  const { recordSize } = block.fields;
  if (recordSize)
    return {
      recordBytes: order.length * recordSize,
      storedBytes: order.length * recordSize,
      maxRecordBytes: recordSize,
    };
  const result = arena.allocate(24);
  getKernel(arena).measureRun(block.address, order.byteOffset, order.length, keyStorage, result);
  const readField = (index: number): number => arena.bytes.readDoubleLE(result + 8 * index);
  return { recordBytes: readField(0), storedBytes: readField(1), maxRecordBytes: readField(2) };
}

/**
 * Returns a producer that concatenates the slices of runs in the arena, range by range. `tables` is a view of the
 * arena with one address for each run: that of a table whose entries n and n + 1 bound its slice of range n.
 */
export function gatherSlices(
  arena: Arena,
  tables: Uint32Array,
  firstRange: number,
  endRange: number,
): Producer {
  const kernel = getKernel(arena);
  kernel.startEmitting(KEY_STORAGE.none, 0);
  kernel.startSliceGather(tables.byteOffset, tables.length, firstRange, endRange);
  return {
    produce: (address, capacity) => kernel.gatherSlices(address, address + capacity) - address,
    getPendingBytes: kernel.getPendingBytes,
  };
}

/** Returns a producer of the bytes of successive producers. `getNext` returns undefined after the last. */
export function chainProducers(getNext: () => Promise<Producer | undefined>): Producer {
  let current: Producer | undefined;
  return {
    async produce(address, capacity) {
      let length = (await current?.produce(address, capacity)) ?? 0;
      while (length < capacity) {
        current = await getNext();
        if (!current) break;
        length += await current.produce(address + length, capacity - length);
      }
      return length;
    },
    getPendingBytes: () => current?.getPendingBytes() ?? 0,
  };
}
