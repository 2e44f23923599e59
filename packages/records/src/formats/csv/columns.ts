// Resolves key specifications of the form COLUMN[:TYPE][:desc] against a header.
import { TsortError } from '@ts/runtime';
import { createFieldKey, type KeySpec, splitKeySpec, TYPES_HINT } from '../../keys/key-spec.ts';
import type { ColumnKey } from './format.ts';

/** An error message lists at most this many columns. */
const MAX_LISTED_COLUMNS = 40;

/** A header that is written as a comment has a # before its first name. */
function normalizeName(name: string): string {
  return name.replace(/^#/, '').trim().normalize().toLowerCase();
}

/** Returns the indexes of the columns that match `name` exactly or, if there are none, after normalization. */
function findColumns(name: string, header: readonly string[]): number[] {
  const findIndexes = (predicate: (cell: string) => boolean): number[] =>
    header.flatMap((cell, index) => (predicate(cell) ? index : []));
  const exactMatches = findIndexes((cell) => cell === name);
  return exactMatches.length > 0
    ? exactMatches
    : findIndexes((cell) => normalizeName(cell) === normalizeName(name));
}

function splitColumnSpec(spec: string, header: readonly string[]): KeySpec {
  return splitKeySpec(spec, (name) => findColumns(name, header).length > 0);
}

/** Returns whether `spec` selects its column by name and not by number. */
export function selectsByName(spec: string): boolean {
  return !/^\d+$/.test(splitColumnSpec(spec, []).name);
}

export function isInHeader(spec: string, header: readonly string[]): boolean {
  return findColumns(splitColumnSpec(spec, header).name, header).length > 0;
}

/** Formats the numbers and names of the columns for an error message. */
export function formatColumns(header: readonly string[]): string {
  const entries = header
    .slice(0, MAX_LISTED_COLUMNS)
    .map((cell, index) => `${index + 1} ${JSON.stringify(cell)}`);
  const omittedCount = header.length - entries.length;
  return `${entries.join(', ')}${omittedCount > 0 ? ` and ${omittedCount} more` : ''}`;
}

function createUnknownColumnError(name: string, header: readonly string[], columnCount: number): TsortError {
  const columns = header.length > 0 ? formatColumns(header) : `1 to ${columnCount}`;
  let hint = name.includes(':') ? `; ${TYPES_HINT}` : '';
  if (/^\d+:\d+/.test(name)) hint = '; a key of fixed-length records needs --record-size';
  return new TsortError('INVALID_OPTION', `there is no column '${name}'; the columns are ${columns}${hint}`);
}

function parseKey(spec: string, header: readonly string[], columnCount: number): ColumnKey {
  const keySpec = splitColumnSpec(spec, header);
  const { name } = keySpec;
  const matches = findColumns(name, header);
  if (matches.length > 1) {
    const numbers = matches.map((index) => index + 1).join(' and ');
    throw new TsortError(
      'INVALID_OPTION',
      `columns ${numbers} are both named '${name}'; select one by its number`,
    );
  }
  const columnIndex = matches[0] ?? (/^\d+$/.test(name) ? Number(name) - 1 : -1);
  if (columnIndex < 0 || columnIndex >= columnCount)
    throw createUnknownColumnError(name, header, columnCount);
  return { ...createFieldKey(keySpec), columnIndex, extendsToRowEnd: false };
}

/** If `specs` is empty, every column is a key, from left to right. `header` is empty if the input has none. */
export function parseKeys(
  specs: readonly string[],
  header: readonly string[],
  columnCount: number,
): ColumnKey[] {
  if (specs.length > 0) return specs.map((spec) => parseKey(spec, header, columnCount));
  // One more key covers the extra cells of any row that is wider than the sampled rows.
  return Array.from({ length: columnCount + 1 }, (_, columnIndex) => ({
    columnIndex,
    name: header[columnIndex]?.trim() || String(columnIndex + 1),
    type: columnIndex < columnCount ? 'auto' : 'text',
    extendsToRowEnd: columnIndex === columnCount,
    foldsCase: false,
    isDescending: false,
  }));
}
