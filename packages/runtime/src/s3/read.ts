import type { ObjectStore } from '@ts/s3';
import { freeBuffer } from '../memory/free-buffer.ts';
import type { ObjectLocation } from '../storage/location.ts';
import { getObjectStore } from './client.ts';

/** Yields the bytes from `start` up to `end`. A chunk is valid until the next one is requested. */
export async function* readObjectChunks(
  location: ObjectLocation,
  start = 0,
  end = location.size,
  store: ObjectStore = getObjectStore(location.client),
): AsyncGenerator<Uint8Array> {
  for await (const chunk of store.read({ ...location, url: location.name }, start, end)) {
    yield chunk;
    // A small chunk may be a slice of Buffer's shared pool.
    if (chunk.byteLength === chunk.buffer.byteLength) freeBuffer(chunk);
  }
}

/** Returns up to `length` bytes from `offset`. */
export async function readObjectRange(
  location: ObjectLocation,
  offset = 0,
  length = Infinity,
): Promise<Buffer> {
  const bytes = Buffer.allocUnsafeSlow(Math.min(length, location.size - offset));
  let position = 0;
  for await (const chunk of readObjectChunks(location, offset, offset + bytes.length)) {
    bytes.set(chunk, position);
    position += chunk.length;
  }
  return bytes;
}
