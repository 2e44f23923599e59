import { Arena, MiB } from '@ts/runtime';
import { Codec } from './codec.ts';
import { type Format, getFormatTraits } from './format.ts';
import { KEY_STORAGE, MIN_KEYED_HEADER_BYTES, STORED_RANK_BYTES } from './formats/keyed.ts';
import { getFootprint } from './layout.ts';

const MAX_MEASURED_RECORDS = 256;

/**
 * Returns the size of the first records of `sample` with their keys stored beside them, as a multiple of their own
 * size. Returns undefined if the format stores no keys, or if the sample has no whole record.
 */
export function measureKeyedExpansion(format: Format, sample: Uint8Array): number | undefined {
  const { cost, keyStorage } = getFormatTraits(format);
  if (keyStorage === undefined) return undefined;
  // The margin is for the format's own tables, which grow with the number of fields.
  const arena = new Arena(getFootprint(cost, sample.length, MAX_MEASURED_RECORDS) + 16 * MiB);
  const codec = new Codec(arena, format);
  const span = codec.findRecords(arena.store(sample), sample.length, MAX_MEASURED_RECORDS);
  if (span.count === 0) return undefined;
  const block = codec.indexRecords(span);
  let keyBytes = 0;
  for (let index = 0; index < span.count; index++) {
    const { length, byteOffset } = block.key(index);
    keyBytes += length;
    if (keyStorage === KEY_STORAGE.keyAndRank)
      keyBytes += STORED_RANK_BYTES + arena.bytes.readUInt32LE(byteOffset + length);
  }
  const sharedBytes = keyStorage === KEY_STORAGE.keyPrefix ? span.bytes - span.count : 0;
  return 1 + (MIN_KEYED_HEADER_BYTES * span.count + keyBytes - sharedBytes) / span.bytes;
}
