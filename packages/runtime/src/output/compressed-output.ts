// Compresses what is written to a file, to each part of a directory, or to a pipe or stream.
import fs from 'node:fs';
import { type CompressionName, findCompressionByName } from '../compression/file-formats.ts';
import { CODECS, type FrameResources, FrameWriter } from '../compression/frames.ts';
import { requireInteger, runSystemCall, TsortError } from '../errors.ts';
import type { Scope } from '../scope.ts';
import { getPartLocation } from './parts-output.ts';
import { getPartCount, type Output, type StreamOutput } from './types.ts';
import { writeChunk } from './write-chunk.ts';

export interface CompressionOptions {
  /** By default the output's name decides: .gz and .bgz select gzip, and .zst selects zstd. */
  compress?: CompressionName | 'none';
  /** From 1 to 9 for gzip, and to 19 for zstd. */
  compressLevel?: number;
}

/** Returns the compression of the output at `path`, or of one without a name. Throws if the options conflict. */
export function chooseCompression(
  path: string | undefined,
  { compress, compressLevel }: CompressionOptions,
): CompressionName | undefined {
  const namedCompression = findCompressionByName(path ?? '');
  if (namedCompression && (compress ?? namedCompression) !== namedCompression)
    throw new TsortError(
      'OUTPUT_REFUSED',
      `the name ${path} stands for ${namedCompression}, but --compress is ${compress}`,
    );
  const compression = compress === 'none' ? undefined : (compress ?? namedCompression);
  if (compressLevel === undefined) return compression;
  if (!compression)
    throw new TsortError(
      'INVALID_OPTION',
      '--compress-level needs --compress, or an output named .gz or .zst',
    );
  requireInteger(`the ${compression} level`, compressLevel, 1, CODECS[compression].maxLevel);
  return compression;
}

export function createCompressedOutput(
  scope: Scope,
  target: Output,
  compression: CompressionName,
  options: CompressionOptions & FrameResources,
): StreamOutput {
  const codec = CODECS[compression];
  const streamTarget = target.kind === 'stream' ? target : undefined;
  let fileIndex = 0;
  let pendingWrite: Promise<void> | undefined;
  // The scope closes the descriptor of a file, and must first wait for a write to it.
  if (target.directory !== undefined) scope.onStop(() => pendingWrite?.catch(() => {}));

  async function writeFrame(bytes: Uint8Array): Promise<void> {
    scope.throwIfEnded();
    if (target.kind !== 'parts') return writeChunk(target, bytes, scope.signal);
    const { path, name } = getPartLocation(target.parts, fileIndex);
    const fd = runSystemCall(`open ${name}`, () =>
      fs.openSync(path, fs.constants.O_WRONLY | fs.constants.O_APPEND),
    );
    using _closer = { [Symbol.dispose]: () => runSystemCall(`close ${name}`, () => fs.closeSync(fd)) };
    await writeChunk({ kind: 'pipe', location: { kind: 'pipe', name, fd } }, bytes, scope.signal);
  }
  const writer = new FrameWriter(codec, options.compressLevel ?? codec.defaultLevel, options, (bytes) => {
    pendingWrite = writeFrame(bytes);
    return pendingWrite;
  });

  async function endFile(): Promise<void> {
    await writer.endFile();
    await streamTarget?.endFile?.();
    fileIndex++;
  }
  return {
    kind: 'stream',
    directory: target.directory,
    compressor: { compression, target },
    get partCount() {
      return getPartCount(target);
    },
    addParts: 'addParts' in target ? target.addParts : undefined,
    bufferBytes: streamTarget?.bufferBytes,
    setMaxBytes: streamTarget?.setMaxBytes,
    endFile,
    write: (chunk) => writer.write(chunk),
    async commit() {
      while (fileIndex < (getPartCount(target) ?? 1)) await scope.race(endFile());
      await target.commit();
    },
  };
}
