// `--cluster` on the sorting commands.
import type { ClusterSortOptions } from '@ts/cluster';
import { TsortError } from '@ts/runtime';
import { type Command, Option } from 'commander';
import { runSort } from '../commands/run-sort.ts';
import { parseInteger } from '../options/parsers.ts';
import { getResourceOptions, type ResourceFlags } from '../options/resources.ts';
import {
  addPlaintextFlag,
  type ClusterFlags,
  createClusterOption,
  reportLostNode,
  warnIfUnreplicated,
  withCluster,
} from './load.ts';

const LOCAL_ONLY_FLAGS = { temporaryDirectory: '-T', tempCompression: '--temp-compression' } as const;

export function addWriteFlags(command: Command, replicas: number): Command {
  return command
    .option(
      '--replicas <n>',
      `copies on different nodes (default: ${replicas}, or as many as the replaced data set has if more)`,
      parseInteger,
    )
    .option('--overwrite', 'replace a data set of that name');
}

export function addClusterFlags(command: Command, replicas: number): void {
  command
    .optionsGroup(
      'On a cluster, where an input or output is a data set, or with a / a shared path or S3 URL:',
    )
    .addOption(createClusterOption())
    .addOption(
      new Option('--detach', "print the job's ID and exit, while the job goes on").conflicts([
        'stats',
        'report',
      ]),
    );
  addPlaintextFlag(addWriteFlags(command, replicas));
  if (!command.options.some(({ long }) => long === '--no-sync'))
    command.option('--no-sync', 'list a new data set without waiting for its parts to reach the disk');
}

export function isOnCluster(flags: ClusterFlags): boolean {
  const clusterOnlyFlag = (['replicas', 'overwrite', 'plaintext', 'detach'] as const).find(
    (name) => flags[name] !== undefined,
  );
  if (clusterOnlyFlag && flags.cluster === undefined)
    throw new TsortError('INVALID_OPTION', `--${clusterOnlyFlag} applies only with --cluster`);
  return flags.cluster !== undefined;
}

export async function sortOnCluster(
  name: string,
  input: readonly string[],
  flags: ResourceFlags & ClusterFlags,
  formatOptions: Partial<ClusterSortOptions>,
): Promise<void> {
  const { output, overwrite, sync, replicas, verify, parts, partSize, groupParts, compress, compressLevel } =
    flags;
  if (input.length === 0 || output === undefined)
    throw new TsortError('INVALID_OPTION', 'with --cluster, name the input, and the output with -o');
  for (const [flag, flagName] of Object.entries(LOCAL_ONLY_FLAGS)) {
    if (flag in flags) throw new TsortError('INVALID_OPTION', `${flagName} does not apply with --cluster`);
  }
  const { threads, memory, io } = getResourceOptions(flags, 0);
  const outputOptions = {
    output,
    overwrite,
    sync,
    verify,
    parts,
    partSize,
    groupParts,
    compress,
    compressLevel,
  };
  const options = {
    ...formatOptions,
    ...outputOptions,
    input,
    threads,
    memory,
    io,
    replicas,
    defaultReplicas: formatOptions.replicas,
  };
  if (flags.detach) return console.log(await withCluster(flags, (cluster) => cluster.startSort(options)));
  await runSort(name, [flags.cluster!], flags, (controls) =>
    withCluster(flags, async (cluster) => {
      const stats = await cluster.sort({ ...options, ...controls, onNodeLost: reportLostNode });
      warnIfUnreplicated(output, stats, flags);
      return stats;
    }),
  );
}
