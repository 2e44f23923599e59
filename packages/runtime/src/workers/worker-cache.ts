// Workers that belong to no pool. One takes about 40 ms to start and several times that to optimize its code, so it is
// started while a job is still being planned, or kept from one pool for the next.
import fs from 'node:fs';
import type { Worker } from 'node:worker_threads';
import type { PoolMessage, WorkerMessage } from './task.ts';

/** Records live in arenas, so a small young generation costs no time and keeps each worker's heap small. */
const YOUNG_GENERATION_MB = 3;
const IDLE_TIMEOUT_MS = 10_000;

export class WorkerCache implements AsyncDisposable {
  /** With the timer that ends each one. */
  private readonly idleWorkers = new Map<Worker, NodeJS.Timeout>();
  private isDisposed = false;

  /** `script` is a bundle that passes a table of tasks to `serve`. */
  constructor(private readonly script: string) {}

  /** Starts a worker that a pool will soon take. If that fails, the pool starts its own. */
  startWorkerAhead(): void {
    try {
      this.addIdleWorker(this.startWorker());
    } catch {}
  }

  takeWorker(): Worker {
    const [worker] = this.idleWorkers.keys();
    if (!worker) return this.startWorker();
    this.removeIdleWorker(worker);
    return worker;
  }

  /** Takes back a worker that is running no task, once it has freed its pool's memory. */
  async returnWorker(worker: Worker): Promise<void> {
    const { promise, resolve } = Promise.withResolvers<boolean>();
    const handleMessage = (message: WorkerMessage): void => void (message === 'detached' && resolve(true));
    const handleExit = (): void => resolve(false);
    worker.on('message', handleMessage).on('exit', handleExit);
    worker.postMessage('detach' satisfies PoolMessage);
    const isDetached = await promise;
    worker.off('message', handleMessage).off('exit', handleExit);
    if (isDetached && !this.isDisposed) this.addIdleWorker(worker);
    else await worker.terminate();
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.isDisposed = true;
    await Promise.all(this.idleWorkers.keys().map((worker) => this.endIdleWorker(worker)));
  }

  private startWorker(): Worker {
    // libuv starts its threads on first use, and aborts the process if workers have used up the limit on threads by then.
    fs.access('/', () => {});
    const worker = new (process.getBuiltinModule('node:worker_threads').Worker)(this.script, {
      eval: true,
      execArgv: process.execArgv.filter((flag) => flag.endsWith('experimental-ffi')),
      // Otherwise Node opens process.stdout, which makes a piped standard output non-blocking.
      stdout: true,
      stderr: true,
      resourceLimits: { maxYoungGenerationSizeMb: YOUNG_GENERATION_MB },
    });
    const forget = (): void => this.removeIdleWorker(worker);
    return worker.on('error', forget).on('exit', forget);
  }

  private addIdleWorker(worker: Worker): void {
    this.idleWorkers.set(worker, setTimeout(() => this.endIdleWorker(worker), IDLE_TIMEOUT_MS).unref());
  }

  private removeIdleWorker(worker: Worker): void {
    clearTimeout(this.idleWorkers.get(worker));
    this.idleWorkers.delete(worker);
  }

  private endIdleWorker(worker: Worker): Promise<unknown> {
    this.removeIdleWorker(worker);
    return worker.terminate();
  }
}
