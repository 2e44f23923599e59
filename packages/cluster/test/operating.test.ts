// What an operator does: controlling jobs, reading logs and metrics, and restarting Temporal.
import { once } from 'node:events';
import fs from 'node:fs';
import { createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import * as clusterPackage from '@ts/cluster';
import { ShuffleClient } from '@ts/shuffle';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { startTestCluster } from '../../../tools/testing/cluster.ts';
import { createTestDirectory, waitUntil } from '../../../tools/testing/index.ts';
import { findJob } from '../src/client/jobs.ts';
import { connectToTemporal } from '../src/client/temporal.ts';
import { getConnectionOptions } from '../src/config.ts';

let testCluster;
let metricsAddress;

beforeAll(async () => {
  testCluster = await startTestCluster(clusterPackage);
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  metricsAddress = `127.0.0.1:${probe.address().port}`;
  await once(probe.close(), 'close');
  const secondDisk = ['--data', `${testCluster.root}/b-disk-2`];
  await Promise.all([
    testCluster.startNode('a', { flags: ['--metrics', metricsAddress, '--require-tls'] }),
    testCluster.startNode('b', { flags: secondDisk }),
  ]);
  await testCluster.cluster.generate('in', { count: 20_000 });
}, 600_000);
afterAll(() => testCluster?.stop());

function runTsort(command) {
  return createTestDirectory().runAsync('tsort', command.split(' '), {
    env: { TSORT_CLUSTER: testCluster.file },
  });
}

async function startDetachedSort(output) {
  const { status, stdout } = await runTsort(`daytona --cluster ${testCluster.file} --detach in -o ${output}`);
  expect(status).toBe(0);
  return stdout.trim();
}

test('a detached job shows its progress, and can be watched and cancelled', async () => {
  using block = testCluster.blockPartWrites('a');
  const id = await startDetachedSort('cancelled');
  await waitUntil(
    async () => (await testCluster.cluster.status()).jobs[0]?.progress?.stage === 'shuffle and merge',
  );
  const { stdout } = await runTsort('cluster status');
  expect(stdout).toMatch(/^a +alive +\d+ +\S+ +\d+\.\d+\.\d+ +[\d.]+ \w+ +[\d.]+ \w+$/m);
  expect(stdout).toMatch(
    new RegExp(`^${id} +sort +running +in +cancelled +\\S+ +shuffle and merge +\\d+% +.*/s$`, 'm'),
  );
  const watching = runTsort(`cluster watch ${id}`);
  const cancelling = runTsort(`cluster cancel ${id}`);
  const client = await connectToTemporal(testCluster.config);
  const handle = await findJob(client, testCluster.config, id);
  await waitUntil(async () => (await handle.describe()).raw.workflowExtendedInfo.cancelRequested);
  await client.connection.close();
  block[Symbol.dispose]();
  expect(await cancelling).toMatchObject({ status: 0, stderr: '' });
  expect(await watching).toMatchObject({ status: 2, stderr: 'tsort: the job was cancelled\n' });
  expect(testCluster.listPartFiles('cancelled').filter((name) => name.startsWith('part-'))).toEqual([]);
  await waitUntil(
    async () => JSON.parse((await runTsort('cluster jobs --json')).stdout)[0].state === 'cancelled',
  );
  expect((await runTsort(`cluster cancel ${id}`)).stderr).toMatch(/has already ended/);
  expect((await runTsort("cluster watch x'OR'1")).stderr).toMatch(/there is no job/);
});

test('a restart of Temporal that takes 30 s repeats no step, and the client waits for it', {
  timeout: 240_000,
}, async () => {
  const firstEntries = [];
  using blocks = new DisposableStack();
  for (const name of ['a', 'b']) {
    firstEntries.push(testCluster.readLog(name).length);
    blocks.use(testCluster.blockPartWrites(name));
  }
  const readNewEntries = () =>
    ['a', 'b'].flatMap((name, index) => testCluster.readLog(name).slice(firstEntries[index]));
  const countEntries = (msg, step) =>
    readNewEntries().filter((entry) => entry.msg === msg && entry.step === step).length;
  const sorting = runTsort(`daytona --cluster ${testCluster.file} in -o restarted --stats -`);
  await waitUntil(() => countEntries('step started', 'mergePart') === 2);
  const otherClient = await connectToTemporal(testCluster.config);
  await testCluster.stopServer();
  // A retry that is due after the connection is closed must not throw.
  otherClient.workflowService.getSystemInfo({}).catch(() => {});
  await sleep(200).then(() => otherClient.connection.close());
  // One step finishes while Temporal is down, and the other is still running when it is back.
  testCluster.blockPartWrites('a')[Symbol.dispose]();
  await sleep(30_000);
  await testCluster.startServer();
  await waitUntil(() => testCluster.readLog('b').some(({ msg }) => msg.startsWith('step resumed')));
  blocks.dispose();
  const { status, stdout } = await sorting;
  expect([status, JSON.parse(stdout).recoveries]).toEqual([0, 0]);
  expect(['planSort', 'formRuns', 'mergePart'].map((step) => countEntries('step started', step))).toEqual([
    1, 2, 2,
  ]);
  expect(await testCluster.cluster.validate('restarted')).toMatchObject({ records: 20_000n, unordered: 0n });
});

test('the log names the cause of a failure, but no key, record or secret', async () => {
  const { cluster, config } = testCluster;
  await cluster.put(Buffer.from('n\nprivate-cell\n'), 'table');
  await expect(cluster.sort({ input: 'table', output: 'failed', by: 'n:num' })).rejects.toThrow(
    'private-cell',
  );
  testCluster.setDiskFull('a', true);
  await expect(
    cluster.generate('failed', { count: 10 }).finally(() => testCluster.setDiskFull('a', false)),
  ).rejects.toThrow('no space');
  const entries = ['a', 'b'].flatMap(testCluster.readLog);
  expect(entries).toContainEqual(
    expect.objectContaining({ level: 'error', msg: 'step failed', code: 'INVALID_KEY' }),
  );
  expect(entries).toContainEqual(
    expect.objectContaining({
      node: 'a',
      code: 'ENOSPC',
      reason: expect.stringMatching(/sets\/failed.*no space left/),
    }),
  );
  expect(JSON.stringify(entries)).not.toMatch(new RegExp(`private-cell|${config.secret.toString('hex')}`));
});

test('a node serves its metrics and its health', async () => {
  expect((await fetch(`http://${metricsAddress}/healthz`)).status).toBe(200);
  const metrics = await (await fetch(`http://${metricsAddress}/metrics`)).text();
  expect(metrics).toMatch(/^tsort_steps_total\{step="generatePart",outcome="finished"\} [1-9]/m);
  expect(metrics).toMatch(/^tsort_free_disk_bytes [1-9]/m);
});

test('--require-tls refuses plaintext jobs and connections', async () => {
  expect((await runTsort('cluster get in --plaintext')).stderr).toBe(
    'tsort: the nodes a refuse --plaintext\n',
  );
  const [{ address }] = (await testCluster.cluster.status()).nodes;
  const shuffle = new ShuffleClient({ secret: testCluster.config.secret, plaintext: true });
  await expect(shuffle.read(address, [['set/in/none', 0, 1]], Buffer.alloc(1))).rejects.toMatchObject({
    code: 'NODE_LOST',
  });
  shuffle.close();
});

test('put takes several files, compressed files and pipes', async () => {
  const script = `set -e; export TSORT_CLUSTER=${testCluster.file}
    printf 'n\\n10\\n' | gzip >1.csv.gz; printf '9\\n' >2.csv
    tsort cluster put 1.csv.gz 2.csv several && tsort sort --cluster $TSORT_CLUSTER several -o several-sorted --report report.html
    tsort cluster get several-sorted
    seq 3000000 | zstd | tsort cluster put - piped && tsort cluster get piped | cmp - <(seq 3000000)
    tsort sort --cluster $TSORT_CLUSTER piped -nr --limit 1 -o top --replicas 1 && tsort cluster get top
    grep -c "Time of each node's threads" report.html`;
  expect(createTestDirectory().bash(script)).toMatchObject({
    status: 0,
    stderr: '',
    stdout: 'n\n9\n10\n3000000\n1\n',
  });
});

test('a node finds its parts on any of its disks, in any order of --data', async () => {
  const [first, second] = ['b', 'b-disk-2'].map((name) => `${testCluster.root}/${name}`);
  await testCluster.cluster.generate('single', { count: 1000, replicas: 1 });
  await testCluster.stopNode('b');
  fs.cpSync(`${first}/sets`, `${second}/sets`, { recursive: true });
  fs.rmSync(`${first}/sets`, { recursive: true });
  await testCluster.startNode('b', { flags: ['--data', `${first}-disk-3`, '--data', second] });
  expect(await testCluster.cluster.validate('single')).toMatchObject({ records: 1000n });
  await testCluster.cluster.remove('single');
  expect(fs.readdirSync(`${second}/sets`)).not.toContain('single');
});

test('a cluster file that every user can read is refused, and an API key comes from the environment', () => {
  const path = createTestDirectory().write('cluster.json', fs.readFileSync(testCluster.file));
  fs.chmodSync(path, 0o644);
  expect(() => clusterPackage.readClusterFile(path)).toThrow('chmod 600');
  fs.chmodSync(path, 0o640);
  vi.stubEnv('TEMPORAL_API_KEY', 'key');
  const config = clusterPackage.readClusterFile(path);
  vi.unstubAllEnvs();
  expect(getConnectionOptions(config).apiKey).toBe('key');
  clusterPackage.writeClusterFile(path, config, config.secret);
  expect(fs.readFileSync(path, 'utf8')).not.toMatch(/apiKey/);
});

test('a node of another protocol is named before a job starts', async () => {
  await testCluster.startNode('old', { protocolVersion: 1 });
  await expect(testCluster.cluster.generate('never', { count: 1 })).rejects.toThrow(
    /incompatible with the nodes old \(/,
  );
});
