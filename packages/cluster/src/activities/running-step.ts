// A step that outlives the Temporal activity that started it. If that activity times out, as it does when Temporal restarts,
// the workflow schedules another for the same step, which takes over the work or its result.
import type { Heartbeat } from '../protocol.ts';

/** A step that no activity has waited for during this time is cancelled. */
const ABANDON_TIMEOUT_MS = 120_000;

export class RunningStep {
  progress: Omit<Heartbeat, 'elapsedMs'> | undefined;
  readonly result: Promise<unknown>;
  private readonly controller = new AbortController();
  private waiterCount = 0;
  private abandonTimer: NodeJS.Timeout | undefined;

  constructor(
    work: (
      signal: AbortSignal,
      reportProgress: (progress: RunningStep['progress']) => void,
    ) => Promise<unknown>,
  ) {
    this.result = work(this.controller.signal, (progress) => {
      this.progress = progress;
    });
    this.result.catch(() => {});
  }

  /** Settles with the step, or rejects once `cancelled` aborts. The step then goes on, unless `isFinal` returns true. */
  async wait(cancelled: AbortSignal, isFinal: () => boolean): Promise<unknown> {
    this.waiterCount++;
    clearTimeout(this.abandonTimer);
    const { promise: detached, reject } = Promise.withResolvers<never>();
    const onCancel = (): void =>
      isFinal() ? this.controller.abort(cancelled.reason) : reject(cancelled.reason);
    if (cancelled.aborted) onCancel();
    cancelled.addEventListener('abort', onCancel);
    try {
      return await Promise.race([this.result, detached]);
    } finally {
      cancelled.removeEventListener('abort', onCancel);
      if (--this.waiterCount === 0)
        this.abandonTimer = setTimeout(() => this.cancelIfAbandoned(), ABANDON_TIMEOUT_MS).unref();
    }
  }

  cancelIfAbandoned(): void {
    if (this.waiterCount === 0)
      this.controller.abort(Object.assign(new Error('the step was abandoned'), { code: 'ECANCELED' }));
  }
}
