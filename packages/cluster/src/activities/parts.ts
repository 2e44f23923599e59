// The steps that generate, copy and validate the parts of data sets.
import fs from 'node:fs';
import { dirname } from 'node:path';
import v8 from 'node:v8';
import { generate } from '@ts/gensort';
import { createSource, RECORD_BYTES } from '@ts/records/engine';
import {
  createFile,
  createWriteTracker,
  type FileOutput,
  getErrorCode,
  getWrittenPrefix,
  type Progress,
  requireFreeSpace,
  Scope,
  syncDirectory,
  syncPath,
  wrapSystemError,
} from '@ts/runtime';
import type { ConnectionOptions } from '@ts/shuffle';
import { summarize, validate } from '@ts/valsort';
import type { PartDigest, PartFile } from '../datasets/manifest.ts';
import { getPartResource } from '../node/shuffle-resources.ts';
import type { StepInput, StepResult } from '../protocol.ts';
import { addChecksum, computePartDigest, requireDigest } from './checksum.ts';
import type { StepContext } from './context.ts';

const SYNC_INTERVAL_MS = 500;

/**
 * Creates a part file that is published atomically. With `sync: 'always'`, it is synced periodically while it is
 * written, so that the final sync is short. `colocatedPartCount` parts of this size share this machine's page cache.
 */
export function createPart(
  scope: Scope,
  { directory }: StepContext,
  target: PartFile,
  {
    colocatedPartCount = 1,
    ...options
  }: Parameters<typeof createFile>[2] & { bytes: number; colocatedPartCount?: number },
): FileOutput {
  // Syncing a new directory waits for all earlier writes to its disk, such as the runs, so it is awaited only before publishing.
  const { path, syncing: directorySync } = directory.startPartPath(target);
  const output = createFile(scope, path, {
    ...options,
    beforePublish: () => directorySync,
    bytes: colocatedPartCount * options.bytes,
  });
  requireFreeSpace([{ directory: output.directory, bytes: options.bytes }]);
  if (options.sync !== 'always') return output;
  let syncing: Promise<void> | undefined;
  let failure: unknown;
  const timer = setInterval(() => {
    syncing ??= new Promise((resolve) =>
      fs.fdatasync(output.location.fd, (error) => {
        // The kernel reports a write error only once, so keep it for the commit.
        failure ??= error ?? undefined;
        syncing = undefined;
        resolve();
      }),
    );
  }, SYNC_INTERVAL_MS);
  const stopSyncing = async (): Promise<void> => {
    clearInterval(timer);
    await syncing;
  };
  scope.onStop(stopSyncing);
  async function commit(): Promise<void> {
    await stopSyncing();
    if (failure) throw wrapSystemError(failure, `sync ${output.location.name}`);
    await output.commit();
  }
  return { ...output, commit };
}

function getJobOptions({ limits, signal, reportProgress }: StepContext) {
  return {
    threads: limits.threads,
    signal,
    onProgress: ({ stage, done }: Progress) => reportProgress({ stage, done }),
  };
}

export async function generatePart(
  context: StepContext,
  input: StepInput<'generatePart'>,
): Promise<StepResult<'generatePart'>> {
  const { kind, skewed } = input;
  const [start, count] = [BigInt(input.start), BigInt(input.count)];
  const output = await context.directory.preparePartPath(input);
  const { checksum } = await generate({
    ...getJobOptions(context),
    start,
    count,
    kind,
    skewed,
    output,
    checksum: true,
    sync: true,
  });
  return addChecksum(context, input, { bytes: Number(count) * RECORD_BYTES, checksum: `${checksum}` });
}

export async function syncUpload(context: StepContext, input: StepInput<'syncUpload'>): Promise<null> {
  const path = context.directory.getPartPath(input);
  await syncPath(path);
  await syncDirectory(dirname(path));
  requireDigest(`the upload to ${path}`, input, await computePartDigest(context, input));
  return null;
}

/** Lets other nodes copy a part while it is written. Returns the function to call with its length once all of it has been. */
export function exposeGrowingPart(
  { job }: StepContext,
  { file }: PartFile,
  output: FileOutput,
  expectedBytes: number,
): (byteLength: number) => void {
  const tracker = createWriteTracker(expectedBytes);
  output.location.writeTracker = tracker;
  job.exposeFile(output.partialPath, file);
  let readableBytes = 0;
  job.growingParts.set(file, () => {
    readableBytes = getWrittenPrefix(tracker, readableBytes);
    return [readableBytes, 0];
  });
  return (byteLength) => job.growingParts.set(file, () => [byteLength, 1]);
}

export function copyPart(
  context: StepContext,
  { from, sync, ...target }: StepInput<'copyPart'>,
): Promise<PartDigest> {
  const { job, remote, transfers, reportProgress } = context;
  return Scope.run(context.signal, async (scope) => {
    const isComplete = 'bytes' in from;
    const output = createPart(scope, context, target, {
      bytes: isComplete ? from.bytes : 0,
      io: 'buffered',
      sync: sync ? 'always' : 'never',
    });
    const request = {
      connection: remote.remoteClient.options as ConnectionOptions,
      address: from.address,
      resource: isComplete ? getPartResource({ ...target, file: from.file }) : `job/${job.id}/${from.file}`,
      end: isComplete ? from.bytes : `progress/${job.id}/${from.file}`,
      target: { fd: output.location.fd, name: output.location.name },
    };
    const { failures, ...digest } = await transfers
      .run('copyResource', request, context.signal, (done) => reportProgress({ stage: 'replicate', done }))
      .catch((error) => {
        if (getErrorCode(error) === 'NODE_LOST')
          remote.onRemoteFailure({ address: from.address, reason: error.message, isLost: true });
        throw error;
      });
    for (const failure of failures) remote.onRemoteFailure(failure);
    if (isComplete) requireDigest(`${request.resource} on node ${from.node}`, from, digest);
    await output.commit();
    return digest;
  });
}

/** Validates a sort's output by its own keys, and any other data set as Sort Benchmark records. */
export async function validatePart(
  context: StepContext,
  { order, first, bytes, ...target }: StepInput<'validatePart'>,
): Promise<string> {
  const path = context.directory.getPartPath(target);
  const headerBytes = first && order ? order.headerBytes : 0;
  const data = {
    location: { kind: 'path', name: path, path, direct: false } as const,
    offset: headerBytes,
    length: bytes - headerBytes,
  };
  const sources = [createSource(path, [data])];
  const summary = await (order
    ? summarize(
        { format: order.format, sources, byteLength: data.length },
        { ...getJobOptions(context), unique: order.unique },
      )
    : validate({ ...getJobOptions(context), input: path }));
  return v8.serialize(summary).toString('base64');
}
