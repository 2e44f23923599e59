// Loads the S3 client, on the calling thread and on workers. A job without an S3 URL never loads it.
import type { ClientModule, ObjectStore, RequestClass } from '@ts/s3';
import { TsortError } from '../errors.ts';
import { MiB } from '../numbers.ts';
import type { Scope } from '../scope.ts';
import type { S3Client } from '../storage/location.ts';
import { evaluateScript } from '../workers/evaluate-script.ts';

/** The code, heap and socket buffers of the client on one thread. */
export const S3_CLIENT_BYTES = 24 * MiB;
/** The number of small requests that one thread has in flight. */
export const REQUEST_CONCURRENCY = 16;

const REQUEST_CLASSES = ['get', 'put', 'delete'] as const;

export type S3RequestCounts = Record<RequestClass, number>;

const requestCounts = new BigInt64Array(new SharedArrayBuffer(8 * REQUEST_CLASSES.length));
const clientsByScope = new WeakMap<Scope, Promise<S3Client>>();
const storesByClient = new WeakMap<S3Client, ObjectStore>();
let sharedScript: SharedArrayBuffer | undefined;
let clientModule: ClientModule | undefined;

/** Returns the requests of all jobs of this process so far, or undefined if none has used S3. */
export function getS3RequestCounts(): S3RequestCounts | undefined {
  if (!sharedScript) return undefined;
  return Object.fromEntries(
    REQUEST_CLASSES.map((name, index) => [name, Number(requestCounts[index])]),
  ) as S3RequestCounts;
}

export function isS3Url(name: unknown): name is `s3://${string}` {
  return typeof name === 'string' && /^s3:\/\//i.test(name);
}

/** Whether the URL names a bucket or a prefix, and not one object. */
export function isPrefixUrl(url: string): boolean {
  return url.endsWith('/') || !url.includes('/', 's3://'.length);
}

export function toPrefixUrl(url: string): string {
  return url.endsWith('/') ? url : `${url}/`;
}

/** On the calling thread it returns the job's store. A worker gets a new one for each copy of `client`. */
export function getObjectStore(client: S3Client): ObjectStore {
  clientModule ??= evaluateScript<ClientModule>(Buffer.from(client.script).toString());
  return storesByClient.getOrInsertComputed(client, () =>
    clientModule!.createStore(
      (code, message) => new TsortError(code, message),
      (requestClass) => Atomics.add(client.requestCounts, REQUEST_CLASSES.indexOf(requestClass), 1n),
    ),
  );
}

function copyToSharedBuffer(text: string): SharedArrayBuffer {
  const buffer = new SharedArrayBuffer(Buffer.byteLength(text));
  Buffer.from(buffer).write(text);
  return buffer;
}

/** Returns the job's client, whose transfers are cancelled when the job ends. */
export function loadS3Client(scope: Scope): Promise<S3Client> {
  return clientsByScope.getOrInsertComputed(scope, async () => {
    const { CLIENT_SCRIPT } = await import('@ts/s3');
    sharedScript ??= copyToSharedBuffer(CLIENT_SCRIPT);
    const client = { script: sharedScript, requestCounts };
    const store = getObjectStore(client);
    scope.onStop(store.cancelTransfers);
    scope.onRelease(store.close);
    return client;
  });
}
