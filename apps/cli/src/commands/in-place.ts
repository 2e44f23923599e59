import fs from 'node:fs';
import { getErrorCode, isS3Url, TsortError, tryOrUndefined } from '@ts/runtime';
import { inPlaceDirectory, restoreInPlace, sortInPlace } from '@ts/sort';
import { type Command, Option } from 'commander';
import { type ClusterFlags, withCluster } from '../cluster/load.ts';
import { isOnCluster } from '../cluster/sort.ts';
import type { FormatFlags } from '../options/format.ts';
import { getResourceOptions, type ResourceFlags } from '../options/resources.ts';
import { getBenchmarkFormat } from '../pipelines/index.ts';
import { runSort } from './run-sort.ts';

export interface InPlaceFlags {
  inPlace?: boolean;
  restore?: boolean;
}

type Flags = FormatFlags & ResourceFlags & InPlaceFlags & ClusterFlags;

export function addInPlaceFlags(command: Command): void {
  const conflictingFlags = [
    'output',
    'parts',
    'verify',
    'overwrite',
    'detach',
    'compress',
    'compressLevel',
    'tempCompression',
  ];
  command
    .addOption(
      new Option(
        '--in-place',
        'sort one file or data set with little extra disk space; run it again to resume',
      ).conflicts(conflictingFlags),
    )
    .addOption(
      new Option('--restore', 'abort an unfinished --in-place sort, and restore every record').conflicts([
        ...conflictingFlags,
        'cluster',
      ]),
    );
}

async function runInPlaceOnCluster([name = '', ...extraNames]: string[], flags: Flags): Promise<void> {
  if (name.includes('/') || extraNames.length > 0 || flags.unique)
    throw new TsortError('INVALID_OPTION', 'with --cluster, --in-place takes one data set, and not -u');
  const { threads, memory, io } = getResourceOptions(flags, 0);
  const { reverse, replicas } = flags;
  const options = {
    ...getBenchmarkFormat(flags),
    name,
    reverse,
    replicas,
    threads,
    memory,
    io,
    format: flags.format as 'fixed' | undefined,
  };
  await runSort('demsort', [flags.cluster!], flags, (controls) =>
    withCluster(flags, (cluster) => cluster.sortInPlace({ ...options, ...controls })),
  );
}

export async function runInPlace([path, ...extraPaths]: string[], flags: Flags): Promise<void> {
  if (isOnCluster(flags)) return runInPlaceOnCluster([path!, ...extraPaths], flags);
  if (path === undefined || path === '-' || isS3Url(path) || extraPaths.length > 0)
    throw new TsortError('INVALID_OPTION', '--in-place takes one file on a file system');
  const options = {
    ...getResourceOptions(flags),
    tempDir: undefined, // Runs are stored in the state directory, so -T has no effect.
    format: flags.format as 'fixed' | undefined,
    reverse: flags.reverse,
    unique: flags.unique,
    path,
  };
  try {
    await runSort('demsort', [inPlaceDirectory(path)], { ...flags, output: path }, (controls) =>
      flags.restore
        ? restoreInPlace({ ...options, ...controls })
        : sortInPlace({ ...options, ...getBenchmarkFormat(flags), ...controls }),
    );
  } catch (error) {
    const directory = tryOrUndefined(() => inPlaceDirectory(path));
    const canResume = !['BUSY', 'DATA_DAMAGED', 'INVALID_OPTION'].includes(getErrorCode(error)!);
    if (canResume && directory && fs.existsSync(directory) && error instanceof Error) {
      error.message += `; the records are safe in ${directory}: repeat the command to finish, or add --restore`;
    }
    throw error;
  }
}
