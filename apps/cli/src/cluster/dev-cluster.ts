// `tsort cluster up` runs a development cluster: Temporal's development server and several nodes, all on loopback.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  getAvailableCores,
  getAvailableMemory,
  getErrorCode,
  lockDirectory,
  MiB,
  requireInteger,
  runSystemCall,
  TsortError,
} from '@ts/runtime';
import { printError } from '../terminal/print.ts';
import { DEV_SERVER_ENV, planDevServer } from './dev-server.ts';
import { loadClusterPackage, withCluster } from './load.ts';

export interface DevClusterFlags {
  dir: string;
  nodes: number;
  plaintext?: boolean;
  memory?: number;
  threads?: number;
  allowPath?: string[];
}

const MAX_NODES = 64;
const START_TIMEOUT_MS = 90_000;
const STOP_TIMEOUT_MS = 4000;
const RETRY_DELAY_MS = 100;
const INSTALL_HINT =
  'install the Temporal CLI, as with `conda install -c conda-forge temporalio-cli` or `brew install temporal`';

function isRunning(child: ChildProcess): boolean {
  return child.pid !== undefined && child.exitCode === null && child.signalCode === null;
}

async function stopProcesses(children: readonly ChildProcess[]): Promise<void> {
  const exits = children.filter(isRunning).map(async (child) => {
    const timer = setTimeout(() => child.kill('SIGKILL'), STOP_TIMEOUT_MS);
    child.kill('SIGTERM');
    await once(child, 'exit');
    clearTimeout(timer);
  });
  await Promise.all(exits);
}

export async function runDevCluster(flags: DevClusterFlags, signal: AbortSignal): Promise<void> {
  const { readClusterFile, writeClusterFile } = loadClusterPackage();
  const nodeCount = requireInteger('the number of nodes', flags.nodes, 1, MAX_NODES);
  const directory = resolve(flags.dir);
  runSystemCall(`create ${flags.dir}`, () => fs.mkdirSync(directory, { recursive: true, mode: 0o700 }));
  const unlock = lockDirectory(directory, `a development cluster is running in ${flags.dir}`);
  const file = join(directory, 'cluster.json');
  const children: ChildProcess[] = [];
  const startProcess = async (name: string, command: string, args: string[]): Promise<void> => {
    const log = fs.openSync(join(directory, `${name}.log`), 'a');
    const child = spawn(command, args, {
      stdio: ['ignore', log, log],
      env: { ...process.env, ...DEV_SERVER_ENV },
    });
    fs.closeSync(log);
    children.push(child);
    child.on(
      'exit',
      () => signal.aborted || printError(`tsort: ${name} has stopped; see ${join(directory, `${name}.log`)}`),
    );
    await once(child, 'spawn');
  };
  try {
    const { address, args } = await planDevServer();
    // Reuse the secret of an earlier cluster in this directory. Its data sets are on the nodes, so Temporal's history
    // is not needed.
    const secret = fs.existsSync(file) ? readClusterFile(file).secret : undefined;
    await startProcess('temporal', 'temporal', args).catch((error) => {
      throw getErrorCode(error) === 'ENOENT'
        ? new TsortError('ENOENT', `\`temporal\` is not on PATH; ${INSTALL_HINT}`)
        : error;
    });
    writeClusterFile(file, { address, namespace: 'default', plaintext: flags.plaintext }, secret);
    const waitForLiveNodes = async (expectedCount: number): Promise<void> => {
      for (const deadline = Date.now() + START_TIMEOUT_MS; ; await sleep(RETRY_DELAY_MS)) {
        const status = await withCluster({ cluster: file }, (cluster) => cluster.status({ signal })).catch(
          () => undefined,
        );
        signal.throwIfAborted();
        if (status && status.nodes.filter((node) => node.alive).length >= expectedCount) return;
        if (Date.now() > deadline || !children.every(isRunning))
          throw new TsortError('NODE_LOST', `the cluster did not start; see the logs in ${directory}`);
      }
    };
    await waitForLiveNodes(0);
    const memory = Math.max(Math.floor(flags.memory ?? (0.5 * getAvailableMemory()) / nodeCount), 128 * MiB);
    const threads = flags.threads ?? Math.max(Math.ceil(getAvailableCores() / nodeCount), 2);
    for (let node = 1; node <= nodeCount; node++) {
      const options = [
        '--cluster',
        file,
        '--data',
        join(directory, `node-${node}`),
        '--name',
        `node-${node}`,
        '--memory',
        `${memory}`,
        '--threads',
        `${threads}`,
        ...(flags.allowPath ?? []).map((path) => `--allow-path=${path}`),
      ];
      await startProcess(`node-${node}`, process.execPath, [process.argv[1]!, 'node', ...options]);
    }
    await waitForLiveNodes(nodeCount);
    console.log('ready');
    if (!signal.aborted) await once(signal, 'abort');
  } finally {
    await stopProcesses(children.slice(1));
    await stopProcesses(children);
    unlock();
  }
}
