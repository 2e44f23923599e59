// Looks at the machine, and passes what it finds to the pure functions of ../planning/.
import type { Reduction } from '@ts/merge/engine';
import { measureKeyedExpansion, type Source } from '@ts/records/engine';
import {
  canAdvisePages,
  chooseTempDirectories,
  getAvailableCores,
  getAvailableMemory,
  getFrameMemory,
  getFreeSpace,
  getMaxWorkerCount,
  getPageCacheCapacity,
  getResourceLimits,
  isDirect,
  MAX_OPEN_STREAMS,
  MiB,
  resolveThreads,
  sum,
} from '@ts/runtime';
import type { ResourceOptions } from '../options.ts';
import { divideBudget, MIN_MEMORY_BYTES, MIN_S3_MEMORY_BYTES } from '../planning/budget.ts';
import { type DataShape, getSortCost } from '../planning/data-shape.ts';
import { isSmallInput } from '../planning/one-block-plan.ts';
import { getCandidateBytes, getReduction } from '../planning/reduction.ts';
import { estimateRequiredExpansion, getRunMemoryNeed, type SortPlan } from '../planning/sort-plan.ts';
import { TUNING } from '../planning/tuning.ts';

/** The default budget, as a share of the available memory. */
export const DEFAULT_MEMORY_SHARE = 0.6;
/** Such a job takes less time than reading the system's limits, so it gets the least memory and one thread. */
const TINY_JOB_BYTES = MiB;
const TINY_JOB_INPUT_COUNT = 16;
/** A temporary file may take two descriptors, and a job may have three stores. Threads keep half of the limit. */
const DESCRIPTORS_PER_TEMP_FILE = 2 * 3 * 2;

/** What a job has to do, as far as planning needs to know. */
export interface Workload extends DataShape, Reduction {
  sources: readonly Source[];
  /** Whether an input is in S3. */
  readsObjects?: boolean;
  /** Whether the input is written as runs in the job's own storage. A merge writes none unless it needs several passes. */
  writesRuns: boolean;
  /** The first records of a text input. */
  sample?: Uint8Array;
  output?: {
    directory: string | undefined;
    isDirect: boolean;
    isStream: boolean;
    isCompressed: boolean;
    /** Set for S3: the memory of the buffers from which it is uploaded. */
    uploadBytes?: number;
  };
  readsRemote?: boolean;
  /** Whether sorted runs should be as few as the budget allows. */
  needsLargeRuns?: boolean;
}

/** The window of the first zstd input stands for those of the others, which have not been opened. */
function getCompressionMemory({ sources, output }: Workload, options: ResourceOptions): number {
  const streams = sources.flatMap(({ stream }) => (stream?.isCompressed ? stream : []));
  const directionCount = Number(streams.length > 0) + Number(output?.isCompressed ?? false);
  const windowBytes = (streams[0]?.windowBytes ?? 0) * Math.min(streams.length, MAX_OPEN_STREAMS);
  return directionCount && directionCount * getFrameMemory(options) + windowBytes;
}

/** Returns whether a plan for `inputBytes` is likely to have a worker, before the format is known. */
export function expectsWorker(inputBytes: number | undefined, options: ResourceOptions): boolean {
  return (
    (inputBytes ?? 0) > (options.tuning?.maxLocalBytes ?? TUNING.maxLocalBytes) &&
    (options.memory ?? Infinity) >= MIN_S3_MEMORY_BYTES &&
    (options.threads ?? getAvailableCores()) > 1 &&
    getMaxWorkerCount(getResourceLimits()) > 1
  );
}

export function createPlan(workload: Workload, options: ResourceOptions): SortPlan {
  const { format, byteLength, sources, output, writesRuns, sample } = workload;
  const tuning = { ...TUNING, ...options.tuning };
  const inputBytes = byteLength ?? Infinity;
  const isTiny =
    options.threads === undefined &&
    inputBytes * getSortCost(format).perByte < TINY_JOB_BYTES &&
    sources.length < TINY_JOB_INPUT_COUNT;
  const usesS3 = output?.uploadBytes !== undefined || (workload.readsObjects ?? false);
  const memoryBytes =
    options.memory ??
    Math.max(
      isTiny ? 0 : Math.floor(getAvailableMemory() * DEFAULT_MEMORY_SHARE),
      usesS3 ? MIN_S3_MEMORY_BYTES : MIN_MEMORY_BYTES,
    );
  // Such a job needs no worker and no temporary file, so their limits are not read.
  const hasDefaults = options.threads === undefined && options.memory === undefined && !workload.readsRemote;
  const isOneBlock = inputBytes <= tuning.blockBytes || (hasDefaults && isSmallInput(workload, tuning));
  const limits = isOneBlock
    ? { descriptorCount: Infinity, addressSpaceBytes: Infinity }
    : getResourceLimits();
  const keyedExpansion =
    writesRuns && sample && !isOneBlock ? measureKeyedExpansion(format, sample) : undefined;
  const cacheBytes =
    options.io === 'direct'
      ? 0
      : Math.min(isOneBlock ? Infinity : getPageCacheCapacity(), tuning.maxCachedBytes);
  const allRunBytes = inputBytes * (keyedExpansion ?? estimateRequiredExpansion(workload) ?? 1);
  const candidateBytes = getCandidateBytes(workload, workload);
  const selectedBytes =
    candidateBytes < Infinity
      ? candidateBytes * Math.max(options.threads ?? 0, getAvailableCores())
      : Infinity;
  const runBytes = writesRuns ? Math.min(allRunBytes, selectedBytes) : 0;
  const hasDirectInput = sources.some(({ extents }) => extents.some(({ location }) => isDirect(location)));
  const expectsSmallOutput = workload.combiner === 'count' || selectedBytes < allRunBytes;
  const tempDirectories = chooseTempDirectories([options.tempDir ?? []].flat(), output?.directory);
  const tempFreeBytes = isOneBlock ? Infinity : sum(tempDirectories, getFreeSpace);
  // Linux's page cache has large folios, and frees them for the output. Without madvise, process memory does neither.
  const prefersPageCache =
    process.platform === 'linux' &&
    runBytes >= tuning.minCachedRunBytes &&
    2 * runBytes <= Math.min(cacheBytes, tempFreeBytes) &&
    !canAdvisePages();
  const budget = divideBudget(
    {
      input: { format, byteLength, meanRecordBytes: workload.meanRecordBytes },
      inputCount: sources.length,
      runBytes: getRunMemoryNeed(prefersPageCache ? 0 : runBytes),
      needsLargeRuns: workload.needsLargeRuns ?? selectedBytes < allRunBytes,
      memoryBytes,
      requestedThreadCount: options.threads === undefined ? undefined : resolveThreads(options.threads),
      coreCount: isTiny ? 1 : getAvailableCores(),
      maxWorkerCount: getMaxWorkerCount(limits),
      mayUseCallingThread: options.useCallingThread ?? false,
      waitsForDisk:
        usesS3 ||
        hasDirectInput ||
        ((output?.isDirect ?? false) && !expectsSmallOutput) ||
        (runBytes < Infinity && runBytes > memoryBytes / 2 + cacheBytes),
      usesStreams: (output?.isStream ?? false) || sources.some(({ stream }) => stream && !stream.pipe),
      compressionBytes: getCompressionMemory(workload, options),
      uploadBytes: usesS3 ? (output?.uploadBytes ?? 0) : undefined,
      readsRemote: workload.readsRemote ?? false,
    },
    tuning,
  );
  return {
    ...budget,
    tuning,
    ...getReduction(workload),
    memoryBytes,
    isMemoryAdaptive:
      options.memory === undefined && inputBytes >= tuning.largeJobBytes && tempDirectories.length > 0,
    isLargeJob: inputBytes >= tuning.largeJobBytes,
    keyedExpansion,
    io: options.io,
    cacheBytes,
    tempDirectories,
    tempFreeBytes,
    compressesSpills: options.tempCompression === 'zstd',
    maxTempFileCount: Math.floor(limits.descriptorCount / DESCRIPTORS_PER_TEMP_FILE),
  };
}
