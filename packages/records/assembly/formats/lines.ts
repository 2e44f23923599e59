// Keys of lines, as POSIX and GNU sort define them.
//
// Memory: the lines' keys are written back to back in the key area, and the block's key table points to them.
// A line's key is the concatenation of the keys of its LineKey structs. If the last of those is ascending,
// case-sensitive text, it is copied unchanged and without a terminator.
// Contract: every line ends with its terminator, and the key area is as large as getLinesCost declares.
import { Block, setKey } from '../block';
import { copyBytes, invertBytes, matchBytes32 } from '../bytes';
import { LF, SPACE, skipBlanks, TAB } from '../chars';
import { KeyEncoder, KeyType, writeOrderingKey } from '../keys/encoder';
import { writeNumericKey } from '../keys/numeric';
import { writeShiftedTextKey } from '../keys/text';
import { Comments, isComment, writeCommentKey } from './comments';

/** Mirrored in ../../src/formats/lines/layout.ts. LineKey in format.ts there describes each field. */
@unmanaged
class LineKey extends KeyEncoder {
  startFieldIndex: i32;
  startOffset: i32;
  startSkipsBlanks: i32;
  endFieldIndex: i32;
  endOffset: i32;
  endSkipsBlanks: i32;
  /** For -d and -i, a table with 1 for each byte that counts. Otherwise 0. */
  keptBytes: usize;
}

const NO_SEPARATOR = -1;
/** A filtered field is copied past the end of its longest key. Mirrored in ../../src/formats/lines/layout.ts. */
const FILTER_GAP_FACTOR = 3;
const FILTER_GAP_BYTES = 48;

// @inline
function matchBlanks(bytes: v128): i32 {
  const isTabOrNewline = v128.or(i8x16.eq(bytes, i8x16.splat(i8(TAB))), i8x16.eq(bytes, i8x16.splat(i8(LF))));
  return i8x16.bitmask(v128.or(isTabOrNewline, i8x16.eq(bytes, i8x16.splat(i8(SPACE)))));
}

/**
 * Stores the end of field n in entry n + 1 of `fieldEnds`, for at most `maxFieldCount` fields that end before
 * the line does, and returns their count. Without a separator, a field is its leading blanks and a word.
 */
// @inline
function splitFields(line: usize, lineEnd: usize, separator: i32, fieldEnds: usize, maxFieldCount: i32): i32 {
  let fieldCount = 0;
  let previousIsBlank: u32 = 1;
  for (let chunk = line; chunk < lineEnd && fieldCount < maxFieldCount; chunk += 32) {
    let endMask: u32 = 0;
    if (separator === NO_SEPARATOR) {
      const blankMask = u32(matchBlanks(v128.load(chunk)) | (matchBlanks(v128.load(chunk, 16)) << 16));
      endMask = blankMask & ~((blankMask << 1) | previousIsBlank);
      previousIsBlank = blankMask >> 31;
    } else {
      endMask = matchBytes32(chunk, i8x16.splat(i8(separator)));
    }
    endMask &= u32((u64(1) << u64(min(lineEnd - chunk, 32))) - 1);
    for (; endMask !== 0 && fieldCount < maxFieldCount; endMask &= endMask - 1)
      store<usize>(fieldEnds + (++fieldCount << 2), chunk + usize(ctz(endMask)));
  }
  return fieldCount;
}

// @inline
function findPosition(fieldStart: usize, lineEnd: usize, offset: i32, skipsBlanks: i32): usize {
  return min((skipsBlanks !== 0 ? skipBlanks(fieldStart, lineEnd) : fieldStart) + offset, lineEnd);
}

/** Copies the bytes of [start, end) that `keptBytes` selects, and returns the end of the copy. */
function filterBytes(start: usize, end: usize, output: usize, keptBytes: usize): usize {
  let outputEnd = output;
  for (let cursor = start; cursor < end; cursor++) {
    store<u8>(outputEnd, load<u8>(cursor));
    outputEnd += load<u8>(keptBytes + load<u8>(cursor));
  }
  return outputEnd;
}

/** No key refers to more than `maxFieldCount` fields. `fieldEnds` is scratch for two more addresses than that. */
export function encodeLines(
  block: Block,
  lineKeys: usize,
  lineKeyCount: i32,
  keyArea: usize,
  keyAreaEnd: usize,
  fieldEnds: usize,
  maxFieldCount: i32,
  terminator: i32,
  separator: i32,
  comments: Comments,
): void {
  const hasComments = comments.prefixLength !== 0;
  const lastLineKey = lineKeys + (lineKeyCount - 1) * offsetof<LineKey>();
  const separatorLength = usize(separator !== NO_SEPARATOR);
  const boundaries = block.records;
  let output = keyArea;
  for (let index = 0, count = block.count; index < count; index++) {
    const line = load<usize>(boundaries + (index << 2));
    const lineEnd = load<usize>(boundaries + (index << 2), 4) - 1;
    let keyStart = output;
    if (isComment(comments, line)) {
      output = writeCommentKey(comments, line, lineEnd + 1, output);
      setKey(block, index, keyStart, output - keyStart);
      continue;
    }
    if (hasComments) store<u8>(output++, 1);
    // Field n starts after the separator at entry n, and ends at entry n + 1. Later fields are empty.
    const lastEntry = splitFields(line, lineEnd, separator, fieldEnds, maxFieldCount) + 1;
    store<usize>(fieldEnds, line - separatorLength);
    store<usize>(fieldEnds + (lastEntry << 2), lineEnd);
    let keyEnd = output;
    for (let address = lineKeys; address <= lastLineKey; address += offsetof<LineKey>()) {
      const key = changetype<LineKey>(address);
      const startField =
        load<usize>(fieldEnds + (min(key.startFieldIndex, lastEntry) << 2)) + separatorLength;
      let start = findPosition(startField, lineEnd, key.startOffset, key.startSkipsBlanks);
      let end = lineEnd;
      if (key.endOffset > 0) {
        const endField = load<usize>(fieldEnds + (min(key.endFieldIndex, lastEntry) << 2)) + separatorLength;
        end = findPosition(endField, lineEnd, key.endOffset, key.endSkipsBlanks);
      } else if (key.endFieldIndex >= 0)
        end = load<usize>(fieldEnds + (min(key.endFieldIndex + 1, lastEntry) << 2));
      end = max(start, end);
      assert(line <= start && end <= lineEnd);
      if (key.keptBytes !== 0) {
        const copy = output + (end - start) * FILTER_GAP_FACTOR + FILTER_GAP_BYTES;
        end = filterBytes(start, end, copy, key.keptBytes);
        start = copy;
      }

      const fieldKeyStart = output;
      if (key.type !== KeyType.Text) output = writeOrderingKey(key, start, end, output, terminator);
      else if (address !== lastLineKey || (key.foldsCase | key.isDescending) !== 0) {
        output = writeShiftedTextKey(start, end, output, key.foldsCase !== 0, terminator);
      } else if (lineKeyCount > 1 || hasComments || key.keptBytes !== 0) {
        copyBytes(output, start, i32(end - start));
        output += end - start;
      } else {
        // A single ascending text key needs no copy: the key table points into the line.
        keyStart = start;
        keyEnd = end;
        break;
      }
      if (key.isDescending !== 0) invertBytes(fieldKeyStart, output);
      keyEnd = output;
    }
    assert(output <= keyAreaEnd && lastEntry <= maxFieldCount + 1);
    setKey(block, index, keyStart, keyEnd - keyStart);
  }
}

/** Encodes lines for -n without -k, which needs no fields. `hasLastResort` appends the whole line to each key. */
export function encodeNumericLines(
  block: Block,
  keyArea: usize,
  isDescending: bool,
  hasLastResort: bool,
  terminator: i32,
): void {
  const boundaries = block.records;
  let output = keyArea;
  for (let index = 0, count = block.count; index < count; index++) {
    const line = load<usize>(boundaries + (index << 2));
    const lineEnd = load<usize>(boundaries + (index << 2), 4) - 1;
    const keyStart = output;
    output = writeNumericKey(line, lineEnd, output);
    if (isDescending) {
      if (hasLastResort) output = writeShiftedTextKey(line, lineEnd, output, false, terminator);
      invertBytes(keyStart, output);
    } else if (hasLastResort) {
      copyBytes(output, line, i32(lineEnd - line));
      output += lineEnd - line;
    }
    setKey(block, index, keyStart, output - keyStart);
  }
}

/** Makes each line, without its terminator, its own key. Nothing is copied. */
export function viewLines(block: Block): void {
  const boundaries = block.records;
  for (let index = 0, count = block.count; index < count; index++) {
    const line = load<usize>(boundaries + (index << 2));
    setKey(block, index, line, load<usize>(boundaries + (index << 2), 4) - 1 - line);
  }
}
