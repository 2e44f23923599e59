// Splits a CSV row into cells.
//
// Memory: the caller provides an array of Field structs, which point into the row. The row is only read.
// Contract: the row [row, boundary) includes its line terminator. Quoting follows the same rule as in csv-scan.ts.
import { findByte, matchAllBytes64 } from '../bytes';
import { BACKSLASH, CR, peekByte, QUOTE, skipSpaces } from '../chars';
import { Field, FieldKind } from '../keys/field';
import { Comments, isComment } from './comments';
import { Dialect, findDelimiter, isDelimiterAt, isEscapedQuote, Quoting } from './csv-dialect';

// @inline
function setCell(address: usize, start: usize, end: usize): void {
  const cell = changetype<Field>(address);
  cell.start = start;
  cell.end = end;
  cell.kind = FieldKind.Cell;
}

/** Returns the end of the row without its line terminator, which in files from Windows may have several CRs. */
// @inline
export function getRowEnd(row: usize, boundary: usize): usize {
  let end = boundary - 1;
  while (end > row && i32(load<u8>(end - 1)) === CR) end--;
  return end;
}

/** Fills `cell` for the cell whose opening quote is at `start`. Returns the address of its delimiter, or `rowEnd`. */
// @inline
function parseQuotedCell(cell: Field, start: usize, rowEnd: usize, dialect: Dialect): usize {
  let isEscaped = false;
  let closingQuote = findByte(start + 1, rowEnd, QUOTE);
  while (closingQuote < rowEnd) {
    const skippedBytes = isEscapedQuote(dialect, closingQuote)
      ? 1
      : peekByte(closingQuote + 1, rowEnd) === QUOTE
        ? 2
        : 0;
    if (skippedBytes === 0) break;
    isEscaped = true;
    closingQuote = findByte(closingQuote + skippedBytes, rowEnd, QUOTE);
  }
  cell.start = start + 1;
  cell.end = closingQuote;
  let cursor = min(closingQuote + 1, rowEnd);
  if (cursor < rowEnd && !isDelimiterAt(dialect, cursor)) {
    cursor = findDelimiter(dialect, cursor, rowEnd);
    if (skipSpaces(closingQuote + 1, cursor) < cursor) {
      cell.end = cursor;
      isEscaped = true;
    }
  }
  cell.kind = isEscaped ? FieldKind.CellWithQuotes : FieldKind.Cell;
  if (dialect.quoting === Quoting.Backslash && findByte(start, closingQuote, BACKSLASH) < closingQuote)
    cell.kind = FieldKind.CellWithBackslashes;
  return cursor;
}

/** Fills the cells up to `cellsEnd` from the one at `start` on, and returns the end of those that the row has. */
function splitAnyCells(
  start: usize,
  rowEnd: usize,
  dialect: Dialect,
  firstCell: usize,
  cellsEnd: usize,
): usize {
  let cell = firstCell;
  for (let cellStart = start; cell < cellsEnd && cellStart <= rowEnd; cell += offsetof<Field>()) {
    let cellEnd: usize = 0;
    if (peekByte(cellStart, rowEnd) === dialect.quote)
      cellEnd = parseQuotedCell(changetype<Field>(cell), cellStart, rowEnd, dialect);
    else {
      cellEnd = findDelimiter(dialect, cellStart, rowEnd);
      setCell(cell, cellStart, cellEnd);
    }
    assert(changetype<Field>(cell).start <= changetype<Field>(cell).end && cellEnd <= rowEnd);
    cellStart = cellEnd + dialect.delimiterLength;
  }
  for (let absent = cell; absent < cellsEnd; absent += offsetof<Field>()) setCell(absent, rowEnd, rowEnd);
  return cell;
}

/**
 * Fills `cellCount` cells, which must be at least 1. Cells past the end of a short row are empty.
 * Returns the number of cells that the row has, up to `cellCount`.
 */
// @inline
export function splitRow(row: usize, boundary: usize, dialect: Dialect, cells: usize, cellCount: i32): i32 {
  const cellsEnd = cells + cellCount * offsetof<Field>();
  const quote = dialect.quote;
  let cell = cells;
  let cellStart = row;
  // Up to the first quoted cell, every delimiter of one byte ends a cell, so one bit mask yields all cells in 64 bytes.
  if (dialect.delimiterLength === 1) {
    const delimiters = i8x16.splat(i8(dialect.delimiter));
    let chunk = row;
    let mask = matchAllBytes64(chunk, delimiters);
    while (i32(load<u8>(cellStart)) !== quote) {
      const cellEnd = chunk + usize(ctz(mask));
      if (cellEnd >= boundary) {
        if (cell + offsetof<Field>() !== cellsEnd) break;
        setCell(cell, cellStart, getRowEnd(row, boundary));
        return cellCount;
      }
      if (mask === 0) {
        chunk = cellEnd;
        mask = matchAllBytes64(chunk, delimiters);
        continue;
      }
      mask &= mask - 1;
      setCell(cell, cellStart, cellEnd);
      cellStart = cellEnd + 1;
      cell += offsetof<Field>();
      if (cell === cellsEnd) return cellCount;
    }
  }
  return i32(
    (splitAnyCells(cellStart, getRowEnd(row, boundary), dialect, cell, cellsEnd) - cells) / offsetof<Field>(),
  );
}

/** Fills `cellCount` cells for each of `rowCount` rows that is not a comment, and returns the number of those. */
export function splitRows(
  boundaries: usize,
  rowCount: i32,
  dialect: Dialect,
  comments: Comments,
  cells: usize,
  cellCount: i32,
): i32 {
  let splitCount = 0;
  for (let entry = boundaries; entry < boundaries + (rowCount << 2); entry += 4) {
    if (isComment(comments, load<usize>(entry))) continue;
    const rowCells = cells + splitCount++ * cellCount * offsetof<Field>();
    splitRow(load<usize>(entry), load<usize>(entry, 4), dialect, rowCells, cellCount);
  }
  return splitCount;
}
