import { Block, getBlockKey, getBlockKeyLength, getKeyAddress, getKeyLength } from './block';
import { compareBytes, loadKeyWord } from './bytes';

/** What comparing each key with the one before it found. Mirrored in ../src/codec.ts. */
@unmanaged
export class OrderCounts {
  duplicates: i32;
  unordered: i32;
  /** The index of the first record that is smaller, and of the first that is equal; 0 for none. */
  firstUnordered: i32;
  firstDuplicate: i32;
}

function compareWithPrevious(block: Block, index: i32): i32 {
  return compareBytes(
    getBlockKey(block, index),
    getBlockKeyLength(block, index),
    getBlockKey(block, index - 1),
    getBlockKeyLength(block, index - 1),
  );
}

export function checkOrder(block: Block, counts: OrderCounts): void {
  const keys = block.keys;
  const stride = block.keyStride;
  const length = block.keyLength;
  const count = block.count;
  let duplicates = 0;
  let unordered = 0;
  let previous = count > 0 ? loadKeyWord(getBlockKey(block, 0), getBlockKeyLength(block, 0), 0) : 0;
  for (let index = 1; index < count; index++) {
    const word = loadKeyWord(
      getKeyAddress(keys, stride, index),
      getKeyLength(keys, stride, length, index),
      0,
    );
    unordered += i32(word < previous);
    if (word === previous) {
      const order = compareWithPrevious(block, index);
      unordered += i32(order < 0);
      duplicates += i32(order === 0);
    }
    previous = word;
  }
  counts.duplicates = duplicates;
  counts.unordered = unordered;
  counts.firstUnordered = i32(unordered > 0);
  counts.firstDuplicate = i32(duplicates > 0);
  while (unordered > 0 && compareWithPrevious(block, counts.firstUnordered) >= 0) counts.firstUnordered++;
  while (duplicates > 0 && compareWithPrevious(block, counts.firstDuplicate) !== 0) counts.firstDuplicate++;
}
