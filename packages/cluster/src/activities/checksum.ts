// The CRC-32 of a part's content, which the manifest of its data set records.
import type { Source } from '@ts/records/engine';
import { createReadDigest, getErrorCode, TsortError } from '@ts/runtime';
import type { PartDigest, PartFile } from '../datasets/manifest.ts';
import type { StepInput } from '../protocol.ts';
import type { StepContext } from './context.ts';

/** Reads a part file on this node, and returns its length and checksum. */
export function computePartDigest(
  { directory, transfers, signal }: StepContext,
  target: PartFile,
  onRead?: (totalBytesRead: number) => void,
): Promise<PartDigest> {
  return transfers.run('computeDigest', { path: directory.getPartPath(target) }, signal, onRead);
}

/** Throws DATA_DAMAGED unless `actual` matches `expected`. A part of a version 1 data set has only a length. */
export function requireDigest(name: string, expected: PartDigest, actual: PartDigest): void {
  if (actual.bytes !== expected.bytes) {
    throw new TsortError(
      'DATA_DAMAGED',
      `${name} is damaged: expected ${expected.bytes} bytes, got ${actual.bytes}`,
    );
  }
  if (expected.crc32 !== undefined && actual.crc32 !== expected.crc32) {
    throw new TsortError(
      'DATA_DAMAGED',
      `${name} is damaged: expected CRC-32 ${expected.crc32}, got ${actual.crc32}`,
    );
  }
}

/** Returns false if this node's copy of a part is missing, unreadable or different from its manifest entry. */
export async function verifyPart(context: StepContext, input: StepInput<'verifyPart'>): Promise<boolean> {
  try {
    const actual = await computePartDigest(context, input, (done) =>
      context.reportProgress({ stage: 'verify', done }),
    );
    requireDigest(input.file, input, actual);
    return true;
  } catch (error) {
    if (['DATA_DAMAGED', 'ENOENT', 'EIO'].includes(getErrorCode(error) ?? '')) return false;
    throw error;
  }
}

/** Reads back a part that a step has written, checks its length and adds its checksum to the step's result. */
export async function addChecksum<Result extends { bytes: number }>(
  context: StepContext,
  target: PartFile,
  result: Result,
): Promise<Result & PartDigest> {
  const digest = await computePartDigest(context, target);
  requireDigest(context.directory.getPartPath(target), result, digest);
  return { ...result, ...digest };
}

/**
 * Computes the checksum of this node's copy of a part from the reads of `sources`. The returned function reads the rest of the copy,
 * and throws DATA_DAMAGED unless it matches `expected`.
 */
export function startPartVerification(
  { directory, transfers, signal }: StepContext,
  expected: PartFile & PartDigest,
  sources: readonly Source[],
): () => Promise<void> {
  const path = directory.getPartPath(expected);
  const partial = createReadDigest(expected.bytes);
  for (const { location } of sources.flatMap(({ extents }) => extents))
    if (location.kind === 'path' && location.path === path) location.readDigest = partial;
  return async () =>
    requireDigest(path, expected, await transfers.run('computeDigest', { path, partial }, signal));
}
