// Detects which of the first rows of a CSV input is the header, by the rules in docs/keys-and-formats.md.
import { DEFAULT_NULL_VALUES } from '../../keys/null-values.ts';
import { isInHeader } from './columns.ts';
import type { Row } from './sample.ts';

/** A number, or a date or time of digits. */
const VALUE_PATTERN = /^[-+(]?[$€£]?\.?\d(?:[\d.,:/ +-]|[eT](?=[\d+-]))*[Z%)]?$/;
/** A row's type is judged against this many rows after it. */
const COMPARED_ROW_COUNT = 50;
/** So many rows of one width at the end of the sample are a table, however many narrower lines precede them. */
const MIN_TABLE_ROW_COUNT = 3;

export interface HeaderOptions {
  /** The keys that select a column by name. */
  namedKeySpecs: readonly string[];
  /** Whether the first row is a comment line. Some programs write the header as one. */
  startsWithComment: boolean;
  /** Whether the user said that there is a header. */
  isHeaderRequired: boolean;
}

export interface HeaderMatch {
  header?: Row;
  /** Why the sort must stop and ask, if it must. */
  doubt?: string;
}

/** Returns the cell count without trailing empty cells, with which spreadsheets pad title rows. */
export function getTrimmedWidth({ cells }: Row): number {
  return cells.findLastIndex((cell) => cell.trim() !== '') + 1;
}

export function hasColumns(row: Row | undefined, keySpecs: readonly string[]): boolean {
  return keySpecs.every((spec) => isInHeader(spec, row?.cells ?? []));
}

/** Returns the most frequent value, or the greatest of them if there are several. */
export function getMode(values: readonly number[]): number {
  const counts = new Map<number, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0]?.[0] ?? 0;
}

function countFilledCells(row: Row | undefined): number {
  return row?.cells.filter((cell) => cell.trim() !== '').length ?? 0;
}

function hasNumber({ cells }: Row): boolean {
  return cells.some((cell) => /^-?\d[\d.,]*$/.test(cell));
}

/** Returns undefined for an empty cell or a missing value. */
function isValue(cell = ''): boolean | undefined {
  const text = cell.trim();
  if (VALUE_PATTERN.test(text)) return true;
  return text === '' || DEFAULT_NULL_VALUES.includes(text.toUpperCase()) ? undefined : false;
}

/** Returns whether each cell of `rows[index]` is a value, for the columns in which more than `minShare` of later cells are. */
function compareWithData(rows: readonly Row[], index: number, minShare = 0.5): boolean[] {
  const laterRows = rows.slice(index + 1, index + 1 + COMPARED_ROW_COUNT);
  return (rows[index]?.cells ?? []).flatMap((cell, column) => {
    const kinds = laterRows.flatMap(({ cells }) => isValue(cells[column]) ?? []);
    return kinds.filter(Boolean).length > minShare * kinds.length ? (isValue(cell) ?? []) : [];
  });
}

/** A row is data if it has values in the columns of values, and a header if it has text in all of them. */
function classifyRow(rows: readonly Row[], index: number): 'data' | 'header' | 'unknown' {
  const kinds = new Set(compareWithData(rows, index));
  return kinds.size !== 1 ? 'unknown' : kinds.has(true) ? 'data' : 'header';
}

function getTableWidth(rows: readonly Row[]): number {
  const widths = rows.map(getTrimmedWidth).filter(Boolean);
  const lastWidths = widths.slice(-MIN_TABLE_ROW_COUNT);
  const isTableLast = lastWidths.length === MIN_TABLE_ROW_COUNT && new Set(lastWidths).size === 1;
  const mode = getMode(widths);
  return mode === 1 && isTableLast ? lastWidths[0]! : mode;
}

/** Returns the rows that are wider than every earlier row, or as wide as the widest and after a blank row. */
function findWideningRows(rows: readonly Row[]): Row[] {
  let maxWidth = 0;
  return rows.filter((row, index) => {
    const width = getTrimmedWidth(row);
    const isWidening =
      width > maxWidth || (width > 0 && width === maxWidth && getTrimmedWidth(rows[index - 1]!) === 0);
    maxWidth = Math.max(maxWidth, width);
    return isWidening;
  });
}

/** Returns the index of the first row that is neither blank nor a title, or -1. */
function findFirstTableRow(rows: readonly Row[]): number {
  const tableWidth = getTableWidth(rows);
  const cellCount = getMode(rows.filter(getTrimmedWidth).map(({ cells }) => cells.length));
  return rows.findIndex((row, index) => {
    const width = getTrimmedWidth(row);
    const nextRow = rows[index + 1];
    const precedesBlankRow = nextRow !== undefined && getTrimmedWidth(nextRow) === 0;
    const isNarrow = width < tableWidth && (2 * width <= tableWidth || precedesBlankRow);
    const isOneCell = countFilledCells(row) === 1 && tableWidth > 2;
    const isIrregular = row.cells.length !== cellCount && nextRow?.cells.length === cellCount;
    return (
      width > 0 && !isNarrow && !isOneCell && !(isIrregular && classifyRow(rows, index + 1) === 'header')
    );
  });
}

/** A row with the keys' names is the header, unless it may be a data row that happens to contain them. */
function findNamedHeader(rows: readonly Row[], keySpecs: readonly string[]): Row | undefined {
  const firstIndex = findFirstTableRow(rows);
  const tableWidth = getTableWidth(rows);
  const candidates = new Set([
    rows[0],
    rows[firstIndex],
    ...findWideningRows(rows),
    rows.find((row) => getTrimmedWidth(row) === tableWidth && !hasNumber(row)),
    classifyRow(rows, firstIndex + 1) === 'header' ? rows[firstIndex + 1] : undefined,
  ]);
  const matches = rows.filter((row) => candidates.has(row) && hasColumns(row, keySpecs));
  return matches.includes(rows[firstIndex]!) ? rows[firstIndex] : (matches[0] ?? rows[firstIndex]);
}

function findUnnamedHeader(rows: readonly Row[], isHeaderRequired: boolean): HeaderMatch {
  const index = findFirstTableRow(rows);
  const [header, previousRow] = [rows[index], rows[index - 1]];
  if (!header) return {};
  const kind = classifyRow(rows, index);
  const previousCellCount = countFilledCells(previousRow);
  if (kind === 'data' && previousCellCount > 0 && previousRow!.cells.length === header.cells.length)
    return { header: previousRow };
  if (kind === 'data' && !isHeaderRequired)
    return { header, doubt: 'its cells have the types of the rows below it' };

  // A row such as "Smith, J" under a one-cell row may be data with an unquoted comma.
  const mayBeSplitText =
    previousCellCount === 1 && header.cells.length === 2 && header.cells[1]!.startsWith(' ');
  const followsTitle = rows.slice(0, index).some(getTrimmedWidth);
  if (kind !== 'header' && ((followsTitle && hasNumber(header)) || previousCellCount > 1 || mayBeSplitText))
    return { header, doubt: 'the line above it could be the header' };
  const mayBeTitle = findWideningRows(rows.slice(0, index + COMPARED_ROW_COUNT)).some(
    (row) =>
      row.endOffset > header.endOffset &&
      !hasNumber(row) &&
      (hasNumber(header) || (getTrimmedWidth(header) === 1 && getTrimmedWidth(row) > 1)),
  );
  const isNarrow = header.cells.length < getTableWidth(rows);
  return { header, doubt: mayBeTitle || isNarrow ? 'it could be a title' : undefined };
}

/** A comment that is as wide as the table is the header if data follows it. */
function findHeaderAfterComment([comment, ...rows]: readonly Row[], isHeaderRequired: boolean): HeaderMatch {
  const index = rows.findIndex(getTrimmedWidth);
  if (index < 0) return { header: comment };
  const kind = comment!.cells.length === rows[index]!.cells.length ? classifyRow(rows, index) : 'header';
  if (kind === 'data') return { header: comment };
  if (kind === 'unknown' && comment!.cells.length > 1)
    return { header: comment, doubt: 'it could be a comment' };
  return findUnnamedHeader(rows, isHeaderRequired);
}

/** Tests for a row of units or subheadings: the only one with text in several columns of values. */
export function isSecondHeaderRow(rows: readonly Row[], index: number): boolean {
  const kinds = compareWithData(rows, index, 0.999);
  return kinds.length > 1 && !kinds.includes(true) && rows.length - index > MIN_TABLE_ROW_COUNT;
}

export function detectHeader(rows: readonly Row[], options: HeaderOptions): HeaderMatch {
  const { namedKeySpecs, startsWithComment, isHeaderRequired } = options;
  if (namedKeySpecs.length === 0)
    return startsWithComment
      ? findHeaderAfterComment(rows, isHeaderRequired)
      : findUnnamedHeader(rows, isHeaderRequired);
  const header = findNamedHeader(rows.slice(Number(startsWithComment)), namedKeySpecs);
  const isComment =
    startsWithComment && !hasColumns(header, namedKeySpecs) && hasColumns(rows[0], namedKeySpecs);
  return { header: isComment ? rows[0] : header };
}
