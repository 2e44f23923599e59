import { Block, setKey } from '../block';

/**
 * A frame is its own length and its key's, both little-endian u32, then the key, then a payload. With `usesSecondKey`, the
 * payload starts with another length and key, which is used instead.
 */
export function viewFrames(block: Block, usesSecondKey: bool): void {
  for (let index = 0, count = block.count; index < count; index++) {
    const boundary = block.records + (index << 2);
    const end = load<usize>(boundary, 4);
    let key = load<usize>(boundary) + 8;
    if (usesSecondKey) key = min(key + load<usize>(key - 4) + 4, end);
    setKey(block, index, key, min(load<usize>(key - 4), end - key));
  }
}
