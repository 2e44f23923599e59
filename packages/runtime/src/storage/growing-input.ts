// A log may grow while it is read. The job then takes the complete lines that the file had at its start.
import { tryOrUndefined } from '../errors.ts';
import { KiB, MiB } from '../numbers.ts';
import { type FileSnapshot, tryStat } from './file-snapshot.ts';
import { readFileRange } from './read-range.ts';

/** A file that has not been modified for this long has no unfinished line. */
const ACTIVE_MS = 5000;
/** If a file ends inside a line, only a write within this time shows that the line is unfinished. */
const GROWTH_TIMEOUT_MS = 200;
const POLL_INTERVAL_MS = 10;
/** A smaller file is read in less time than waiting for it to grow would take. */
const MIN_POLLED_BYTES = MiB;
/** The search for the last line end covers this much. */
const TAIL_BYTES = 16 * KiB;
/** This much of the earlier content is compared, to tell an append from a rewrite. */
const HASHED_BYTES = 512;

/** Returns up to TAIL_BYTES bytes before `endOffset`. */
function readTail(path: string, endOffset: number): Buffer {
  const tail = Buffer.alloc(Math.min(endOffset, TAIL_BYTES));
  return tail.subarray(0, readFileRange(path, endOffset - tail.length, tail));
}

/** Hashes the last bytes with FNV-1a, since loading node:zlib would slow a small job. */
function hashBytes(bytes: Buffer): number {
  return bytes.subarray(-HASHED_BYTES).reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193), 0x811c9dc5);
}

async function waitForGrowth({ source, size }: FileSnapshot): Promise<boolean> {
  for (
    let waitedMs = 0;
    waitedMs < GROWTH_TIMEOUT_MS && tryStat(source)?.size === size;
    waitedMs += POLL_INTERVAL_MS
  )
    await new Promise((resolve) => setTimeout(resolve, POLL_INTERVAL_MS));
  return (tryStat(source)?.size ?? 0) > size;
}

/**
 * Lets a text file grow without failing the job, and returns the number of bytes to read, which omits an unfinished
 * last line. If the last line lacks its terminator and is not known to be unfinished, growth remains an error.
 */
export async function allowGrowth(file: FileSnapshot, terminator: number): Promise<number> {
  const { source, size, mtimeMs } = file;
  if (typeof source !== 'string') return size;
  const tail = tryOrUndefined(() => readTail(source, size));
  if (!tail) return size;
  const unfinishedBytes = tail.length - (tail.lastIndexOf(terminator) + 1);
  const mayBeWritten =
    unfinishedBytes < TAIL_BYTES && size >= MIN_POLLED_BYTES && Date.now() - mtimeMs < ACTIVE_MS;
  if (unfinishedBytes > 0 && !(mayBeWritten && (await waitForGrowth(file)))) return size;
  file.tailHash = hashBytes(tail);
  return size - unfinishedBytes;
}

/** Returns whether bytes were appended to a file that may grow, and its earlier content seems to be unchanged. */
export function hasOnlyGrown({ source, ino, size, tailHash }: FileSnapshot): boolean {
  const stats = tailHash === undefined ? undefined : tryStat(source);
  return (
    stats?.ino === ino &&
    stats.size > size &&
    tryOrUndefined(() => hashBytes(readTail(source as string, size))) === tailHash
  );
}
