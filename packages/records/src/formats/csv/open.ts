// Detects the format of a CSV input from its first bytes, and checks the header of every input against it.
import { type Input, requireInteger, TsortError } from '@ts/runtime';
import { resolveDoubts } from '../../doubts.ts';
import { type DetectedFormat, HEAD_BYTES, type Head, readHead, requireText, skipBytes } from '../../head.ts';
import { type FieldOptions, inferKeys } from '../../keys/inference.ts';
import { parseBytes } from '../parse-byte.ts';
import {
  findLeadingLineEnds,
  getBomLength,
  hasPrefix,
  type PreambleOptions,
  readTextHead,
} from '../preamble.ts';
import { formatColumns, parseKeys } from './columns.ts';
import { DELIMITERS, type Dialect, getTerminator, MAX_DELIMITER_BYTES, QUOTE } from './dialect.ts';
import type { CsvFormat } from './format.ts';
import { detectQuoting } from './quoting-detection.ts';
import { CsvSample, MAX_COLUMNS } from './sample.ts';
import { type DetectionOptions, detectTable, type Table } from './table-detection.ts';

export interface CsvOptions extends PreambleOptions, FieldOptions {
  /** Up to 8 bytes, or `comma`, `semicolon`, `tab` or `pipe`. By default it is detected. */
  delimiter?: string;
  /** How a quoted cell contains a quote, or `none` if cells are never quoted. By default it is detected. */
  quote?: 'double' | 'backslash' | 'none';
  /** The header's line number, from 1. By default it is detected, and may follow title rows. */
  headerLine?: number;
}

export interface CsvContext {
  /** Disables the check that the input is text. */
  isExplicitFormat: boolean;
  prefersTab: boolean;
  inputs: readonly Input[];
}

const LINE_END_PATTERN = /\r{0,2}\n|\r/;
/** An opening quote follows a delimiter, the first quote of a doubled pair, or a byte order mark. */
const BYTES_BEFORE_OPENING_QUOTE = Buffer.from(',;\t|"\xbf', 'latin1');
/** Any other line that starts with # could be a row, as `#id,name` and `#ff0000,red` are. */
const DEFAULT_COMMENT_PREFIXES = ['##', '# ', '#!', '#\n', '#\r'];
const BLANK_BYTES = [...Buffer.from('\t\n\v\f\r \xa0,;|', 'latin1')];
const MAX_HEADER_LINE = 1_000_000;
/** A compressed input stays open once it has been examined, so only this many are. */
const MAX_QUOTING_INPUT_COUNT = 8;

function isLineEnd(byte: number): boolean {
  return byte === 0x0a || byte === 0x0d;
}

/** Returns the first line ending outside quotes or, if there is none, the first inside them. */
function detectLineEnd({ bytes }: Head): Dialect['lineEnd'] | undefined {
  const readLineEnd = (offset: number): Dialect['lineEnd'] | undefined =>
    LINE_END_PATTERN.exec(bytes.toString('latin1', offset, offset + 3))?.[0].slice(-2) as
      | Dialect['lineEnd']
      | undefined;
  for (let offset = 0; offset < bytes.length; offset++) {
    if (isLineEnd(bytes[offset]!)) return readLineEnd(offset);
    const isOpeningQuote =
      bytes[offset] === QUOTE && (offset === 0 || BYTES_BEFORE_OPENING_QUOTE.includes(bytes[offset - 1]!));
    if (isOpeningQuote) offset = Math.max(bytes.indexOf(QUOTE, offset + 1), offset);
  }
  const firstOffset = bytes.findIndex(isLineEnd);
  return firstOffset < 0 ? undefined : readLineEnd(firstOffset);
}

/** Returns whether the head has nothing but white space and delimiters. */
export function isBlank({ bytes }: Head): boolean {
  return bytes.subarray(getBomLength(bytes)).every((byte) => BLANK_BYTES.includes(byte));
}

/** Returns the head without its byte order mark, and with a line ending appended if the input's last row has none. */
function getRowBytes(head: Head, lineEnd: Dialect['lineEnd']): Buffer {
  const bytes = head.bytes.subarray(getBomLength(head.bytes));
  const isUnterminated =
    head.isEntireInput && bytes.length > 0 && bytes.at(-1) !== getTerminator({ lineEnd });
  return isUnterminated ? Buffer.concat([bytes, Buffer.from(lineEnd)]) : bytes;
}

/** Returns the delimiter that the options or Excel's "sep=" line specify, if either does. */
function getExplicitDelimiter({ bytes }: Head, { delimiter: text }: CsvOptions): string | undefined {
  const start = getBomLength(bytes);
  if (text === undefined)
    return /^"?sep=([^"])"?[\r\n]/.exec(bytes.toString('latin1', start, start + 8))?.[1];
  const delimiter =
    Object.entries(DELIMITERS).find(([name]) => name === text.toLowerCase())?.[1] ??
    parseBytes('the delimiter', text).toString('latin1');
  if (delimiter.length === 0 || delimiter.length > MAX_DELIMITER_BYTES || /["\r\n]/.test(delimiter)) {
    throw new TsortError(
      'INVALID_OPTION',
      `the delimiter must have 1 to ${MAX_DELIMITER_BYTES} bytes, and cannot be a quote or a line ending, but is ${JSON.stringify(text)}`,
    );
  }
  return delimiter;
}

/** Returns the header's line number, 0 if there is no header, or undefined if it is to be detected. */
function getExplicitHeaderLine({ header, headerLine, headerLines }: CsvOptions): number | undefined {
  if (headerLine !== undefined) requireInteger('the header line', headerLine, 1, MAX_HEADER_LINE);
  return header === false || headerLines === 0 ? 0 : headerLine;
}

function areHeadersEqual(first: readonly string[], second: readonly string[]): boolean {
  return (
    first.length === second.length && first.every((cell, index) => cell.trim() === second[index]!.trim())
  );
}

/** The start of one input: its table, and what stays above the rows. */
interface TableStart extends Table {
  /** Without a byte order mark. */
  topBytes: Buffer;
  topLineCount: number;
  headerRow: Buffer | undefined;
}

/** Fills `sample` from the last of the leading comments on, since that one could be the header, and detects the table. */
function detectTableStart(
  sample: CsvSample,
  head: Head,
  comment: string | undefined,
  options: Omit<DetectionOptions, 'inputName' | 'isEntireInput' | 'startsWithComment'>,
): TableStart {
  const { delimiter, headerLine, headerLines } = options;
  const rowBytes = getRowBytes(head, options.lineEnd);
  const defaultPrefixes = delimiter?.startsWith('#') ? [] : DEFAULT_COMMENT_PREFIXES;
  const prefixes = (comment === undefined ? defaultPrefixes : [comment]).map((prefix) => Buffer.from(prefix));
  const maxCommentCount = headerLine || (headerLines ?? Infinity);
  const commentEnds = findLeadingLineEnds(
    rowBytes,
    getTerminator(options),
    (offset, lineIndex) =>
      lineIndex < maxCommentCount && prefixes.some((prefix) => hasPrefix(rowBytes, offset, prefix)),
  );
  const startsWithComment = commentEnds.length > 0 && (headerLine !== 0 || headerLines !== undefined);
  const skippedLineCount = commentEnds.length - Number(startsWithComment);
  const skippedBytes = commentEnds[skippedLineCount - 1] ?? 0;
  sample.setBytes(rowBytes.subarray(skippedBytes), skippedLineCount);
  const isEntireInput = head.isEntireInput && skippedBytes + sample.bytes.length === rowBytes.length;
  const table = detectTable(sample, { ...options, inputName: head.name, isEntireInput, startsWithComment });
  const { endOffset = 0, lineNumber = skippedLineCount } = table.lastTopRow ?? {};
  const headerRow =
    table.header &&
    rowBytes.subarray(skippedBytes + table.header.startOffset, skippedBytes + table.header.endOffset);
  return {
    ...table,
    headerRow,
    topBytes: rowBytes.subarray(0, skippedBytes + endOffset),
    topLineCount: lineNumber,
  };
}

function requireValidTable(
  head: Head,
  { lastTopRow, columnCount }: Table,
  topLineCount: number | undefined,
): void {
  if (!lastTopRow && topLineCount !== 0 && !isBlank(head)) {
    const cause = topLineCount
      ? `it has no line ${topLineCount}`
      : `a quote on its first lines is never closed, or the header is longer than ${HEAD_BYTES} bytes`;
    throw new TsortError('INVALID_INPUT', `${head.name}: cannot find the header: ${cause}`);
  }
  if (columnCount >= MAX_COLUMNS)
    throw new TsortError('INVALID_INPUT', `${head.name} has more than ${MAX_COLUMNS - 1} columns`);
}

/** If the first input of a TSV has no quoted cell, the next ones may show whether they are quoted. */
async function findQuoting(dialect: Dialect, inputs: readonly Input[]): Promise<Dialect> {
  if (dialect.quoting !== 'unknown' || inputs.length === 1) return dialect;
  const sample = new CsvSample();
  for (const input of inputs.slice(1, MAX_QUOTING_INPUT_COUNT)) {
    using head = await readHead(input);
    sample.setBytes(getRowBytes(head, dialect.lineEnd), 0);
    const quoting = detectQuoting(sample, dialect, head.isEntireInput);
    if (quoting !== 'unknown') return { ...dialect, quoting };
  }
  return dialect;
}

export async function openCsv(
  head: Head,
  keySpecs: readonly string[],
  options: CsvOptions,
  { isExplicitFormat, prefersTab, inputs }: CsvContext,
): Promise<DetectedFormat> {
  const { comment, nullValues, headerLines } = options;
  if (!isExplicitFormat) requireText(head, 'csv');
  const lineEnd = detectLineEnd(head) ?? '\n';
  const sample = new CsvSample();
  const detectionOptions = {
    lineEnd,
    delimiter: getExplicitDelimiter(head, options),
    quoting: options.quote,
    prefersTab,
    keySpecs,
    headerLine: getExplicitHeaderLine(options),
    headerLines,
    isHeaderRequired: options.header === true,
  };
  const table = detectTableStart(sample, head, comment, detectionOptions);
  requireValidTable(head, table, headerLines ?? detectionOptions.headerLine);
  const dialect = await findQuoting(table.dialect, inputs);
  const columnNames = table.header?.cells ?? [];
  const parsedKeys = parseKeys(isBlank(head) ? [] : table.keySpecs, columnNames, table.columnCount);
  const bodyOffset = table.lastTopRow?.endOffset ?? 0;
  const columnIndexes = parsedKeys.map((key) => key.columnIndex);
  const inferredKeys = inferKeys(
    sample.context,
    sample.iterateCells(dialect, bodyOffset, columnIndexes, comment),
    parsedKeys,
    {
      ...options,
      inputName: head.name,
      // A program that writes decimal commas uses another delimiter than the comma.
      defaultNumberFormat: dialect.delimiter === DELIMITERS.comma ? 'point' : 'unknown',
    },
  );
  const keys = inferredKeys.map(({ key }) => key);
  let format: CsvFormat = {
    layout: 'csv',
    ...dialect,
    keys,
    hasTieBreaks: Boolean(options.unique),
    comment,
    nullValues,
  };
  if (inputs.length === 1 && head.isEntireInput) {
    const rows = getRowBytes(head, lineEnd).subarray(table.topBytes.length);
    format = resolveDoubts(
      format,
      inferredKeys.map(({ doubt }) => doubt),
      rows,
    );
  }

  async function skipHeader(input: Input): Promise<number> {
    using inputHead = await readTextHead(input, options);
    if (!isExplicitFormat) requireText(inputHead, 'csv');
    if (((detectLineEnd(inputHead) ?? lineEnd) === '\r') !== (lineEnd === '\r')) {
      throw new TsortError('INVALID_INPUT', `${inputHead.name} and ${head.name} have different line endings`);
    }
    const bomLength = getBomLength(inputHead.bytes);
    skipBytes(input, bomLength);
    if (table.topBytes.length === 0 || inputHead.bytes.length === bomLength) return 0;
    const start = hasPrefix(inputHead.bytes, bomLength, table.topBytes)
      ? table
      : detectTableStart(sample, inputHead, comment, {
          ...detectionOptions,
          ...dialect,
          keySpecs: table.keySpecs,
          isHeaderRequired: true,
        });
    if (start.header && !areHeadersEqual(start.header.cells, columnNames)) {
      const details = `${head.name} has ${formatColumns(columnNames)}; ${inputHead.name} has ${formatColumns(start.header.cells)}`;
      throw new TsortError('INVALID_INPUT', `the headers differ: ${details}`);
    }
    skipBytes(input, start.topBytes.length);
    return start.topLineCount;
  }

  const header = Buffer.concat([head.bytes.subarray(0, getBomLength(head.bytes)), table.topBytes]);
  return { format, header, headerRow: table.headerRow, skipHeader };
}
