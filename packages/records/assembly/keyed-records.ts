// The layout of a text record in a run that stores keys, so that no key is encoded and no record is scanned twice:
//
//     header | stored key | record
//
// The header holds the lengths of the stored key and of the record: one byte each, or, if either is LONG_LENGTH or
// more, two bytes of LONG_LENGTH and then a u32 each. If a key ends with its line, as with GNU sort's last-resort
// comparison, only the part before the line is stored, and the key continues into the record. If records have
// ranks, the stored key is `key | rank length | rank | rank length`, so that the rank can be found from either end.
import { Block, setKey } from './block';
import { Scan } from './scan';

/** How records are written. Mirrored in ../src/formats/keyed.ts. */
export enum KeyStorage {
  None,
  WholeKey,
  KeyPrefix,
  KeyAndRank,
}

const LONG_LENGTH = 0xff;
const SHORT_HEADER_BYTES = 2;
export const LONG_HEADER_BYTES = 10;
export const RANK_LENGTH_BYTES = 4;

/** The record's last byte, its terminator, is not part of the key. */
// @inline
export function getStoredKeyLength(storage: i32, key: usize, keyLength: i32, recordLength: i32): i32 {
  if (storage === KeyStorage.KeyAndRank)
    return keyLength + load<i32>(key + keyLength) + 2 * RANK_LENGTH_BYTES;
  return storage === KeyStorage.KeyPrefix ? keyLength - recordLength + 1 : keyLength;
}

// @inline
export function getHeaderLength(storedKeyLength: i32, recordLength: i32): i32 {
  return select(SHORT_HEADER_BYTES, LONG_HEADER_BYTES, max(storedKeyLength, recordLength) < LONG_LENGTH);
}

/** Returns the end of the header. */
// @inline
export function writeHeader(address: usize, storedKeyLength: i32, recordLength: i32): usize {
  if (max(storedKeyLength, recordLength) < LONG_LENGTH) {
    store<u16>(address, storedKeyLength | (recordLength << 8));
    return address + SHORT_HEADER_BYTES;
  }
  store<u16>(address, LONG_LENGTH | (LONG_LENGTH << 8));
  store<i32>(address, storedKeyLength, 2);
  store<i32>(address, recordLength, 6);
  return address + LONG_HEADER_BYTES;
}

/** A scan as in ./scan.ts, which follows the headers. */
export function scanKeyedRecords(state: Scan, end: usize, maxCount: i32, boundaries: usize): void {
  let boundary = state.boundary;
  let count = state.recordCount;
  let maxLength = state.maxRecordLength;
  while (count < maxCount) {
    const keyByte = usize(load<u8>(boundary));
    let length = keyByte + usize(load<u8>(boundary, 1)) + SHORT_HEADER_BYTES;
    if (keyByte === LONG_LENGTH) {
      if (i32(end - boundary) < LONG_HEADER_BYTES) break;
      length = load<usize>(boundary, 2) + load<usize>(boundary, 6) + LONG_HEADER_BYTES;
    }
    if (length > end - boundary) break;
    boundary += length;
    count++;
    maxLength = max(maxLength, i32(length));
    if (boundaries !== 0) store<usize>(boundaries + (count << 2), boundary);
  }
  state.boundary = boundary;
  state.recordCount = count;
  state.maxRecordLength = maxLength;
}

/** Fills the block's tables of record addresses and keys from `boundaries`, which a scan has filled. */
export function indexKeyedRecords(block: Block, boundaries: usize, storage: i32): void {
  const records = block.records;
  for (let index = 0, count = block.count; index < count; index++) {
    const header = load<usize>(boundaries + (index << 2));
    let key = header + SHORT_HEADER_BYTES;
    let storedKeyLength = usize(load<u8>(header));
    if (storedKeyLength === LONG_LENGTH) {
      key = header + LONG_HEADER_BYTES;
      storedKeyLength = load<usize>(header, 2);
    }
    store<usize>(records + (index << 2), key + storedKeyLength);
    if (storage === KeyStorage.KeyAndRank) {
      const rankEnd = key + storedKeyLength - RANK_LENGTH_BYTES;
      const rank = rankEnd - load<usize>(rankEnd);
      setKey(changetype<Block>(block.ranks), index, rank, rankEnd - rank);
      storedKeyLength = rank - RANK_LENGTH_BYTES - key;
    }
    const lineEnd = load<usize>(boundaries + (index << 2), 4) - 1;
    setKey(block, index, key, select(lineEnd - key, storedKeyLength, storage === KeyStorage.KeyPrefix));
  }
}
