// Requests that only read.
import type { IncomingMessage } from 'node:http';
import { setTimeout } from 'node:timers/promises';
import { GetObjectCommand, HeadObjectCommand, ListObjectsV2Command } from '@aws-sdk/client-s3';
import { type Connection, getStatus, IDLE_TIMEOUT_MS, MAX_ATTEMPTS } from './connection.ts';
import type { ObjectInfo } from './types.ts';

const RESUME_DELAY_MS = 20;

export function headObject(
  connection: Connection,
  url: string,
  abortSignal?: AbortSignal,
): Promise<(ObjectInfo & { token?: string }) | undefined> {
  return connection.run('open', url, async (address) => {
    try {
      const { ContentLength, ETag, Metadata } = await connection.client.send(new HeadObjectCommand(address), {
        abortSignal,
      });
      return { url, size: ContentLength!, etag: ETag!, token: Metadata?.tsort };
    } catch (error) {
      if (getStatus(error) === 404) return undefined;
      throw error;
    }
  });
}

export function listObjects(
  connection: Connection,
  prefix: string,
  abortSignal: AbortSignal,
): Promise<ObjectInfo[]> {
  return connection.run('list', prefix, async ({ Bucket, Key: Prefix }) => {
    const objects: ObjectInfo[] = [];
    let ContinuationToken: string | undefined;
    do {
      const page = await connection.client.send(
        new ListObjectsV2Command({ Bucket, Prefix, ContinuationToken }),
        { abortSignal },
      );
      for (const { Key, Size, ETag } of page.Contents ?? [])
        objects.push({ url: prefix + Key!.slice(Prefix.length), size: Size!, etag: ETag! });
      ContinuationToken = page.NextContinuationToken;
    } while (ContinuationToken);
    return objects;
  });
}

async function openRange(
  connection: Connection,
  { url, etag, size }: ObjectInfo,
  start: number,
  end: number,
  abortSignal: AbortSignal,
): Promise<IncomingMessage> {
  const range = `${start}-${end - 1}`;
  const response = await connection.run('read', url, (address) =>
    connection.client
      .send(new GetObjectCommand({ ...address, Range: `bytes=${range}`, IfMatch: etag }), { abortSignal })
      .catch((error) => ([404, 412, 416].includes(getStatus(error)!) ? undefined : Promise.reject(error))),
  );
  const body = response?.Body as IncomingMessage | undefined;
  // A server that ignores If-Match or Range must not cause a wrong result.
  const isSameVersion = response?.ETag?.replaceAll('"', '') === etag.replaceAll('"', '');
  const actualRange = response?.ContentRange ?? `bytes 0-${size - 1}/${size}`;
  if (isSameVersion && actualRange === `bytes ${range}/${size}`)
    return body!.setTimeout(IDLE_TIMEOUT_MS, () =>
      body!.destroy(new Error(`no data arrived for ${IDLE_TIMEOUT_MS} ms`)),
    );
  body?.destroy();
  throw isSameVersion
    ? connection.createError('EIO', `cannot read ${url}: expected bytes ${range}/${size}, got ${actualRange}`)
    : connection.createError('INPUT_CHANGED', `${url} changed while it was being read`);
}

/** The SDK retries a request only until its response begins. A body that is cut off is resumed here. */
export async function* readRange(
  connection: Connection,
  object: ObjectInfo,
  start: number,
  end: number,
  signal: AbortSignal,
): AsyncGenerator<Uint8Array> {
  for (let position = start, failureCount = 0; position < end;) {
    const body = await openRange(connection, object, position, end, signal);
    try {
      for await (const chunk of body) {
        position += chunk.length;
        failureCount = 0;
        yield chunk;
      }
      if (position !== end) throw new Error(`the response ended at offset ${position}, expected ${end}`);
    } catch (error) {
      if (signal.aborted || ++failureCount >= MAX_ATTEMPTS)
        throw await connection.translateError(error, 'read', object.url);
      await setTimeout(RESUME_DELAY_MS * 2 ** failureCount * Math.random());
    }
  }
}
