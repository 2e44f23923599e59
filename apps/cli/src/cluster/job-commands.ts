// `tsort cluster status`, `jobs`, `watch` and `cancel`.
import type { ClusterStatus, JobInfo } from '@ts/cluster';
import { formatBytes, TsortError } from '@ts/runtime';
import type { Command } from 'commander';
import { printTable } from '../terminal/print.ts';
import { type ClusterFlags, runOnCluster } from './load.ts';

type Flags = ClusterFlags & { json?: boolean };

function formatProgress({ progress }: JobInfo): string[] {
  if (!progress) return ['', '', ''];
  const { stage, done, total, bytesPerSecond } = progress;
  return [
    stage,
    total ? `${Math.floor((100 * done) / total)}%` : formatBytes(done),
    `${formatBytes(bytesPerSecond)}/s`,
  ];
}

function printJobs(jobs: readonly JobInfo[]): void {
  printTable(
    ['job', 'kind', 'state', 'input', 'output', 'started', 'stage', 'progress', 'rate'],
    jobs.map((job) => [
      job.id,
      job.kind,
      job.state,
      job.input ?? '',
      job.output,
      job.started,
      ...formatProgress(job),
    ]),
  );
}

function printStatus({ nodes, jobs }: ClusterStatus): void {
  const formatSize = (bytes: number | undefined): string => (bytes === undefined ? '' : formatBytes(bytes));
  printTable(
    ['node', 'state', 'pid', 'address', 'version', 'free disk', 'free memory'],
    nodes.map((node) => [
      node.name,
      node.alive ? 'alive' : 'lost',
      node.pid,
      node.address ?? '',
      node.version ?? '',
      formatSize(node.freeDiskBytes),
      formatSize(node.freeMemoryBytes),
    ]),
  );
  if (jobs.length > 0) printJobs(jobs);
}

export function addJobCommands(addSubcommand: (usage: string, description: string) => Command): void {
  addSubcommand('status', 'show the nodes and the running jobs')
    .option('--json', 'print JSON')
    .action(async (flags: Flags) => {
      const status = await runOnCluster(flags, (cluster, controls) => cluster.status(controls));
      return flags.json ? console.log(JSON.stringify(status)) : printStatus(status);
    });
  addSubcommand('jobs', 'show the running jobs, and the last 20 that have ended')
    .option('--json', 'print JSON')
    .action(async (flags: Flags) => {
      const jobs = await runOnCluster(flags, (cluster) => cluster.jobs());
      return flags.json ? console.log(JSON.stringify(jobs)) : printJobs(jobs);
    });
  addSubcommand('watch <job>', "show a job's progress until it ends, and exit with its status").action(
    (id: string, flags: Flags) => runOnCluster(flags, (cluster, controls) => cluster.watch(id, controls)),
  );
  addSubcommand('cancel <job>', 'cancel a job, and wait until it has cleaned up').action(
    async (id: string, flags: Flags) => {
      if (await runOnCluster(flags, (cluster, controls) => cluster.cancel(id, controls))) return;
      throw new TsortError('INVALID_OPTION', `the job ${id} has already ended`);
    },
  );
}
