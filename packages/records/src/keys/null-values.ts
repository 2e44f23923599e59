// The spellings of a missing value, and their table for ../../assembly/keys/null-values.ts.
import { TsortError } from '@ts/runtime';

/** What R, SQL, Python, VCF files and spreadsheets write. Letter case is ignored. */
export const DEFAULT_NULL_VALUES: readonly string[] = [
  ...[
    'NA',
    'N/A',
    'N.A.',
    '<NA>',
    'NULL',
    '(NULL)',
    '\\N',
    'NONE',
    'NIL',
    'NAN',
    '-NAN',
    'NAT',
    '0000-00-00',
  ],
  ...[
    '0000-00-00 00:00:00',
    '-',
    '--',
    '.',
    '?',
    '#N/A',
    '#DIV/0!',
    '#VALUE!',
    '#REF!',
    '#NAME?',
    '#NUM!',
    '#NULL!',
  ],
];

const MAX_NULL_VALUE_BYTES = 255;

export function requireValidNullValues(nullValues: readonly string[] = []): void {
  const longValue = nullValues.find((value) => Buffer.byteLength(value) > MAX_NULL_VALUE_BYTES);
  if (longValue !== undefined)
    throw new TsortError(
      'INVALID_OPTION',
      `--null: '${longValue}' is longer than ${MAX_NULL_VALUE_BYTES} bytes`,
    );
}

export function createNullTable(nullValues: readonly string[]): Uint8Array {
  const lengthMasks = new Uint32Array(256);
  const entries = nullValues.flatMap((value) => {
    const bytes = Buffer.from(value.trim().replaceAll(/[a-z]+/g, (letters) => letters.toUpperCase()));
    if (bytes.length === 0) return [];
    const lowerCaseByte = Buffer.from(value.trim().toLowerCase())[0]!;
    for (const firstByte of [bytes[0]!, lowerCaseByte]) lengthMasks[firstByte]! |= 1 << bytes.length;
    return [Uint8Array.of(bytes.length), bytes];
  });
  return Buffer.concat([new Uint8Array(lengthMasks.buffer), ...entries, Uint8Array.of(0)]);
}
