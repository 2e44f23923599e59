// The delimiter and quoting of a CSV input.
//
// Memory: a Dialect struct, which ../../src/formats/csv/dialect.ts mirrors.
// Contract: the delimiter has 1 to 8 bytes, none of which is a quote or part of a line end.
import { findByte } from '../bytes';
import { BACKSLASH } from '../chars';

/** QUOTINGS in ../../src/formats/csv/dialect.ts describes each value. */
export enum Quoting {
  None,
  Unknown,
  Lenient,
  Double,
  Backslash,
}

@unmanaged
export class Dialect {
  /** As a little-endian integer. */
  delimiter: u64;
  delimiterLength: i32;
  terminator: i32;
  quoting: Quoting;
  /** The header's number of cells. Only Quoting.Unknown needs it. */
  columnCount: i32;
  /** Without quoting, the terminator stands in for the quote, since no row contains it. */
  quote: i32;
}

// @inline
export function isDelimiterAt(dialect: Dialect, address: usize): bool {
  return (load<u64>(address) ^ dialect.delimiter) << u64(64 - 8 * dialect.delimiterLength) === 0;
}

/** Returns the address of the first delimiter in [start, rowEnd), or `rowEnd` if there is none. */
// @inline
export function findDelimiter(dialect: Dialect, start: usize, rowEnd: usize): usize {
  let cursor = start - 1;
  do cursor = findByte(cursor + 1, rowEnd, u8(dialect.delimiter));
  while (cursor < rowEnd && !isDelimiterAt(dialect, cursor));
  return cursor;
}

/** Returns whether the quote at `address`, which is inside a quoted cell, follows an odd number of backslashes. */
// @inline
export function isEscapedQuote(dialect: Dialect, address: usize): bool {
  if (dialect.quoting !== Quoting.Backslash) return false;
  let cursor = address;
  while (load<u8>(cursor - 1) === BACKSLASH) cursor--;
  return ((address - cursor) & 1) !== 0;
}
