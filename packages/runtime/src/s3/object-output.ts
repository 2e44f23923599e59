// Writes one object, which appears when its upload is completed.
import type { ObjectStore, Upload } from '@ts/s3';
import pMap from 'p-map';
import { TsortError } from '../errors.ts';
import type { WriteOptions } from '../output/file-output.ts';
import type { StreamOutput } from '../output/types.ts';
import type { Scope } from '../scope.ts';
import type { UploadLocation } from '../storage/location.ts';
import { getObjectStore, loadS3Client, REQUEST_CONCURRENCY } from './client.ts';
import { SequentialUploader } from './sequential-upload.ts';
import { createUploadLocation, finishUpload } from './upload-driver.ts';
import { planUpload, type UploadResources } from './upload-plan.ts';

export type UploadOptions = WriteOptions & UploadResources;

/** Calls `request` for every item. Unlike after a failed `pMap`, no request is in flight once it has settled. */
export async function requestForEach<Item>(
  items: Iterable<Item>,
  request: (item: Item) => Promise<unknown>,
): Promise<void> {
  const errors: unknown[] = [];
  const run = async (item: Item): Promise<unknown> =>
    errors.length > 0 || request(item).catch((error) => errors.push(error));
  await pMap(items, run, { concurrency: REQUEST_CONCURRENCY });
  if (errors.length > 0) throw errors[0];
}

/** The uploads of one output. Those that are still open when the scope ends are aborted. */
export class UploadSet {
  readonly uploads: Upload[] = [];
  readonly openUploads = new Set<Upload>();
  private creating: Promise<void> | undefined;

  constructor(
    private readonly scope: Scope,
    private readonly store: ObjectStore,
  ) {
    scope.onRollback(async () => {
      await this.creating?.catch(() => {});
      await requestForEach(this.openUploads, store.abortUpload);
    });
  }

  /** Appends an upload for each URL. */
  create(urls: readonly string[]): Promise<void> {
    const { scope, uploads } = this;
    const firstIndex = uploads.length;
    this.creating = requestForEach(urls.entries(), async ([index, url]) => {
      scope.throwIfEnded();
      const upload = await this.store.createUpload(url);
      uploads[firstIndex + index] = upload;
      this.openUploads.add(upload);
    });
    return scope.race(this.creating);
  }
}

export async function createObjectOutput(
  scope: Scope,
  url: string,
  options: UploadOptions,
): Promise<StreamOutput> {
  let plan = planUpload(url, options.bytes, options);
  const client = await loadS3Client(scope);
  const store = getObjectStore(client);
  const uploadSet = new UploadSet(scope, store);
  await uploadSet.create([url]);
  const { uploads, openUploads } = uploadSet;
  const upload = uploads[0]!;
  let uploader: SequentialUploader | undefined;
  let location: UploadLocation | undefined;
  const getUploader = (): SequentialUploader => (uploader ??= new SequentialUploader(store, uploads, plan));
  return {
    kind: 'stream',
    bufferBytes: plan.chunkBytes * plan.bufferCount,
    setMaxBytes(maxBytes) {
      plan = planUpload(url, maxBytes, options);
    },
    write: (chunk) => getUploader().write(chunk),
    openLocation: () => (location = createUploadLocation(client, upload, plan)),
    async commit() {
      if (location && uploader)
        throw new TsortError('INTERNAL', `${url} was written both by tasks and by the calling thread`);
      const finishing = location
        ? finishUpload(location)
        : getUploader()
            .finish()
            .then(() => uploader!.objects[0]!.receipts);
      const receipts = await scope.race(finishing);
      await options.beforePublish?.();
      scope.signal?.throwIfAborted();
      await store.completeUpload(upload, receipts);
      openUploads.clear();
    },
  };
}
