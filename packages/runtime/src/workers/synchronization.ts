// Synchronization between threads, on 32-bit integers in shared memory.

/** The calling thread wakes at this interval to see whether its job has ended, since it cannot be terminated. */
const STOP_CHECK_INTERVAL_MS = 20;

/** Resolves once `cell[0]` may differ from `value`. The caller must check its condition again. */
export type WaitForChange = (cell: Int32Array, value: number) => Promise<void>;

export function createSharedCell(): Int32Array {
  return new Int32Array(new SharedArrayBuffer(4));
}

/** For a worker thread, which has nothing else to do while it waits. */
export const waitBlocking: WaitForChange = async (cell, value) => {
  Atomics.wait(cell, 0, value);
};

/** For the calling thread, whose event loop must keep running. `throwIfStopped` ends the wait. */
export function createAsyncWait(throwIfStopped: () => void): WaitForChange {
  return async (cell, value) => {
    // A pending Atomics.waitAsync does not keep the event loop alive, but this timer does.
    using _timer = setTimeout(() => Atomics.notify(cell, 0), STOP_CHECK_INTERVAL_MS);
    await Atomics.waitAsync(cell, 0, value).value;
    throwIfStopped();
  };
}

/** Increments the cell, and wakes the threads that wait for it. */
export function incrementAndNotify(cell: Int32Array): void {
  Atomics.add(cell, 0, 1);
  Atomics.notify(cell, 0);
}

/** Waits until the cell equals `ticket`. With `incrementAndNotify`, this lets tasks run a section in index order. */
export async function waitForTicket(wait: WaitForChange, cell: Int32Array, ticket: number): Promise<void> {
  for (let current = Atomics.load(cell, 0); current !== (ticket | 0); current = Atomics.load(cell, 0))
    await wait(cell, current);
}

/** Runs a short synchronous section while it holds the mutex `cell`. */
export function runLocked<Result>(cell: Int32Array, section: () => Result): Result {
  while (Atomics.compareExchange(cell, 0, 0, 1) !== 0) Atomics.wait(cell, 0, 1);
  try {
    return section();
  } finally {
    Atomics.store(cell, 0, 0);
    Atomics.notify(cell, 0, 1);
  }
}
