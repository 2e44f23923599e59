// Detects the dialect of a CSV input, by reading its first rows with each delimiter.
import { TsortError } from '@ts/runtime';
import { splitKeyList } from '../../keys/key-spec.ts';
import { formatColumns, isInHeader, selectsByName } from './columns.ts';
import { DELIMITERS, type Dialect, getTerminator, type Quoting } from './dialect.ts';
import {
  detectHeader,
  getMode,
  getTrimmedWidth,
  type HeaderMatch,
  type HeaderOptions,
  hasColumns,
  isSecondHeaderRow,
} from './header-detection.ts';
import { detectQuoting } from './quoting-detection.ts';
import type { CsvSample, Row } from './sample.ts';

const SAMPLE_ROW_COUNT = 200;
/** If the sample ends in a table other than its first rows form, those may be a long title, and more are read. */
const LONG_SAMPLE_ROW_COUNT = 20_000;
const SINGLE_COLUMN_SCORE = -1;

export interface DetectionOptions extends Omit<HeaderOptions, 'namedKeySpecs'> {
  inputName: string;
  isEntireInput: boolean;
  lineEnd: Dialect['lineEnd'];
  /** The delimiter and the quoting are detected if they are undefined. */
  delimiter?: string;
  quoting?: Quoting;
  prefersTab: boolean;
  keySpecs: readonly string[];
  /** The header's line number from 1, or 0 for no header. If this is undefined, the header is detected. */
  headerLine?: number;
  /** The number of lines that stay on top, if the user gave it. */
  headerLines?: number;
}

export interface Table {
  dialect: Dialect;
  /** The row with the columns' names, and the last row that stays on top. */
  header?: Row;
  lastTopRow?: Row;
  /** The maximum cell count of the sampled rows. */
  columnCount: number;
  /** With each list of keys, such as `a,b`, split. */
  keySpecs: readonly string[];
}

/** The table that results from one delimiter. */
interface Candidate extends Table, HeaderMatch {
  rows: Row[];
  /** Whether the header has every column that the keys select by name. */
  hasKeyNames: boolean;
  /** The fraction of rows that have the header's cell count, or SINGLE_COLUMN_SCORE. */
  score: number;
}

function findHeader(
  rows: readonly Row[],
  namedKeySpecs: readonly string[],
  options: DetectionOptions,
): HeaderMatch & Pick<Table, 'lastTopRow'> {
  const { headerLine, headerLines } = options;
  if (headerLine === undefined && headerLines === undefined) {
    const match = detectHeader(rows, { ...options, namedKeySpecs });
    return { ...match, lastTopRow: match.header };
  }
  const findRow = (lineNumber = 0): Row | undefined =>
    lineNumber > 0 ? rows.find((row) => row.lineNumber >= lineNumber) : undefined;
  const lastTopRow = findRow(Math.max(headerLine ?? 0, headerLines ?? 0));
  if (headerLine !== undefined) return { header: findRow(headerLine), lastTopRow };
  const topRows = rows.slice(0, rows.indexOf(lastTopRow!) + 1);
  return { header: topRows.findLast((row) => hasColumns(row, namedKeySpecs)) ?? lastTopRow, lastTopRow };
}

function evaluateDelimiter(
  sample: CsvSample,
  delimiter: string,
  rowCount: number,
  options: DetectionOptions,
): Candidate {
  const { lineEnd, keySpecs, headerLine = 0, headerLines = 0 } = options;
  const quoting = options.quoting ?? detectQuoting(sample, { delimiter, lineEnd }, options.isEntireInput);
  const dialect = { delimiter, lineEnd, quoting };
  const rows = sample.readRows(dialect, rowCount + Math.max(headerLine, headerLines));
  const namedKeySpecs = keySpecs.filter(selectsByName);
  const match = findHeader(rows, namedKeySpecs, options);
  const { header, lastTopRow } = match;
  const tableRows = rows.slice(Math.max(rows.indexOf(header ?? lastTopRow!), 0)).filter(getTrimmedWidth);
  const cellCounts = tableRows.map((row) => row.cells.length);
  const expectedCount = header?.cells.length ?? getMode(cellCounts);
  const matchingRowCount = cellCounts.filter((count) => count === expectedCount).length;
  return {
    ...match,
    dialect: quoting === 'unknown' ? { ...dialect, columnCount: expectedCount } : dialect,
    rows,
    keySpecs,
    columnCount: Math.max(...cellCounts, 1),
    hasKeyNames: hasColumns(header, namedKeySpecs),
    // Title rows lower the score. Otherwise any delimiter could score well by treating most rows as titles.
    score: expectedCount > 1 ? matchingRowCount / rows.length : SINGLE_COLUMN_SCORE,
  };
}

/** A delimiter that the sample lacks yields a single column, so it is evaluated only if no other yields a table. */
function evaluateDelimiters(sample: CsvSample, rowCount: number, options: DetectionOptions): Candidate[] {
  const delimiters = Object.values(DELIMITERS);
  const evaluate = (delimiter: string): Candidate => evaluateDelimiter(sample, delimiter, rowCount, options);
  const candidates = delimiters.filter((delimiter) => sample.bytes.includes(delimiter)).map(evaluate);
  if (candidates.some(({ hasKeyNames, score }) => hasKeyNames && score !== SINGLE_COLUMN_SCORE))
    return candidates;
  return delimiters.map(
    (delimiter) => candidates.find(({ dialect }) => dialect.delimiter === delimiter) ?? evaluate(delimiter),
  );
}

function selectCandidate(sample: CsvSample, rowCount: number, options: DetectionOptions): Candidate {
  if (options.delimiter !== undefined) return evaluateDelimiter(sample, options.delimiter, rowCount, options);
  const allCandidates = evaluateDelimiters(sample, rowCount, options);
  // A row is not the header of a single column if another delimiter makes it the header of a consistent table.
  const plausibleCandidates = allCandidates.filter(
    ({ score, header }) =>
      score !== SINGLE_COLUMN_SCORE ||
      !header ||
      !allCandidates.some((other) => other.score > 0.5 && other.header?.endOffset === header.endOffset),
  );
  const candidatesWithKeyNames = plausibleCandidates.filter(({ hasKeyNames }) => hasKeyNames);
  const candidates = candidatesWithKeyNames.length > 0 ? candidatesWithKeyNames : plausibleCandidates;
  const maxScore = Math.max(...candidates.map(({ score }) => score));
  const bestCandidates = candidates.filter(({ score }) => score === maxScore);
  const tabCandidate = candidates.find(
    ({ dialect, score }) => dialect.delimiter === DELIMITERS.tab && score >= maxScore / 2,
  );
  if (tabCandidate && (options.prefersTab || bestCandidates.includes(tabCandidate))) return tabCandidate;
  // For a single column, prefer a delimiter that splits none of its cells.
  if (maxScore === SINGLE_COLUMN_SCORE)
    return bestCandidates.find(({ columnCount }) => columnCount === 1) ?? bestCandidates[0]!;
  if (bestCandidates.length === 1) return bestCandidates[0]!;
  const flags = Object.entries(DELIMITERS)
    .filter(([, delimiter]) => bestCandidates.some(({ dialect }) => dialect.delimiter === delimiter))
    .map(([name]) => `--delimiter ${name}`);
  throw new TsortError(
    'INVALID_INPUT',
    `${options.inputName}: the delimiter is ambiguous; pass ${flags.join(' or ')}`,
  );
}

/** Returns whether the sample's last line is wider than the candidate's rows, with its delimiter or any other. */
function endsInOtherTable(sample: CsvSample, { dialect, columnCount }: Candidate): boolean {
  const { bytes } = sample;
  const terminator = getTerminator(dialect);
  const offset = bytes.lastIndexOf(terminator, Math.max(bytes.lastIndexOf(terminator) - 1, 0)) + 1;
  return Object.values(DELIMITERS).some(
    (delimiter) =>
      (sample.readRows({ ...dialect, delimiter }, 1, offset)[0]?.cells.length ?? 0) > columnCount,
  );
}

/** A key such as `a,b` is a list of keys, unless it names a column. */
function selectWithKeyLists(sample: CsvSample, rowCount: number, options: DetectionOptions): Candidate {
  const candidate = selectCandidate(sample, rowCount, options);
  const names = candidate.header?.cells ?? [];
  const keySpecs = options.keySpecs.flatMap((spec) => (isInHeader(spec, names) ? spec : splitKeyList(spec)));
  return keySpecs.length > options.keySpecs.length
    ? selectWithKeyLists(sample, rowCount, { ...options, keySpecs })
    : candidate;
}

function selectTable(sample: CsvSample, options: DetectionOptions): Candidate {
  const candidate = selectWithKeyLists(sample, SAMPLE_ROW_COUNT, options);
  const mayBeTitle =
    candidate.rows.length >= SAMPLE_ROW_COUNT &&
    (!candidate.hasKeyNames || endsInOtherTable(sample, candidate));
  return mayBeTitle ? selectWithKeyLists(sample, LONG_SAMPLE_ROW_COUNT, options) : candidate;
}

export function detectTable(sample: CsvSample, options: DetectionOptions): Table {
  const { rows, hasKeyNames, doubt, score: _, ...table } = selectTable(sample, options);
  const { header, keySpecs } = table;
  const { inputName } = options;
  if (!header) return table;
  const namedKeySpecs = keySpecs.filter(selectsByName);
  const rowWithKeyNames = hasKeyNames ? undefined : rows.find((row) => hasColumns(row, namedKeySpecs));
  if (rowWithKeyNames) {
    const missingSpec = namedKeySpecs.find((spec) => !isInHeader(spec, header.cells));
    const hint = `if line ${rowWithKeyNames.lineNumber} is the header, pass --header-line ${rowWithKeyNames.lineNumber}`;
    throw new TsortError(
      'INVALID_OPTION',
      `${inputName}: there is no column '${missingSpec}' in line ${header.lineNumber}, which has ${formatColumns(header.cells)}; ${hint}`,
    );
  }
  if (doubt) {
    const hint = 'select a column by name with --by, or pass --header-line N or --no-header';
    throw new TsortError(
      'INVALID_INPUT',
      `${inputName}: cannot determine whether line ${header.lineNumber} is the header, since ${doubt}; ${hint}`,
    );
  }
  const nextIndex = rows.indexOf(header) + 1;
  if (
    options.headerLine === undefined &&
    options.headerLines === undefined &&
    isSecondHeaderRow(rows, nextIndex)
  ) {
    const { lineNumber } = rows[nextIndex]!;
    const hint = `pass --header-lines ${lineNumber} to keep it on top, or --header-line ${header.lineNumber} to sort it`;
    throw new TsortError(
      'INVALID_INPUT',
      `${inputName}: line ${lineNumber} has text in columns of values, so it could be part of the header; ${hint}`,
    );
  }
  return table;
}
