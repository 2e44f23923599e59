// Selects the record layout from the options and file names, and rejects options that do not apply to it.
import { removeCompressionExtension, requireInteger, TsortError } from '@ts/runtime';
import type { CsvOptions } from './formats/csv/open.ts';
import type { LineOptions } from './formats/lines/format.ts';
import { parseFirstMonth } from './keys/date-rules.ts';
import { requireValidNullValues } from './keys/null-values.ts';

export const FORMAT_NAMES = ['lines', 'csv', 'tsv', 'jsonl', 'log', 'fixed'] as const;

export interface FormatOptions extends LineOptions, CsvOptions {
  /** Overrides the layout that the other options and the file name imply. */
  format?: (typeof FORMAT_NAMES)[number] | 'frames';
  /** Selects fixed-length records. */
  recordSize?: number;
  /** Keys: `OFFSET:LENGTH[:TYPE][:desc]` for fixed-length records; a column or a JSON path in place of the first two for text. */
  by?: string | number | readonly (string | number)[];
  /** Reverses every key. */
  reverse?: boolean;
  /** Keeps the first record of each key. */
  unique?: boolean;
  /** Whether text that starts like a compressed file is decompressed, whatever its name. The default is true. */
  detectCompression?: boolean;
}

export type LayoutName = 'lines' | 'csv' | 'jsonl' | 'log' | 'fixed' | 'frames';

const MAX_HEADER_LINES = 1_000_000;

/** The options that apply to some layouts only, with their flags. */
const LAYOUT_SPECIFIC_OPTIONS: [keyof FormatOptions, string, LayoutName[]][] = [
  ['recordSize', '--record-size', ['fixed']],
  ['by', '--by', ['fixed', 'csv', 'jsonl']],
  ['keys', '-k', ['lines']],
  ['fieldSeparator', '-t', ['lines']],
  ['ordering', '-n, -g, -h, -M, -R or -V', ['lines']],
  ['dictionaryOrder', '-d', ['lines']],
  ['ignoreNonprinting', '-i', ['lines']],
  ['ignoreLeadingBlanks', '-b', ['lines']],
  ['ignoreCase', '-f', ['lines']],
  ['zeroTerminated', '-z', ['lines']],
  ['header', '--header', ['lines', 'csv', 'jsonl']],
  ['headerLines', '--header-lines', ['lines', 'csv', 'jsonl']],
  ['comment', '--comment', ['lines', 'csv', 'jsonl', 'log']],
  ['nullValues', '--null', ['csv', 'jsonl']],
  ['firstMonth', '--first-month', ['csv', 'jsonl', 'log']],
  ['quote', '--quote', ['csv']],
  ['delimiter', '--delimiter', ['csv']],
  ['headerLine', '--header-line', ['csv']],
];

const LAYOUT_DESCRIPTIONS: Record<LayoutName, string> = {
  lines: 'lines, whose keys are given with -k and -t',
  csv: 'CSV, whose keys are given as --by COLUMN[:TYPE][:desc]',
  jsonl: 'JSON Lines, whose keys are given as --by PATH[:TYPE][:desc]',
  log: 'logs, whose key is the time stamp',
  fixed: 'fixed-length records, whose keys are given as --by OFFSET:LENGTH[:TYPE][:desc]',
  frames: 'frames',
};

export function isSpecified(value: unknown): boolean {
  return value !== undefined && value !== false && !(Array.isArray(value) && value.length === 0);
}

export function getKeySpecs({ by = [] }: FormatOptions): string[] {
  return [by].flat().map(String);
}

function inferLayout(options: FormatOptions, names: readonly string[]): LayoutName {
  if (isSpecified(options.recordSize)) return 'fixed';
  const allowedLayouts = LAYOUT_SPECIFIC_OPTIONS.filter(([name]) => isSpecified(options[name])).map(
    ([, , layouts]) => layouts,
  );
  const hasJsonExtension = names.some((name) => /\.(jsonl?|ndjson)$/i.test(removeCompressionExtension(name)));
  if (allowedLayouts.some((layouts) => !layouts.includes('lines'))) return hasJsonExtension ? 'jsonl' : 'csv';
  const hasCsvExtension = names.some((name) => /\.[ct]sv$/i.test(removeCompressionExtension(name)));
  return hasCsvExtension && allowedLayouts.every((layouts) => layouts.includes('csv')) ? 'csv' : 'lines';
}

function requireValidTextOptions({ comment = '', headerLines, nullValues, firstMonth }: FormatOptions): void {
  if (/[\0\r\n]/.test(comment)) throw new TsortError('INVALID_OPTION', '--comment cannot contain a line end');
  if (headerLines !== undefined) requireInteger('--header-lines', headerLines, 0, MAX_HEADER_LINES);
  requireValidNullValues(nullValues);
  parseFirstMonth(firstMonth);
}

export function chooseLayout(options: FormatOptions, names: readonly string[]): LayoutName {
  const layout = options.format === 'tsv' ? 'csv' : (options.format ?? inferLayout(options, names));
  if (!Object.hasOwn(LAYOUT_DESCRIPTIONS, layout)) {
    throw new TsortError('INVALID_OPTION', `the format must be one of ${FORMAT_NAMES.join(', ')}`);
  }
  for (const [name, flag, layouts] of LAYOUT_SPECIFIC_OPTIONS) {
    if (isSpecified(options[name]) && !layouts.includes(layout)) {
      throw new TsortError('INVALID_OPTION', `${flag} does not apply to ${LAYOUT_DESCRIPTIONS[layout]}`);
    }
  }
  if (layout === 'fixed' && options.recordSize === undefined) {
    throw new TsortError('INVALID_OPTION', 'fixed-length records require --record-size');
  }
  if (layout === 'jsonl' && !isSpecified(options.by))
    throw new TsortError('INVALID_OPTION', 'JSON Lines requires a key, as in --by user.name');
  requireValidTextOptions(options);
  return layout;
}
