// Counted records, which --count stores in its runs: a count, and then the text that the output has beside the total.
//
// Memory: `target` is a block of as many adjacent records as `block`, whose table of boundaries starts with the address of
// their area. `counts` has a u32 for each record, or is 0 if every count is 1.
// Contract: the area is as large as getCountedCost in ../../src/formats/counted.ts declares.
import { Block, getBlockRecord, getBlockRecordLength } from '../block';
import { copyBytes } from '../bytes';
import { QUOTE } from '../chars';
import { Field, FieldKind } from '../keys/field';
import { writeVarint } from '../varint';
import { getRowEnd, splitRow } from './csv-cells';
import { Dialect, findDelimiter } from './csv-dialect';
import { findJsonValues } from './json-paths';

/** The bytes of `null`, as a little-endian integer. */
const JSON_NULL: u32 = 0x6c6c756e;

/** Mirrored in ../../src/formats/counted.ts. The last member of an array has only a prefix. */
@unmanaged
class JsonMember {
  prefix: usize;
  prefixLength: i32;
  field: Field;
}

// @inline
function startRecord(target: Block, index: i32, counts: usize): usize {
  return writeVarint(
    load<usize>(target.records + (index << 2)),
    counts === 0 ? 1 : load<u32>(counts + (index << 2)),
  );
}

// @inline
function endRecord(target: Block, index: i32, end: usize): void {
  store<usize>(target.records + (index << 2), end, 4);
}

// @inline
function appendBytes(output: usize, start: usize, end: usize): usize {
  copyBytes(output, start, i32(end - start));
  return output + end - start;
}

/** The text is the whole record. */
export function countRecords(block: Block, target: Block, counts: usize): void {
  for (let index = 0, count = block.count; index < count; index++) {
    const record = getBlockRecord(block, index);
    endRecord(
      target,
      index,
      appendBytes(startRecord(target, index, counts), record, record + getBlockRecordLength(block, index)),
    );
  }
}

/**
 * The text is the cells in `columns`, an array of u32 up to `columnsEnd`, each with its quotes and a delimiter. With
 * `extendsLastCell`, the last of `cells` is the rest of the row, and is omitted if the row has no such cell.
 */
export function countRows(
  block: Block,
  target: Block,
  counts: usize,
  dialect: Dialect,
  cells: usize,
  cellCount: i32,
  columns: usize,
  columnsEnd: usize,
  extendsLastCell: bool,
): void {
  const rows = block.records;
  const rowEnds = block.recordEnds;
  const delimiter = dialect.delimiter;
  const delimiterLength = dialect.delimiterLength;
  const restColumn = extendsLastCell ? cellCount - 1 : -1;
  for (let index = 0, count = block.count; index < count; index++) {
    const row = load<usize>(rows + (index << 2));
    const boundary = load<usize>(rowEnds + (index << 2));
    const filledCount = splitRow(row, boundary, dialect, cells, cellCount);
    let output = startRecord(target, index, counts);
    for (let cursor = columns; cursor < columnsEnd; cursor += 4) {
      const column = load<i32>(cursor);
      const cell = changetype<Field>(cells + column * offsetof<Field>());
      let start = cell.start;
      let end = cell.end;
      if (i32(load<u8>(start - 1)) === QUOTE) {
        if (column < filledCount && start > row) {
          start--;
          end = findDelimiter(dialect, end, getRowEnd(row, boundary));
        }
      }
      if (column === restColumn) {
        if (column >= filledCount) break;
        end = getRowEnd(row, boundary);
      }
      output = appendBytes(output, start, end);
      store<u64>(output, delimiter);
      output += delimiterLength;
    }
    endRecord(target, index, output);
  }
}

/** The text is each member's prefix and value. `lastMember` ends the array at `members`. */
export function countJsonLines(
  block: Block,
  target: Block,
  counts: usize,
  root: usize,
  members: usize,
  lastMember: usize,
): void {
  for (let index = 0, count = block.count; index < count; index++) {
    let output = startRecord(target, index, counts);
    findJsonValues(getBlockRecord(block, index), root, output);
    for (let address = members; ; address += offsetof<JsonMember>()) {
      const member = changetype<JsonMember>(address);
      output = appendBytes(output, member.prefix, member.prefix + member.prefixLength);
      if (address === lastMember) break;
      const field = member.field;
      const quoteLength = usize(
        field.kind === FieldKind.JsonString || field.kind === FieldKind.EscapedJsonString,
      );
      if (field.kind !== FieldKind.Cell)
        output = appendBytes(output, field.start - quoteLength, field.end + quoteLength);
      else {
        store<u32>(output, JSON_NULL);
        output += 4;
      }
    }
    endRecord(target, index, output);
  }
}
