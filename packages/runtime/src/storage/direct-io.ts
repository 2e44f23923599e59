// Decides whether to bypass the page cache, and opens files for direct I/O.
import fs from 'node:fs';
import { getErrorCode, TsortError, tryOrUndefined, wrapSystemError } from '../errors.ts';
import { MiB } from '../numbers.ts';
import { getDirectIoAlignment } from '../system/direct-io-alignment.ts';
import { getPageCacheCapacity, readSystemFile } from '../system/machine.ts';
import { type Extent, ExtentList, type IoMode, READ_ALIGNMENT } from './location.ts';

/** Below this size, either mode takes a few milliseconds, and the page cache may serve the next reader. */
const MIN_DIRECT_BYTES = 128 * MiB;
const CACHE_PROBE_COUNT = 8;
const MAX_CACHE_MISSES = CACHE_PROBE_COUNT / 4;

export interface IoChoice {
  direct: boolean;
  /** The user requested the mode, so a file system without direct I/O is an error. */
  forced: boolean;
}

function chooseMode(mode: IoMode | undefined, isDirectFaster: () => boolean): IoChoice {
  if (mode !== undefined && mode !== 'direct' && mode !== 'buffered') {
    throw new TsortError('INVALID_OPTION', `the I/O mode must be direct or buffered, got ${mode}`);
  }
  return { direct: mode ? mode === 'direct' : isDirectFaster(), forced: mode !== undefined };
}

/** Chooses direct I/O for data that must reach the disk anyway, which saves copying it into the page cache. */
export function chooseWriteMode(mode: IoMode | undefined, byteLength: number, isSynced: boolean): IoChoice {
  return chooseMode(
    mode,
    () => byteLength >= MIN_DIRECT_BYTES && (isSynced || byteLength > getPageCacheCapacity()),
  );
}

/** Chooses direct I/O if the extents are large in total and not in the page cache. */
export function chooseReadMode(mode: IoMode | undefined, extents: readonly Extent[]): IoChoice {
  const data = new ExtentList(extents);
  return chooseMode(mode, () => data.length >= MIN_DIRECT_BYTES && !isCached(data));
}

/** Reads a few single bytes, and asks Linux whether they came from the disk. Returns true on other systems. */
export function isCached(data: ExtentList, maxMissCount = MAX_CACHE_MISSES): boolean {
  const getDiskReadCounter = (): string | undefined =>
    /^read_bytes: (\d+)/m.exec(readSystemFile('/proc/thread-self/io'))?.[1];
  let missCount = 0;
  let counter = getDiskReadCounter();
  for (let probe = 0; probe < CACHE_PROBE_COUNT; probe++) {
    // The position is random, because the bytes that an earlier job probed are in the cache.
    const position = Math.floor(((probe + Math.random()) / CACHE_PROBE_COUNT) * data.length);
    const [extent] = data.slice(position, position + 1);
    if (extent?.location.kind !== 'path') continue;
    const { location, offset } = extent;
    tryOrUndefined(() => {
      const fd = fs.openSync(location.path, 'r');
      tryOrUndefined(() => fs.readSync(fd, Buffer.alloc(1), 0, 1, offset));
      fs.closeSync(fd);
    });
    const previousCounter = counter;
    counter = getDiskReadCounter();
    if (counter !== previousCounter) missCount++;
  }
  return missCount <= maxMissCount;
}

/** Returns whether requests that are aligned to READ_ALIGNMENT satisfy the file's device. */
function isAlignmentSufficient(path: string, { forced }: IoChoice): boolean {
  // A file system's block is never smaller than its device's sector, so the common case needs no statx call.
  if ((tryOrUndefined(() => fs.statfsSync(path).bsize) ?? 0) <= READ_ALIGNMENT) return true;
  const alignment = getDirectIoAlignment(path);
  // If the alignment is unknown and the user forces direct I/O, a misaligned request fails with EINVAL.
  return alignment === undefined ? forced : alignment <= READ_ALIGNMENT;
}

/** Returns a descriptor for direct I/O, or undefined if direct I/O is not chosen or not supported. */
export function openDirect(path: string, flags: number, name: string, choice: IoChoice): number | undefined {
  if (!choice.direct) return undefined;
  try {
    if (fs.constants.O_DIRECT !== undefined && isAlignmentSufficient(path, choice)) {
      return fs.openSync(path, flags | fs.constants.O_DIRECT);
    }
  } catch (error) {
    if (getErrorCode(error) !== 'EINVAL') throw wrapSystemError(error, `open ${name}`);
  }
  if (!choice.forced) return undefined;
  const reason = `does not support direct I/O with ${READ_ALIGNMENT}-byte alignment`;
  throw new TsortError('EINVAL', `the file system of ${name} ${reason}; use buffered I/O`);
}

export function canUseDirectIo(path: string, name: string, choice: IoChoice): boolean {
  const fd = openDirect(path, fs.constants.O_RDONLY, name, choice);
  if (fd !== undefined) fs.closeSync(fd);
  return fd !== undefined;
}

/** Sets the `direct` field of the extent's location, if that is a path. */
export function applyReadMode({ location }: Extent, choice: IoChoice): void {
  if (location.kind === 'path') location.direct = canUseDirectIo(location.path, location.name, choice);
}

/** Chooses one read mode for all `extents`, and applies it to each of them. */
export function setReadMode(mode: IoMode | undefined, extents: readonly Extent[]): void {
  const choice = chooseReadMode(mode, extents);
  for (const extent of extents) applyReadMode(extent, choice);
}
