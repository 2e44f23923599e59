import type * as ClusterPackage from '@ts/cluster';
import { getErrorCode, TsortError } from '@ts/runtime';
import { type Command, Option } from 'commander';
import { peerDependencies } from '../../package.json';
import { createCliRequire, loadChunk } from '../bin/chunks.ts';
import { escapeControlCharacters, printError } from '../terminal/print.ts';
import { type Controls, superviseJob } from '../terminal/run.ts';

export interface ClusterFlags {
  cluster?: string;
  plaintext?: boolean;
  replicas?: number;
  overwrite?: boolean;
  detach?: boolean;
}

export function loadClusterPackage(): typeof ClusterPackage {
  const load = createCliRequire();
  try {
    for (const name of Object.keys(peerDependencies)) load.resolve(name);
  } catch (error) {
    if (getErrorCode(error) !== 'MODULE_NOT_FOUND') throw error;
    const packages = Object.entries(peerDependencies).map(([name, version]) => `${name}@${version}`);
    // Installing into the command's own directory works for every installation method.
    const command = `npm install --prefix '${__dirname}' ${packages.join(' ')}`;
    throw new TsortError(
      'INVALID_OPTION',
      `cluster commands need the Temporal SDK; install it with: ${command}`,
    );
  }
  return loadChunk('cluster');
}

export function createClusterOption(): Option {
  return new Option('--cluster <file>', 'the cluster file');
}

export function createRequiredClusterOption(): Option {
  return createClusterOption().env('TSORT_CLUSTER').makeOptionMandatory();
}

export function addPlaintextFlag(command: Command): Command {
  return command.option('--plaintext', 'authenticate transfers, but do not encrypt them');
}

export async function withCluster<Result>(
  flags: ClusterFlags,
  work: (cluster: ClusterPackage.Cluster) => Promise<Result>,
): Promise<Result> {
  const { Cluster, readClusterFile } = loadClusterPackage();
  const config = readClusterFile(flags.cluster!);
  await using cluster = await Cluster.connect({ ...config, plaintext: flags.plaintext || config.plaintext });
  return await work(cluster);
}

export function reportLostNode(name: string): void {
  printError(`tsort: node ${escapeControlCharacters(name)} was lost; the other nodes repeat its work`);
}

export function runOnCluster<Result>(
  flags: ClusterFlags,
  work: (
    cluster: ClusterPackage.Cluster,
    controls: Controls & { onNodeLost(name: string): void },
  ) => Promise<Result>,
): Promise<Result> {
  return superviseJob((controls) =>
    withCluster(flags, (cluster) => work(cluster, { ...controls, onNodeLost: reportLostNode })),
  );
}

export function warnIfUnreplicated(
  set: string,
  { copies }: ClusterPackage.WriteResult,
  { replicas }: ClusterFlags,
): void {
  if (copies > 1 || replicas === 1 || set.includes('/')) return;
  printError(
    `tsort: '${set}' has one copy, so losing a node loses part of it; with two nodes, --replicas 2 keeps two`,
  );
}
