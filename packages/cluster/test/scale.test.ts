import fs from 'node:fs';
import v8 from 'node:v8';
import { zstdCompressSync, zstdDecompressSync } from 'node:zlib';
import { historyToJSON } from '@temporalio/common/lib/proto-utils';
import { DefaultLogger, NativeConnection, Runtime, Worker } from '@temporalio/worker';
import * as clusterPackage from '@ts/cluster';
import { packKeys } from '@ts/partition/engine';
import { fixedFormat } from '@ts/records/engine';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startTestCluster } from '../../../tools/testing/cluster.ts';
import { divideRuns } from '../src/activities/sort/divide.ts';
import { acquireLease, discoverNodes, formatIdentity, POLL_COUNT } from '../src/client/discovery.ts';
import { connectToTemporal, runJob } from '../src/client/temporal.ts';
import { getClusterQueue, getNodeQueue } from '../src/config.ts';
import { formatPartFileName } from '../src/datasets/manifest.ts';
import { createEncryptingConverter } from '../src/encryption.ts';
import { PROTOCOL_VERSION } from '../src/protocol.ts';

const SECRET = Buffer.alloc(32);
const RANGES = 8192;
const PART_BYTES = 195_400_000_000;
const names = Array.from({ length: 512 }, (_, index) => `storage-rack${index >> 4}-host${index}-a1b2c3`);
const getPartFileName = (part) => formatPartFileName(part, 1.8e12, 'abcdef012345', part);
const createObjectRef = (node) => ({
  node,
  bootId: 'abcdef012345',
  address: '192.168.100.200:45678',
  resource: 'job/abcdef012345/abcdef012345',
  byteLength: 1e6,
});
const createTiming = (name) => ({
  name,
  seconds: 12.3456789,
  bytes: PART_BYTES,
  bytesRead: PART_BYTES,
  bytesWritten: PART_BYTES,
  bytesFetched: PART_BYTES,
  readSeconds: 123.456,
  writeSeconds: 123.456,
  fetchSeconds: 123.456,
});
const createStepStats = (node, step) => ({
  node,
  step,
  start: 1.8e12,
  end: 1.8e12,
  stages: ['repartition', 'merge', 'sync'].map(createTiming),
  threads: 40,
  cpuSeconds: 1234.56789,
  records: {
    inputCount: step === 'form runs' ? 1954e6 : 0,
    outputCount: 1954e6,
    droppedCount: 0,
    countedTotal: 0,
  },
  preservesRecords: true,
  inputChecksum: '0',
});

/** Returns step handlers whose results are as large as those of real nodes. Only divideRuns is the real handler. */
function createSimulatedSteps(names, rounds) {
  const nodes = names.length;
  const info = { name: 'in', generation: 1.8e12, bytes: nodes * PART_BYTES, parts: nodes, replicas: 2 };
  const resources = new Map();
  const storeObject = (node, value) => {
    const bytes = v8.serialize(value);
    const resource = `job/abcdef012345/${`${resources.size}`.padStart(12, '0')}`;
    resources.set(resource, bytes);
    return { ...createObjectRef(node), resource, byteLength: bytes.length };
  };
  const shuffle = { read: async (_, [[resource]], target) => resources.get(resource).copy(target) };
  const runs = [{ length: PART_BYTES }];
  const rangeBytes = new Float64Array(RANGES).fill(PART_BYTES / RANGES);
  return {
    probeNode(node) {
      const index = names.indexOf(node);
      const files = Object.fromEntries(
        [index, (index + nodes - 1) % nodes].map((part) => [`in/${getPartFileName(part)}`, PART_BYTES]),
      );
      return {
        pid: 123456,
        protocolVersion: PROTOCOL_VERSION,
        address: createObjectRef(node).address,
        bootId: createObjectRef(node).bootId,
        dataSets: [info],
        files,
      };
    },
    readManifest: () => ({
      ...info,
      parts: names.map((_, part) => ({
        bytes: PART_BYTES,
        crc32: 2 ** 32 - 1,
        copies: [0, 1].map((next) => ({ node: names[(part + next) % nodes], file: getPartFileName(part) })),
      })),
    }),
    planSort(node, input) {
      const splitters = packKeys(
        Array.from({ length: RANGES - 1 }, (_, range) => Buffer.from(`${range}`.padStart(10))),
      );
      const plan = storeObject(node, {
        ...input,
        files: [],
        outputCount: nodes,
        reduction: { combiner: 'none' },
        format: fixedFormat(100),
        splitters,
        rounds,
      });
      return {
        plan,
        id: 'x'.repeat(16),
        shareCount: nodes,
        isSorted: input.settings.splitters === 'exact',
        order: { format: fixedFormat(100), unique: false },
        rounds,
      };
    },
    verifyPart: () => true,
    copyPart: () => ({ bytes: PART_BYTES, crc32: 2 ** 32 - 1 }),
    formRuns: (node, { share }) => ({
      endPart: share + 1,
      runs: storeObject(node, { runs, rangeBytes }),
      stats: createStepStats(node, 'form runs'),
    }),
    sortRound: (node) => storeObject(node, { runs: [] }),
    endRounds: (node) => ({
      runs: storeObject(node, { runs: [] }),
      stats: [createStepStats(node, 'form runs')],
    }),
    divideRuns: (node, input) =>
      divideRuns({ shuffle, job: { storeObject: (value) => storeObject(node, value) } }, input),
    mergePart: (node) => ({
      bytes: PART_BYTES,
      crc32: 2 ** 32 - 1,
      stats: createStepStats(node, 'shuffle and merge'),
    }),
    shareManifest: createObjectRef,
  };
}

let testCluster;
let connection;
let client;

beforeAll(async () => {
  testCluster = await startTestCluster(clusterPackage, { durable: false, secret: SECRET, serverFlags: '' });
  await testCluster.startNode('runs-the-workflow');
  Runtime.install({ logger: new DefaultLogger('ERROR') });
  connection = await NativeConnection.connect({ address: testCluster.config.address });
  client = await connectToTemporal(testCluster.config);
}, 600_000);
afterAll(async () => {
  await Promise.all([client?.connection.close(), connection?.close()]);
  await testCluster?.stop();
});

/** Returns the handle of the job's workflow. */
async function simulateSort(nodes, splitters, rounds) {
  const steps = createSimulatedSteps(names.slice(0, nodes), rounds);
  let workflowId;
  const step = async (call) => {
    workflowId = call.workflow.workflowId;
    return steps[call.step]?.(call.node, call.input) ?? null;
  };
  const worker = await Worker.create({
    connection,
    taskQueue: 'simulated',
    activities: { step },
    dataConverter: createEncryptingConverter(testCluster.config.secret),
    maxConcurrentActivityTaskExecutions: 2 * nodes,
  });
  const settings = { format: { recordSize: 100 }, splitters, sync: true };
  const input = {
    setName: 'out',
    inputName: 'in',
    replicas: 2,
    baseGeneration: 0,
    generation: 1.8e12,
    settings,
  };
  const candidates = names.slice(0, nodes).map((name) => ({ name, queue: 'simulated' }));
  const { parts, recoveries, repartitioned } = await worker.runUntil(
    runJob(client, testCluster.config, { job: 'abcdef012345', kind: 'sort', input, candidates }, {}),
  );
  expect([parts.length, recoveries, repartitioned]).toEqual([nodes, 0, false]);
  return client.workflow.getHandle(workflowId);
}

test("a sort on 512 nodes with 8,192 ranges stays within Temporal's limits", {
  timeout: 400_000,
}, async () => {
  const { historyLength, historySize } = await (await simulateSort(512, 'sampled', 1)).describe();
  // Half of Temporal's limits of 51,200 events and 50 MB, which leaves capacity for one more attempt.
  expect(historyLength).toBeLessThan(25_600);
  expect(historySize).toBeLessThan(25e6);
});

test("DEMSort's rounds keep their steps out of the job's history", async () => {
  const [nodes, rounds] = [16, 6];
  const { historyLength } = await (await simulateSort(nodes, 'exact', rounds)).describe();
  const eventsOfRounds = 3 * 2 * nodes * rounds;
  expect(historyLength).toBeLessThan(eventsOfRounds);
});

test('512 nodes are discovered under the default limits of the server', { timeout: 300_000 }, async () => {
  const { config } = testCluster;
  const stopped = new AbortController();
  const leases = [];
  const rejections = new Set();
  const poll = async (method, queue, identity) => {
    const request = { namespace: config.namespace, taskQueue: { name: queue }, identity };
    while (!stopped.signal.aborted)
      await client.connection
        .withAbortSignal(stopped.signal, () =>
          client.connection.withDeadline(Date.now() + 70_000, () => client.workflowService[method](request)),
        )
        .catch((error) => stopped.signal.aborted || rejections.add(error.message));
  };
  // A cluster of its own, in which no workflow task is pending.
  const simulated = { ...config, secret: Buffer.alloc(32, 1) };
  for (let first = 0; first < names.length; first += 64) {
    const acquiring = names
      .slice(first, first + 64)
      .map((name) => acquireLease(client, simulated, name, stopped.signal));
    leases.push(...(await Promise.all(acquiring)));
  }
  const polls = names.flatMap((name) =>
    Array.from({ length: POLL_COUNT }, () => [
      poll('pollActivityTaskQueue', getNodeQueue(simulated, name), formatIdentity(name)),
      poll('pollWorkflowTaskQueue', getClusterQueue(simulated), formatIdentity(name)),
    ]).flat(),
  );
  const nodes = await discoverNodes(client, simulated).finally(() => stopped.abort());
  await Promise.all([...polls, ...leases.map((lease) => lease[Symbol.asyncDispose]())]);
  expect([nodes.map((node) => node.name), [...rejections]]).toEqual([names.toSorted(), []]);
});

// Nodes of one protocol may have different builds, and continue each other's workflows. If this test fails, increase
// PROTOCOL_VERSION, and run it once with TSORT_RECORD_HISTORY=1.
test('the workflow replays a history that was recorded with this protocol', async () => {
  const path = `${import.meta.dirname}/history-${PROTOCOL_VERSION}.json.zst`;
  if (process.env.TSORT_RECORD_HISTORY) {
    const history = historyToJSON(await (await simulateSort(3, 'sampled', 1)).fetchHistory());
    fs.writeFileSync(path, zstdCompressSync(history.replaceAll(/"identity": "[^"]*"/g, '"identity": ""')));
  }
  const options = {
    workflowsPath: `${import.meta.dirname}/../src/workflows/index.ts`,
    dataConverter: createEncryptingConverter(SECRET),
  };
  const history = JSON.parse(`${zstdDecompressSync(fs.readFileSync(path))}`);
  await expect(Worker.runReplayHistory(options, history)).resolves.toBeUndefined();
});
