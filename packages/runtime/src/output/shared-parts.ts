// A directory or S3 prefix of parts that several machines write. Each function is one step that any of them can run.
//
// A part is first written under a name that is unique to the attempt: in a staging directory beside the output, or in the prefix
// itself. Publishing then replaces the directory, or writes the prefix's manifest.
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import type { ObjectInfo } from '@ts/s3';
import { requireSupportedExtension } from '../compression/file-formats.ts';
import { CODECS } from '../compression/frames.ts';
import { runSystemCall, TsortError } from '../errors.ts';
import { getObjectStore, isS3Url, loadS3Client, toPrefixUrl } from '../s3/client.ts';
import { requestForEach } from '../s3/object-output.ts';
import { readObjectManifest } from '../s3/prefix.ts';
import { inspectPrefix, publishPrefix } from '../s3/prefix-output.ts';
import { Scope } from '../scope.ts';
import { MANIFEST_NAME } from '../storage/parts-manifest.ts';
import { type CompressionOptions, chooseCompression } from './compressed-output.ts';
import { removePath } from './partial.ts';
import { createParts, formatPartName, getPartLocation } from './parts-output.ts';

export interface SharedParts extends CompressionOptions {
  /** An absolute path or an S3 URL. */
  path: string;
  /** At least eight random hexadecimal digits. */
  jobId: string;
  /** The extension of the records' format. */
  partSuffix: string;
}

export interface StagedPart {
  /** The index of the part, and a number below 65,536 that no other attempt of the job has. */
  index: number;
  attempt: number;
}

function getSuffix(parts: SharedParts): string {
  const compression = chooseCompression(parts.path, parts);
  return parts.partSuffix + (compression ? CODECS[compression].extension : '');
}

function getStagingDirectory({ path, jobId }: SharedParts): string {
  if (!/^[\da-f]+$/.test(jobId))
    throw new TsortError('INVALID_OPTION', `the job ID must be hexadecimal, got ${jobId}`);
  return join(dirname(path), `.tsort-job-${jobId}`);
}

/** Returns the path or URL to which a part is written. Its extension selects the compression. */
export function getStagedPartPath(parts: SharedParts, { index, attempt }: StagedPart): string {
  const name = formatPartName(
    index,
    `-tsort${parts.jobId.slice(0, 8)}${attempt.toString(16).padStart(4, '0')}${getSuffix(parts)}`,
  );
  return isS3Url(parts.path) ? toPrefixUrl(parts.path) + name : join(getStagingDirectory(parts), name);
}

/** Throws if the output cannot be replaced. Returns the manifest that a prefix has now, which publishing must find again. */
export function prepareSharedParts(parts: SharedParts, signal: AbortSignal): Promise<ObjectInfo | undefined> {
  const { path } = parts;
  requireSupportedExtension(path, 'write');
  chooseCompression(path, parts);
  return Scope.run(signal, async (scope) => {
    if (isS3Url(path))
      return (await scope.race(inspectPrefix(scope, await loadS3Client(scope), toPrefixUrl(path)))).manifest;
    await createParts(scope, path, 1);
    runSystemCall(`write ${path}`, () =>
      fs.mkdirSync(getStagingDirectory(parts), { recursive: true, mode: 0o700 }),
    );
    return undefined;
  });
}

async function publishObjects(
  scope: Scope,
  parts: SharedParts,
  urls: readonly string[],
  oldManifest: ObjectInfo | undefined,
): Promise<void> {
  const client = await loadS3Client(scope);
  const prefix = toPrefixUrl(parts.path);
  const { manifest, partUrls } = await inspectPrefix(scope, client, prefix);
  const names = urls.map((url) => url.slice(prefix.length));
  const store = getObjectStore(client);
  const staleUrls = [...new Set(partUrls).difference(new Set(urls))];
  // An earlier attempt of this step may have written the manifest.
  if (manifest && (await readObjectManifest(scope, client, manifest)).has(names[0]!))
    return requestForEach(staleUrls, store.remove);
  const sizes = new Map((await store.list(prefix)).map(({ url, size }) => [url, size]));
  const missingUrl = urls.find((url) => !sizes.has(url));
  if (missingUrl)
    throw new TsortError('BUSY', `cannot publish ${prefix}: ${missingUrl} has been deleted meanwhile`);
  const entries = names.map((name, index) => ({ name, bytes: sizes.get(urls[index]!)! }));
  await publishPrefix(scope, client, prefix, entries, { manifest: oldManifest, partUrls: staleUrls });
}

/** In a directory, a failed attempt may have consumed the staged parts. */
export function publishSharedParts(
  parts: SharedParts,
  staged: readonly StagedPart[],
  { oldManifest, sync }: { oldManifest?: ObjectInfo; sync: boolean },
): Promise<void> {
  const paths = staged.map((part) => getStagedPartPath(parts, part));
  return Scope.run(undefined, async (scope) => {
    if (isS3Url(parts.path)) return publishObjects(scope, parts, paths, oldManifest);
    const output = await createParts(scope, parts.path, paths.length, {
      partSuffix: getSuffix(parts),
      sync: sync ? 'always' : 'replacing',
    });
    for (const [index, path] of paths.entries())
      runSystemCall(`write ${parts.path}`, () =>
        fs.renameSync(path, getPartLocation(output.parts, index).path),
      );
    await output.commit();
  });
}

/** Removes what the attempts have left, except for the parts that a prefix's manifest lists. */
export function discardSharedParts(parts: SharedParts, attempts: readonly StagedPart[]): Promise<void> {
  return Scope.run(undefined, async (scope) => {
    if (!isS3Url(parts.path)) return removePath(getStagingDirectory(parts));
    const client = await loadS3Client(scope);
    const store = getObjectStore(client);
    const prefix = toPrefixUrl(parts.path);
    const manifest = await store.head(prefix + MANIFEST_NAME);
    const published = manifest && (await readObjectManifest(scope, client, manifest));
    const urls = attempts
      .map((part) => getStagedPartPath(parts, part))
      .filter((url) => !published?.has(url.slice(prefix.length)));
    await requestForEach(urls, (url) => store.abortUploadsTo(url).finally(() => store.remove(url)));
  });
}
