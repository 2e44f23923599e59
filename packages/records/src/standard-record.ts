// The Sort Benchmark's record, whose key is its first bytes. The accessors return views, and copy nothing.
import { TsortError } from '@ts/runtime';

export const RECORD_BYTES = 100;
export const KEY_BYTES = 10;

/** Throws PARTIAL_RECORD if `bytes` does not end with a whole record. */
export function countRecords(bytes: Uint8Array): number {
  if (bytes.length % RECORD_BYTES === 0) return bytes.length / RECORD_BYTES;
  throw new TsortError(
    'PARTIAL_RECORD',
    `${bytes.length} bytes are not a whole number of ${RECORD_BYTES}-byte records`,
  );
}

function getRecordOffset(bytes: Uint8Array, index: number): number {
  if (Number.isInteger(index) && index >= 0 && (index + 1) * RECORD_BYTES <= bytes.length)
    return index * RECORD_BYTES;
  throw new RangeError(`there is no record ${index} in ${bytes.length} bytes`);
}

export function getRecord(bytes: Uint8Array, index: number): Uint8Array {
  const offset = getRecordOffset(bytes, index);
  return bytes.subarray(offset, offset + RECORD_BYTES);
}

export function getKey(bytes: Uint8Array, index = 0): Uint8Array {
  return getRecord(bytes, index).subarray(0, KEY_BYTES);
}

export function getPayload(bytes: Uint8Array, index = 0): Uint8Array {
  return getRecord(bytes, index).subarray(KEY_BYTES);
}

export function* iterateRecords(bytes: Uint8Array): Generator<Uint8Array, void> {
  for (let index = 0, count = countRecords(bytes); index < count; index++) yield getRecord(bytes, index);
}

/** Compares the keys of two records as unsigned bytes, without allocating. The result is negative, zero or positive. */
export function compareRecordsAt(
  left: Uint8Array,
  leftIndex: number,
  right: Uint8Array,
  rightIndex: number,
): number {
  const leftOffset = getRecordOffset(left, leftIndex);
  const rightOffset = getRecordOffset(right, rightIndex);
  for (let position = 0; position < KEY_BYTES; position++) {
    const difference = left[leftOffset + position]! - right[rightOffset + position]!;
    if (difference !== 0) return difference;
  }
  return 0;
}

export function compareRecords(left: Uint8Array, right: Uint8Array): number {
  return compareRecordsAt(left, 0, right, 0);
}
