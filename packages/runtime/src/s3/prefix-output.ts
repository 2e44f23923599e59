// Writes parts under a prefix. They appear together, and then a conditional write of the manifest publishes them.
import type { ObjectInfo } from '@ts/s3';
import { getErrorCode, requireInteger, TsortError } from '../errors.ts';
import { formatPartName } from '../output/parts-output.ts';
import type { StreamOutput } from '../output/types.ts';
import type { Scope } from '../scope.ts';
import type { S3Client } from '../storage/location.ts';
import { formatManifest, MANIFEST_NAME, type ManifestEntry } from '../storage/parts-manifest.ts';
import { getObjectStore, loadS3Client } from './client.ts';
import { requestForEach, type UploadOptions, UploadSet } from './object-output.ts';
import { createJobId, isPartName, readObjectManifest, toObjectLocation } from './prefix.ts';
import { SequentialUploader } from './sequential-upload.ts';
import { planUpload, type UploadPlan } from './upload-plan.ts';

/** Each part takes three requests. */
const MAX_OBJECT_PARTS = 10_000;

/** What a prefix held when a job started. */
export interface OldParts {
  manifest: ObjectInfo | undefined;
  /** Includes those that a killed job left. A job that is still writing them cannot publish after this one has. */
  partUrls: string[];
}

/** Throws unless every object under `prefix` was written by tsort. */
export async function inspectPrefix(scope: Scope, client: S3Client, prefix: string): Promise<OldParts> {
  const objects = (await getObjectStore(client).list(prefix)).filter(({ url }) => url !== prefix);
  const manifest = objects.find(({ url }) => url === prefix + MANIFEST_NAME);
  const parts = objects.filter((object) => object !== manifest);
  const partSizes = manifest && (await readObjectManifest(scope, client, manifest));
  for (const { url, size } of parts) {
    const name = url.slice(prefix.length);
    if (partSizes?.has(name) ? partSizes.get(name) === size : isPartName(name)) continue;
    throw new TsortError(
      'OUTPUT_REFUSED',
      `${prefix} contains ${name}, which tsort did not write; empty the prefix or choose another output`,
    );
  }
  return { manifest, partUrls: parts.map(({ url }) => url) };
}

/** Writes the manifest, and deletes the parts that it replaces. If it throws BUSY, the manifest was not written. */
export async function publishPrefix(
  scope: Scope,
  client: S3Client,
  prefix: string,
  entries: ManifestEntry[],
  old: OldParts,
): Promise<void> {
  const store = getObjectStore(client);
  await store.replace(prefix + MANIFEST_NAME, await formatManifest(entries, scope.signal), old.manifest);
  await requestForEach(old.partUrls, store.remove).catch(({ code, message }: TsortError) => {
    throw new TsortError(
      code,
      `${message}; ${prefix} is written, but still has parts that its manifest does not list`,
    );
  });
}

export async function createPrefixOutput(
  scope: Scope,
  prefix: string,
  {
    parts: partCount = 1,
    partSuffix = '',
    ...options
  }: UploadOptions & { parts?: number; partSuffix?: string },
): Promise<StreamOutput> {
  const planFor = (maxBytes: number | undefined, count: number): UploadPlan =>
    planUpload(prefix, maxBytes && maxBytes / count, options);
  let plan = planFor(options.bytes, partCount);
  const client = await loadS3Client(scope);
  const store = getObjectStore(client);
  const oldParts = await scope.race(inspectPrefix(scope, client, prefix));
  const suffix = `-${createJobId()}${partSuffix}`;
  const uploadSet = new UploadSet(scope, store);
  const { uploads, openUploads } = uploadSet;
  async function addParts(count: number): Promise<void> {
    requireInteger('the number of parts in S3', count, uploads.length || 1, MAX_OBJECT_PARTS);
    await uploadSet.create(
      Array.from({ length: count }, (_, index) => prefix + formatPartName(index, suffix)).slice(
        uploads.length,
      ),
    );
  }
  await addParts(partCount);
  const unpublishedUrls = new Set<string>();
  scope.onRollback(() => requestForEach(unpublishedUrls, store.remove));
  let uploader: SequentialUploader | undefined;
  const getUploader = (): SequentialUploader => (uploader ??= new SequentialUploader(store, uploads, plan));

  async function completeParts(): Promise<void> {
    await scope.race(getUploader().finish());
    const openObjects = getUploader().objects.filter(({ upload }) => openUploads.has(upload));
    await requestForEach(openObjects, async ({ upload, receipts }) => {
      scope.signal?.throwIfAborted();
      unpublishedUrls.add(upload.url);
      await store.completeUpload(upload, receipts);
      openUploads.delete(upload);
    });
  }

  async function commit(): Promise<void> {
    await completeParts();
    await options.beforePublish?.();
    scope.signal?.throwIfAborted();
    const entries = getUploader().objects.map(({ upload, size }) => ({
      name: upload.url.slice(prefix.length),
      bytes: size,
    }));
    // After any error but BUSY the manifest may have been written, and so the parts must stay.
    unpublishedUrls.clear();
    await publishPrefix(scope, client, prefix, entries, oldParts).catch((error) => {
      if (getErrorCode(error) === 'BUSY') for (const { url } of uploads) unpublishedUrls.add(url);
      throw error;
    });
  }

  return {
    kind: 'stream',
    get partCount() {
      return uploads.length;
    },
    addParts,
    bufferBytes: plan.chunkBytes * plan.bufferCount,
    setMaxBytes(maxBytes) {
      plan = planFor(maxBytes, uploads.length);
    },
    write: (chunk) => getUploader().write(chunk),
    endFile: () => getUploader().endObject(),
    async listWrittenObjects() {
      await completeParts();
      const objectsByUrl = new Map((await store.list(prefix)).map((object) => [object.url, object]));
      return uploads.map(({ url }) => toObjectLocation(client, objectsByUrl.get(url)!));
    },
    commit,
  };
}
