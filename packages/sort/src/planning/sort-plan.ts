// The plan of a job, and the choices that both algorithms share. Everything in this directory is pure.
import type { Reduction } from '@ts/merge/engine';
import { type Format, getFormatTraits, getKeyedFormat } from '@ts/records/engine';
import { type IoMode, MiB } from '@ts/runtime';
import type { Budget } from './budget.ts';
import type { DataShape } from './data-shape.ts';
import type { Tuning } from './tuning.ts';

/** Tasks are small enough that no thread is left with much to do at the end of a stage. */
const MIN_TASKS_PER_THREAD = 6;
/** Run memory is allocated in segments, whose unused ends take up to this much more. */
const FRAGMENTATION_FACTOR = 1.04;

export interface SortPlan extends Budget, Reduction {
  tuning: Tuning;
  memoryBytes: number;
  /** Whether run memory is a ceiling that yields to other processes, as it is under the default budget. */
  isMemoryAdaptive: boolean;
  /** Whether the job is large enough to gain from huge pages. */
  isLargeJob: boolean;
  /** The size of the input's records with their keys stored beside them, as a multiple of their own size. */
  keyedExpansion: number | undefined;
  io: IoMode | undefined;
  /** What may be spilled through the page cache. */
  cacheBytes: number;
  tempDirectories: string[];
  tempFreeBytes: number;
  compressesSpills: boolean;
  /** How many temporary files the limit on descriptors allows each pass. */
  maxTempFileCount: number;
}

/** The runs of one pass over an input. */
export interface RunPlan extends DataShape {
  /** Their size as a multiple of the input's. */
  expansion: number;
  /** Where the runs that do not fit in memory are expected to be. */
  tier: 'memory' | 'cache' | 'disk';
  spilledBytes: number;
}

/** Returns the run memory that holds `byteLength` bytes of runs. */
export function getRunMemoryNeed(byteLength: number): number {
  return byteLength * FRAGMENTATION_FACTOR + Math.min(byteLength / 2, 128 * MiB) + (byteLength && MiB);
}

/** Returns the size of runs as a multiple of the input's, if they must store keys. */
export function estimateRequiredExpansion({
  format,
  meanRecordBytes,
}: Omit<DataShape, 'byteLength'>): number | undefined {
  const { requiredKeyBytes } = getFormatTraits(format);
  return requiredKeyBytes && 1 + requiredKeyBytes / meanRecordBytes;
}

/** Chooses the format of the runs, and predicts where they will be. `freeRunBytes` is the unused run memory. */
export function planRuns(plan: SortPlan, input: DataShape, freeRunBytes: number): RunPlan {
  const requiredExpansion = estimateRequiredExpansion(input);
  const { keyedExpansion = requiredExpansion ?? Infinity, tuning } = plan;
  const inputBytes = input.byteLength ?? Infinity;
  const keyedFormat = keyedExpansion === Infinity ? undefined : getKeyedFormat(input.format);
  const keyedBytes = keyedExpansion * inputBytes;
  const hasTempSpace = input.byteLength === undefined || inputBytes + keyedBytes <= plan.tempFreeBytes;
  const storesKeys =
    keyedFormat !== undefined &&
    (requiredExpansion !== undefined ||
      FRAGMENTATION_FACTOR * keyedBytes <= freeRunBytes ||
      (keyedExpansion <= tuning.maxSpilledKeyExpansion && hasTempSpace));
  const format: Format = storesKeys ? keyedFormat : input.format;
  const expansion = storesKeys ? keyedExpansion : 1;
  const spilledBytes = Math.max(expansion * inputBytes - freeRunBytes, 0);
  return {
    format,
    expansion,
    byteLength: input.byteLength && Math.ceil(expansion * input.byteLength),
    meanRecordBytes: expansion * input.meanRecordBytes,
    tier: spilledBytes === 0 ? 'memory' : spilledBytes <= plan.cacheBytes ? 'cache' : 'disk',
    spilledBytes,
  };
}

/** Returns the most that one task of a stage over `byteLength` bytes should take on. */
export function getBalancedTaskBytes({ threadCount }: Budget, byteLength: number): number {
  return threadCount > 1 ? byteLength / threadCount / MIN_TASKS_PER_THREAD : Infinity;
}

/** The limit applies to the user's records, and was checked before their keys were stored beside them. */
export function getMaxRecordBytes(plan: Budget, { format }: Pick<DataShape, 'format'>): number {
  return format.layout === 'keyed' ? Infinity : plan.maxRecordBytes;
}
