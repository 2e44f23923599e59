// Counts the bytes that threads have written to each chunk of a file, so that a reader can follow them.
import { MiB } from '../numbers.ts';

const CHUNK_BYTES = 2 * MiB;

/** Writes beyond `byteLength` are not tracked. */
export function createWriteTracker(byteLength: number): Int32Array {
  return new Int32Array(new SharedArrayBuffer(4 * Math.ceil(byteLength / CHUNK_BYTES)));
}

/** Each byte must be recorded at most once. */
export function recordWrite(tracker: Int32Array, offset: number, length: number): void {
  const end = Math.min(offset + length, tracker.length * CHUNK_BYTES);
  for (let chunk = Math.floor(offset / CHUNK_BYTES); chunk * CHUNK_BYTES < end; chunk++)
    Atomics.add(
      tracker,
      chunk,
      Math.min(end, (chunk + 1) * CHUNK_BYTES) - Math.max(offset, chunk * CHUNK_BYTES),
    );
}

/** Returns a length up to which every byte has been written. `knownLength` is an earlier result. */
export function getWrittenPrefix(tracker: Int32Array, knownLength: number): number {
  let chunk = knownLength / CHUNK_BYTES;
  while (chunk < tracker.length && Atomics.load(tracker, chunk) === CHUNK_BYTES) chunk++;
  return chunk * CHUNK_BYTES;
}
