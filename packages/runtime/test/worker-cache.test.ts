import { Pool, Scope, WorkerCache } from '@ts/runtime';
import { expect, test } from 'vitest';

const workerScript = `
import(${JSON.stringify(new URL('../dist/index.js', import.meta.url))}).then(({ serve }) =>
  serve({
    describeThread: async ({ arena }) => ({ id: require('node:worker_threads').threadId, bytes: arena.bytes.length }),
    throwError: async () => { throw new Error('failed'); },
    exitThread: () => process.exit(),
  }),
);`;

function runTask(workerCache, taskName, { arenaBytes = 2 ** 20, returnsWorkers = true } = {}) {
  const options = {
    workerCount: 1,
    localRunnerCount: 0,
    isLargeJob: true,
    arenaBytes,
    workerCache,
    returnsWorkers,
  };
  return Scope.run(undefined, async (scope) => {
    const pool = new Pool(scope, { tasks: {}, workerScript }, options);
    const [result] = await pool.collectResults(taskName, {}, 1);
    await pool.stop();
    return result;
  });
}

test('the next pool gets a returned worker, with an arena of its own size', async () => {
  await using cache = new WorkerCache(workerScript);
  const { id } = await runTask(cache, 'describeThread');
  expect(await runTask(cache, 'describeThread', { arenaBytes: 2 ** 22 })).toEqual({ id, bytes: 2 ** 22 });
});

test.for(['throwError', 'exitThread'])('a worker is not used again after %s', async (taskName) => {
  await using cache = new WorkerCache(workerScript);
  const { id } = await runTask(cache, 'describeThread');
  await expect(runTask(cache, taskName)).rejects.toThrow(/failed|died/);
  expect((await runTask(cache, 'describeThread')).id).toBeGreaterThan(id);
});

test('a worker that was started ahead serves a pool that does not return it', async () => {
  await using cache = new WorkerCache(workerScript);
  cache.startWorkerAhead();
  const { id } = await runTask(cache, 'describeThread', { returnsWorkers: false });
  expect((await runTask(cache, 'describeThread')).id).toBe(id + 1);
});
