// Keeps the calling thread's event loop responsive, however many jobs run on it at once.

const MAX_BLOCKING_SECONDS = 0.008;

const waiters: (() => void)[] = [];

function resumeNextWaiter(): void {
  waiters.shift()!();
  if (waiters.length > 0) setImmediate(resumeNextWaiter);
}

/** Resolves in a later iteration of the event loop. Only one caller resumes in each iteration. */
export function yieldToEventLoop(): Promise<void> {
  return new Promise((resolve) => {
    if (waiters.push(resolve) === 1) setImmediate(resumeNextWaiter);
  });
}

/**
 * Calls `callback` for each item in order, and awaits it if it returns a promise. Every few milliseconds it yields
 * to the event loop and checks `signal`, so that a loop of synchronous system calls does not block timers.
 */
export async function forEachYielding<Item>(
  items: Iterable<Item>,
  signal: AbortSignal | undefined,
  callback: (item: Item) => unknown,
): Promise<void> {
  let deadline = process.uptime() + MAX_BLOCKING_SECONDS;
  for (const item of items) {
    const result = callback(item);
    if (result instanceof Promise) await result;
    if (process.uptime() < deadline) continue;
    await yieldToEventLoop();
    signal?.throwIfAborted();
    deadline = process.uptime() + MAX_BLOCKING_SECONDS;
  }
}
