// Keys of JSON Lines records.
//
// Memory: the records' keys, which ../keys/field.ts describes, are written back to back in the key area, and the
// block's key table points to them.
// Contract: every line ends with a line feed. A blank line sorts after all records.
import { Block, setKey } from '../block';
import { LF } from '../chars';
import { KeyError, setKeyError } from '../keys/errors';
import { FieldKey, FieldKeys, prepareKeys, recordError, writeRank, writeRecordKey } from '../keys/field';
import { MISSING_KEY } from '../keys/formatted-value';
import { Comments, isComment, writeCommentKey } from './comments';
import { findJsonValues, skipJsonSpaces } from './json-paths';

/** `root` is the tree of paths, to whose nodes the keys refer. */
export function encodeJsonLines(
  block: Block,
  keys: FieldKeys,
  keyArea: usize,
  keyAreaEnd: usize,
  comments: Comments,
  root: usize,
): void {
  prepareKeys(keys);
  const boundaries = block.records;
  let output = keyArea;
  for (let index = 0, count = block.count; index < count; index++) {
    const line = load<usize>(boundaries + (index << 2));
    const keyStart = output;
    let hasFields = false;
    if (isComment(comments, line)) {
      output = writeCommentKey(comments, line, load<usize>(boundaries + (index << 2), 4), output);
    } else if (findJsonValues(line, root, output)) {
      hasFields = true;
      output = writeRecordKey(keys, index, output);
    } else {
      if (load<u8>(skipJsonSpaces(line)) !== LF) setKeyError(KeyError.InvalidJson);
      recordError(keys, index, 0);
      keys.mayHaveEmptyRows = 1;
      for (let key = keys.start; key <= keys.end; key += offsetof<FieldKey>())
        store<u8>(output++, MISSING_KEY);
    }
    setKey(block, index, keyStart, output - keyStart);
    if (block.ranks !== 0) output = writeRank(changetype<Block>(block.ranks), keys, index, hasFields, output);
    assert(output <= keyAreaEnd);
  }
}
