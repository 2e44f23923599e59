// Reads and writes the resources that a transfer thread serves. The main thread only says where they are.
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { copySharedBytes, TsortError, wrapSystemError } from '@ts/runtime';
import type { Resources } from '@ts/shuffle';
import { FileReader } from './file-reader.ts';
import type { MainMethods, ResolvedResource } from './messages.ts';
import type { RemoteCall } from './rpc.ts';

/** Requests share one resolution for this time, so the main thread's work does not grow with the transfer rate. */
const RESOLUTION_LIFETIME_MS = 20;

const fileReader = new FileReader();

async function withFile(
  path: string,
  flags: string | number,
  use: (file: fs.promises.FileHandle) => Promise<unknown>,
): Promise<void> {
  try {
    await using file = await fs.promises.open(path, flags);
    await use(file);
  } catch (error) {
    throw wrapSystemError(error, `${flags === 'r' ? 'read' : 'write'} ${path}`);
  }
}

async function readResolved(
  name: string,
  content: ResolvedResource,
  offset: number,
  target: Uint8Array,
): Promise<void> {
  if ('path' in content) return withFile(content.path, 'r', (file) => fileReader.read(file, offset, target));
  if ('fd' in content) return fileReader.read(content, offset, target);
  const { bytes } = content;
  if (offset + target.length > bytes.length)
    throw new TsortError(
      'INTERNAL',
      `cannot read ${target.length} bytes at offset ${offset} of ${name}, which has ${bytes.length}`,
    );
  copySharedBytes(target, 0, bytes.subarray(offset, offset + target.length));
}

export function createServedResources(callMain: RemoteCall<MainMethods>): Resources {
  const resolutions = new Map<string, { content: Promise<ResolvedResource>; reads: Promise<void>[] }>();

  async function expireResolution(resource: string): Promise<void> {
    await sleep(RESOLUTION_LIFETIME_MS);
    const { content, reads } = resolutions.get(resource)!;
    resolutions.delete(resource);
    await Promise.allSettled(reads);
    const resolved = await content.catch(() => undefined);
    if (resolved?.leaseId !== undefined) await callMain('releaseLease', resolved.leaseId);
  }

  return {
    read(resource, offset, target) {
      const { content, reads } = resolutions.getOrInsertComputed(resource, () => {
        void expireResolution(resource);
        return { content: callMain('resolveResource', { resource, isWrite: false }), reads: [] };
      });
      reads.push(content.then((resolved) => readResolved(resource, resolved, offset, target)));
      return reads.at(-1)!;
    },

    async write(resource, offset, bytes) {
      const { path } = (await callMain('resolveResource', { resource, isWrite: true })) as { path: string };
      await withFile(path, fs.constants.O_WRONLY | fs.constants.O_CREAT, async (file) => {
        for (let done = 0; done < bytes.length;)
          done += (await file.write(bytes, done, bytes.length - done, offset + done)).bytesWritten;
      });
    },
  };
}
