// The keys of --shuffle: a keyed bijection of each record's byte offset in the input, so that no two are equal.
import { findFirstIndex } from '@ts/runtime';
import {
  allocateVariableBlock,
  type KernelContext,
  type Layout,
  type MemoryCost,
  TABLE_BYTES_PER_RECORD,
} from '../layout.ts';

export const SHUFFLE_KEY_BYTES = 8;
export const SHUFFLED_COST: MemoryCost = {
  perByte: 1,
  perRecord: TABLE_BYTES_PER_RECORD + SHUFFLE_KEY_BYTES,
};

/** `seed` is 16 bytes in hexadecimal. Its blocks have tables of addresses even if `recordSize` is set, as stored keys need. */
export function createShuffledLayout(
  { scan }: Layout,
  recordSize: number | undefined,
  seed: string,
  { arena, kernel }: KernelContext,
): Layout {
  const seedAddress = arena.store(Uint8Array.fromHex(seed));
  return {
    scan,
    encodeKeys({ address, count }, boundaries, origins) {
      const table = arena.words(recordSize ? arena.allocate(4 * (count + 1)) : boundaries, count + 1);
      if (recordSize)
        for (let index = 0; index <= count; index++) table[index] = address + index * recordSize;
      const block = allocateVariableBlock(arena, count, table.byteOffset);
      const keyArea = arena.allocate(SHUFFLE_KEY_BYTES * count);
      // A sample has no origins, and needs only keys of the right size.
      let endIndex = count;
      for (const origin of origins.length > 0 ? origins.toReversed() : [{ address, inputOffset: 0 }]) {
        const firstIndex = findFirstIndex(0, endIndex, (index) => table[index]! >= origin.address);
        kernel.writeShuffleKeys(
          block.address,
          keyArea,
          firstIndex,
          endIndex,
          (origin.inputOffset ?? 0) - origin.address,
          seedAddress,
        );
        endIndex = firstIndex;
      }
      return { block };
    },
  };
}
