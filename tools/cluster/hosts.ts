// Creates test hosts in network namespaces, connected by a bridge in a further namespace, the hub. The hosts are
// isolated from the machine's own network.

import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { FAST_DISPATCH_FLAGS } from '../../apps/cli/src/cluster/dev-server.ts';
import { quote, runShell, type ShellResult, TSORT } from '../shell.ts';

const NAMESPACE_PREFIX = `tsort${process.pid}`;
const HUB_ADDRESS = '10.77.0.254';
const TIMEOUT_MS = 60_000;

export class TestNetwork {
  readonly nodes: ChildProcess[] = [];
  private readonly namespaces: string[] = [];
  private server: ChildProcess | undefined;

  private readonly directory: string;

  constructor(directory: string) {
    this.directory = directory;
  }

  async start(nodeCount: number): Promise<void> {
    this.addNamespace('hub');
    this.runOn(
      'hub',
      `ip link add bridge0 mtu 9000 type bridge; ip addr add ${HUB_ADDRESS}/24 dev bridge0; ip link set bridge0 up`,
    );
    this.server = this.spawnOn(
      'hub',
      `temporal server start-dev --headless --ip 0.0.0.0 --port 7233 ${FAST_DISPATCH_FLAGS}`,
    );
    runShell(`rm -rf *; ${TSORT} cluster init --address ${HUB_ADDRESS}:7233`, this.directory);
    await this.waitForNodes(0);
    for (let node = 0; node < nodeCount; node++) {
      const address = `10.77.0.${node + 1}`;
      this.addNamespace(node);
      this.runOn(
        'hub',
        `ip link add link${node} mtu 9000 type veth peer eth0 mtu 9000 netns ${NAMESPACE_PREFIX}-${node}; ip link set link${node} master bridge0 up`,
      );
      this.runOn(node, `ip addr add ${address}/24 dev eth0; ip link set eth0 up`);
      this.nodes.push(
        this.spawnOn(
          node,
          `${TSORT} node --cluster cluster.json --data n${node} --name n${node} --listen ${address}:7300 --memory 1G --threads 3`,
        ),
      );
    }
    await this.waitForNodes(nodeCount);
  }

  runOn(host: number | 'hub', command: string): ShellResult {
    return runShell(`ip netns exec ${NAMESPACE_PREFIX}-${host} bash -ec ${quote(command)}`, this.directory);
  }

  spawnOn(host: number | 'hub', command: string): ChildProcess {
    return spawn('ip', ['netns', 'exec', `${NAMESPACE_PREFIX}-${host}`, 'bash', '-c', `exec ${command}`], {
      cwd: this.directory,
      stdio: 'ignore',
    });
  }

  async waitForNodes(nodeCount: number): Promise<void> {
    for (const deadline = Date.now() + TIMEOUT_MS; Date.now() < deadline; await sleep(300)) {
      const { stdout } = this.runOn('hub', `${TSORT} cluster status --json --cluster cluster.json || true`);
      if (stdout && stdout.split('"alive":true').length > nodeCount) return;
    }
    throw new Error(`timed out after ${TIMEOUT_MS} ms waiting for ${nodeCount} nodes`);
  }

  async stop(): Promise<void> {
    const running = [...this.nodes, this.server].filter((child) => child?.kill('SIGKILL'));
    await Promise.all(running.map((child) => once(child!, 'exit')));
    for (const space of this.namespaces) runShell(`ip netns delete ${space}`);
  }

  private addNamespace(host: number | 'hub'): void {
    runShell(`ip netns add ${NAMESPACE_PREFIX}-${host}`);
    this.namespaces.push(`${NAMESPACE_PREFIX}-${host}`);
    this.runOn(host, 'ip link set lo up');
  }
}
