// Chooses the size of an upload's parts, within S3's limits and the job's memory. "Chunk" stands for such a part here,
// since "part" is a file of an output directory.
import { TsortError } from '../errors.ts';
import { clamp, formatBytes, GiB, MiB, roundUp } from '../numbers.ts';
import { getAvailableMemory, resolveThreads } from '../system/machine.ts';

export const MAX_CHUNK_COUNT = 10_000;
/** S3 accepts 5 MiB to 5 GiB. */
const MIN_CHUNK_BYTES = 5 * MiB;
const MAX_CHUNK_BYTES = 5 * GiB;
/** Larger requests amortize their latency no further. */
const PREFERRED_CHUNK_BYTES = 8 * MiB;
/** Covers the headers of frames that do not compress. */
const SIZE_MARGIN = 1.01;
/** The shares of the budget for chunks: in general, and if one chunk of a very large object needs more. */
const MEMORY_SHARE = 1 / 8;
const MAX_MEMORY_SHARE = 1 / 2;
/** A task fills one chunk and may leave another to the task before it. There are two tasks for each core. */
const CHUNKS_PER_CORE = 4;
/** For an object of unknown size, which can then have 625 GiB. */
const UNKNOWN_SIZE_CHUNK_BYTES = 64 * MiB;

export interface UploadResources {
  threads?: number;
  memory?: number;
}

export interface UploadPlan {
  chunkBytes: number;
  /** The number of chunks in memory at once. */
  bufferCount: number;
}

/** `maxBytes` bounds the size of the object, if that is known. Throws if no chunk size suits it. */
export function planUpload(
  url: string,
  maxBytes: number | undefined,
  { threads, memory = getAvailableMemory() / 2 }: UploadResources,
): UploadPlan {
  const shareBytes = MEMORY_SHARE * memory;
  const maxBufferCount = CHUNKS_PER_CORE * resolveThreads(threads) + 1;
  const requiredBytes =
    maxBytes === undefined
      ? Math.min(UNKNOWN_SIZE_CHUNK_BYTES, shareBytes / 2)
      : (SIZE_MARGIN * maxBytes) / MAX_CHUNK_COUNT;
  const preferredBytes = clamp(shareBytes / maxBufferCount, MIN_CHUNK_BYTES, PREFERRED_CHUNK_BYTES);
  const chunkBytes = roundUp(Math.ceil(Math.max(requiredBytes, preferredBytes)), MiB);
  const reason = `cannot write ${formatBytes(maxBytes ?? 0)} to ${url}`;
  if (chunkBytes > MAX_CHUNK_BYTES)
    throw new TsortError('EFBIG', `${reason}: it exceeds S3's limit on one object; pass --parts`);
  if (chunkBytes > MAX_MEMORY_SHARE * memory)
    throw new TsortError(
      'OUT_OF_MEMORY',
      `${reason}: it needs uploads of ${formatBytes(chunkBytes)}; raise --memory or pass --parts`,
    );
  const affordableCount = Math.floor(
    Math.min(shareBytes, maxBufferCount * UNKNOWN_SIZE_CHUNK_BYTES) / chunkBytes,
  );
  return { chunkBytes, bufferCount: clamp(affordableCount, 1, maxBufferCount) };
}

export function requireChunkIndex(url: string, chunkIndex: number, chunkBytes: number): void {
  if (chunkIndex < MAX_CHUNK_COUNT) return;
  const limit = formatBytes(MAX_CHUNK_COUNT * chunkBytes);
  throw new TsortError('EFBIG', `cannot write more than ${limit} of unknown length to ${url}; pass --parts`);
}
