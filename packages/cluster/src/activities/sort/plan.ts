// The first step of a sort, which one node runs for all: it detects the format, and finds the shares and the splitters.
import { createHash } from 'node:crypto';
import { keepsOneRecord, preservesSize } from '@ts/merge/engine';
import { packKeys } from '@ts/partition/engine';
import {
  createPartialRecordError,
  type Dataset,
  getFormatTraits,
  HEAD_BYTES,
  keyEndsWithLine,
  needsLongerHead,
  openDataset,
} from '@ts/records/engine';
import {
  clamp,
  findFirstIndex,
  findReplacedInputs,
  getShareStart,
  requireInteger,
  roundUp,
  Scope,
  sum,
  TsortError,
} from '@ts/runtime';
import {
  chooseSplitters,
  countParts,
  createReduction,
  type Engine,
  getPartSuffix,
  getRunMemoryNeed,
} from '@ts/sort/engine';
import { getPartResource } from '../../node/shuffle-resources.ts';
import type { StepInput, StepResult } from '../../protocol.ts';
import { readRemote, type StepContext } from '../context.ts';
import { getRunMemoryLimit } from '../run-memory.ts';
import {
  type ClusterPlan,
  countColocatedParts,
  createEngine,
  type InputFile,
  planClusterDistribution,
  type SortSource,
} from './engine.ts';
import {
  estimateBytes,
  getDatasetOptions,
  getFileExtents,
  getFileOffsets,
  listInputFiles,
  openShare,
} from './input.ts';

/** Leaves space for tie-break suffixes, and for nodes with less memory than the one that plans. */
const ROUND_FILL_FACTOR = 0.8;
/** Bounds the job's history. Beyond it, a round's runs are spilled. */
const MAX_ROUNDS = 256;
/** Each part is a pending activity, and so are its replicas. Temporal allows 2,000. */
const MAX_OUTPUT_COUNT = 1000;

/** Reads up to the first `length` bytes of the data set, on the node's main thread. */
async function readFirstBytes(
  context: StepContext,
  { setName, parts }: StepInput<'planSort'>,
  length: number,
): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let remainingBytes = length;
  for (const { address, file, bytes } of parts) {
    const byteLength = Math.min(remainingBytes, bytes);
    if (byteLength > 0)
      chunks.push(await readRemote(context, address, [getPartResource({ setName, file }), 0, byteLength]));
    remainingBytes -= byteLength;
  }
  return Buffer.concat(chunks);
}

/** Reads one byte more than detection examines, which shows whether that is the entire data set. */
async function readHeadBytes(context: StepContext, input: StepInput<'planSort'>): Promise<Buffer> {
  const { format } = input.settings;
  for (let length = HEAD_BYTES; ; length *= 2) {
    const bytes = await readFirstBytes(context, input, format.recordSize ? 0 : length + 1);
    if (bytes.length <= length || !needsLongerHead(bytes.subarray(0, length), format)) return bytes;
  }
}

/** A data set is one file, whose parts end at any byte. */
async function openDataSet(
  scope: Scope,
  context: StepContext,
  input: StepInput<'planSort'>,
): Promise<[Dataset, InputFile[]]> {
  const { setName: name, settings, parts } = input;
  const size = sum(parts, (part) => part.bytes);
  const head = { name: `${name}${input.extension ?? ''}`, bytes: await readHeadBytes(context, input) };
  const dataset = await openDataset(scope, head, getDatasetOptions(context, settings));
  const { recordSize } = getFormatTraits(dataset.format);
  if (recordSize && size % recordSize !== 0)
    throw createPartialRecordError(name, size % recordSize, recordSize);
  const [source] = dataset.sources;
  const { offset } = source!.extents[0]!;
  return [
    dataset,
    [
      {
        name,
        size,
        version: '',
        offset,
        length: size - offset,
        firstNumber: await source!.start(),
        isCompressed: false,
      },
    ],
  ];
}

async function openPaths(
  scope: Scope,
  context: StepContext,
  { paths, settings, outputPath }: StepInput<'planSort'>,
): Promise<[Dataset, InputFile[]]> {
  const dataset = await openDataset(scope, paths!, getDatasetOptions(context, settings));
  // An attempt that is repeated after the output was published would read that output.
  if (outputPath && (await findReplacedInputs(dataset.inputs, outputPath, scope.signal)).length > 0)
    throw new TsortError(
      'OUTPUT_REFUSED',
      `on a cluster, ${outputPath} cannot replace the input; choose another output`,
    );
  return [dataset, await listInputFiles(dataset)];
}

/** Returns where each share but the first should start: at the start of its part, or at an equal share of the files. */
function listShareTargets({ parts, files, format }: SortSource, nodeCount: number): number[] {
  const end = getFileOffsets(files).at(-1)!;
  if (parts.length > 0) {
    let partEnd = -files[0]!.offset;
    return parts.slice(0, -1).map(({ bytes }) => {
      partEnd += bytes;
      return Math.max(partEnd, 0);
    });
  }
  // Shuffling needs each record's offset, which is not known after a compressed file until that has been read.
  if (format.layout === 'shuffled' && files.some((file) => file.isCompressed)) return [];
  return Array.from({ length: nodeCount - 1 }, (_, index) => getShareStart(end, nodeCount, index + 1));
}

/** The start of a record of several lines is a guess, which the share before it checks. */
async function findShareBoundaries(
  scope: Scope,
  context: StepContext,
  engine: Engine,
  source: SortSource,
  nodeCount: number,
): Promise<number[]> {
  const { files, format } = source;
  const { recordSize } = getFormatTraits(format);
  const offsets = getFileOffsets(files);
  const boundaries = [0];
  for (const target of listShareTargets(source, nodeCount)) {
    const index = findFirstIndex(0, files.length - 1, (each) => offsets[each + 1]! > target);
    const file = files[index]!;
    let offset = target - offsets[index]!;
    if (file.isCompressed) offset = 2 * offset < file.length ? 0 : file.length;
    else if (recordSize) offset = roundUp(offset, recordSize);
    else if (offset > 0) {
      const extents = (await getFileExtents(scope, context, source, file)).slice(
        offset - 1,
        offset + engine.plan.maxRecordBytes,
      );
      offset += (await engine.pool.collectResults('findSecondRecord', { format, extents }, 1))[0]! - 1;
    }
    boundaries.push(Math.max(offsets[index]! + offset, boundaries.at(-1)!));
  }
  return [...boundaries, offsets.at(-1)!];
}

/** A global run is as large as the cluster's page cache, unless all runs fit in memory. If there is only one, merging it gives the output. */
function countRounds(
  context: StepContext,
  { plan }: Engine,
  { settings, parts, format, outputCount }: SortSource,
  nodeCount: number,
): number {
  // A tie-break suffix would hide equal keys, and text has no space for one.
  const canAddSuffix = format.layout === 'fixed' && preservesSize(plan) && !settings.groupParts;
  if (settings.splitters !== 'exact' || !canAddSuffix || parts.length <= 1 || outputCount !== nodeCount)
    return 1;
  const maxPartBytes = Math.max(...parts.map((part) => part.bytes));
  const memoryBytes = getRunMemoryLimit(context, settings.memory, countColocatedParts(context, { parts }));
  if (getRunMemoryNeed(maxPartBytes) <= Math.min(memoryBytes, plan.tuning.maxRunMemoryBytes)) return 1;
  return clamp(Math.ceil(maxPartBytes / (ROUND_FILL_FACTOR * plan.cacheBytes)), 1, MAX_ROUNDS);
}

function countOutputs(
  { settings, nodeCount }: StepInput<'planSort'>,
  { format }: Dataset,
  byteLength: number,
): number {
  // The records before a part's first are not known until they are written, so one node writes all within a limit.
  if (settings.format.limit !== undefined) return 1;
  const count = settings.partSize
    ? countParts(byteLength, settings.partSize, format)
    : (settings.parts ?? nodeCount);
  return requireInteger('the number of parts on a cluster', count, 1, MAX_OUTPUT_COUNT);
}

export function computeId(...values: unknown[]): string {
  return createHash('sha256').update(JSON.stringify(values)).digest('base64url').slice(0, 16);
}

export function planSort(
  context: StepContext,
  input: StepInput<'planSort'>,
): Promise<StepResult<'planSort'>> {
  const { setName, parts, nodeCount } = input;
  return Scope.run(context.signal, async (scope) => {
    const [dataset, files] = await (input.paths ? openPaths : openDataSet)(scope, context, input);
    const { format, resultFormat, header, meanRecordBytes } = dataset;
    const reduction = createReduction(getDatasetOptions(context, input.settings), dataset);
    if (
      input.settings.groupParts &&
      format.layout === 'lines' &&
      keyEndsWithLine(format) &&
      format.keys.length > 1
    )
      throw new TsortError('INVALID_OPTION', 'on a cluster, --group-parts needs -s for lines with keys');
    const byteLength = sum(files, estimateBytes);
    const isCompressed = files.some((file) => file.isCompressed);
    // A compressed file cannot be sampled.
    const settings =
      isCompressed && format.layout !== 'shuffled'
        ? { ...input.settings, splitters: 'exact' as const }
        : input.settings;
    const outputCount = countOutputs(input, dataset, byteLength);
    const source: SortSource = {
      setName,
      parts,
      files,
      outputCount,
      settings,
      format,
      resultFormat,
      header,
      reduction,
      meanRecordBytes,
      byteLength,
    };
    const engine = createEngine(scope, context, source);
    const boundaries = await findShareBoundaries(scope, context, engine, source, nodeCount);
    const splitters =
      settings.splitters === 'exact' || byteLength === 0
        ? packKeys([])
        : await chooseSplitters(
            engine,
            await openShare(scope, context, source, 0, isCompressed ? 0 : Infinity),
            planClusterDistribution(engine, source),
            settings.splitters,
          );
    const rounds = countRounds(context, engine, source, nodeCount);
    return {
      plan: context.job.storeObject({ ...source, boundaries, splitters, rounds } satisfies ClusterPlan),
      id: computeId(format, files, boundaries, splitters.bytes.toBase64(), [...splitters.ends], rounds > 1),
      shareCount: boundaries.length - 1,
      isSorted: settings.splitters === 'exact',
      partSuffix: getPartSuffix(resultFormat),
      order: { format: resultFormat, headerBytes: header.length, unique: keepsOneRecord(reduction.combiner) },
      rounds,
    };
  });
}
