// DEMSort in place across nodes: the result, the disk space, and every kind of interruption.
import fs from 'node:fs';
import * as clusterPackage from '@ts/cluster';
import { sort } from '@ts/sort';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startTestCluster } from '../../../tools/testing/cluster.ts';
import {
  computeSha256,
  createCollectingStream,
  createTestDirectory,
  waitUntil,
} from '../../../tools/testing/index.ts';

const NODE_NAMES = ['a', 'b', 'c'];
const RECORD_COUNT = 50_000;
const BUDGET_BYTES = 800_000;
/** A signal after this many renames, most of which commit a journal, arrives when a stage has written and freed some of its records. */
const RENAME_COUNT = 3;
const FORMAT = { recordSize: 100, by: '0:8' };
const OPTIONS = {
  ...FORMAT,
  format: 'fixed',
  threads: 1,
  tuning: { maxInPlaceBytes: BUDGET_BYTES, minInPlaceBlockBytes: 4096 },
};
const KEYS = {
  uniform: (index) => (index * 7919) % 99_991,
  skewed: (index) => (index % 5 > 0 ? 7 : index % 1000),
  reversed: (index) => RECORD_COUNT - index,
};
let testCluster;
let setCount = 0;

beforeAll(async () => {
  testCluster = await startTestCluster(clusterPackage);
  await Promise.all(NODE_NAMES.map((name) => testCluster.startNode(name)));
}, 600_000);
afterAll(() => testCluster?.stop());

/** The parts of the data set do not end at record boundaries. */
async function createDataSet(shape, replicas, count = RECORD_COUNT) {
  const name = `set-${setCount++}`;
  const records = Array.from(
    { length: count },
    (_, index) => `${KEYS[shape](index)}`.padStart(8) + `${index}`.padStart(92),
  );
  const input = Buffer.from(records.join(''));
  await testCluster.cluster.put(input, name, { replicas });
  const output = createCollectingStream();
  await sort({ ...FORMAT, input, output });
  return { name, expected: computeSha256(output.bytes()) };
}

async function hashDataSet(name) {
  const output = createCollectingStream();
  await testCluster.cluster.get(name, output);
  return computeSha256(output.bytes());
}

/** Samples the disk space of a data set on each node, until the result is called. That returns the largest growth. */
function watchDiskSpace(name) {
  const measure = (node) => {
    const directory = `${testCluster.root}/${node}/sets/${name}`;
    const entries = fs
      .globSync('**', { cwd: directory })
      .map((path) => fs.statSync(`${directory}/${path}`, { throwIfNoEntry: false }));
    return entries.reduce((total, stats) => total + 512 * (stats?.blocks ?? 0), 0);
  };
  const initialBytes = NODE_NAMES.map(measure);
  let maxGrowth = 0;
  const timer = setInterval(() => {
    maxGrowth = Math.max(maxGrowth, ...NODE_NAMES.map((node, index) => measure(node) - initialBytes[index]));
  }, 20).unref();
  return () => clearInterval(timer) ?? maxGrowth;
}

const STEPS = ['sortShare', 'exchangeSlices', 'mergeShare'];

test.for(
  ['node', 'client', 'Temporal'].flatMap((victim, row) =>
    STEPS.map((step, column) => [
      victim,
      step,
      Object.keys(KEYS)[(row + column) % 3],
      1 + ((row + column) % 2),
    ]),
  ),
)(
  'after the %s is killed in %s, a sort of %s keys in %i copies finishes within its space',
  async ([victim, step, shape, replicas]) => {
    const { name, expected } = await createDataSet(shape, replicas);
    const getMaxGrowth = watchDiskSpace(name);
    const runSort = (signal) => testCluster.cluster.sortInPlace({ ...OPTIONS, name, signal });
    const client = new AbortController();
    const suspended = testCluster.signalAtStep('b', step, 'SIGSTOP', RENAME_COUNT);
    const first = runSort(client.signal).catch((error) => error);
    expect(await Promise.race([suspended, first])).toBeUndefined();
    if (victim === 'node') {
      await testCluster.stopNode('b');
      await testCluster.startNode('b', { waitUntilListed: false });
    } else {
      // As when a client is killed, the job is not cancelled.
      if (victim === 'client') client.abort({ signal: 'SIGHUP' });
      else await testCluster.stopServer();
      testCluster.nodes.get('b').kill('SIGCONT');
      if (victim === 'Temporal') await testCluster.startServer();
    }
    if (!(await first).parts) await runSort();
    expect(getMaxGrowth()).toBeLessThan(replicas * BUDGET_BYTES);
    expect(await hashDataSet(name)).toBe(expected);
    expect(testCluster.listPartFiles(name)).toHaveLength(3 * replicas);
  },
);

test('an unfinished data set is listed as such, cannot be read, and can be finished without a lost copy', async () => {
  const { cluster } = testCluster;
  const { name, expected } = await createDataSet('reversed', 2);
  const controller = new AbortController();
  const killed = testCluster.signalAtStep('b', 'exchangeSlices', 'SIGKILL', RENAME_COUNT);
  const sorting = cluster.sortInPlace({ ...OPTIONS, name, signal: controller.signal });
  await killed;
  await testCluster.stopNode('b');
  await testCluster.startNode('b');
  controller.abort();
  await expect(sorting).rejects.toThrow();
  await waitUntil(async () => (await cluster.jobs()).every((job) => job.state !== 'running'));
  fs.rmSync(`${testCluster.root}/b/sets/${name}`, { recursive: true });
  expect(await cluster.list()).toContainEqual(expect.objectContaining({ name, unfinished: true }));
  for (const read of [
    () => hashDataSet(name),
    () => cluster.validate(name),
    () => cluster.sort({ input: name, output: 'never' }),
  ])
    await expect(read()).rejects.toThrow(/half sorted.*--by 0:8:bytes/);
  await expect(cluster.sortInPlace({ ...OPTIONS, name, reverse: true })).rejects.toThrow(
    'other keys: --record-size 100 --by 0:8:bytes',
  );
  await expect(cluster.sortInPlace({ ...OPTIONS, name })).rejects.toThrow(
    /not available on b;.*--replicas 1/,
  );
  const args = `demsort --cluster ${testCluster.file} --in-place ${name} --by 0:8 --replicas 1`;
  expect(await createTestDirectory().runAsync('tsort', args.split(' '))).toMatchObject({
    status: 0,
    stderr: '',
  });
  expect(await hashDataSet(name)).toBe(expected);
});

test('data sets with fewer records than nodes are sorted, and unsuitable ones are refused unchanged', async () => {
  const { cluster } = testCluster;
  for (const count of [0, 2]) {
    const { name, expected } = await createDataSet('reversed', 1, count);
    await cluster.sortInPlace({ ...OPTIONS, name });
    expect(await hashDataSet(name)).toBe(expected);
  }
  const text = Buffer.from('7\n1\n'.repeat(10));
  await cluster.put(text, 'text');
  for (const [options, message] of [
    [{ recordSize: 7 }, 'not a record of 7'],
    [{ recordSize: 8 }, 'would destroy it'],
    [{ recordSize: 8, format: 'fixed', by: '0:4:packed' }, 'packed'],
  ])
    await expect(cluster.sortInPlace({ name: 'text', ...options })).rejects.toThrow(message);
  expect(await hashDataSet('text')).toBe(computeSha256(text));
});

test("a sort's replica is complete before its first copy is", async () => {
  const { name, expected } = await createDataSet('uniform', 1);
  const countCopies = () =>
    testCluster.readLog('b').filter(({ msg, step }) => msg === 'step finished' && step === 'copyPart').length;
  const earlierCount = countCopies();
  using block = testCluster.blockPartWrites('a');
  const sorting = testCluster.cluster.sort({ ...FORMAT, input: name, output: 'replicated' });
  await Promise.race([sorting, waitUntil(() => countCopies() > earlierCount)]);
  expect(countCopies()).toBe(earlierCount + 1);
  block[Symbol.dispose]();
  expect((await sorting).parts[0].nodes).toEqual(['a', 'b']);
  expect(await hashDataSet('replicated')).toBe(expected);
});
