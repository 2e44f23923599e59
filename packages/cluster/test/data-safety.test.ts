import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { join } from 'node:path';
import { Client, Connection } from '@temporalio/client';
import * as clusterPackage from '@ts/cluster';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { getCommandPath, NODE, quote } from '../../../tools/shell.ts';
import { startTestCluster } from '../../../tools/testing/cluster.ts';
import {
  createCollectingStream,
  createTestDirectory,
  runProgram,
  waitUntil,
} from '../../../tools/testing/index.ts';

/** The data directories of two nodes, as release a831042 wrote them. */
const VERSION_1_FIXTURE = join(import.meta.dirname, 'fixtures/data-set-v1');
const NODE_NAMES = ['a', 'b'];
const LINES = Array.from({ length: 2000 }, (_, index) => `${`${(index * 7919) % 2003}`.padStart(99)}\n`);
const UNSORTED = LINES.join('');
const SORTED = LINES.toSorted().join('');
let testCluster;

beforeAll(async () => {
  testCluster = await startTestCluster(clusterPackage);
  fs.cpSync(VERSION_1_FIXTURE, testCluster.root, { recursive: true });
  await Promise.all(NODE_NAMES.map((name) => testCluster.startNode(name)));
}, 600_000);
afterAll(() => testCluster?.stop());

async function getText(name) {
  const output = createCollectingStream();
  await testCluster.cluster.get(name, output);
  return output.bytes().toString();
}

function putText(name, text, options) {
  return testCluster.cluster.put(Buffer.from(text), name, options);
}

function runOnCluster(directory, command) {
  return directory.run('tsort', [...command.split(' '), '--cluster', testCluster.file]);
}

function readManifest(name) {
  return JSON.parse(fs.readFileSync(join(testCluster.root, 'a/manifests', `${name}.json`), 'utf8'));
}

function getCopyPaths(name, partIndex) {
  return readManifest(name).parts[partIndex].copies.map(({ node, file }) =>
    join(testCluster.root, node, 'sets', name, file),
  );
}

function corruptFile(path, offset = 50) {
  const content = fs.readFileSync(path);
  content[(content.length + offset) % content.length] ^= 1;
  fs.writeFileSync(path, content);
}

async function listNames() {
  return (await testCluster.cluster.list()).map(({ name }) => name);
}

test('a version 1 data set can be read, validated, sorted and replaced', async () => {
  expect(readManifest('old-sorted').version).toBe(1);
  expect(await testCluster.cluster.validate('old-table-sorted')).toMatchObject({
    records: 5n,
    unordered: 0n,
  });
  expect(await testCluster.cluster.validate('old-table-by-field')).toMatchObject({
    records: 5n,
    unordered: 0n,
  });
  expect(await getText('old')).toBe('pear\napple\nfig\ncherry\n');
  expect(await testCluster.cluster.validate('old-sorted')).toMatchObject({ records: 4n, unordered: 0n });
  await testCluster.cluster.sort({ input: 'old', output: 'old', overwrite: true });
  expect(await getText('old')).toBe('apple\ncherry\nfig\npear\n');
  expect(await getText('old-sorted')).toBe('apple\ncherry\nfig\npear\n');
});

test('a put that is paused while another replaces the data set fails, and the other stays whole', async () => {
  const directory = createTestDirectory();
  directory.write('second', UNSORTED);
  let second;
  const first = testCluster.cluster.put(Buffer.alloc(40e6, 'first\n'), 'contended', {
    overwrite: true,
    // This blocks the first upload after its first chunk.
    onProgress({ done }) {
      if (done > 0) second ??= runOnCluster(directory, 'cluster put second contended --overwrite');
    },
  });
  await expect(first).rejects.toMatchObject({ code: 'BUSY' });
  expect(second).toMatchObject({ status: 0 });
  expect(await getText('contended')).toBe(UNSORTED);
  expect(testCluster.listPartFiles('contended')).toHaveLength(4);
});

test('an upload that is damaged on its node is not published', async () => {
  const input = Buffer.alloc(40e6, 'line\n');
  const onProgress = ({ done }) => {
    const directory = join(testCluster.root, 'a/sets/damaged-upload');
    if (done === input.length) corruptFile(join(directory, fs.readdirSync(directory)[0]));
  };
  await expect(testCluster.cluster.put(input, 'damaged-upload', { onProgress })).rejects.toMatchObject({
    code: 'DATA_DAMAGED',
  });
  expect(testCluster.listPartFiles('damaged-upload')).toEqual([]);
});

test.for([
  ['get', 0, corruptFile],
  ['get', 1, corruptFile],
  ['get', 0, (path) => fs.truncateSync(path, 10)],
  ['validate', 0, corruptFile],
  ['sort', 0, corruptFile],
])('%s skips and repairs damaged copy %d', async ([operation, copyIndex, damage]) => {
  await putText('damaged', UNSORTED, { overwrite: true });
  const summary = await testCluster.cluster.validate('damaged');
  const path = getCopyPaths('damaged', 1)[copyIndex];
  const original = fs.readFileSync(path, 'utf8');
  damage(path);
  if (operation === 'get') expect(await getText('damaged')).toBe(UNSORTED);
  if (operation === 'validate') expect(await testCluster.cluster.validate('damaged')).toEqual(summary);
  if (operation === 'sort') {
    await testCluster.cluster.sort({ input: 'damaged', output: 'undamaged' });
    expect(await getText('undamaged')).toBe(SORTED);
  }
  expect(fs.readFileSync(path, 'utf8')).toBe(original);
});

test.for([
  ['records', 'indy', (path) => corruptFile(path, 700_000)],
  ['records', 'daytona', (path) => corruptFile(path, -1)],
  ['table.csv', 'sort --by id:num', (path) => corruptFile(path, 700_001)],
  ['table.csv', 'sort --by id:num', (path) => corruptFile(path, 0)],
  [
    'table.csv',
    'sort --by id:num',
    (path) => fs.writeFileSync(path, Buffer.alloc(fs.statSync(path).size, '"x')),
  ],
])(
  'a sort of %s with %s reads damaged parts again from intact copies (%#)',
  async ([name, command, damage]) => {
    const directory = createTestDirectory();
    const rows = Array.from({ length: 20_000 }, (_, index) => `${(index * 7919) % 20_011},`.padEnd(99, 'x'));
    directory.write(name, `${name === 'records' ? '' : 'id,text\n'}${rows.join('\n')}\n`);
    directory.run('tsort', [...command.split(' '), name, '-o', 'expected']);
    await testCluster.cluster.put(directory.path(name), 'corrupted', { overwrite: true });
    const paths = [0, 1].map((part) => getCopyPaths('corrupted', part)[0]);
    const readCopies = () => paths.map((path) => fs.readFileSync(path, 'latin1'));
    const originals = readCopies();
    for (const path of paths) damage(path);
    expect(runOnCluster(directory, `${command} corrupted -o result --overwrite`)).toMatchObject({
      status: 0,
    });
    expect(await getText('result')).toBe(fs.readFileSync(directory.path('expected'), 'utf8'));
    expect(readCopies()).toEqual(originals);
  },
);

test('a generated or sorted part without an intact copy is an error, and nothing is written', async () => {
  const directory = createTestDirectory();
  await testCluster.cluster.generate('generated', { count: 100 });
  await testCluster.cluster.sort({ input: 'generated', output: 'sorted', recordSize: 100 });
  for (const name of ['generated', 'sorted']) {
    for (const path of getCopyPaths(name, 1)) corruptFile(path);
    await expect(
      testCluster.cluster.sort({ input: name, output: 'unwritten', recordSize: 100 }),
    ).rejects.toMatchObject({
      code: 'DATA_DAMAGED',
      message: expect.stringContaining(`part 1 of '${name}'`),
    });
    expect(await listNames()).not.toContain('unwritten');
    await expect(testCluster.cluster.get(name, directory.path('out'))).rejects.toMatchObject({
      code: 'DATA_DAMAGED',
      message: expect.stringContaining(`part 1 of '${name}'`),
    });
  }
  expect(directory.list()).toEqual([]);
});

test('tsort sort syncs every copy before the manifest, unless --no-sync is given', async () => {
  const directory = createTestDirectory();
  await putText('to-sync', UNSORTED);
  const countSyncedCopies = (output, flags = '') => {
    testCluster.takeSyncedInodes('a');
    expect(runOnCluster(directory, `sort to-sync -o ${output}${flags}`)).toMatchObject({ status: 0 });
    const inodes = testCluster.takeSyncedInodes('a');
    const manifestIndex = inodes.indexOf(
      fs.statSync(join(testCluster.root, `a/manifests/${output}.json`)).ino,
    );
    expect(manifestIndex).toBeGreaterThanOrEqual(0);
    return fs
      .globSync(join(testCluster.root, 'a/sets', output, '*'))
      .filter((path) => inodes.slice(0, manifestIndex).includes(fs.statSync(path).ino)).length;
  };
  expect(countSyncedCopies('synced')).toBe(2);
  expect(countSyncedCopies('unsynced', ' --no-sync')).toBe(0);
});

test.for([0, 1, 2])(
  'a remove that is reset to workflow task %d keeps a later generation',
  async (taskIndex) => {
    await using closers = new AsyncDisposableStack();
    const connection = await Connection.connect({ address: testCluster.config.address });
    closers.defer(() => connection.close());
    const client = new Client({ connection });
    const name = `reset-${taskIndex}`;
    await putText(name, 'old\n');
    await testCluster.cluster.remove(name);
    const { executions } = await client.workflowService.listWorkflowExecutions({ namespace: 'default' });
    const { workflowId, runId } = executions
      .filter(({ execution }) => execution.workflowId.includes('-write-'))
      .toSorted((a, b) => a.startTime.seconds - b.startTime.seconds || a.startTime.nanos - b.startTime.nanos)
      .at(-1).execution;
    const { events } = await client.workflow.getHandle(workflowId, runId).fetchHistory();
    const { eventId } = events.filter((event) => event.workflowTaskCompletedEventAttributes)[taskIndex];
    await putText(name, 'new\n');
    // A running node remembers the jobs that have ended, and would refuse their steps.
    await Promise.all(
      NODE_NAMES.map((node) => testCluster.stopNode(node).then(() => testCluster.startNode(node))),
    );
    const flags = `--address ${testCluster.config.address} -w ${workflowId} -r ${runId} --event-id ${eventId}`;
    runProgram('temporal', `workflow reset --reason test ${flags}`.split(' '));
    await waitUntil(async () => {
      const { workflowExecutionInfo } = await client.workflowService.describeWorkflowExecution({
        namespace: 'default',
        execution: { workflowId },
      });
      return workflowExecutionInfo.closeTime;
    });
    expect(await getText(name)).toBe('new\n');
  },
);

test.for([
  ['uniq', (cluster) => cluster.sort({ input: 'old', output: 'invalid', uniq: true })],
  ['pipeline', (cluster) => cluster.sort({ input: 'old', output: 'invalid', pipeline: 'exact' })],
  ['overwrite', (cluster) => cluster.put(Buffer.from('a\n'), 'invalid', { overwrite: 'no' })],
  ['skew', (cluster) => cluster.generate('invalid', { count: 1, skew: true })],
  ['abort', (cluster) => cluster.list({ abort: AbortSignal.abort() })],
])('the invalid option %s is named', async ([name, call]) => {
  await expect(call(testCluster.cluster)).rejects.toMatchObject({
    code: 'INVALID_OPTION',
    message: expect.stringContaining(`'${name}'`),
  });
});

test('--overwrite keeps the replica count, unless --replicas is given', async () => {
  const directory = createTestDirectory();
  await testCluster.cluster.generate('replicated', { count: 100 });
  expect(runOnCluster(directory, 'indy replicated -o replicated --overwrite')).toMatchObject({ status: 0 });
  expect(testCluster.listPartFiles('replicated')).toHaveLength(4);
  runOnCluster(directory, 'indy replicated -o replicated --overwrite --replicas 1');
  expect(testCluster.listPartFiles('replicated')).toHaveLength(2);
});

test.for([
  ['csv', 'name,count\npear,10\napple,9\n'],
  ['tsv', 'name\tcount\npear,x\t10\napple,y\t9\n'],
])('a %s file keeps its format through put and sort', async ([extension, text]) => {
  const directory = createTestDirectory();
  await testCluster.cluster.put(directory.write(`table.${extension}`, text), extension);
  const expected = directory.run('tsort', ['sort', `table.${extension}`]).stdout;
  expect(expected).toMatch(/^name/);
  await testCluster.cluster.sort({ input: extension, output: `${extension}-once` });
  expect(await getText(`${extension}-once`)).toBe(expected);
  await testCluster.cluster.sort({ input: `${extension}-once`, output: `${extension}-twice` });
  expect(await getText(`${extension}-twice`)).toBe(expected);
});

test.for([
  ['csv', ['name,count\nb,1\n', 'name,count\na,2\n'], '1.csv repeats the header'],
  ['txt', ['b', 'a\n'], '0.txt has no final line terminator'],
])('a sort refuses %s files whose concatenation has other records', async ([extension, texts, message]) => {
  const directory = createTestDirectory();
  for (const [index, text] of texts.entries()) directory.write(`${index}.${extension}`, text);
  await testCluster.cluster.put(directory.path(), 'concatenated', { overwrite: true });
  expect(await getText('concatenated')).toBe(texts.join(''));
  await expect(
    testCluster.cluster.sort({ input: 'concatenated', output: `refused-${extension}` }),
  ).rejects.toThrow(message);
});

test('remove frees the space on a full disk, and can be repeated', async () => {
  await putText('large', UNSORTED);
  testCluster.setDiskFull('b', true);
  onTestFinished(() => testCluster.setDiskFull('b', false));
  await testCluster.cluster.remove('large');
  expect(testCluster.listPartFiles('large')).toEqual([]);
  await testCluster.cluster.remove('large');
  expect(await listNames()).not.toContain('large');
  await expect(testCluster.cluster.remove('never-written')).rejects.toThrow("no data set 'never-written'");
});

test('remove deletes the files of a put whose client was killed', async () => {
  const directory = createTestDirectory();
  directory.write('input', Buffer.alloc(200e6, 'line\n'));
  const client = directory.start('tsort', [
    'cluster',
    'put',
    'input',
    'leftover',
    '--cluster',
    testCluster.file,
  ]);
  await waitUntil(() => testCluster.listPartFiles('leftover').length > 0);
  client.kill('SIGKILL');
  await once(client, 'exit');
  expect(await listNames()).not.toContain('leftover');
  await testCluster.cluster.remove('leftover');
  expect(testCluster.listPartFiles('leftover')).toEqual([]);
});

test("a manifest that one node cannot write does not delete that node's parts", async () => {
  await putText('half-published', 'old\n', { replicas: 1 });
  testCluster.setDiskFull('b', true);
  onTestFinished(() => testCluster.setDiskFull('b', false));
  await expect(putText('half-published', 'new\n', { replicas: 1, overwrite: true })).rejects.toMatchObject({
    code: 'ENOSPC',
  });
  expect(['old\n', 'new\n']).toContain(await getText('half-published'));
});

test('a sort continues when its terminal is closed', async () => {
  await putText('to-hang-up', UNSORTED);
  const stopped = testCluster.signalAtStep('b', 'mergePart', 'SIGSTOP');
  const args = [
    getCommandPath('tsort'),
    'sort',
    'to-hang-up',
    '-o',
    'hung-up',
    '--cluster',
    testCluster.file,
  ];
  // script(1) runs the client on a pseudoterminal, which hangs up when script is killed.
  const terminal = spawn('script', ['-qc', `exec ${NODE} ${args.map(quote).join(' ')}`, '/dev/null']);
  await stopped;
  terminal.kill('SIGKILL');
  await waitUntil(async () => (await testCluster.cluster.status()).jobs.length === 0).finally(() =>
    testCluster.nodes.get('b').kill('SIGCONT'),
  );
  await waitUntil(async () => (await testCluster.cluster.status()).nodes.every(({ alive }) => alive));
  expect(await getText('hung-up')).toBe(SORTED);
});

test('a put that is aborted by SIGHUP after its upload continues', async () => {
  const stopped = testCluster.signalAtStep('b', 'copyPart', 'SIGSTOP');
  const controller = new AbortController();
  const put = putText('uploaded', UNSORTED, { signal: controller.signal });
  await stopped;
  controller.abort(Object.assign(new Error('hangup'), { signal: 'SIGHUP' }));
  await expect(put.finally(() => testCluster.nodes.get('b').kill('SIGCONT'))).rejects.toThrow('hangup');
  await waitUntil(async () => (await testCluster.cluster.status()).jobs.length === 0);
  expect(await getText('uploaded')).toBe(UNSORTED);
});

test('status finds 10 nodes as soon as they start, and as soon as Temporal restarts', {
  timeout: 300_000,
}, async () => {
  const countLiveNodes = async () => {
    await using cluster = await clusterPackage.Cluster.connect(testCluster.config);
    return (await cluster.status()).nodes.filter(({ alive }) => alive).length;
  };
  await Promise.all([...'cdefghij'].map((name) => testCluster.startNode(name, { waitUntilListed: false })));
  expect(await countLiveNodes()).toBe(10);
  await testCluster.startServer();
  expect(await countLiveNodes()).toBe(10);
});
