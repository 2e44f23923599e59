// Projects the time of a cluster sort from one node's rates, and checks that against known runs.
import fs from 'node:fs';
import { parseArgs } from 'node:util';
import { replaceSection } from '../docs.ts';
import { CAPPED_RUNS, type CappedRun } from './capped-runs.ts';

/** `read`, `write` and `network` are the rates of one node, in bytes per second. */
interface ClusterParameters {
  bytes: number;
  nodes: number;
  read: number;
  write: number;
  network: number;
  cores: number;
  /** Whether the runs are spilled to disk. */
  spills: boolean;
  /** The number of copies of the output. */
  replicas: number;
}

/** The throughput of one core, from the one-core and the cluster rows of docs/benchmarks.md. */
const CORE_BYTES_PER_SECOND = { partition: 1.5e9, merge: 1.3e9, tls: 0.3e9 };
const COORDINATION_SECONDS = 1.5;

/** Models two stages. Each takes as long as the slowest of its overlapping disk, network and CPU work. */
function predictSeconds({
  bytes,
  nodes,
  read,
  write,
  network,
  cores,
  spills,
  replicas,
}: ClusterParameters): number {
  const bytesPerNode = bytes / nodes;
  const sentBytes = bytesPerNode * ((nodes - 1) / nodes + replicas - 1);
  const partition = Math.max(
    bytesPerNode / read + (spills ? bytesPerNode / write : 0),
    bytesPerNode / (cores * CORE_BYTES_PER_SECOND.partition),
  );
  const disk = (spills ? bytesPerNode / read : 0) + (replicas * bytesPerNode) / write;
  const merge = Math.max(
    disk,
    sentBytes / network,
    (bytesPerNode / CORE_BYTES_PER_SECOND.merge + sentBytes / CORE_BYTES_PER_SECOND.tls) / cores,
  );
  return COORDINATION_SECONDS + partition + merge;
}

// The paper gives the read and network rates. The write rate is that of its Indy GraySort merge: 195.4 GB in 67 s.
const TENCENT = {
  nodes: 512,
  read: 10e9,
  write: 2.92e9,
  network: 10e9,
  cores: 20,
  spills: false,
  replicas: 1,
};
// Each node has four disks of at most 80 MiB/s, and sends 500 MiB/s during an all-to-all exchange.
const DEMSORT = {
  nodes: 195,
  read: 335e6,
  write: 335e6,
  network: 524e6,
  cores: 4,
  spills: false,
  replicas: 1,
};
const TENCENT_GRAYSORT = { ...TENCENT, bytes: 100.0448e12 };

const capped: CappedRun[] = JSON.parse(fs.readFileSync(CAPPED_RUNS, 'utf8'));
const MEASURED_RUNS: [string, ClusterParameters, number][] = [
  ...capped.map(({ nodes, bytes, cap, cores, seconds }): [string, ClusterParameters, number] => [
    `tsort, ${nodes} nodes on rate-limited links`,
    {
      bytes,
      nodes,
      read: Infinity,
      write: Infinity,
      network: cap,
      cores: cores / nodes,
      spills: false,
      replicas: 1,
    },
    seconds,
  ]),
  ['Tencent, Indy GraySort', TENCENT_GRAYSORT, 98.845],
  ['Tencent, Indy MinuteSort', { ...TENCENT, bytes: 55.296e12 }, 59.91],
  ['Tencent, Daytona GraySort', { ...TENCENT_GRAYSORT, replicas: 2 }, 134.1],
  ['Tencent, Daytona MinuteSort', { ...TENCENT, bytes: 36.864e12, replicas: 2 }, 57.14],
  ['DEMSort, TeraByte', { ...DEMSORT, nodes: 192, bytes: 1.0003415e12 }, 63.57],
  ['DEMSort, GraySort', { ...DEMSORT, bytes: 100.0029e12, spills: true }, 10_628],
];

const numericOptions = ['bytes', 'nodes', 'read', 'write', 'network', 'cores', 'replicas'] as const;
const { values } = parseArgs({
  options: {
    ...Object.fromEntries(numericOptions.map((name) => [name, { type: 'string' } as const])),
    spills: { type: 'boolean' },
    docs: { type: 'boolean' },
  },
});
const overrides = Object.entries(values).filter(([name]) => name !== 'docs');
if (overrides.length > 0) {
  const parameters = {
    ...TENCENT_GRAYSORT,
    ...Object.fromEntries(overrides.map(([name, value]) => [name, Number(value)])),
  };
  console.log(`Projection: ${predictSeconds(parameters).toFixed(1)} s for ${JSON.stringify(parameters)}`);
} else {
  const rows = MEASURED_RUNS.map(([name, parameters, seconds]) => {
    const error = Math.round(100 * (predictSeconds(parameters) / seconds - 1));
    return `| ${name} | ${seconds.toFixed(1)} s | ${predictSeconds(parameters).toFixed(1)} s | ${error > 0 ? '+' : ''}${error}% |`;
  });
  const projection = `| **Projection:** tsort's Indy, 100 TB on Tencent's 512 nodes | never run | ${predictSeconds(TENCENT_GRAYSORT).toFixed(1)} s | |`;
  const table = ['| run | measured | model | error |', '| --- | --- | --- | --- |', ...rows, projection].join(
    '\n',
  );
  console.log(table);
  if (values.docs) replaceSection('model', table);
}
