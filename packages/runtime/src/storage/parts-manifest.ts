// The `tsort-parts` stored format: the manifest that lists the files of a directory of parts with their sizes.
import fs from 'node:fs';
import { join } from 'node:path';
import { runSystemCall, TsortError, tryOrUndefined } from '../errors.ts';
import { forEachYielding } from '../event-loop.ts';

export const MANIFEST_NAME = '_tsort.json';
const MANIFEST_HINT = `to read the directory without this check, delete its ${MANIFEST_NAME}`;
const MANIFEST_FORMAT = 'tsort-parts';
const MANIFEST_VERSION = 1;

export interface ManifestEntry {
  name: string;
  bytes: number;
}

/** Serializes incrementally, so that 100,000 entries do not block the event loop. */
export async function formatManifest(
  entries: Iterable<ManifestEntry>,
  signal: AbortSignal | undefined,
): Promise<string> {
  const serializedEntries: string[] = [];
  await forEachYielding(entries, signal, (entry) => serializedEntries.push(JSON.stringify(entry)));
  return `{"format":"${MANIFEST_FORMAT}","version":${MANIFEST_VERSION},"parts":[${serializedEntries.join()}]}\n`;
}

export async function readManifest(
  directory: string,
  signal: AbortSignal | undefined,
): Promise<Map<string, number>> {
  const path = join(directory, MANIFEST_NAME);
  return parseManifest(
    runSystemCall(`read ${path}`, () => fs.readFileSync(path, 'utf8')),
    path,
    signal,
  );
}

/** Returns the size in bytes of each part by its name. Throws if the manifest is malformed or has a newer version. */
export async function parseManifest(
  json: string,
  path: string,
  signal: AbortSignal | undefined,
): Promise<Map<string, number>> {
  const { format, version, parts } = tryOrUndefined(() => JSON.parse(json)) ?? {};
  if (
    format !== MANIFEST_FORMAT ||
    version !== MANIFEST_VERSION ||
    !Array.isArray(parts) ||
    parts.includes(null)
  ) {
    const message = `${path} is not a ${MANIFEST_FORMAT} manifest of version ${MANIFEST_VERSION}; ${MANIFEST_HINT}`;
    throw new TsortError('DATA_DAMAGED', message);
  }
  const partSizes = new Map<string, number>();
  await forEachYielding(parts as ManifestEntry[], signal, ({ name, bytes }) => partSizes.set(name, bytes));
  return partSizes;
}

/** The data files of a directory or an S3 prefix. */
export interface PartListing {
  /** Precedes a name in messages. */
  prefix: string;
  names: Iterable<string>;
  getSize(name: string): number;
}

/** Throws DATA_DAMAGED unless the files are exactly those of `partSizes`. */
export async function requireManifestMatch(
  { prefix, names, getSize }: PartListing,
  partSizes: ReadonlyMap<string, number>,
  signal: AbortSignal | undefined,
): Promise<void> {
  const createError = (name: string, reason: string): TsortError =>
    new TsortError('DATA_DAMAGED', `${prefix}${name} ${reason}; ${MANIFEST_HINT}`);
  const unmatchedParts = new Map(partSizes);
  let unlistedName: string | undefined;
  await forEachYielding(names, signal, (name) => {
    if (!unmatchedParts.delete(name)) {
      unlistedName ??= name;
      return;
    }
    const size = getSize(name);
    if (size !== partSizes.get(name))
      throw createError(name, `has ${size} bytes, but the manifest lists ${partSizes.get(name)}`);
  });
  const [missingName] = unmatchedParts.keys();
  if (missingName !== undefined) throw createError(missingName, 'is listed in the manifest, but is missing');
  if (unlistedName !== undefined) throw createError(unlistedName, 'is not listed in the manifest');
}
