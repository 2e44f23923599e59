import { Block } from '@ts/records/engine';
import { type Arena, sum } from '@ts/runtime';

/** A list of keys in two arrays, which is cheap to send to a thread. */
export interface PackedKeys {
  bytes: Uint8Array;
  /** The offset in `bytes` at which each key ends. */
  ends: Uint32Array;
}

export function packKeys(keys: readonly Uint8Array[]): PackedKeys {
  const ends = new Uint32Array(keys.length);
  for (let index = 0, end = 0; index < keys.length; index++) ends[index] = end += keys[index]!.length;
  const bytes = new Uint8Array(ends.at(-1) ?? 0);
  for (let index = 0, start = 0; index < keys.length; start = ends[index++]!) bytes.set(keys[index]!, start);
  return { bytes, ends };
}

/** Returns the keys of a block, cut to `maxKeyBytes`. It uses the arena above its top, which is faster than a view of each key. */
export function packBlockKeys(arena: Arena, block: Block, maxKeyBytes: number): PackedKeys {
  const ends = new Uint32Array(block.count);
  let end = 0;
  for (let index = 0; index < ends.length; index++)
    ends[index] = end += Math.min(block.getKeyLength(index), maxKeyBytes);
  const address = arena.allocate(end);
  for (let index = 0, start = 0; index < ends.length; start = ends[index++]!) {
    const key = block.getKeyAddress(index);
    arena.bytes.copyWithin(address + start, key, key + ends[index]! - start);
  }
  return { bytes: arena.copy(address, end), ends };
}

export function joinPackedKeys(lists: readonly PackedKeys[]): PackedKeys {
  const { bytes, ends: listEnds } = packKeys(lists.map((list) => list.bytes));
  const ends = new Uint32Array(sum(lists, (list) => list.ends.length));
  let keyCount = 0;
  for (const [index, list] of lists.entries())
    for (let key = 0, start = listEnds[index - 1] ?? 0; key < list.ends.length; key++)
      ends[keyCount++] = start + list.ends[key]!;
  return { bytes, ends };
}

export function getPackedKey({ bytes, ends }: PackedKeys, index: number): Uint8Array {
  return bytes.subarray(ends[index - 1] ?? 0, ends[index]);
}

/** Copies the keys of all lists into the arena, as a block that has keys and no records. */
export function storePackedKeys(arena: Arena, lists: readonly PackedKeys[]): Block {
  const count = lists.reduce((total, { ends }) => total + ends.length, 0);
  const keys = arena.allocate(8 * count);
  const table = arena.words(keys, 2 * count);
  let entry = 0;
  for (const { bytes, ends } of lists) {
    const address = arena.store(bytes);
    for (let index = 0, start = 0; index < ends.length; start = ends[index++]!) {
      table[entry++] = address + start;
      table[entry++] = ends[index]! - start;
    }
  }
  return new Block(arena, { count, records: 0, recordSize: 0, keys, keyStride: 0, keyLength: 0 });
}
