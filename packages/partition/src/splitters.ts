import type { Block, Order } from '@ts/records/engine';
import { findFirstIndex } from '@ts/runtime';
import { getPackedKey, type PackedKeys, packKeys } from './packed-keys.ts';

/** Distinct keys in ascending order. Range n holds the keys from splitter n - 1 up to, but excluding, splitter n. */
export type Splitters = PackedKeys;

/** The kernel numbers ranges with 15 bits. */
export const MAX_RANGES = 32_000;

const PRINTABLE_BYTES = { first: 0x20, count: 95 };
const ALL_BYTES = { first: 0, count: 256 };
const UNIFORM_SPLITTER_BYTES = 4;
/** A sampled splitter may miss its quantile by this share of a range. */
const SPLITTER_TOLERANCE = 1 / 4;

/** Divides the key space evenly by its leading bytes: the printable ones, if all sampled keys start with one. */
export function uniformSplitters(rangeCount: number, sample: Block): Splitters {
  const isPrintable = Array.from({ length: sample.count }, (_, index) => sample.key(index)[0] ?? 0).every(
    (byte) => byte >= PRINTABLE_BYTES.first && byte < PRINTABLE_BYTES.first + PRINTABLE_BYTES.count,
  );
  return divideKeySpace(rangeCount, isPrintable ? PRINTABLE_BYTES : ALL_BYTES);
}

/** Divides the keys whose bytes have `count` values from `first` on into even ranges. */
export function divideKeySpace(rangeCount: number, { first, count } = ALL_BYTES): Splitters {
  const ends = new Uint32Array(rangeCount - 1);
  const bytes = new Uint8Array(ends.length * UNIFORM_SPLITTER_BYTES);
  for (let index = 0; index < ends.length; index++) {
    ends[index] = (index + 1) * UNIFORM_SPLITTER_BYTES;
    let value = Math.floor(((index + 1) / rangeCount) * count ** UNIFORM_SPLITTER_BYTES);
    for (let digit = 1; digit <= UNIFORM_SPLITTER_BYTES; digit++, value = Math.floor(value / count))
      bytes[ends[index]! - digit] = first + (value % count);
  }
  return { bytes, ends };
}

/**
 * Returns the key with the fewest significant bits that is greater than `low` and not greater than `high`, or `high` if the two are
 * equal. Such a key tends to start a cell of the classifier's lookup table, whose keys then need no search.
 */
function findRoundKey(low: Uint8Array, high: Uint8Array): Uint8Array {
  let index = 0;
  while (index < low.length && low[index] === high[index]) index++;
  if (index === low.length) return high.subarray(0, index + 1);
  const key = new Uint8Array(high.subarray(0, index + 1));
  key[index]! &= -1 << (31 - Math.clz32(low[index]! ^ high[index]!));
  return key;
}

/**
 * Takes the quantiles of a sorted sample, rounded to a nearby short key. A key that spans two quantiles
 * gets a range of its own, which needs no sorting and can be divided by input position.
 */
export function sampledSplitters(rangeCount: number, sample: Block, order: Order): Splitters {
  const getRank = (range: number): number => Math.floor((range / rangeCount) * order.length);
  const toleratedRanks = Math.floor((SPLITTER_TOLERANCE * order.length) / rangeCount);
  const splitters: Uint8Array[] = [];
  const addSplitter = (key: Uint8Array): void => {
    if (splitters.length === 0 || Buffer.compare(splitters.at(-1)!, key) < 0) splitters.push(key);
  };
  for (let range = 1; range < rangeCount && order.length > 0; range++) {
    const rank = getRank(range);
    const key = sample.key(order[rank]!);
    const firstRange = range;
    while (range + 1 < rangeCount && key.equals(sample.key(order[getRank(range + 1)]!))) range++;
    if (range > firstRange) {
      addSplitter(key);
      addSplitter(Buffer.concat([key, Uint8Array.of(0)]));
    } else if (rank === 0) {
      addSplitter(key);
    } else {
      addSplitter(
        findRoundKey(
          sample.key(order[rank - 1 - toleratedRanks]!),
          sample.key(order[rank + toleratedRanks]!),
        ),
      );
    }
  }
  return packKeys(splitters);
}

/** Returns the index of the range that holds `key`. */
export function findRange(splitters: Splitters, key: Uint8Array): number {
  return findFirstIndex(
    0,
    splitters.ends.length,
    (index) => Buffer.compare(getPackedKey(splitters, index), key) > 0,
  );
}

/** Whether a range can hold only one key, because it ends at that key's successor. */
export function holdsOneKey(splitters: Splitters, range: number): boolean {
  if (range === 0 || range >= splitters.ends.length) return false;
  const [start, end] = [getPackedKey(splitters, range - 1), getPackedKey(splitters, range)];
  return (
    end.length === start.length + 1 && end.at(-1) === 0 && Buffer.compare(start, end.subarray(0, -1)) === 0
  );
}
