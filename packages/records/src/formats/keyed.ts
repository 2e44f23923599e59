// The format of a run that stores each text record's key beside it. ../../assembly/keyed-records.ts has the layout.
import { Block } from '../block.ts';
import {
  allocateRanks,
  type KernelContext,
  type Layout,
  type MemoryCost,
  RANK_TABLE_BYTES_PER_RECORD,
} from '../layout.ts';

/** The KeyStorage enum of the kernel. */
export const KEY_STORAGE = { none: 0, wholeKey: 1, keyPrefix: 2, keyAndRank: 3 } as const;
export type KeyStorage = (typeof KEY_STORAGE)[keyof typeof KEY_STORAGE];

export interface KeyedFormat {
  layout: 'keyed';
  keyStorage: KeyStorage;
}

export const MIN_KEYED_HEADER_BYTES = 2;
/** The two copies of a rank's length. */
export const STORED_RANK_BYTES = 8;

/** Each record has a boundary, an address, and the address and length of its key. */
export function getKeyedCost({ keyStorage }: KeyedFormat): MemoryCost {
  return {
    perByte: 1,
    perRecord: 16 + (keyStorage === KEY_STORAGE.keyAndRank ? RANK_TABLE_BYTES_PER_RECORD : 0),
  };
}

export function createKeyedLayout({ keyStorage }: KeyedFormat, { arena, kernel }: KernelContext): Layout {
  return {
    scan: kernel.scanKeyedRecords,
    encodeKeys({ count }, boundaries) {
      const block = new Block(arena, {
        count,
        records: arena.allocate(4 * count),
        recordEnds: boundaries + 4,
        recordSize: 0,
        keys: arena.allocate(8 * count),
        keyStride: 0,
        keyLength: 0,
        ranks: keyStorage === KEY_STORAGE.keyAndRank ? allocateRanks(arena, count) : 0,
      });
      kernel.indexKeyedRecords(block.address, boundaries, keyStorage);
      return { block };
    },
  };
}
