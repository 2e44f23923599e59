// Sorts across network namespaces: with injected faults, and on rate-limited links. It needs root, iproute2 and nftables.
import { once } from 'node:events';
import fs from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { replaceSection } from '../docs.ts';
import { CAPPED_RUNS, type CappedRun } from '../papers/capped-runs.ts';
import { GENSORT, runShell, TSORT } from '../shell.ts';
import { ensureTemporal } from '../temporal.ts';
import { TestNetwork } from './hosts.ts';

const CAP_BYTES_PER_SECOND = 20e6;
const BYTES_PER_NODE = 200e6;
const FAULT_RECORD_COUNT = 2e6;
const FAULT_DELAY_MS = 2500;
const CLUSTER_FLAGS = '--cluster cluster.json';

const { values, positionals } = parseArgs({ allowPositionals: true, options: { docs: { type: 'boolean' } } });
const directory = fs.mkdtempSync('/var/tmp/tsort-network-');
const readStats = () => JSON.parse(fs.readFileSync(join(directory, 'stats'), 'utf8'));

async function withNetwork(
  nodeCount: number,
  recordCount: number,
  runScenario: (network: TestNetwork) => Promise<void>,
): Promise<void> {
  const network = new TestNetwork(directory);
  try {
    await network.start(nodeCount);
    network.runOn('hub', `${TSORT} cluster generate ${CLUSTER_FLAGS} ${recordCount} in`);
    for (let node = 0; node < nodeCount; node++) {
      network.runOn(
        node,
        `tc qdisc add dev eth0 root tbf rate ${8 * CAP_BYTES_PER_SECOND}bit burst 256kb latency 500ms`,
      );
    }
    await runScenario(network);
  } finally {
    await network.stop();
  }
}

async function runFaultScenarios(network: TestNetwork): Promise<void> {
  const packetLossCommand =
    "nft 'add table inet loss; add chain inet loss in { type filter hook input priority 0; }; add rule inet loss in iifname eth0 numgen random mod 100 < 3 drop'";
  const faults: [string, () => unknown, () => unknown][] = [
    [
      'a link failure',
      () => network.runOn('hub', 'ip link set link1 down'),
      () => network.runOn('hub', 'ip link set link1 up'),
    ],
    [
      '3% packet loss',
      () => network.runOn(2, packetLossCommand),
      () => network.runOn(2, 'nft delete table inet loss'),
    ],
    ['a suspended node', () => network.nodes[3]!.kill('SIGSTOP'), () => network.nodes[3]!.kill('SIGCONT')],
  ];
  runShell(`${GENSORT} ${FAULT_RECORD_COUNT} - | ${TSORT} daytona - -o expected`, directory);
  for (const [name, injectFault, clearFault] of faults) {
    const exit = once(
      network.spawnOn('hub', `${TSORT} daytona ${CLUSTER_FLAGS} in -o out --overwrite --stats stats`),
      'exit',
    );
    await sleep(FAULT_DELAY_MS);
    injectFault();
    const [status] = await exit;
    clearFault();
    if (status !== 0) throw new Error(`the sort failed after ${name}`);
    await network.waitForNodes(network.nodes.length);
    network.runOn('hub', `${TSORT} cluster get ${CLUSTER_FLAGS} out | cmp - expected`);
    const { seconds, recoveries, copies } = readStats();
    console.log(
      `${name}: correct output in ${seconds.toFixed(1)} s, ${recoveries} recoveries, ${copies} copies`,
    );
  }
}

/** Returns the time of a sort with two copies, less that of the same sort of 1,000 records. */
function timeDaytona(network: TestNetwork, input: string): number {
  network.runOn('hub', `${TSORT} cluster generate ${CLUSTER_FLAGS} 1000 tiny`);
  const [startupSeconds, seconds] = ['tiny', input].map((name) => {
    network.runOn(
      'hub',
      `${TSORT} daytona ${CLUSTER_FLAGS} ${name} -o ${name}-daytona --no-sync --stats stats`,
    );
    return readStats().seconds;
  });
  const validate = (name: string): string => `<(${TSORT} cluster validate ${CLUSTER_FLAGS} ${name} 2>&1)`;
  network.runOn('hub', `cmp ${validate('out')} ${validate(`${input}-daytona`)}`);
  return seconds - startupSeconds;
}

async function runRateLimitedSorts(): Promise<void> {
  const runs: CappedRun[] = [];
  const rows = [
    '| nodes | input | time | link utilization during the shuffle | bytes sent, relative to the minimum | Daytona with two copies, relative to its links |',
    '| --- | --- | --- | --- | --- | --- |',
  ];
  for (const nodes of [2, 4, 8]) {
    const bytes = nodes * BYTES_PER_NODE;
    await withNetwork(nodes, bytes / 100, async (network) => {
      const getSentBytes = (): number =>
        network.nodes.reduce(
          (sum, _, node) =>
            sum + Number(network.runOn(node, 'cat /sys/class/net/eth0/statistics/tx_bytes').stdout),
          0,
        );
      const initialSentBytes = getSentBytes();
      network.runOn('hub', `${TSORT} indy ${CLUSTER_FLAGS} in -o out --no-sync --stats stats`);
      const sentBytes = getSentBytes() - initialSentBytes;
      network.runOn(
        'hub',
        `${TSORT} cluster validate ${CLUSTER_FLAGS} out --checksum $(${GENSORT} -c ${bytes / 100} /dev/null 2>&1)`,
      );
      const { seconds, steps } = readStats();
      const merges: { start: number; end: number }[] = steps.filter(
        ({ step }: { step: string }) => step === 'shuffle and merge',
      );
      const shuffleSeconds =
        Math.max(...merges.map((step) => step.end)) - Math.min(...merges.map((step) => step.start));
      const minSentBytes = (bytes * (nodes - 1)) / nodes;
      const linkUtilization = minSentBytes / nodes / shuffleSeconds / CAP_BYTES_PER_SECOND;
      const daytonaRatio =
        timeDaytona(network, 'in') / ((minSentBytes + bytes) / nodes / CAP_BYTES_PER_SECOND);
      rows.push(
        `| ${nodes} | ${bytes / 1e9} GB | ${seconds.toFixed(1)} s | ${Math.round(100 * linkUtilization)}% | ${(sentBytes / minSentBytes).toFixed(3)}x | ${daytonaRatio.toFixed(2)}x |`,
      );
      runs.push({
        nodes,
        bytes,
        cap: CAP_BYTES_PER_SECOND,
        cores: availableParallelism(),
        seconds: Number(seconds.toFixed(2)),
      });
    });
  }
  console.log(rows.join('\n'));
  if (!values.docs) return;
  replaceSection('capped', rows.join('\n'));
  fs.writeFileSync(CAPPED_RUNS, `${JSON.stringify(runs, null, 2)}\n`);
}

await ensureTemporal();
try {
  if (positionals[0] !== 'capped') await withNetwork(4, FAULT_RECORD_COUNT, runFaultScenarios);
  if (positionals[0] !== 'faults') await runRateLimitedSorts();
} finally {
  fs.rmSync(directory, { recursive: true, force: true });
}
