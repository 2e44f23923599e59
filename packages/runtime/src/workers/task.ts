// What the executor and its threads say to each other.
import type { ErrorCode } from '../errors.ts';
import type { Arena } from '../memory/arena.ts';
import type { BlockIo } from '../storage/block-io.ts';
import type { IoCounters, RemoteClientSettings } from '../storage/drivers/driver.ts';
import type { RemoteFailure } from '../storage/drivers/remote.ts';
import type { WaitForChange } from './synchronization.ts';

/** What a thread provides to the task that it runs. The arena is empty when the task starts. */
export interface TaskContext {
  arena: Arena;
  io: BlockIo;
  waitForChange: WaitForChange;
  /** A task awaits this between blocks. On the calling thread it runs the event loop, and throws once the job has ended. */
  checkpoint(): Promise<void>;
  reportProgress(byteLength: number): void;
  /** Makes the current task the last one of its stage. */
  endStage(): void;
}

/** A task is a function of plain data. All tasks of a stage get the same `input`, and differ in `taskIndex`. */
export type Task<Input, Result> = (context: TaskContext, input: Input, taskIndex: number) => Promise<Result>;
export type TaskTable = Record<string, Task<never, unknown>>;

export interface ThreadSettings {
  arenaBytes: number;
  /** Whether the job is large enough to gain from huge pages and larger pipes, which require loading node:ffi. */
  isLargeJob: boolean;
  remoteClient?: RemoteClientSettings;
}

/** Indexes into `Stage.queue`. */
export const NEXT_TASK = 0;
export const TASK_COUNT = 1;

/** Sent once to each thread. Threads then claim task indexes from `queue` without further messages. */
export interface Stage {
  id: number;
  taskName: string;
  input: unknown;
  queue: Int32Array;
}

/** Lowers the number of tasks in a stage, so that none from `taskCount` on is started. */
export function limitTaskCount({ queue }: Stage, taskCount: number): void {
  for (let current = Atomics.load(queue, TASK_COUNT); taskCount < current;)
    current = Atomics.compareExchange(queue, TASK_COUNT, current, taskCount);
}

export type TaskOutcome =
  | { result: unknown }
  | { errorCode: ErrorCode; errorMessage: string }
  /** Only on the calling thread, where the error needs no cloning. */
  | { error: unknown };

/** Sent when a task ends, and without `outcome` while a long one runs. */
export interface TaskReport {
  stageId: number;
  taskIndex: number;
  progressBytes: number;
  counters: IoCounters;
  outcome?: TaskOutcome;
}

/** A pool sends a worker its settings and then stages. After 'detach', another pool may do the same. */
export type PoolMessage = ThreadSettings | Stage | 'detach';
export type WorkerMessage = 'ready' | TaskReport | RemoteFailure | 'detached';
