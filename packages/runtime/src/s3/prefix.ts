// The objects under a prefix, which stands for a directory of parts.
//
// S3 cannot rename, so each job gives its parts a random suffix, and the manifest alone says which of them are current.
import type { ObjectInfo } from '@ts/s3';
import { TsortError } from '../errors.ts';
import type { Scope } from '../scope.ts';
import { isDataFileName, sortNames } from '../storage/directory-input.ts';
import type { ObjectLocation, S3Client } from '../storage/location.ts';
import { MANIFEST_NAME, parseManifest, requireManifestMatch } from '../storage/parts-manifest.ts';
import { getObjectStore } from './client.ts';
import { readObjectRange } from './read.ts';

const PART_NAME_PATTERN = /^part-\d{5}-tsort[\da-f]{12}(\.\w+)*$/;

export function createJobId(): string {
  return `tsort${crypto.getRandomValues(new Uint8Array(6)).toHex()}`;
}

export function isPartName(name: string): boolean {
  return PART_NAME_PATTERN.test(name);
}

export function toObjectLocation(client: S3Client, { url, size, etag }: ObjectInfo): ObjectLocation {
  return { kind: 'object', name: url, size, etag, client };
}

/** Returns the size of each part that a manifest lists, by its name. */
export async function readObjectManifest(
  { signal }: Scope,
  client: S3Client,
  manifest: ObjectInfo,
): Promise<Map<string, number>> {
  return parseManifest(
    (await readObjectRange(toObjectLocation(client, manifest))).toString(),
    manifest.url,
    signal,
  );
}

/** Returns the data among the objects that are directly under `prefix`. */
async function selectDataObjects(
  scope: Scope,
  client: S3Client,
  prefix: string,
  objects: ObjectInfo[],
): Promise<ObjectInfo[]> {
  const getName = ({ url }: ObjectInfo): string => url.slice(prefix.length);
  const dataObjects = objects.filter((object) => isDataFileName(getName(object)));
  const manifest = objects.find((object) => getName(object) === MANIFEST_NAME);
  if (!manifest) {
    const part = dataObjects.find((object) => isPartName(getName(object)));
    if (!part) return dataObjects;
    throw new TsortError(
      'DATA_DAMAGED',
      `${part.url} is part of an unfinished output, which has no ${MANIFEST_NAME}`,
    );
  }
  const partSizes = await readObjectManifest(scope, client, manifest);
  const current = new Map(
    dataObjects
      .map((object) => [getName(object), object] as const)
      .filter(([name]) => partSizes.has(name) || !isPartName(name)),
  );
  const directory = { prefix, names: current.keys(), getSize: (name: string) => current.get(name)!.size };
  await requireManifestMatch(directory, partSizes, scope.signal);
  return [...current.values()];
}

/** Returns the data objects at any depth under `prefix`, in natural order. */
export async function listDataObjects(scope: Scope, client: S3Client, prefix: string): Promise<ObjectInfo[]> {
  const allObjects = await getObjectStore(client).list(prefix);
  // A key that ends in a slash only marks a directory.
  const directories = Map.groupBy(
    allObjects.filter(({ url }) => !url.endsWith('/')),
    ({ url }) => url.slice(0, url.lastIndexOf('/') + 1),
  );
  if (allObjects.length === 0)
    throw new TsortError('ENOENT', `cannot open ${prefix}: no object has this prefix`);
  const objectsByUrl = new Map<string, ObjectInfo>();
  for (const [directory, objects] of directories) {
    if (!directory.slice(prefix.length).split('/').every(isDataFileName)) continue;
    for (const object of await selectDataObjects(scope, client, directory, objects))
      objectsByUrl.set(object.url, object);
  }
  return (await sortNames(objectsByUrl.keys(), scope.signal)).map((url) => objectsByUrl.get(url)!);
}
