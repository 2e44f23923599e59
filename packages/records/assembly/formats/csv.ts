// Keys of CSV rows.
//
// Memory: the rows' keys, which ../keys/field.ts describes, are written back to back in the key area, and the block's
// key table points to them.
// Contract: every row ends with its line terminator.
import { Block, setKey } from '../block';
import { findByte } from '../bytes';
import { QUOTE } from '../chars';
import { KeyError, setKeyError } from '../keys/errors';
import {
  Field,
  FieldKey,
  FieldKeys,
  FieldKind,
  prepareKeys,
  recordError,
  writeRank,
  writeRecordKey,
} from '../keys/field';
import { Comments, isComment, writeCommentKey } from './comments';
import { getRowEnd, splitRow } from './csv-cells';
import { Dialect, findDelimiter, Quoting } from './csv-dialect';

/** Returns the number of quotes at the two ends of a cell. */
function countEnclosingQuotes(start: usize, end: usize): i32 {
  return i32(start < end && load<u8>(start) === QUOTE) + i32(start + 1 < end && load<u8>(end - 1) === QUOTE);
}

/** Returns whether a key is in quotes, or a quoted cell seems to contain a delimiter or a line end. */
function mayUseQuoting(row: usize, rowEnd: usize, dialect: Dialect, keys: FieldKeys): bool {
  for (let address = keys.start; address < keys.end; address += offsetof<FieldKey>()) {
    const field = changetype<FieldKey>(address).field;
    if (countEnclosingQuotes(field.start, field.end) === 2) return true;
  }
  let cellCount = 0;
  let quoteCount = 0;
  for (let start = row; start <= rowEnd; cellCount++) {
    const end = findDelimiter(dialect, start, rowEnd);
    quoteCount += countEnclosingQuotes(start, end);
    start = end + dialect.delimiterLength;
  }
  return quoteCount > 0 && cellCount !== dialect.columnCount;
}

/** Takes the steps that few formats need between splitting a row and encoding its key. */
function finishCells(
  row: usize,
  boundary: usize,
  rowIndex: i32,
  keys: FieldKeys,
  dialect: Dialect,
  extendedCell: Field,
): void {
  const hasUnknownQuotes = dialect.quoting === Quoting.Unknown && findByte(row, boundary, QUOTE) < boundary;
  if (hasUnknownQuotes && mayUseQuoting(row, getRowEnd(row, boundary), dialect, keys)) {
    setKeyError(KeyError.UnexpectedQuote);
    recordError(keys, rowIndex, 0);
  }
  if (changetype<usize>(extendedCell) === 0) return;
  extendedCell.end = getRowEnd(row, boundary);
  extendedCell.kind = FieldKind.Cell;
}

/** `isPlain` is a constant that says that there are no comments, and that no row needs finishCells. */
// @inline
function encodeEachRow(
  block: Block,
  keys: FieldKeys,
  keyArea: usize,
  keyAreaEnd: usize,
  comments: Comments,
  dialect: Dialect,
  cells: usize,
  cellCount: i32,
  extendedCell: Field,
  isPlain: bool,
): void {
  const boundaries = block.records;
  const ranks = block.ranks;
  let output = keyArea;
  for (let rowIndex = 0, rowCount = block.count; rowIndex < rowCount; rowIndex++) {
    const row = load<usize>(boundaries + (rowIndex << 2));
    const boundary = load<usize>(boundaries + (rowIndex << 2), 4);
    const keyStart = output;
    const hasFields = isPlain || !isComment(comments, row);
    if (!hasFields) output = writeCommentKey(comments, row, boundary, output);
    else {
      splitRow(row, boundary, dialect, cells, cellCount);
      if (!isPlain) finishCells(row, boundary, rowIndex, keys, dialect, extendedCell);
      output = writeRecordKey(keys, rowIndex, output);
    }
    setKey(block, rowIndex, keyStart, output - keyStart);
    if (ranks !== 0) output = writeRank(changetype<Block>(ranks), keys, rowIndex, hasFields, output);
    assert(output <= keyAreaEnd);
  }
}

function encodePlainRows(
  block: Block,
  keys: FieldKeys,
  keyArea: usize,
  keyAreaEnd: usize,
  dialect: Dialect,
  cells: usize,
  cellCount: i32,
): void {
  encodeEachRow(
    block,
    keys,
    keyArea,
    keyAreaEnd,
    changetype<Comments>(0),
    dialect,
    cells,
    cellCount,
    changetype<Field>(0),
    true,
  );
}

/** `cells` has `cellCount` Field structs, to which the keys refer. With `extendsLastCell`, the last takes the rest of the row. */
export function encodeRows(
  block: Block,
  keys: FieldKeys,
  keyArea: usize,
  keyAreaEnd: usize,
  comments: Comments,
  dialect: Dialect,
  cells: usize,
  cellCount: i32,
  extendsLastCell: bool,
): void {
  prepareKeys(keys);
  const extendedCell = changetype<Field>(extendsLastCell ? cells + (cellCount - 1) * offsetof<Field>() : 0);
  if (comments.prefixLength === 0 && dialect.quoting !== Quoting.Unknown && !extendsLastCell)
    encodePlainRows(block, keys, keyArea, keyAreaEnd, dialect, cells, cellCount);
  else
    encodeEachRow(block, keys, keyArea, keyAreaEnd, comments, dialect, cells, cellCount, extendedCell, false);
}
