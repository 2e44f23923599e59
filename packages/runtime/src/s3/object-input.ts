// Resolves an S3 URL to inputs.
import type { ObjectInfo } from '@ts/s3';
import pMap from 'p-map';
import {
  detectCompression,
  findCompressionByName,
  MAGIC_NUMBER_BYTES,
  requireSupportedExtension,
} from '../compression/file-formats.ts';
import { getErrorCode, TsortError } from '../errors.ts';
import type { Scope } from '../scope.ts';
import { createStreamInput, type DecompressionContext } from '../storage/compressed-input.ts';
import type { Input } from '../storage/input.ts';
import type { ObjectLocation, S3Client } from '../storage/location.ts';
import { getObjectStore, isPrefixUrl, loadS3Client, REQUEST_CONCURRENCY, toPrefixUrl } from './client.ts';
import { listDataObjects, toObjectLocation } from './prefix.ts';
import { readObjectChunks, readObjectRange } from './read.ts';

/** Like the path of a directory, a prefix may be given without its final slash. */
async function findObjects(scope: Scope, client: S3Client, url: string): Promise<ObjectInfo[]> {
  if (isPrefixUrl(url)) return listDataObjects(scope, client, toPrefixUrl(url));
  const object = await getObjectStore(client).head(url);
  if (object) return [object];
  return listDataObjects(scope, client, toPrefixUrl(url)).catch((error) => {
    throw getErrorCode(error) === 'ENOENT'
      ? new TsortError('ENOENT', `cannot open ${url}: no such bucket, object or prefix`)
      : error;
  });
}

async function openObject(context: DecompressionContext, object: ObjectLocation): Promise<Input> {
  const { name, size } = object;
  requireSupportedExtension(name, 'read');
  const compression =
    findCompressionByName(name) ??
    (context.detectsCompression
      ? detectCompression(name, await readObjectRange(object, 0, MAGIC_NUMBER_BYTES))
      : undefined);
  if (!compression) return { name, object, extent: { location: object, offset: 0, length: size } };
  const input = createStreamInput(context, name, async () => readObjectChunks(object), compression, size);
  return Object.assign(input, { object });
}

export async function openObjects(context: DecompressionContext, url: string): Promise<Input[]> {
  const { scope } = context;
  const client = await loadS3Client(scope);
  const objects = await scope.race(findObjects(scope, client, url));
  return scope.race(
    pMap(objects, (object) => openObject(context, toObjectLocation(client, object)), {
      concurrency: REQUEST_CONCURRENCY,
    }),
  );
}

/** Throws INPUT_CHANGED unless the object still has the ETag to which its reads are pinned. */
export async function requireObjectUnchanged({ client, name, etag }: ObjectLocation): Promise<void> {
  if ((await getObjectStore(client).head(name))?.etag === etag) return;
  throw new TsortError('INPUT_CHANGED', `${name} changed while it was being read`);
}
