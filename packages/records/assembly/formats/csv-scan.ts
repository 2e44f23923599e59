// Finds the boundaries of CSV rows with quoting, as a scan of ../scan.ts.
//
// Contract: a quote opens a cell only at the cell's start; anywhere else, as in `5" disk`, it is just a byte. A closing
// quote must be followed by a delimiter or a line end. Otherwise a stray quote has probably fused several rows, and the
// scan reports the cell in `invalidQuote`.
import { containsByte64, getRemainderMask, matchAllBytes64, matchEither64 } from '../bytes';
import { isSpace, QUOTE } from '../chars';
import { addChunk, addRecord, finishChunks, Scan } from '../scan';
import { Dialect, isDelimiterAt, isEscapedQuote, Quoting } from './csv-dialect';

/** After an irregular row, this many are scanned before the faster scan is tried again. */
const RETRY_ROW_COUNT = 16;

/** Spaces may follow a closing quote. The result is valid once a terminator or a quote has been read after `address`. */
// @inline
function isCellEnd(dialect: Dialect, address: usize): bool {
  let cursor = address;
  for (; !isDelimiterAt(dialect, cursor) && i32(load<u8>(cursor)) !== dialect.terminator; cursor++)
    if (!isSpace(load<u8>(cursor))) return false;
  return true;
}

/** Sets each bit to the parity of the bits up to and including it. */
// @inline
function getPrefixParities(bits: u64): u64 {
  let parities = bits ^ (bits << 1);
  parities ^= parities << 2;
  parities ^= parities << 4;
  parities ^= parities << 8;
  parities ^= parities << 16;
  return parities ^ (parities << 32);
}

/** Returns whether a cell ends at each of the bytes of `chunk` that `mask` selects. */
// @inline
function areCellEnds(dialect: Dialect, chunk: usize, mask: u64): bool {
  let rest = mask;
  while (rest !== 0 && isCellEnd(dialect, chunk + usize(ctz(rest)))) rest &= rest - 1;
  return rest === 0;
}

/**
 * From a row boundary on, scans rows of one line in which every quote opens or closes a cell, or is doubled. The parity of the quotes
 * then tells what is inside a cell, with no branch for each quote. It stops at the last boundary before any other row, or before the
 * first quoted cell, which scanAnyRows reports.
 */
function scanRegularRows(state: Scan, end: usize, maxCount: i32, boundaries: usize, dialect: Dialect): void {
  const terminators = i8x16.splat(i8(dialect.terminator));
  const delimiters = i8x16.splat(i8(dialect.delimiter));
  const quotes = i8x16.splat(i8(dialect.quote));
  const start = state.boundary;
  let count = state.recordCount;
  // All bits are set if the byte before the chunk is in a cell's quotes, and only the lowest if it is the closing quote.
  let carry: i64 = 0;
  for (let chunk = start, lastChunk = end - 64; chunk <= lastChunk; chunk += 64) {
    if (count + 64 > maxCount) break;
    const ends = matchAllBytes64(chunk, terminators);
    if ((u64(containsByte64(chunk, quotes)) | carry) !== 0) {
      if (state.hasQuotedCell === 0) break;
      const quoteMask = matchAllBytes64(chunk, quotes);
      const special = ends | quoteMask | matchAllBytes64(chunk, delimiters);
      const previous = v128.load8_splat(chunk - 1);
      const previousMatches = v128.or(
        v128.or(i8x16.eq(previous, terminators), i8x16.eq(previous, delimiters)),
        i8x16.eq(previous, quotes),
      );
      const wasSpecial = u64(v128.any_true(previousMatches)) | u64(chunk === start);
      const inside = getPrefixParities(quoteMask) ^ u64(carry >> 63);
      const closing = quoteMask & ~inside;
      const strayQuotes = quoteMask & ~((special << 1) | wasSpecial);
      if (((strayQuotes | ends) & inside) !== 0) break;
      const followers = ((closing << 1) | u64(carry === 1)) & ~special;
      if (followers !== 0 && !areCellEnds(dialect, chunk, followers)) break;
      carry = (i64(inside) >> 63) | i64(closing >> 63);
    }
    count = addChunk(state, boundaries, count, chunk, ends);
  }
  finishChunks(state, boundaries, count);
  state.position = state.boundary;
}

/** Scans any rows, one quote or line end at a time. */
function scanAnyRows(state: Scan, end: usize, maxCount: i32, boundaries: usize, dialect: Dialect): void {
  const terminators = i8x16.splat(i8(dialect.terminator));
  const quotes = i8x16.splat(i8(QUOTE));
  for (let cursor = state.position; cursor < end && state.recordCount < maxCount; cursor += 64) {
    let found = matchEither64(cursor, terminators, quotes) & getRemainderMask(cursor, end);
    for (; found !== 0 && state.recordCount < maxCount; found &= found - 1) {
      const address = cursor + usize(ctz(found));
      const isQuote = i32(load<u8>(address)) === QUOTE;
      if (state.openQuote !== 0) {
        if (!isQuote) state.pendingLineCount++;
        else if (!isEscapedQuote(dialect, address)) {
          state.lastOpenQuote = state.openQuote;
          state.openQuote = 0;
          state.closedQuoteEnd = address + 1;
        }
        continue;
      }
      const closedQuoteEnd = state.closedQuoteEnd;
      if (closedQuoteEnd !== 0) {
        state.closedQuoteEnd = 0;
        if (isQuote && address === closedQuoteEnd) {
          state.openQuote = state.lastOpenQuote;
          continue;
        }
        if (
          !isCellEnd(dialect, closedQuoteEnd) &&
          state.invalidQuote === 0 &&
          dialect.quoting !== Quoting.Lenient
        )
          state.invalidQuote = state.lastOpenQuote;
      }
      if (!isQuote) addRecord(state, address + 1, boundaries);
      else if (
        address === state.boundary ||
        isDelimiterAt(dialect, max(address - dialect.delimiterLength, state.boundary))
      ) {
        state.openQuote = address;
        state.hasQuotedCell = 1;
      }
    }
  }
  state.position = state.recordCount < maxCount ? end : state.boundary;
}

export function scanRows(state: Scan, end: usize, maxCount: i32, boundaries: usize, dialect: Dialect): void {
  const mayBeRegular = dialect.delimiterLength === 1 && dialect.quoting !== Quoting.Backslash;
  do {
    if (mayBeRegular && state.position === state.boundary)
      scanRegularRows(state, end, maxCount, boundaries, dialect);
    scanAnyRows(state, end, min(state.recordCount + RETRY_ROW_COUNT, maxCount), boundaries, dialect);
  } while (state.position < end && state.recordCount < maxCount);
}
