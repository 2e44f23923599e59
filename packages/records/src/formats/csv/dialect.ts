// How the rows and cells of a CSV input are separated.
import type { Arena } from '@ts/runtime';
import { storeFields } from '../../kernel.ts';
import type { KernelContext, Layout } from '../../layout.ts';

/**
 * In the order of Quoting in ../../../assembly/formats/csv-dialect.ts.
 * - `none`: a quote is a byte like any other.
 * - `unknown`: as `none`, but a row that seems to use quoting is an error.
 * - `lenient`: as `double`, but text may follow a closing quote. Data sets of versions 1 and 2 were sorted so.
 * - `double`: as in RFC 4180.
 * - `backslash`: as `double`, and a backslash in a quoted cell escapes a quote or a backslash.
 */
const QUOTINGS = ['none', 'unknown', 'lenient', 'double', 'backslash'] as const;
export type Quoting = (typeof QUOTINGS)[number];

export const DELIMITERS = { comma: ',', semicolon: ';', tab: '\t', pipe: '|' };
export const MAX_DELIMITER_BYTES = 8;
export const QUOTE = 0x22;

export interface Dialect {
  /** Each character is one byte. */
  delimiter: string;
  lineEnd: '\n' | '\r\n' | '\r';
  quoting: Quoting;
  /** The header's number of cells, if the quoting is unknown. */
  columnCount?: number;
}

/** Returns the last byte of the dialect's line ending. */
export function getTerminator({ lineEnd }: Pick<Dialect, 'lineEnd'>): number {
  return lineEnd.charCodeAt(lineEnd.length - 1);
}

export function hasQuoting({ quoting }: Dialect): boolean {
  return quoting !== 'none' && quoting !== 'unknown';
}

/** Returns the address of the kernel's Dialect struct. */
export function storeDialect(arena: Arena, dialect: Dialect): number {
  const { delimiter, quoting, columnCount = 0 } = dialect;
  const address = storeFields(arena, [
    0,
    0,
    delimiter.length,
    getTerminator(dialect),
    QUOTINGS.indexOf(quoting),
    columnCount,
    hasQuoting(dialect) ? QUOTE : getTerminator(dialect),
  ]);
  arena.bytes.write(delimiter, address, 'latin1');
  return address;
}

/** `address` is the result of `storeDialect`. */
export function createRowScan({ kernel }: KernelContext, dialect: Dialect, address: number): Layout['scan'] {
  const terminator = getTerminator(dialect);
  return hasQuoting(dialect)
    ? (state, end, maxRecordCount, boundaries) =>
        kernel.scanRows(state, end, maxRecordCount, boundaries, address)
    : (state, end, maxRecordCount, boundaries) =>
        kernel.scanLines(state, end, maxRecordCount, boundaries, terminator);
}
