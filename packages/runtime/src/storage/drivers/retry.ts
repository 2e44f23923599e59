import { getErrorCode } from '../../errors.ts';
import { createSharedCell } from '../../workers/synchronization.ts';

const MIN_DELAY_MS = 0.02;
const MAX_DELAY_MS = 8;

/** Repeats a read or write that was interrupted (EINTR), or that found a non-blocking pipe not ready (EAGAIN). */
export function retryOnEagain(call: () => number): number {
  for (let delayMs = MIN_DELAY_MS; ; delayMs = Math.min(2 * delayMs, MAX_DELAY_MS)) {
    try {
      return call();
    } catch (error) {
      if (getErrorCode(error) !== 'EAGAIN' && getErrorCode(error) !== 'EINTR') throw error;
      Atomics.wait(createSharedCell(), 0, 0, delayMs);
    }
  }
}
