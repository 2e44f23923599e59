import { TsortError } from './errors.ts';

type Handler = () => unknown;

/** A thread that is blocked on a pipe cannot be stopped. After this time, the job ends without waiting for it. */
const STOP_TIMEOUT_MS = 300;

function runHandlers(handlers: Handler[]): Promise<unknown> {
  return Promise.allSettled(handlers.map(async (handler) => handler()));
}

/** The lifetime of one job. However the job ends, its threads stop, partial output is removed and descriptors close. */
export class Scope {
  ended = false;
  private readonly stopHandlers: Handler[] = [];
  private readonly undoHandlers: Handler[] = [];
  private readonly releaseHandlers: Handler[] = [];

  private constructor(readonly signal: AbortSignal | undefined) {}

  static async run<Result>(
    signal: AbortSignal | undefined,
    job: (scope: Scope) => Promise<Result>,
  ): Promise<Result> {
    signal?.throwIfAborted();
    const scope = new Scope(signal);
    try {
      return await job(scope);
    } finally {
      await scope.end();
    }
  }

  /** Registers how to stop threads. They stop before descriptors close, or they could write to a reused number. */
  onStop(stop: Handler): void {
    this.stopHandlers.push(stop);
  }

  /** Registers how to remove partial output, which happens even if a thread does not stop. */
  onRollback(remove: Handler): void {
    this.undoHandlers.push(remove);
  }

  /** Registers how to release a descriptor or memory, which happens once the threads have stopped. */
  onRelease(close: Handler): void {
    this.releaseHandlers.push(close);
  }

  readonly throwIfEnded = (): void => {
    if (this.ended) throw new TsortError('ECANCELED', 'the job has ended');
  };

  /** Settles as `work` does, unless the job is cancelled first. */
  race<Result>(work: Promise<Result>): Promise<Result> {
    const { signal } = this;
    if (!signal) return work;
    return new Promise((resolve, reject) => {
      const cancel = (): void => reject(signal.reason);
      if (signal.aborted) cancel();
      signal.addEventListener('abort', cancel);
      work.then(resolve, reject).finally(() => signal.removeEventListener('abort', cancel));
    });
  }

  private async end(): Promise<void> {
    this.ended = true;
    const stopping = runHandlers(this.stopHandlers);
    await runHandlers(this.undoHandlers);
    const releasing = stopping.then(() => runHandlers(this.releaseHandlers));
    const timeout = new Promise((resolve) => {
      const timer = setTimeout(resolve, STOP_TIMEOUT_MS);
      void stopping.then(() => clearTimeout(timer));
    });
    await Promise.race([releasing, timeout]);
  }
}
