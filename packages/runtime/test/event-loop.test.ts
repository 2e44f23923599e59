import { forEachYielding, openInputs, openOutput, Scope } from '@ts/runtime';
import { afterEach, expect, test, vi } from 'vitest';
import { createTestDirectory } from '../../../tools/testing/index.ts';

afterEach(() => vi.restoreAllMocks());

/** Runs `job` with a clock that advances 1 ms at each reading. Returns the number of event loop iterations. */
async function countIterations(job) {
  let clockMs = 0;
  vi.spyOn(process, 'uptime').mockImplementation(() => clockMs++ / 1000);
  let iterationCount = 0;
  let immediate;
  const schedule = () => {
    iterationCount++;
    immediate = setImmediate(schedule);
  };
  schedule();
  await job().finally(() => clearImmediate(immediate));
  return iterationCount;
}

test('items are processed in order, and promises are awaited', async () => {
  const results = [];
  await forEachYielding([2, 0, 1], undefined, async (delayMs) => {
    await new Promise((resolve) => setTimeout(resolve, delayMs));
    results.push(delayMs);
  });
  expect(results).toEqual([2, 0, 1]);
});

test('an aborted signal stops the loop', async () => {
  const callback = vi.fn();
  const job = () => forEachYielding(Array(1000), AbortSignal.abort('canceled'), callback);
  await expect(countIterations(job)).rejects.toBe('canceled');
  expect(callback.mock.calls.length).toBeLessThan(20);
});

test('creating and opening many files yields to the event loop', async () => {
  const { path } = createTestDirectory();
  await Scope.run(undefined, async (scope) => {
    const open = () => openOutput(scope, path('out'), { parts: 500 }).then((output) => output.commit());
    expect(await countIterations(open)).toBeGreaterThan(100);
    expect(await countIterations(() => openInputs(scope, path('out')))).toBeGreaterThan(100);
  });
});
