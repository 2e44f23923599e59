// A doubt about how to read a key stops a sort only if it could change the order. That can be ruled out if the sample is
// the whole input, by encoding its keys under both readings.
import { Arena, MiB } from '@ts/runtime';
import { Codec } from './codec.ts';
import { getFormatTraits } from './format.ts';
import type { CsvFormat } from './formats/csv/format.ts';
import type { JsonLinesFormat } from './formats/jsonl/format.ts';
import type { Doubt } from './keys/inference.ts';
import { getFootprint } from './layout.ts';

/** For the format's own tables, which grow with the number of fields. */
const TABLE_BYTES = 16 * MiB;
/** A table with so many keys stops at its first doubt. */
const MAX_FOOTPRINT_BYTES = 256 * MiB;

type Format = CsvFormat | JsonLinesFormat;

function applyReadings<Result extends Format>(
  format: Result,
  readings: readonly (Doubt[0] | undefined)[],
): Result {
  return { ...format, keys: format.keys.map((key, index) => ({ ...key, ...readings[index] })) };
}

function encodeKeys(arena: Arena, format: Format, records: Uint8Array): string[] {
  arena.reset();
  const block = new Codec(arena, format).parse(records);
  // Latin-1 strings compare as their bytes do.
  return Array.from({ length: block.count }, (_, index) => block.key(index).toString('latin1'));
}

function compareStrings(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

/** Returns `format` with a reading for each key whose doubt does not affect the order of `records`. */
export function resolveDoubts<Result extends Format>(
  format: Result,
  doubts: readonly (Doubt | undefined)[],
  records: Uint8Array,
): Result {
  if (!doubts.some(Boolean)) return format;
  const { cost, terminator } = getFormatTraits(format);
  const footprint = getFootprint(cost, records.length, records.filter((byte) => byte === terminator).length);
  if (footprint > MAX_FOOTPRINT_BYTES) return format;
  const arena = new Arena(footprint + TABLE_BYTES);
  const firstReadings = doubts.map((doubt) => doubt?.[0]);
  const keys = encodeKeys(arena, applyReadings(format, firstReadings), records);
  const order = [...keys.keys()].sort((a, b) => compareStrings(keys[a]!, keys[b]!));
  const formatComparisons = (encodedKeys: readonly string[]): string =>
    order
      .slice(1)
      .map((record, rank) => compareStrings(encodedKeys[order[rank]!]!, encodedKeys[record]!))
      .join();
  const expected = formatComparisons(keys);
  const harmlessReadings = doubts.map((doubt, index) => {
    const otherFormat = doubt && applyReadings(format, firstReadings.with(index, doubt[1]));
    return otherFormat && formatComparisons(encodeKeys(arena, otherFormat, records)) === expected
      ? doubt[0]
      : undefined;
  });
  return applyReadings(format, harmlessReadings);
}
