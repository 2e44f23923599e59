// Resolves the path, descriptor or stream that the caller passed to an output that can be written and committed.
import fs from 'node:fs';
import type { Writable } from 'node:stream';
import { requireSupportedExtension } from '../compression/file-formats.ts';
import { CODECS, type FrameResources } from '../compression/frames.ts';
import { runSystemCall, TsortError, wrapSystemError } from '../errors.ts';
import { isPrefixUrl, isS3Url, toPrefixUrl } from '../s3/client.ts';
import { createObjectOutput } from '../s3/object-output.ts';
import { createPrefixOutput } from '../s3/prefix-output.ts';
import type { Scope } from '../scope.ts';
import { tryStat } from '../storage/file-snapshot.ts';
import type { PipeLocation } from '../storage/location.ts';
import { openPipe } from '../storage/stream-input.ts';
import { type CompressionOptions, chooseCompression, createCompressedOutput } from './compressed-output.ts';
import { createFile, type WriteOptions } from './file-output.ts';
import { createParts } from './parts-output.ts';
import { checkDeferredWriteErrors, syncDescriptor } from './sync.ts';
import type { Output, PipeOutput, StreamOutput } from './types.ts';

/** A path to a file, device or pipe; an S3 URL; an open descriptor; or a stream, which is ended. */
export type OutputTarget = string | { fd: number; name?: string } | Writable;

interface OutputOptions extends WriteOptions, CompressionOptions, FrameResources {
  /** Makes the target a directory of this many files. */
  parts?: number;
  partSuffix?: string;
}

function createPipeOutput(location: PipeLocation, { sync }: WriteOptions): PipeOutput {
  const { fd, name } = location;
  async function commit(): Promise<void> {
    const stats = runSystemCall(`write ${name}`, () => fs.fstatSync(fd));
    if (stats.isFile()) await checkDeferredWriteErrors(fd, `/dev/fd/${fd}`, name);
    if (sync === 'always' && (stats.isFile() || stats.isBlockDevice())) await syncDescriptor(fd, name);
  }
  return { kind: 'pipe', location, commit };
}

async function createStreamOutput(scope: Scope, stream: Writable): Promise<StreamOutput> {
  const { PassThrough, promises } = await import('node:stream');
  const source = new PassThrough();
  const completion = promises.pipeline(source, stream).catch((error) => {
    throw wrapSystemError(error, 'write the output stream');
  });
  let rejectPendingWrite: ((error: unknown) => void) | undefined;
  let failure: { error: unknown } | undefined;
  completion.catch((error) => {
    failure = { error };
    rejectPendingWrite?.(error);
  });
  scope.onRollback(() => source.destroy());
  return {
    kind: 'stream',
    write: (chunk) =>
      new Promise((resolve, reject) => {
        rejectPendingWrite = reject;
        if (failure) reject(failure.error);
        else if (source.write(Buffer.from(chunk))) resolve();
        else source.once('drain', resolve);
      }),
    async commit() {
      source.end();
      await scope.race(completion);
    },
  };
}

/** Returns the descriptor that a path such as /dev/stdout denotes. Replacing its file would defeat a shell's `>>`. */
function parseDescriptorPath(path: string): number | undefined {
  const [, stream, fd] = /^\/(?:dev\/std(out|err)|(?:dev|proc\/self)\/fd\/(\d+))$/.exec(path) ?? [];
  if (stream) return stream === 'out' ? 1 : 2;
  return fd ? Number(fd) : undefined;
}

async function openPathOutput(scope: Scope, path: string, options: OutputOptions): Promise<Output> {
  requireSupportedExtension(path, 'write');
  if (isS3Url(path))
    return options.parts === undefined && !isPrefixUrl(path)
      ? createObjectOutput(scope, path, options)
      : createPrefixOutput(scope, toPrefixUrl(path), options);
  if (options.parts !== undefined) return createParts(scope, path, options.parts, options);
  const fd = parseDescriptorPath(path);
  if (fd !== undefined) return createPipeOutput({ kind: 'pipe', name: path, fd }, options);
  const stats = tryStat(path);
  return stats && !stats.isFile() && !stats.isDirectory()
    ? createPipeOutput(await scope.race(openPipe(scope, path, 'w')), options)
    : createFile(scope, path, options);
}

async function openTarget(scope: Scope, target: OutputTarget, options: OutputOptions): Promise<Output> {
  if (typeof target === 'string') return openPathOutput(scope, target, options);
  if (options.parts !== undefined)
    throw new TsortError('INVALID_OPTION', 'parts require a directory path as the output');
  if ('write' in Object(target)) return createStreamOutput(scope, target as Writable);
  const { fd, name = `descriptor ${fd}` } = Object(target) as { fd: number; name?: string };
  if (!Number.isInteger(fd))
    throw new TsortError('INVALID_OPTION', 'the output must be a path, a stream or { fd }');
  return createPipeOutput({ kind: 'pipe', name, fd }, options);
}

export async function openOutput(
  scope: Scope,
  target: OutputTarget,
  options: OutputOptions = {},
): Promise<Output> {
  const compression = chooseCompression(typeof target === 'string' ? target : undefined, options);
  if (!compression) return openTarget(scope, target, options);
  const partSuffix = (options.partSuffix ?? '') + CODECS[compression].extension;
  const output = await openTarget(scope, target, { ...options, io: 'buffered', partSuffix });
  return createCompressedOutput(scope, output, compression, options);
}
