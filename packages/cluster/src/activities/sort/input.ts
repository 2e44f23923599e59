// The input of a sort: a data set, or files that all nodes can read. Offsets count the records of all files in order.
import { createSource, type Dataset, getFormatTraits, openDataset, type Source } from '@ts/records/engine';
import {
  type Extent,
  ExtentList,
  findFirstIndex,
  type Input,
  isS3Url,
  isSeekable,
  loadS3Client,
  type Scope,
  setReadMode,
  sum,
  TsortError,
  tryStat,
} from '@ts/runtime';
import type { SortInput } from '@ts/sort/engine';
import type { SortSettings } from '../../protocol.ts';
import { getPartExtent, type StepContext } from '../context.ts';
import { getStepMemory } from '../run-memory.ts';
import type { InputFile, SortSource } from './engine.ts';

/** Stands for the unknown ratio of a compressed file, in the sizes of blocks and ranges. */
const TYPICAL_COMPRESSION_RATIO = 4;

/** Returns the options of `openDataset`, with which a node reads only the paths that it is allowed to. */
export function getDatasetOptions(
  context: StepContext,
  { format, threads, memory }: SortSettings,
): Parameters<typeof openDataset>[2] {
  return {
    ...format,
    seed: format.seed === undefined ? undefined : BigInt(format.seed),
    threads: threads ?? context.limits.threads,
    memory: getStepMemory(context, memory),
    authorize: context.allowedPaths.requireReadable,
  };
}

function getVersion({
  object,
  file,
}: Pick<Input, 'object'> & { file?: { size: number; mtimeMs: number } }): string {
  return object?.etag ?? `${file?.size} ${file?.mtimeMs}`;
}

/** Describes the files of an opened input as plain data. */
export async function listInputFiles({ inputs, sources }: Dataset): Promise<InputFile[]> {
  const files: InputFile[] = [];
  for (const [index, input] of inputs.entries()) {
    const size = (input.object ?? input.file)?.size;
    if (size === undefined)
      throw new TsortError('INVALID_INPUT', `${input.name} has no size, so it cannot be divided among nodes`);
    const identity = { name: input.name, size, version: getVersion(input) };
    if (!isSeekable(input) || input.extent.location.kind === 'memory')
      files.push({ ...identity, offset: 0, length: size, firstNumber: 1, isCompressed: true });
    else
      files.push({
        ...identity,
        offset: input.extent.offset,
        length: input.extent.length,
        firstNumber: await sources[index]!.start(),
        isCompressed: false,
      });
  }
  return files;
}

export function estimateBytes({ length, isCompressed }: Pick<InputFile, 'length' | 'isCompressed'>): number {
  return isCompressed ? TYPICAL_COMPRESSION_RATIO * length : length;
}

/** Returns the offset of each file, and then that of the end. */
export function getFileOffsets(files: readonly InputFile[]): number[] {
  const offsets = [0];
  for (const { length } of files) offsets.push(offsets.at(-1)! + length);
  return offsets;
}

/** Returns the records of a file that is not compressed. */
export async function getFileExtents(
  scope: Scope,
  context: StepContext,
  { setName, parts }: SortSource,
  file: InputFile,
): Promise<ExtentList> {
  const { name, size, version, offset, length } = file;
  let extents: Extent[];
  if (parts.length > 0) extents = parts.map((part) => getPartExtent(context, setName, part));
  else {
    context.allowedPaths.requireReadable(name);
    const location = isS3Url(name)
      ? ({ kind: 'object', name, size, etag: version, client: await loadS3Client(scope) } as const)
      : ({ kind: 'path', name, path: name, direct: false } as const);
    extents = [{ location, offset: 0, length: size }];
  }
  return new ExtentList(new ExtentList(extents).slice(offset, offset + length));
}

function createChangeError(name: string): TsortError {
  return new TsortError(
    'INPUT_CHANGED',
    `${name} changed while it was being read, or differs between the nodes`,
  );
}

/** The format is detected from the input's first file, so that one is opened too, to skip and check the headers of the others. */
async function openCompressedFiles(
  scope: Scope,
  context: StepContext,
  source: SortSource,
  files: readonly InputFile[],
): Promise<Source[]> {
  if (files.length === 0) return [];
  const opened = [source.files.find(({ size }) => size > 0) ?? files[0]!, ...files];
  const { inputs, sources } = await openDataset(
    scope,
    opened.map(({ name }) => name),
    getDatasetOptions(context, source.settings),
  );
  const changed = opened.find(({ version }, index) => getVersion(inputs[index]!) !== version);
  if (changed) throw createChangeError(changed.name);
  return sources.slice(1);
}

export interface Share extends SortInput {
  byteLength: number;
  /** Throws if a file has changed since the job was planned. */
  requireUnchanged(): void;
}

/**
 * Returns the records from the boundary `start` on that begin before `end`. The last of them may extend past `end`, which is only a
 * guess of a boundary. A compressed file belongs to the share in which it starts.
 */
export async function openShare(
  scope: Scope,
  context: StepContext,
  source: SortSource,
  start: number,
  end: number,
): Promise<Share> {
  const { format, meanRecordBytes, settings, files } = source;
  const { recordSize } = getFormatTraits(format);
  const offsets = getFileOffsets(files);
  const firstIndex = findFirstIndex(0, files.length, (index) => offsets[index + 1]! > start);
  const ownFiles =
    start < end
      ? files.slice(
          firstIndex,
          findFirstIndex(firstIndex, files.length, (index) => offsets[index]! >= end),
        )
      : [];
  const compressedSources = await openCompressedFiles(
    scope,
    context,
    source,
    ownFiles.filter((file) => file.isCompressed),
  );
  const sources: Source[] = [];
  const sizes: number[] = [];
  for (const [index, file] of ownFiles.entries()) {
    const skippedBytes = Math.max(start - offsets[firstIndex + index]!, 0);
    const stopOffset = Math.min(end - offsets[firstIndex + index]!, file.length) - skippedBytes;
    sizes.push(estimateBytes({ ...file, length: stopOffset }));
    if (file.isCompressed) {
      sources.push(compressedSources.shift()!);
      continue;
    }
    const extents = (await getFileExtents(scope, context, source, file)).slice(skippedBytes, Infinity);
    // Lines are not counted across the cluster, so a message names the byte from which they are counted.
    const isCounted = skippedBytes === 0 || recordSize !== undefined;
    const name = isCounted ? file.name : `${file.name} from byte ${file.offset + skippedBytes}`;
    sources.push({
      ...createSource(name, extents, isCounted ? file.firstNumber + skippedBytes / (recordSize ?? 1) : 1),
      stopOffset,
    });
  }
  setReadMode(
    settings.io,
    sources.flatMap(({ extents, stopOffset }) => new ExtentList(extents).slice(0, stopOffset ?? Infinity)),
  );
  function requireUnchanged(): void {
    const changed =
      source.parts.length === 0 &&
      ownFiles.find(({ name, version }) => !isS3Url(name) && getVersion({ file: tryStat(name) }) !== version);
    if (changed) throw createChangeError(changed.name);
  }
  const byteLength = sum(sizes, Number);
  const estimatedBytes = ownFiles.some((file) => file.isCompressed) ? byteLength : undefined;
  return {
    format,
    meanRecordBytes,
    byteLength,
    estimatedBytes,
    inputOffset: start,
    sources,
    requireUnchanged,
  };
}
