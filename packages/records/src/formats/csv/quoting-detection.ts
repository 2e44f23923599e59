// Detects how a CSV input quotes its cells.
import { DELIMITERS, type Dialect, type Quoting } from './dialect.ts';
import type { CsvSample } from './sample.ts';

const COMPARED_LINE_COUNT = 200;
/** At the end of a sample, a quote that has been open for longer than this is taken to be a stray one. */
const MAX_OPEN_CELL_BYTES = 256 * 1024;

type Separators = Omit<Dialect, 'quoting'>;

function isMalformed(sample: CsvSample, dialect: Dialect, isEntireInput: boolean): boolean {
  const { invalidQuote, openQuote } = sample.scanRows(dialect);
  const openBytes = sample.bytes.byteOffset + sample.bytes.length - openQuote;
  return invalidQuote !== 0 || (openQuote !== 0 && (isEntireInput || openBytes > MAX_OPEN_CELL_BYTES));
}

/** Returns whether the first cell that seems to span lines is really a stray quote: each of its lines is a whole row. */
function fusesRows(sample: CsvSample, separators: Separators): boolean {
  const { delimiter, lineEnd } = separators;
  const row = sample.findMultilineRow({ ...separators, quoting: 'double' });
  if (!row) return false;
  const lines = row.toString('latin1').split(lineEnd.at(-1)!).slice(0, -1);
  const firstLines = sample.readRows({ ...separators, quoting: 'none' }, COMPARED_LINE_COUNT);
  const columnCount = Math.max(...firstLines.map(({ cells }) => cells.length));
  return columnCount > 1 && lines.every((line) => line.split(delimiter).length === columnCount);
}

/** CSV has the quoting of RFC 4180, or backslashes if only those make it valid. TSV has none, unless it plainly does. */
export function detectQuoting(sample: CsvSample, separators: Separators, isEntireInput: boolean): Quoting {
  const isTsv = separators.delimiter === DELIMITERS.tab;
  const dialect: Dialect = { ...separators, quoting: 'double' };
  if (!sample.bytes.includes('"')) return isTsv ? 'unknown' : 'double';
  if (isMalformed(sample, dialect, isEntireInput)) {
    const hasBackslashes =
      sample.bytes.includes('\\"') &&
      !isMalformed(sample, { ...dialect, quoting: 'backslash' }, isEntireInput);
    return hasBackslashes ? 'backslash' : isTsv ? 'none' : 'double';
  }
  if (!isTsv) return 'double';
  const { hasQuotedCell, lineCount, recordCount } = sample.scanRows(dialect);
  if (!hasQuotedCell) return 'unknown';
  return lineCount > recordCount && fusesRows(sample, separators) ? 'none' : 'double';
}
