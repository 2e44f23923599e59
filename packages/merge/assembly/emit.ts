// Copies records to an output buffer, with or without their keys. The buffer is always filled to its last byte, so a
// record may be left partly copied: its remainder is pending, and the next call copies that first.
import { copyBytes } from '@ts/records/assembly/bytes';
import {
  getHeaderLength,
  getStoredKeyLength,
  LONG_HEADER_BYTES,
  writeHeader,
} from '@ts/records/assembly/keyed-records';

/** From this length on, memory.copy is faster than a loop, although it calls out of WebAssembly. */
const BULK_COPY_BYTES = 512;
export const HEADER_BUFFER_BYTES = LONG_HEADER_BYTES;

/** A KeyStorage. */
export let keyStorage = 0;
/** The bytes of the records that were emitted with their keys, less those keys and their headers. */
let keyedRecordBytes: u64 = 0;
let headerBuffer: usize = 0;
// The pending remainder has up to three pieces.
let pendingHeader: usize = 0;
let pendingHeaderLength: usize = 0;
let pendingKey: usize = 0;
let pendingKeyLength: usize = 0;
let pendingRecord: usize = 0;
let pendingRecordLength: usize = 0;

/** `buffer` takes HEADER_BUFFER_BYTES, unless `storage` is KeyStorage.None. */
export function startEmitting(storage: i32, buffer: usize): void {
  keyStorage = storage;
  headerBuffer = buffer;
  keyedRecordBytes = 0;
  pendingHeaderLength = pendingKeyLength = pendingRecordLength = 0;
}

export function getPendingBytes(): usize {
  return pendingHeaderLength + pendingKeyLength + pendingRecordLength;
}

export function getKeyedRecordBytes(): f64 {
  return f64(keyedRecordBytes);
}

// @inline
function copyUpTo(out: usize, end: usize, source: usize, length: usize): usize {
  const copiedLength = min(length, end - out);
  memory.copy(out, source, copiedLength);
  return copiedLength;
}

/** Like the functions below, it returns the end of what it wrote. */
export function emitPending(start: usize, end: usize): usize {
  if (getPendingBytes() === 0) return start;
  let out = start;
  let length = copyUpTo(out, end, pendingHeader, pendingHeaderLength);
  pendingHeader += length;
  pendingHeaderLength -= length;
  out += length;
  length = copyUpTo(out, end, pendingKey, pendingKeyLength);
  pendingKey += length;
  pendingKeyLength -= length;
  out += length;
  length = copyUpTo(out, end, pendingRecord, pendingRecordLength);
  pendingRecord += length;
  pendingRecordLength -= length;
  return out + length;
}

// @inline
export function emitBytes(source: usize, length: i32, out: usize, end: usize): usize {
  if (usize(length) <= min<usize>(end - out, BULK_COPY_BYTES)) {
    copyBytes(out, source, length);
    return out + length;
  }
  pendingRecord = source;
  pendingRecordLength = length;
  return emitPending(out, end);
}

// @inline
export function emitPair(
  first: usize,
  firstLength: i32,
  second: usize,
  secondLength: i32,
  out: usize,
  end: usize,
): usize {
  if (usize(firstLength + secondLength) <= end - out) {
    copyBytes(out, first, firstLength);
    copyBytes(out + firstLength, second, secondLength);
    return out + firstLength + secondLength;
  }
  pendingKey = first;
  pendingKeyLength = firstLength;
  pendingRecord = second;
  pendingRecordLength = secondLength;
  return emitPending(out, end);
}

// @inline
export function emitKeyedRecord(
  key: usize,
  keyLength: i32,
  record: usize,
  recordLength: i32,
  out: usize,
  end: usize,
): usize {
  const storedKeyLength = getStoredKeyLength(keyStorage, key, keyLength, recordLength);
  const headerLength = getHeaderLength(storedKeyLength, recordLength);
  keyedRecordBytes += u64(recordLength);
  if (usize(headerLength + storedKeyLength + recordLength) <= end - out) {
    const keyOut = writeHeader(out, storedKeyLength, recordLength);
    copyBytes(keyOut, key, storedKeyLength);
    copyBytes(keyOut + storedKeyLength, record, recordLength);
    return keyOut + storedKeyLength + recordLength;
  }
  writeHeader(headerBuffer, storedKeyLength, recordLength);
  pendingHeader = headerBuffer;
  pendingHeaderLength = headerLength;
  pendingKey = key;
  pendingKeyLength = storedKeyLength;
  pendingRecord = record;
  pendingRecordLength = recordLength;
  return emitPending(out, end);
}
