// Reads and writes valsort 1.5's summary files. A summary is five 128-bit numbers followed by the first and the last
// record. Each number is stored as its high and then its low 64 bits, both little-endian.
import { Codec, fixedFormat, RECORD_BYTES, readRecords } from '@ts/records/engine';
import { Arena, KiB, Scope, TsortError, type UserOptions, validateOptions } from '@ts/runtime';
import { VALIDATE_OPTION_SCHEMA } from './option-schema.ts';
import { combineSummaries, EMPTY_SUMMARY, type RecordSnapshot, type Summary } from './summary.ts';
import { getStandardFormat, type ValidateOptions } from './validate.ts';

const NUMERIC_FIELDS = ['firstUnordered', 'unordered', 'records', 'duplicates', 'checksum'] as const;
const RECORDS_OFFSET = 16 * NUMERIC_FIELDS.length;
export const SUMMARY_BYTES = RECORDS_OFFSET + 2 * RECORD_BYTES;

export function encodeSummary(summary: Summary): Uint8Array {
  const { first, last } = summary;
  if (first?.record.length !== RECORD_BYTES || last?.record.length !== RECORD_BYTES) {
    throw new TsortError('INVALID_INPUT', `a summary needs at least one ${RECORD_BYTES}-byte record`);
  }
  const header = Buffer.alloc(RECORDS_OFFSET);
  NUMERIC_FIELDS.forEach((name, index) => {
    header.writeBigUInt64LE(summary[name] >> 64n, 16 * index);
    header.writeBigUInt64LE(BigInt.asUintN(64, summary[name]), 16 * index + 8);
  });
  return Buffer.concat([header, first.record, last.record]);
}

/** Combines concatenated summaries, comparing keys across their boundaries. */
export async function validateSummaries(userOptions: UserOptions<ValidateOptions>): Promise<Summary> {
  const options = validateOptions<ValidateOptions>('validateSummaries', userOptions, VALIDATE_OPTION_SCHEMA);
  const { recordSize, by } = getStandardFormat(options.ignoreCase);
  const codec = new Codec(new Arena(64 * KiB), fixedFormat(recordSize, by));
  const { top } = codec.arena;
  const createSnapshot = (bytes: Uint8Array): RecordSnapshot => {
    codec.arena.top = top;
    return { record: new Uint8Array(bytes), key: new Uint8Array(codec.parse(bytes).key(0)) };
  };
  const decodeSummary = (bytes: Buffer): Summary => {
    const summary = { ...EMPTY_SUMMARY };
    NUMERIC_FIELDS.forEach((name, index) => {
      summary[name] = (bytes.readBigUInt64LE(16 * index) << 64n) | bytes.readBigUInt64LE(16 * index + 8);
    });
    if (summary.records === 0n) return EMPTY_SUMMARY;
    const lastRecordOffset = RECORDS_OFFSET + RECORD_BYTES;
    return {
      ...summary,
      first: createSnapshot(bytes.subarray(RECORDS_OFFSET, lastRecordOffset)),
      last: createSnapshot(bytes.subarray(lastRecordOffset)),
    };
  };
  return Scope.run(options.signal, async (scope) => {
    let total = EMPTY_SUMMARY;
    for await (const bytes of readRecords(scope, options.input, SUMMARY_BYTES))
      total = combineSummaries(total, decodeSummary(bytes));
    return total;
  });
}
