// Resolves the paths, descriptors, buffers and streams that the caller passed to a list of inputs.
import fs from 'node:fs';
import { join, resolve } from 'node:path';
import {
  detectCompression,
  findCompressionByName,
  requireSupportedExtension,
} from '../compression/file-formats.ts';
import type { FrameResources } from '../compression/frames.ts';
import { runSystemCall, TsortError, tryOrUndefined } from '../errors.ts';
import { forEachYielding } from '../event-loop.ts';
import { MiB } from '../numbers.ts';
import { isS3Url } from '../s3/client.ts';
import { openObjects } from '../s3/object-input.ts';
import type { Scope } from '../scope.ts';
import {
  createStreamInput,
  type DecompressionContext,
  detectFileCompression,
  readFileChunks,
} from './compressed-input.ts';
import { applyReadMode, chooseReadMode } from './direct-io.ts';
import { listDataFiles } from './directory-input.ts';
import { createFileSnapshot, requireFileUnchanged } from './file-snapshot.ts';
import { allowGrowth, hasOnlyGrown } from './growing-input.ts';
import type { Input, SeekableInput } from './input.ts';
import { copyToSharedMemory, type IoMode, type PipeLocation } from './location.ts';
import { MANIFEST_NAME } from './parts-manifest.ts';
import { type Chunks, openPipe, StreamInput } from './stream-input.ts';

/** A path to a file, directory or pipe; an S3 URL; an open descriptor; bytes; or a stream. */
export type InputSource =
  string | { fd: number; name?: string } | Uint8Array | { name: string; bytes: Uint8Array } | Chunks;

/** If the first input is a stream that ends within this many bytes, it is buffered and becomes seekable. */
const MAX_BUFFERED_STREAM_BYTES = MiB;

/** A merge reads at most this many streams at once. */
export const MAX_OPEN_STREAMS = 16;

export function isSeekable(input: Input): input is SeekableInput {
  return !(input instanceof StreamInput);
}

/** Detects the files of /proc, /sys and some FUSE file systems, which report 0 bytes or one page for any content. */
function hasUnreliableSize(path: string, { blocks, size }: fs.Stats): boolean {
  if (blocks === 0 && /^\/(proc|sys)\//.test(tryOrUndefined(() => fs.realpathSync.native(path)) ?? ''))
    return true;
  if (size > 0) return false;
  const fd = runSystemCall(`open ${path}`, () =>
    fs.openSync(path, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK),
  );
  const bytesRead = tryOrUndefined(() => fs.readSync(fd, Buffer.alloc(1), 0, 1, 0));
  fs.closeSync(fd);
  return bytesRead !== 0;
}

function statPath(name: string): fs.Stats {
  // Node has already replaced each invalid UTF-8 sequence in an argument with U+FFFD.
  if (name.includes('\ufffd') && !fs.existsSync(name))
    throw new TsortError(
      'ENOENT',
      `cannot open ${name}, whose name is not UTF-8; redirect it to standard input instead`,
    );
  return runSystemCall(`open ${name}`, () => fs.statSync(name));
}

function openFile(context: DecompressionContext, name: string, stats: fs.Stats): Input {
  if (stats.isDirectory()) {
    throw new TsortError(
      'EISDIR',
      `${name} is a subdirectory of an input directory; pass it as a separate input`,
    );
  }
  requireSupportedExtension(name, 'read');
  runSystemCall(`open ${name}`, () => fs.accessSync(name, fs.constants.R_OK));
  const path = resolve(name);
  const file =
    stats.isFile() && !hasUnreliableSize(name, stats) ? createFileSnapshot(path, stats) : undefined;
  const namedCompression = findCompressionByName(name);
  if (!file)
    return createStreamInput(context, name, () => openPipe(context.scope, name, 'r'), namedCompression);
  const compression =
    namedCompression ?? (context.detectsCompression ? detectFileCompression(name) : undefined);
  if (compression)
    return Object.assign(
      createStreamInput(context, name, async () => readFileChunks(path), compression, stats.size),
      { file },
    );
  const location = { kind: 'path', name, path, direct: false } as const;
  return { name, file, extent: { location, offset: 0, length: stats.size } };
}

async function* splitIntoChunks(bytes: Uint8Array): Chunks {
  for (let offset = 0; offset < bytes.length; offset += MiB) yield bytes.subarray(offset, offset + MiB);
}

function openSource(context: DecompressionContext, source: Exclude<InputSource, string>): Input {
  if (source instanceof Uint8Array) return openSource(context, { name: 'the input', bytes: source });
  if (Symbol.asyncIterator in Object(source)) {
    return createStreamInput(context, 'the input stream', async () => source as Chunks);
  }
  if ('bytes' in Object(source)) {
    const { name, bytes } = source as { name: string; bytes: Uint8Array };
    const compression = context.detectsCompression ? detectCompression(name, bytes) : undefined;
    if (!compression) return { name, extent: copyToSharedMemory(name, bytes) };
    return createStreamInput(context, name, async () => splitIntoChunks(bytes), compression);
  }
  const { fd, name = `descriptor ${fd}` } = Object(source) as { fd: number; name?: string };
  if (!Number.isInteger(fd)) {
    throw new TsortError('INVALID_OPTION', 'an input must be a path, a stream, bytes or { fd }');
  }
  const stats = tryOrUndefined(() => fs.fstatSync(fd));
  const input = createStreamInput(
    context,
    name,
    async (): Promise<PipeLocation> => ({ kind: 'pipe', name, fd }),
  );
  return Object.assign(input, { file: stats?.isFile() ? createFileSnapshot(fd, stats) : undefined });
}

interface InputOptions extends FrameResources, Partial<Pick<DecompressionContext, 'detectsCompression'>> {
  io?: IoMode;
  /** Is called with every path and URL before it is opened, and throws to refuse it. */
  authorize?(name: string): void;
}

export async function openInputs(
  scope: Scope,
  sources: InputSource | readonly InputSource[],
  { io, threads, memory, detectsCompression = false, authorize }: InputOptions = {},
): Promise<Input[]> {
  const { signal } = scope;
  const inputs: Input[] = [];
  const getStreamCount = (): number => Math.min(inputs.length, MAX_OPEN_STREAMS);
  const context = { scope, threads, memory, detectsCompression, getStreamCount };
  await forEachYielding([sources].flat() as InputSource[], signal, async (source) => {
    if (typeof source !== 'string') return inputs.push(openSource(context, source));
    authorize?.(source);
    if (isS3Url(source))
      return forEachYielding(await openObjects(context, source), signal, (input) => inputs.push(input));
    const stats = statPath(source);
    if (!stats.isDirectory()) return inputs.push(openFile(context, source, stats));
    authorize?.(join(source, MANIFEST_NAME));
    return forEachYielding(await listDataFiles(source, signal), signal, (fileName) => {
      const name = join(source, fileName);
      authorize?.(name);
      inputs.push(openFile(context, name, statPath(name)));
    });
  });
  const extents = inputs.filter(isSeekable).map((input) => input.extent);
  const ioChoice = chooseReadMode(io, extents);
  await forEachYielding(extents, signal, (extent) => applyReadMode(extent, ioChoice));

  const [first] = inputs;
  if (first instanceof StreamInput) {
    const { name, file, object } = first as Input;
    const head = await first.peek(MAX_BUFFERED_STREAM_BYTES);
    if (first.ended) inputs[0] = { name, file, object, extent: copyToSharedMemory(name, head) };
  }
  return inputs;
}

/** Returns the total size in bytes of all inputs, or undefined if one of them is a stream. */
export function getTotalSize(inputs: readonly Input[]): number | undefined {
  return inputs.every(isSeekable)
    ? inputs.reduce((total, { extent }) => total + extent.length, 0)
    : undefined;
}

/** Lets other processes append lines to a text input while it is read. Call it before any of it is skipped. */
export async function allowAppends(input: Input, terminator: number): Promise<void> {
  if (!isSeekable(input) || !input.file || input.extent.location.kind !== 'path') return;
  input.extent.length = await allowGrowth(input.file, terminator);
}

/**
 * Throws INPUT_CHANGED if an input that was passed by path has been modified. Call it after all data is read, since a
 * concurrent write may have mixed old and new content. A descriptor is read like a pipe, so its file may grow.
 */
export function requireUnchanged(inputs: readonly Input[]): Promise<void> {
  return forEachYielding(inputs, undefined, ({ name, file }) => {
    if (typeof file?.source === 'string' && !hasOnlyGrown(file)) requireFileUnchanged(file, name);
  });
}
