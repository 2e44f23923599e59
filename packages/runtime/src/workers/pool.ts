// The executor: a pool of threads that runs a job's tasks, one stage at a time.
//
// A stage is sent to each thread once. Threads claim task indexes from a counter in shared memory, and send one
// report for each task, so they never wait for the calling thread. Results are delivered in index order.
import type { Worker } from 'node:worker_threads';
import { getErrorCode, getErrorMessage, TsortError } from '../errors.ts';
import { yieldToEventLoop } from '../event-loop.ts';
import type { Scope } from '../scope.ts';
import type { IoCounters } from '../storage/drivers/driver.ts';
import type { RemoteFailure } from '../storage/drivers/remote.ts';
import { createAsyncWait } from './synchronization.ts';
import {
  limitTaskCount,
  type Stage,
  TASK_COUNT,
  type TaskOutcome,
  type TaskReport,
  type TaskTable,
  type ThreadSettings,
  type WorkerMessage,
} from './task.ts';
import { TaskRunner } from './task-runner.ts';
import { WorkerCache } from './worker-cache.ts';

const MAX_TASK_COUNT = 2 ** 31 - 2 ** 16;
/** Tasks on the calling thread run its event loop at this interval. */
const YIELD_INTERVAL_MS = 4;
/** The calling thread shares a job with workers only if the caller has no other use for it. */
const DEDICATED_YIELD_INTERVAL_MS = 20;

export interface TaskProgram<Tasks extends TaskTable> {
  tasks: Tasks;
  /** A bundled script that passes `tasks` to `serve`. */
  workerScript: string;
}

export interface PoolOptions extends ThreadSettings {
  workerCount: number;
  /** The number of task runners on the calling thread. Only tests use more than one. */
  localRunnerCount: number;
  onRemoteFailure?(failure: RemoteFailure): void;
  /** Where the workers come from. With `returnsWorkers` they go back there, unless a task has failed or was abandoned. */
  workerCache?: WorkerCache;
  returnsWorkers?: boolean;
}

export interface StageOptions<Result> {
  /** Infinity if a task ends the stage with `endStage`. */
  taskCount: number;
  /** Called in index order. If it returns false, the stage ends without waiting for its other tasks. */
  onResult?(result: Result, taskIndex: number): unknown;
  onProgress?(byteLength: number): void;
}

interface ActiveStage extends StageOptions<never> {
  stage: Stage;
  /** Outcomes that arrived before those of lower indexes. */
  pendingOutcomes: Map<number, TaskOutcome>;
  nextIndex: number;
  completion: PromiseWithResolvers<void>;
}

export type TaskInput<Tasks extends TaskTable, Name extends keyof Tasks> = Parameters<Tasks[Name]>[1];
export type TaskResult<Tasks extends TaskTable, Name extends keyof Tasks> = Awaited<ReturnType<Tasks[Name]>>;

export class Pool<Tasks extends TaskTable> {
  /** Called for each report, with the index of the thread that sent it. */
  onActivity: ((threadIndex: number, counters: IoCounters) => void) | undefined;
  private readonly localRunners: TaskRunner[];
  /** With the function that removes the pool's listeners from each. */
  private readonly workers = new Map<Worker, () => void>();
  private readonly workerCache: WorkerCache;
  private unstartedWorkerCount: number;
  private active: ActiveStage | undefined;
  private stageCount = 0;
  /** The stages of which every task has reported. */
  private completeStageCount = 0;
  private stopping: Promise<unknown> | undefined;
  private failure: { error: unknown } | undefined;

  /** The threads run until `scope` ends or `stop` is called. */
  constructor(
    private readonly scope: Scope,
    private readonly program: TaskProgram<Tasks>,
    private readonly options: PoolOptions,
  ) {
    this.workerCache = options.workerCache ?? new WorkerCache(program.workerScript);
    this.unstartedWorkerCount = options.workerCount;
    scope.onStop(() => this.stop());
    void this.startWorkers();
    this.localRunners = Array.from({ length: options.localRunnerCount }, (_, index) =>
      this.createLocalRunner(index),
    );
  }

  /** Runs one stage. If several tasks fail, it throws the error of the lowest index, whatever the thread count. */
  async runStage<Name extends keyof Tasks & string>(
    taskName: Name,
    input: TaskInput<Tasks, Name>,
    options: StageOptions<TaskResult<Tasks, Name>>,
  ): Promise<void> {
    this.throwIfFailed();
    if (options.taskCount === 0) return;
    const queue = new Int32Array(new SharedArrayBuffer(8));
    queue[TASK_COUNT] = Math.min(options.taskCount, MAX_TASK_COUNT);
    const stage: Stage = { id: ++this.stageCount, taskName, input, queue };
    const completion = Promise.withResolvers<void>();
    this.active = { ...options, stage, pendingOutcomes: new Map(), nextIndex: 0, completion };
    for (const worker of this.workers.keys()) worker.postMessage(stage);
    for (const runner of this.localRunners) runner.enqueueStage(stage);
    try {
      await this.scope.race(completion.promise);
    } finally {
      limitTaskCount(stage, 0);
      this.active = undefined;
    }
  }

  /** Runs one stage, and returns its results in index order. */
  async collectResults<Name extends keyof Tasks & string>(
    taskName: Name,
    input: TaskInput<Tasks, Name>,
    taskCount: number,
    onProgress?: (byteLength: number) => void,
  ): Promise<TaskResult<Tasks, Name>[]> {
    const results: TaskResult<Tasks, Name>[] = [];
    await this.runStage(taskName, input, {
      taskCount,
      onProgress,
      onResult: (result) => results.push(result),
    });
    return results;
  }

  /** Fails the current stage and all later ones with `error`. */
  fail(error: unknown): void {
    this.failure ??= { error };
    this.active?.completion.reject(this.failure.error);
  }

  stop(): Promise<unknown> {
    const returnsWorkers =
      this.options.returnsWorkers && !this.failure && this.completeStageCount === this.stageCount;
    this.fail(new TsortError('WORKER_DIED', 'the thread pool has stopped'));
    this.stopping ??= Promise.all([
      ...this.workers.entries().map(([worker, removeListeners]) => {
        removeListeners();
        return returnsWorkers ? this.workerCache.returnWorker(worker) : worker.terminate();
      }),
      ...this.localRunners.map((runner) => runner.stop()),
    ]);
    return this.stopping;
  }

  private throwIfFailed(): void {
    if (this.failure) throw this.failure.error;
  }

  private createLocalRunner(threadIndex: number): TaskRunner {
    const interval = this.options.workerCount > 0 ? DEDICATED_YIELD_INTERVAL_MS : YIELD_INTERVAL_MS;
    let nextYieldTime = 0;
    return new TaskRunner(this.program.tasks, this.options, {
      mayBlock: false,
      waitForChange: createAsyncWait(() => this.throwIfFailed()),
      checkpoint: async () => {
        if (process.uptime() >= nextYieldTime) {
          await yieldToEventLoop();
          nextYieldTime = process.uptime() + interval / 1000;
        }
        this.scope.signal?.throwIfAborted();
        this.throwIfFailed();
      },
      toOutcome: (error) => ({ error }),
      sendReport: (report) => this.handleReport(threadIndex, report),
    });
  }

  /** Each start takes milliseconds of the calling thread, so the event loop runs between them. */
  private async startWorkers(): Promise<void> {
    const { workerCount, localRunnerCount } = this.options;
    for (let index = 0; index < workerCount; index++) {
      if (index > 0 || localRunnerCount === 0) await yieldToEventLoop();
      if (this.failure) return;
      this.unstartedWorkerCount--;
      try {
        this.startWorker(localRunnerCount + index);
      } catch (error) {
        this.handleStartFailure(error);
      }
    }
  }

  private startWorker(threadIndex: number): void {
    const { arenaBytes, isLargeJob, remoteClient, onRemoteFailure } = this.options;
    const worker = this.workerCache.takeWorker();
    let isReady = false;
    const handleDeath = (cause: unknown): void => {
      if (isReady)
        this.fail(
          new TsortError('WORKER_DIED', `a worker thread died: ${getErrorMessage(cause)}`, { cause }),
        );
      else if (this.workers.delete(worker)) this.handleStartFailure(cause);
    };
    const handleMessage = (message: Exclude<WorkerMessage, 'detached'>): void => {
      if (message === 'ready') isReady = true;
      else if ('stageId' in message) this.handleReport(threadIndex, message);
      else onRemoteFailure?.(message);
    };
    const handleExit = (exitCode: number): void => handleDeath(`it exited with status ${exitCode}`);
    worker.on('message', handleMessage).on('error', handleDeath).on('exit', handleExit);
    this.workers.set(worker, () =>
      worker.off('message', handleMessage).off('error', handleDeath).off('exit', handleExit),
    );
    worker.postMessage({ arenaBytes, isLargeJob, remoteClient } satisfies ThreadSettings);
    if (this.active) worker.postMessage(this.active.stage);
  }

  /** A worker that cannot start has claimed no task, so the job continues while it has any other thread. */
  private handleStartFailure(cause: unknown): void {
    if (this.workers.size + this.unstartedWorkerCount + this.options.localRunnerCount > 0) return;
    const isOutOfMemory = getErrorCode(cause) === 'OUT_OF_MEMORY';
    const hint = isOutOfMemory ? '' : '; raise the limit on processes (ulimit -u) or open files (ulimit -n)';
    const message = `cannot start a worker thread: ${getErrorMessage(cause)}${hint}`;
    this.fail(new TsortError(isOutOfMemory ? 'OUT_OF_MEMORY' : 'WORKER_DIED', message, { cause }));
  }

  private handleReport(threadIndex: number, report: TaskReport): void {
    const { active } = this;
    if (active?.stage.id !== report.stageId) return;
    try {
      this.onActivity?.(threadIndex, report.counters);
      if (report.progressBytes > 0) active.onProgress?.(report.progressBytes);
      if (report.outcome) active.pendingOutcomes.set(report.taskIndex, report.outcome);
      if (this.deliverOutcomes(active)) return;
      if (active.nextIndex === active.taskCount) this.completeStageCount++;
      active.completion.resolve();
    } catch (error) {
      this.fail(error);
    }
    limitTaskCount(active.stage, 0);
    this.active = undefined;
  }

  /** Delivers the outcomes that are next in index order. Returns whether the stage continues. */
  private deliverOutcomes(active: ActiveStage): boolean {
    const { pendingOutcomes, stage } = active;
    while (active.nextIndex < Atomics.load(stage.queue, TASK_COUNT)) {
      const outcome = pendingOutcomes.get(active.nextIndex);
      if (!outcome) return true;
      pendingOutcomes.delete(active.nextIndex);
      if ('error' in outcome) throw outcome.error;
      if ('errorCode' in outcome) throw new TsortError(outcome.errorCode, outcome.errorMessage);
      if (active.onResult?.(outcome.result as never, active.nextIndex) === false) return false;
      active.nextIndex++;
    }
    return false;
  }
}
