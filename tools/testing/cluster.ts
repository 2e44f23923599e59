// A real Temporal server and real node processes, on loopback.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DEV_SERVER_ENV, planDevServer } from '../../apps/cli/src/cluster/dev-server.ts';
import { getCommandPath } from '../shell.ts';
import { ensureTemporal } from '../temporal.ts';
import { waitUntil } from './index.ts';

/** Preloaded into each node. It signals the node at a chosen step, logs its syncs, simulates a full or slow disk, and can report another protocol. */
const PRELOAD_SCRIPT = `
const fs = require('node:fs');
const parse = JSON.parse;
const { renameSync } = fs;
fs.renameSync = (...paths) => {
  countDown();
  renameSync(...paths);
};
let hook;
function countDown() {
  if (!hook || hook.renameCount-- > 0) return;
  const { signal } = hook;
  hook = undefined;
  renameSync(process.env.HOOK_FILE, process.env.HOOK_FILE + '.fired');
  process.kill(process.pid, signal);
}
JSON.parse = (text, ...rest) => {
  const value = parse(text, ...rest);
  if (value?.job && value.step && fs.existsSync(process.env.HOOK_FILE)) {
    const [step, signal, renameCount] = fs.readFileSync(process.env.HOOK_FILE, 'utf8').split(' ');
    if (step === value.step && !hook) {
      hook = { signal, renameCount: Number(renameCount) };
      countDown();
    }
  }
  return value;
};
const { fsync, openSync } = fs;
const stringify = JSON.stringify;
JSON.stringify = (value, ...rest) =>
  stringify(value?.protocolVersion && process.env.PROTOCOL_VERSION ? { ...value, protocolVersion: Number(process.env.PROTOCOL_VERSION) } : value, ...rest);
fs.fsync = (fd, callback) => {
  if (fs.existsSync(process.env.HOOK_FILE + '.blocked')) return void setTimeout(fs.fsync, 50, fd, callback);
  fs.fstat(fd, (error, stats) => {
    if (error) return callback(error);
    fs.appendFileSync(process.env.HOOK_FILE + '.synced', stats.ino + '\\n');
    fsync(fd, callback);
  });
};
fs.openSync = (path, flags, ...rest) => {
  if (String(path).endsWith('.partial') && fs.existsSync(process.env.HOOK_FILE + '.full'))
    throw Object.assign(new Error('ENOSPC'), { code: 'ENOSPC', errno: -28, syscall: 'open' });
  return openSync(path, flags, ...rest);
};`;

async function killProcess(child) {
  if (!child || child.exitCode !== null || child.signalCode !== null) return;
  child.kill('SIGKILL');
  await once(child, 'exit');
}

/** Starts a test cluster. A `durable` server keeps its state across a restart, but writes to disk at every step. */
export async function startTestCluster(
  { Cluster, readClusterFile, writeClusterFile },
  { durable = true, secret, serverFlags } = {},
) {
  await ensureTemporal();
  const root = fs.mkdtempSync(join(tmpdir(), 'tsort-cluster-'));
  const { address, args } = await planDevServer(serverFlags);
  fs.writeFileSync(join(root, 'preload.cjs'), PRELOAD_SCRIPT);
  const file = join(root, 'cluster.json');
  writeClusterFile(file, { address, namespace: 'default' }, secret);
  const config = readClusterFile(file);
  const nodes = new Map();
  const logs = new Map();
  let server;

  const testCluster = {
    root,
    file,
    config,
    nodes,
    /** Returns the entries of the node's log since it last started. */
    readLog: (name) =>
      logs
        .get(name)
        .split('\n')
        .slice(0, -1)
        .map((line) => JSON.parse(line)),
    stopServer: () => killProcess(server),
    async startServer() {
      await killProcess(server);
      server = spawn(
        'temporal',
        [...args, ...(durable ? ['--db-filename', join(root, 'temporal.db')] : [])],
        { stdio: 'ignore', env: { ...process.env, ...DEV_SERVER_ENV } },
      );
      await waitUntil(() =>
        Cluster.connect(config)
          // The server accepts connections before its namespace exists.
          .then((cluster) => cluster.jobs().finally(() => cluster.close()))
          .then(
            () => true,
            () => false,
          ),
      );
    },
    async startNode(name, { waitUntilListed = true, flags = [], protocolVersion } = {}) {
      const args = [
        '--require',
        join(root, 'preload.cjs'),
        getCommandPath('tsort'),
        'node',
        '--cluster',
        file,
        '--data',
        join(root, name),
        '--name',
        name,
        '--memory',
        '256M',
        ...flags,
      ];
      const child = spawn(process.execPath, args, {
        stdio: ['ignore', 'pipe', 'pipe'],
        env: { ...process.env, HOOK_FILE: join(root, `${name}.hook`), PROTOCOL_VERSION: protocolVersion },
      });
      nodes.set(name, child);
      logs.set(name, '');
      child.stderr.on('data', (text) => logs.set(name, logs.get(name) + text));
      const [firstOutput] = await Promise.race([once(child.stdout, 'data'), once(child.stdout, 'end')]);
      if (!firstOutput)
        throw new Error(`${name} did not start: ${await once(child, 'close').then(() => logs.get(name))}`);
      if (!waitUntilListed) return;
      await waitUntil(async () =>
        (await testCluster.cluster.status().catch(() => ({ nodes: [] }))).nodes.some(
          (node) => node.pid === child.pid && node.alive,
        ),
      );
    },
    async stopNode(name, { deleteData = false } = {}) {
      await killProcess(nodes.get(name));
      if (deleteData) fs.rmSync(join(root, name), { recursive: true });
    },
    /** Makes the node send itself `signal` when it receives `step`, or `renameCount` renames later, and resolves once it has. */
    signalAtStep(name, step, signal = 'SIGKILL', renameCount = 0) {
      fs.rmSync(join(root, `${name}.hook.fired`), { force: true });
      fs.writeFileSync(join(root, `${name}.hook`), `${step} ${signal} ${renameCount}`);
      return waitUntil(() => fs.existsSync(join(root, `${name}.hook.fired`)));
    },
    /** The node's files cannot be synced, and so its parts not completed, until the result is disposed of. */
    blockPartWrites(name) {
      const path = join(root, `${name}.hook.blocked`);
      fs.writeFileSync(path, '');
      return { [Symbol.dispose]: () => fs.rmSync(path, { force: true }) };
    },
    /** While set, the node cannot create a file. */
    setDiskFull(name, isFull) {
      if (isFull) fs.writeFileSync(join(root, `${name}.hook.full`), '');
      else fs.rmSync(join(root, `${name}.hook.full`));
    },
    /** Returns the inode numbers that the node has synced since the last call, in order. */
    takeSyncedInodes(name) {
      const path = join(root, `${name}.hook.synced`);
      const inodes = fs.readFileSync(path, 'utf8').split('\n').filter(Boolean).map(Number);
      fs.truncateSync(path);
      return inodes;
    },
    listPartFiles: (set) =>
      [...nodes.keys()].flatMap((name) =>
        fs.existsSync(join(root, name, 'sets', set)) ? fs.readdirSync(join(root, name, 'sets', set)) : [],
      ),
    async stop() {
      await testCluster.cluster.close();
      await Promise.all([...nodes.values(), server].map(killProcess));
      fs.rmSync(root, { recursive: true, force: true });
    },
  };
  await testCluster.startServer();
  testCluster.cluster = await Cluster.connect(config);
  return testCluster;
}
