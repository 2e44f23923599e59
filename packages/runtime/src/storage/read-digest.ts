// The CRC-32 of a file, computed from the reads that a job makes anyway. Those overlap and leave gaps, so the file is divided into
// chunks. The first read that covers a whole chunk adds it, and the chunks that no read has covered are read at the end.
import type { Arena } from '../memory/arena.ts';
import { computeArenaCrc32 } from '../memory/arena-checksum.ts';
import { KiB } from '../numbers.ts';
import { addToFileDigest, createFileDigest } from './file-digest.ts';

const DIGEST_CHUNK_BYTES = 64 * KiB;

export interface ReadDigest {
  fileBytes: number;
  fileDigest: BigUint64Array;
  /** 1 for each chunk that has been added. */
  isAdded: Uint8Array;
}

export function createReadDigest(fileBytes: number): ReadDigest {
  const isAdded = new Uint8Array(new SharedArrayBuffer(Math.ceil(fileBytes / DIGEST_CHUNK_BYTES)));
  return { fileBytes, fileDigest: createFileDigest(), isAdded };
}

function getChunkOffset({ fileBytes }: ReadDigest, chunk: number): number {
  return Math.min(chunk * DIGEST_CHUNK_BYTES, fileBytes);
}

/** Adds the `length` bytes at `address`, which were read from `offset`. */
export function addToReadDigest(
  digest: ReadDigest,
  arena: Arena,
  { offset, length, address }: { offset: number; length: number; address: number },
): void {
  const { fileBytes, fileDigest, isAdded } = digest;
  const endChunk =
    offset + length >= fileBytes ? isAdded.length : Math.floor((offset + length) / DIGEST_CHUNK_BYTES);
  for (let chunk = Math.ceil(offset / DIGEST_CHUNK_BYTES); chunk < endChunk; chunk++) {
    const start = getChunkOffset(digest, chunk);
    while (chunk < endChunk && Atomics.exchange(isAdded, chunk, 1) === 0) chunk++;
    const byteLength = getChunkOffset(digest, chunk) - start;
    if (byteLength > 0)
      addToFileDigest(
        fileDigest,
        start,
        byteLength,
        computeArenaCrc32(arena, address + start - offset, byteLength),
      );
  }
}

/** Yields the byte ranges that have not been added. Each has at most `maxBytes`, a multiple of DIGEST_CHUNK_BYTES. */
export function* listUnreadRanges(
  digest: ReadDigest,
  maxBytes: number,
): Generator<{ offset: number; length: number }> {
  const { isAdded } = digest;
  for (let chunk = isAdded.indexOf(0); chunk >= 0; chunk = isAdded.indexOf(0, chunk)) {
    const offset = getChunkOffset(digest, chunk);
    const endChunk = chunk + maxBytes / DIGEST_CHUNK_BYTES;
    while (chunk < endChunk && isAdded[chunk] === 0) chunk++;
    yield { offset, length: getChunkOffset(digest, chunk) - offset };
  }
}
