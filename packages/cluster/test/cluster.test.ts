import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import { Client, Connection } from '@temporalio/client';
import * as clusterPackage from '@ts/cluster';
import { generate } from '@ts/gensort';
import { sort } from '@ts/sort';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startTestCluster } from '../../../tools/testing/cluster.ts';
import { getCodeBlocks, runExample } from '../../../tools/testing/examples.ts';
import {
  computeSha256,
  createCollectingStream,
  createTestDirectory,
  waitUntil,
} from '../../../tools/testing/index.ts';

const STANDARD_FORMAT = { recordSize: 100, by: '0:10' };
const SPLITTER_METHODS = ['uniform', 'sampled', 'exact'];
/** Forces many runs, most of them in files, ranges larger than a thread's memory, and multi-pass merges. */
const SPILL_TUNING = {
  blockBytes: 20_000,
  maxTaskBytes: 150_000,
  maxRunMemoryBytes: 100_000,
  minReadBytes: 2000,
  cachedReadBytes: 100,
  diskReadBytes: 100,
};
let testCluster;

beforeAll(async () => {
  testCluster = await startTestCluster(clusterPackage);
  await testCluster.startNode('a');
}, 600_000);
afterAll(() => testCluster?.stop());

async function collectOutput(job, options) {
  const output = createCollectingStream();
  await job({ ...options, output });
  return output.bytes();
}

const getDataSet = (set) => collectOutput(({ output }) => testCluster.cluster.get(set, output));

async function expectSameAsLocalSort(input, set, options) {
  const stats = await testCluster.cluster.sort({ ...options, input: set, output: 'out', overwrite: true });
  expect(computeSha256(await getDataSet('out'))).toBe(
    computeSha256(await collectOutput(sort, { ...options, tuning: {}, input })),
  );
  expect(stats.recoveries).toBe(0);
  return stats;
}

function expectBalancedParts({ parts, outputBytes }) {
  for (const { bytes } of parts)
    expect(Math.abs((bytes * parts.length) / outputBytes - 1)).toBeLessThanOrEqual(0.25);
}

test.for([
  [1, []],
  [3, ['b', 'c']],
  [4, ['d']],
])('%d nodes generate and sort as one machine does', async ([count, added]) => {
  await Promise.all(added.map((name) => testCluster.startNode(name)));
  const options = { count: 50_001, start: 7n, kind: 'ascii', skewed: true };
  const generated = await testCluster.cluster.generate('in', { ...options, overwrite: true });
  expect([generated.parts.length, generated.copies]).toEqual([count, Math.min(count, 2)]);
  const input = await collectOutput(generate, options);
  expect(computeSha256(await getDataSet('in'))).toBe(computeSha256(input));
  for (const splitters of SPLITTER_METHODS) {
    const stats = await expectSameAsLocalSort(input, 'in', { ...STANDARD_FORMAT, pipeline: { splitters } });
    if (splitters !== 'uniform') expectBalancedParts(stats);
    expect(await testCluster.cluster.validate('out')).toMatchObject({
      records: 50_001n,
      unordered: 0n,
      checksum: generated.checksum,
    });
  }
  expect((await testCluster.cluster.validate('in')).unordered).toBeGreaterThan(0n);
});

test('a block larger than the remote read buffer is fetched completely', async () => {
  const { checksum } = await testCluster.cluster.generate('in', {
    count: 600_001,
    replicas: 1,
    overwrite: true,
  });
  const tuning = { blockBytes: 20e6 };
  await testCluster.cluster.sort({ ...STANDARD_FORMAT, tuning, input: 'in', output: 'out', overwrite: true });
  expect(await testCluster.cluster.validate('out')).toMatchObject({
    records: 600_001n,
    unordered: 0n,
    checksum,
  });
});

test.for([
  ['sampled', Infinity, [0, 0]],
  ['exact', Infinity, [0, 0]],
  ['sampled', 600_000, [0.3, 0.99]],
  ['sampled', 0, [1, 1]],
])(
  'with %s splitters and %d bytes of run memory, only the other runs are written to files',
  async ([splitters, maxRunMemoryBytes, [minFraction, maxFraction]]) => {
    const input = await collectOutput(generate, { count: 50_000 });
    await testCluster.cluster.put(input, 'in', { overwrite: true });
    const tuning = {
      blockBytes: 50_000,
      maxTaskBytes: 500_000,
      maxCachedBytes: 200_000,
      ...(maxRunMemoryBytes < Infinity && { maxRunMemoryBytes }),
    };
    const { steps } = await expectSameAsLocalSort(input, 'in', {
      ...STANDARD_FORMAT,
      pipeline: { splitters },
      tuning,
    });
    const stages = steps.flatMap(({ step, stages }) => (step === 'form runs' ? stages : []));
    const writtenFraction = stages.reduce((total, stage) => total + stage.bytesWritten, 0) / input.length;
    expect(writtenFraction).toBeGreaterThanOrEqual(minFraction);
    expect(writtenFraction).toBeLessThanOrEqual(maxFraction);
  },
);

test('equal keys keep their order, and spread evenly', async () => {
  const input = Buffer.from(
    Array.from({ length: 40_000 }, (_, index) => `same${`${index}`.padStart(33)}`).join(''),
  );
  await testCluster.cluster.put(input, 'equal');
  for (const splitters of SPLITTER_METHODS) {
    const stats = await expectSameAsLocalSort(input, 'equal', {
      recordSize: 37,
      by: '0:4',
      pipeline: { splitters },
      tuning: SPILL_TUNING,
    });
    if (splitters !== 'uniform')
      expect(stats.parts.map((part) => part.bytes)).toEqual(Array(4).fill(370_000));
    expect(stats.repartitioned).toBe(splitters === 'sampled');
  }
  await expectSameAsLocalSort(input, 'equal', {
    recordSize: 37,
    by: '0:4',
    unique: true,
    pipeline: { splitters: 'exact' },
  });
});

const IN_ROUNDS = {
  pipeline: { splitters: 'exact' },
  tuning: { maxCachedBytes: 200_000, maxRunMemoryBytes: 0 },
};

test.for([
  ['random keys', (index) => (index * 2654435761) % 2 ** 32, [0, 0.1]],
  ['five keys', (index) => (index * index) % 9, [0, 0.3]],
  ['descending keys', (index) => 2 ** 31 - (index >> 3), [0, 0.1]],
  ['keys that ascend in every share', (index) => index % 10_000, [0.5, 1]],
])("DEMSort's global runs are exact with %s", async ([, getKey, [minFetched, maxFetched]]) => {
  const input = Buffer.alloc(40_000 * 37, '.');
  for (let index = 0; index < 40_000; index++) {
    input.writeUInt32LE(getKey(index), index * 37 + 5);
    input.write(`${index}`, index * 37 + 30);
  }
  await testCluster.cluster.put(input, 'equal', { overwrite: true });
  const options = { recordSize: 37, by: '5:4:uint-le', ...IN_ROUNDS };
  const { parts, steps } = await expectSameAsLocalSort(input, 'equal', options);
  expect(parts.map((part) => part.bytes)).toEqual(Array(4).fill(370_000));
  const getFetchedFraction = (step) =>
    steps
      .flatMap((each) => (each.step === step ? each.stages : []))
      .reduce((total, stage) => total + (stage.name === 'merge' ? stage.bytesFetched : 0), 0) / input.length;
  expect(getFetchedFraction('form runs')).toBeGreaterThan(0.7);
  expect(getFetchedFraction('shuffle and merge')).toBeGreaterThanOrEqual(minFetched);
  expect(getFetchedFraction('shuffle and merge')).toBeLessThan(maxFetched);
});

test('global runs merge in several passes, and an invalid key is reported', async () => {
  const options = { recordSize: 37, by: '30:1:desc', ...IN_ROUNDS };
  const tuning = { ...SPILL_TUNING, maxTaskBytes: 20_000, blockBytes: 1000, maxCachedBytes: 60_000 };
  const { steps } = await expectSameAsLocalSort(await getDataSet('equal'), 'equal', { ...options, tuning });
  for (const { stages } of steps) expect(stages.map(({ name }) => name)).toContain('merge runs');
  await expect(
    testCluster.cluster.sort({ ...options, by: '0:4:packed', input: 'equal', output: 'bad' }),
  ).rejects.toThrow(/equal, record \d+: 0x2e2e2e2e/);
});

test('lines and CSV are sorted correctly wherever the part boundaries are', async () => {
  const rows = Array.from(
    { length: 20_000 },
    (_, index) => `${(index * 7919) % 997},"row\n${index},x\n"\r\n`,
  );
  const input = Buffer.from(`Title\r\n\r\nn,note\r\n${rows.join('')}5,last`);
  await testCluster.cluster.put(input, 'table');
  await expectSameAsLocalSort(input, 'table', { by: 'n:desc', tuning: SPILL_TUNING });
  expect(await testCluster.cluster.validate('out')).toMatchObject({ records: 20_001n, unordered: 0n });
  await expectSameAsLocalSort(input, 'table', {
    by: 'n',
    unique: true,
    pipeline: { splitters: 'exact' },
    tuning: SPILL_TUNING,
  });
  await expectSameAsLocalSort(input, 'table', {
    keys: ['1,1n'],
    fieldSeparator: ',',
    stable: true,
    header: true,
  });
  await expect(testCluster.cluster.sort({ input: 'table', output: 'bad', by: 'note:num' })).rejects.toThrow(
    /table, line \d+: "row.* is not a number/,
  );
});

test.for(['', 'b\na'])('%j leaves nodes empty', async (text) => {
  await testCluster.cluster.put(Buffer.from(text), 'tiny', { overwrite: true });
  await expectSameAsLocalSort(Buffer.from(text), 'tiny', {});
});

test('names are checked, kept unless overwritten, and removed with their files', async () => {
  for (const name of ['../up', 'a/b', '.hidden', ''])
    await expect(testCluster.cluster.generate(name, { count: 1 })).rejects.toMatchObject({
      code: 'INVALID_OPTION',
    });
  await expect(testCluster.cluster.generate('in', { count: 1 })).rejects.toThrow('--overwrite');
  await expect(testCluster.cluster.put(Buffer.alloc(1), 'in')).rejects.toThrow('--overwrite');
  await expect(testCluster.cluster.sort({ input: 'nothing', output: 'new' })).rejects.toThrow(
    "no data set 'nothing'",
  );
  expect(testCluster.listPartFiles('out')).toHaveLength(8);
  await testCluster.cluster.remove('out');
  expect(testCluster.listPartFiles('out')).toEqual([]);
  expect((await testCluster.cluster.list()).map(({ name }) => name)).toEqual([
    'equal',
    'in',
    'table',
    'tiny',
  ]);
});

test("the README's example runs", () => {
  const directory = createTestDirectory();
  fs.copyFileSync(testCluster.file, directory.path('cluster.json'));
  runExample(directory, getCodeBlocks('packages/cluster/README.md', 'js')[0]);
});

test('a client with a different secret finds no nodes', async () => {
  const otherClient = await clusterPackage.Cluster.connect({
    ...testCluster.config,
    secret: randomBytes(32),
  });
  await expect(otherClient.list()).rejects.toThrow('no node is running');
  await otherClient.close();
});

test("Temporal's history contains no unencrypted keys, names or messages", async () => {
  await testCluster.cluster.put(
    Buffer.from(`private-column\n${'private-key\n'.repeat(999)}`),
    'private-name',
  );
  await testCluster.cluster.sort({ input: 'private-name', output: 'private-output', by: 'private-column' });
  await expect(
    testCluster.cluster.sort({ input: 'private-name', output: 'failed', by: 'private-column:num' }),
  ).rejects.toThrow('private-key');
  const connection = await Connection.connect({ address: testCluster.config.address });
  const client = new Client({ connection });
  const collectText = (value) =>
    value instanceof Uint8Array
      ? Buffer.from(value).toString('latin1')
      : typeof value === 'object' && value
        ? Object.values(value).map(collectText).join(' ')
        : `${value}`;
  const { executions } = await client.workflowService.listWorkflowExecutions({
    namespace: 'default',
    pageSize: 6,
  });
  const histories = await Promise.all(
    executions.map(({ execution }) =>
      client.workflow.getHandle(execution.workflowId, execution.runId).fetchHistory(),
    ),
  );
  await connection.close();
  expect(collectText(histories)).toContain('tsort-sealed');
  expect(collectText([executions, histories])).not.toMatch(/private|formRuns/);
});

const ROUNDS_OF_1_MB = { ...IN_ROUNDS, tuning: { maxCachedBytes: 1.25e6, maxRunMemoryBytes: 0 } };
let input;
let expected;

test.for([
  ['planSort', 'a'],
  ['formRuns', 'b'],
  ['divideRuns', 'a'],
  ['mergePart', 'c'],
  ['copyPart', 'd'],
  ['publishManifest', 'b'],
  ['exchangeRuns', 'c', ROUNDS_OF_1_MB],
  ['mergePart', 'a', ROUNDS_OF_1_MB],
])('a sort survives the loss of a node and its disk at %s', async ([step, failedNode, options]) => {
  input ??= await collectOutput(generate, { count: 100_000 });
  expected ??= computeSha256(await collectOutput(sort, { ...STANDARD_FORMAT, input }));
  await testCluster.cluster.generate('in', { count: 100_000, overwrite: true });
  const stopped = testCluster
    .signalAtStep(failedNode, step)
    .then(() => testCluster.stopNode(failedNode, { deleteData: true }));
  const stats = await testCluster.cluster.sort({
    ...STANDARD_FORMAT,
    ...options,
    input: 'in',
    output: 'out',
    overwrite: true,
  });
  await stopped;
  expect(stats).toMatchObject({ copies: 2, recoveries: expect.toSatisfy((count) => count > 0) });
  expect(stats.parts.flatMap((part) => part.nodes)).not.toContain(failedNode);
  await testCluster.startNode(failedNode);
  expect([testCluster.listPartFiles('in').length, testCluster.listPartFiles('out').length]).toEqual([8, 8]);
  expect(computeSha256(await getDataSet('out'))).toBe(expected);
});

test('a suspended node that resumes does not damage the output', async () => {
  const suspended = testCluster.signalAtStep('c', 'mergePart', 'SIGSTOP');
  await testCluster.cluster.sort({ ...STANDARD_FORMAT, input: 'in', output: 'resumed' });
  await suspended;
  testCluster.nodes.get('c').kill('SIGCONT');
  await waitUntil(async () => (await testCluster.cluster.status()).nodes.every((node) => node.alive));
  expect(computeSha256(await getDataSet('resumed'))).toBe(expected);
});

test('Ctrl-C cancels the job and cleans up', async () => {
  const suspended = testCluster.signalAtStep('c', 'copyPart', 'SIGSTOP');
  const client = createTestDirectory().start('tsort', [
    'daytona',
    '--cluster',
    testCluster.file,
    'in',
    '-o',
    'cancelled',
  ]);
  await suspended;
  client.kill('SIGINT');
  await waitUntil(async () => (await testCluster.cluster.list()) && client.signalCode === 'SIGINT').finally(
    () => testCluster.nodes.get('c').kill('SIGCONT'),
  );
  await waitUntil(() => testCluster.listPartFiles('cancelled').length === 0);
  expect((await testCluster.cluster.list()).map(({ name }) => name)).not.toContain('cancelled');
});

test('a job in rounds is listed once, and can be cancelled', async () => {
  const suspended = testCluster.signalAtStep('c', 'exchangeRuns', 'SIGSTOP');
  const controller = new AbortController();
  const job = testCluster.cluster.sort({
    ...STANDARD_FORMAT,
    ...ROUNDS_OF_1_MB,
    signal: controller.signal,
    input: 'in',
    output: 'cancelled',
  });
  await suspended;
  const { jobs } = await testCluster.cluster.status();
  controller.abort(new Error('cancelled by the test'));
  await expect(job.finally(() => testCluster.nodes.get('c').kill('SIGCONT'))).rejects.toThrow(
    'cancelled by the test',
  );
  expect(jobs.map(({ kind }) => kind)).toEqual(['sort']);
  await waitUntil(async () => (await testCluster.cluster.status()).jobs.length === 0);
  expect(testCluster.listPartFiles('cancelled')).toEqual([]);
});

test('a job survives the death of its client and a restart of Temporal', async () => {
  const suspended = testCluster.signalAtStep('b', 'mergePart', 'SIGSTOP');
  const client = createTestDirectory().start('tsort', [
    'daytona',
    '--cluster',
    testCluster.file,
    'in',
    '-o',
    'orphan',
  ]);
  await suspended;
  client.kill('SIGKILL');
  await once(client, 'exit');
  await testCluster.startServer();
  testCluster.nodes.get('b').kill('SIGCONT');
  await waitUntil(() => fs.existsSync(`${testCluster.root}/a/manifests/orphan.json`));
  await waitUntil(
    async () =>
      (await testCluster.cluster.status().catch(() => undefined))?.nodes.filter((node) => node.alive)
        .length === 4,
  );
  expect(computeSha256(await getDataSet('orphan'))).toBe(expected);
});

test('a part without any copy fails the job, which names the part and publishes nothing', async () => {
  await testCluster.cluster.generate('single', { count: 1000, replicas: 1 });
  await testCluster.stopNode('d', { deleteData: true });
  await testCluster.startNode('d');
  await expect(
    testCluster.cluster.sort({ ...STANDARD_FORMAT, input: 'single', output: 'never' }),
  ).rejects.toThrow("no copy is left of part 3 (on d) of 'single'");
  expect((await testCluster.cluster.list()).map(({ name }) => name)).not.toContain('never');
});
