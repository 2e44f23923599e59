// Starts the sort engine of @ts/sort for one step, so that a node runs the same tasks as a single machine.
import type { Reduction } from '@ts/merge/engine';
import type { Splitters } from '@ts/partition/engine';
import type { Dataset } from '@ts/records/engine';
import {
  canAdvisePages,
  createMemoryPool,
  getPageCacheCapacity,
  isS3Url,
  type MemoryPool,
  type Scope,
} from '@ts/runtime';
import { parseAddress } from '@ts/shuffle';
import {
  createPlan,
  type DistributionPlan,
  type Engine,
  planDistribution,
  planRuns,
  RunStore,
  startEngine,
  type Workload,
} from '@ts/sort/engine';
import type { PartLocation, SortSettings } from '../../protocol.ts';
import type { StepContext } from '../context.ts';
import { getStepMemory } from '../run-memory.ts';

/** So that whole ranges can be divided evenly among the output parts. */
const MIN_RANGES_PER_OUTPUT = 64;

/** One file of the input. The records are the `length` bytes from `offset` on, which for a compressed file are all of it. */
export interface InputFile {
  name: string;
  size: number;
  /** Its ETag, or its size and modification time. */
  version: string;
  offset: number;
  length: number;
  /** The number of its first line or record. */
  firstNumber: number;
  isCompressed: boolean;
}

/** The input that a job sorts. */
export interface SortSource extends Pick<Dataset, 'format' | 'resultFormat' | 'header' | 'meanRecordBytes'> {
  setName: string;
  /** Empty unless the input is a data set. */
  parts: PartLocation[];
  files: InputFile[];
  outputCount: number;
  settings: SortSettings;
  reduction: Reduction;
  /** Without the headers. It is an estimate if a file is compressed. */
  byteLength: number;
}

/** What the first step of a job decides for all nodes. */
export interface ClusterPlan extends SortSource {
  /** Where each share of the input starts, and where the last one ends. */
  boundaries: number[];
  splitters: Splitters;
  rounds: number;
}

/** Returns how many of the input's parts are on this node's machine, whose page cache their nodes share. */
export function countColocatedParts({ address }: StepContext, { parts }: Pick<SortSource, 'parts'>): number {
  const { host } = parseAddress(address);
  return Math.max(parts.filter((part) => parseAddress(part.address).host === host).length, 1);
}

export function createEngine(
  scope: Scope,
  context: StepContext,
  source: SortSource,
  { startProgress, output }: { startProgress?: Engine['startProgress']; output?: Workload['output'] } = {},
): Engine {
  const { format, meanRecordBytes, byteLength, settings } = source;
  const readsObjects = source.files.some(({ name }) => isS3Url(name));
  const plan = createPlan(
    // Runs outlast a step, so their memory is not part of its plan.
    {
      format,
      meanRecordBytes,
      byteLength,
      sources: [],
      ...source.reduction,
      output,
      readsObjects,
      writesRuns: false,
      readsRemote: true,
      needsLargeRuns: true,
    },
    {
      threads: settings.threads ?? context.limits.threads,
      memory: getStepMemory(context, settings.memory),
      io: settings.io,
      tempDir: context.directory.roots,
      tuning: settings.tuning,
    },
  );
  const cacheBytes = Math.min(
    getPageCacheCapacity() / countColocatedParts(context, source),
    plan.tuning.maxCachedBytes,
  );
  const engine = startEngine(
    scope,
    { ...plan, cacheBytes },
    {
      remote: context.remote,
      verify: settings.verify,
      workerCache: context.workerCache,
      // Only the end of a worker frees its S3 client and, without madvise, its arena.
      returnsWorkers: !readsObjects && output?.uploadBytes === undefined && canAdvisePages(),
    },
  );
  return { ...engine, startProgress: startProgress ?? engine.startProgress };
}

/** Returns a store whose runs last until the job ends. Without `memoryPool`, they are all in files. */
export function createJobStore(
  { job }: StepContext,
  { plan }: Engine,
  expectedBytes: number,
  memoryPool: MemoryPool = createMemoryPool(0, false),
): RunStore {
  return new RunStore({ plan, memoryPool, scope: job.scope }, { expectedBytes, fileCount: plan.threadCount });
}

/**
 * Runs hold the records alone, since the network is the bottleneck. A read from another node costs as one from a disk, unless all
 * `memoryRunCount` runs are in memory. Smaller batches then stay in the CPU cache, and leave the links idle for less time.
 */
export function planClusterDistribution(
  { plan }: Engine,
  source: SortSource,
  memoryRunCount = Infinity,
): DistributionPlan {
  const runs = planRuns(plan, source, 0);
  const tier = source.outputCount > 1 ? 'disk' : runs.tier;
  const sizes = planDistribution(plan, source, { ...runs, tier }, MIN_RANGES_PER_OUTPUT * source.outputCount);
  return {
    ...sizes,
    unorderedBatchBytes: Math.min(memoryRunCount * plan.tuning.cachedReadBytes, sizes.batchBytes),
  };
}
