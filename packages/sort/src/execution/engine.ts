// What all stages of a job share: the plan, the threads, the memory pool and the statistics.
import {
  createMemoryPool,
  type JobOptions,
  type MemoryPool,
  Pool,
  type Scope,
  StreamFeeder,
  trackProgress,
  WorkerCache,
} from '@ts/runtime';
import type { SortPlan } from '../planning/sort-plan.ts';
import { type SortTasks, TASKS } from '../tasks/index.ts';
import workerScript from '../tasks/worker-entry.ts?worker';
import { Recorder } from './recorder.ts';

export interface Engine {
  scope: Scope;
  plan: SortPlan;
  pool: Pool<SortTasks>;
  memoryPool: MemoryPool;
  feeder: StreamFeeder;
  recorder: Recorder;
  /** Set if the plan has a limit: how many records the output still lacks. */
  remainingCount: Float64Array | undefined;
  /** Whether tasks sum the checksums of the input's records. */
  sumsChecksums: boolean;
  /** Announces a stage to the user, and returns the function that counts its bytes. */
  startProgress(stage: string, totalBytes: number | undefined): (byteLength: number) => void;
}

/** How the workers read from other nodes. */
export type RemoteAccess = Pick<ConstructorParameters<typeof Pool>[2], 'remoteClient' | 'onRemoteFailure'>;

export interface EngineOptions extends Pick<JobOptions, 'onProgress'> {
  /** The `process.uptime()` at which the job started. */
  startTime?: number;
  verify?: boolean;
  remote?: RemoteAccess;
  /** From `createWorkerCache`. With `returnsWorkers`, the next engine gets this one's workers. */
  workerCache?: WorkerCache;
  returnsWorkers?: boolean;
}

export function createWorkerCache(): WorkerCache {
  return new WorkerCache(workerScript);
}

export function startEngine(scope: Scope, plan: SortPlan, options: EngineOptions): Engine {
  const { threadCount, workerCount, arenaBytes, isLargeJob } = plan;
  const pool = new Pool(
    scope,
    { tasks: TASKS, workerScript },
    {
      workerCount,
      localRunnerCount: threadCount - workerCount,
      arenaBytes,
      isLargeJob,
      workerCache: options.workerCache,
      returnsWorkers: options.returnsWorkers,
      ...options.remote,
    },
  );
  const recorder = new Recorder(options.startTime ?? process.uptime());
  pool.onActivity = recorder.recordActivity;
  return {
    scope,
    plan,
    pool,
    memoryPool: createMemoryPool(plan.runMemoryBytes, plan.isMemoryAdaptive),
    feeder: new StreamFeeder(scope, (error) => pool.fail(error)),
    recorder,
    remainingCount:
      plan.limit === undefined ? undefined : new Float64Array(new SharedArrayBuffer(8)).fill(plan.limit),
    sumsChecksums: options.verify ?? false,
    startProgress: (stage, totalBytes) => trackProgress(options, stage, totalBytes),
  };
}
