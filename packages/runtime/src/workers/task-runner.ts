// Runs tasks on one thread, which is a worker or the calling thread.
import { getErrorMessage, TsortError } from '../errors.ts';
import { Arena } from '../memory/arena.ts';
import { MiB } from '../numbers.ts';
import { BlockIo } from '../storage/block-io.ts';
import { canAdvisePages, releasePages, requestHugePages } from '../system/page-calls.ts';
import { type WaitForChange, waitBlocking } from './synchronization.ts';
import {
  limitTaskCount,
  NEXT_TASK,
  type PoolMessage,
  type Stage,
  TASK_COUNT,
  type TaskContext,
  type TaskOutcome,
  type TaskReport,
  type TaskTable,
  type ThreadSettings,
  type WorkerMessage,
} from './task.ts';

const PROGRESS_INTERVAL_BYTES = 32 * MiB;

/** What differs between a worker and the calling thread. */
export interface ThreadHost {
  mayBlock: boolean;
  /** Whether the thread has served another pool, whose shared memory only a garbage collection frees. */
  hasGarbage?: boolean;
  waitForChange: WaitForChange;
  checkpoint(): Promise<void>;
  toOutcome(error: unknown): TaskOutcome;
  sendReport(report: TaskReport): void;
}

export class TaskRunner {
  private idle: Promise<void> = Promise.resolve();
  private readonly releasesPages: boolean;
  private readonly arena: Arena;
  private readonly io: BlockIo;

  constructor(
    private readonly tasks: TaskTable,
    { arenaBytes, isLargeJob, remoteClient }: ThreadSettings,
    private readonly host: ThreadHost,
  ) {
    this.releasesPages = isLargeJob && canAdvisePages();
    this.arena = new Arena(arenaBytes, this.releasesPages && !host.hasGarbage);
    if (isLargeJob) requestHugePages(this.arena.bytes);
    this.io = new BlockIo(this.arena, { ...host, isLargeJob, remoteClient });
  }

  /** Waits until all stages that were enqueued have been processed, and frees the arena and the connections. */
  async stop(): Promise<void> {
    await this.idle;
    this.io.disconnect();
    if (this.releasesPages) releasePages(this.arena.bytes);
  }

  enqueueStage(stage: Stage): void {
    this.idle = this.idle.then(async () => {
      for (;;) {
        const taskIndex = Atomics.add(stage.queue, NEXT_TASK, 1);
        if (taskIndex >= Atomics.load(stage.queue, TASK_COUNT)) return;
        await this.runTask(stage, taskIndex);
      }
    });
  }

  private async runTask(stage: Stage, taskIndex: number): Promise<void> {
    const { arena, io, host } = this;
    let progressBytes = 0;
    const sendReport = (outcome?: TaskOutcome): void => {
      host.sendReport({ stageId: stage.id, taskIndex, progressBytes, counters: io.takeCounters(), outcome });
      progressBytes = 0;
    };
    const context: TaskContext = {
      arena,
      io,
      waitForChange: host.waitForChange,
      checkpoint: host.checkpoint,
      endStage: () => limitTaskCount(stage, taskIndex + 1),
      reportProgress(byteLength) {
        progressBytes += byteLength;
        if (progressBytes >= PROGRESS_INTERVAL_BYTES) sendReport();
      },
    };
    let outcome: TaskOutcome;
    try {
      await host.checkpoint();
      arena.reset();
      using _descriptors = io;
      outcome = { result: await this.tasks[stage.taskName]!(context, stage.input as never, taskIndex) };
    } catch (error) {
      context.endStage();
      outcome = host.toOutcome(error instanceof SuppressedError ? error.suppressed : error);
    }
    sendReport(outcome);
  }
}

/** Runs the stages that pools send. The entry file of a worker calls this. */
export function serve(tasks: TaskTable): void {
  const parentPort = process.getBuiltinModule('node:worker_threads').parentPort!;
  const send = (message: WorkerMessage): void => parentPort.postMessage(message);
  let runner: TaskRunner | undefined;
  let poolCount = 0;
  parentPort.on('message', (message: PoolMessage) => {
    if (message === 'detach') {
      void runner!.stop().then(() => send('detached'));
      runner = undefined;
    } else if ('queue' in message) runner!.enqueueStage(message);
    else {
      runner = new TaskRunner(tasks, message, {
        mayBlock: true,
        hasGarbage: poolCount++ > 0,
        waitForChange: waitBlocking,
        checkpoint: async () => {},
        toOutcome: (error) => ({
          errorCode: error instanceof TsortError ? error.code : 'INTERNAL',
          errorMessage: getErrorMessage(error),
        }),
        sendReport: send,
      });
      send('ready');
    }
  });
}
