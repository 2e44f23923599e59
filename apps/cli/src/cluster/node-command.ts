// `tsort node`.
import type { Command } from 'commander';
import { loadChunk } from '../bin/chunks.ts';
import { appendValue, parseInteger, parseSize } from '../options/parsers.ts';
import { getResourceOptions } from '../options/resources.ts';
import { superviseJob } from '../terminal/run.ts';
import { type ClusterFlags, createRequiredClusterOption, loadClusterPackage } from './load.ts';

interface NodeFlags extends ClusterFlags {
  data: string[];
  listen?: string;
  advertise?: string;
  name?: string;
  allowPath?: string[];
  requireTls?: boolean;
  metrics?: string;
  threads?: number;
  memory?: number;
}

/** Adds the flags that `cluster up` passes on to its nodes. */
export function addSharedNodeFlags(command: Command): Command {
  return command
    .option(
      '--memory <size>',
      'memory for sorting on each node, excluding what the node process itself uses',
      (text) => parseSize(text),
    )
    .option('--threads <n>', 'threads on each node', parseInteger)
    .option(
      '--allow-path <path-or-url>',
      'a shared directory or S3 prefix that jobs may read and write; repeat it for more',
      appendValue,
    );
}

async function runNodeCommand(flags: NodeFlags, signal: AbortSignal): Promise<void> {
  const { runNode, readClusterFile } = loadClusterPackage();
  const { data, listen, advertise, name, requireTls, allowPath: allowPaths } = flags;
  const { threads, memory } = getResourceOptions(flags, 0);
  const config = readClusterFile(flags.cluster!);
  const monitor = new (loadChunk('monitor').NodeMonitor)();
  const { logger } = monitor;
  let getFreeDiskBytes = (): number => Number.NaN;
  using _server =
    flags.metrics === undefined ? undefined : await monitor.serve(flags.metrics, () => getFreeDiskBytes());
  await runNode({
    config,
    data,
    listen,
    advertise,
    name,
    threads,
    memory,
    requireTls,
    allowPaths,
    signal,
    onReady(node) {
      monitor.isReady = true;
      ({ getFreeDiskBytes } = node);
      logger.setBindings({ node: node.name });
      logger.info({ address: node.address, data, allowPaths }, 'node started');
      console.log(`${node.name} is listening on ${node.address}`);
    },
    onEvent: monitor.recordEvent,
    onError: (reason) => logger.error({ reason }, 'Temporal error'),
  });
  logger.info('node stopped');
}

export function addNode(program: Command): void {
  addSharedNodeFlags(program.command('node'))
    .description('run one node of a cluster, until Ctrl-C')
    .addOption(createRequiredClusterOption())
    .requiredOption('--data <dir>', 'the data directory; repeat it to use several disks', appendValue)
    .option(
      '--listen <host:port>',
      'the address for transfers between nodes (default: a free port on loopback)',
    )
    .option(
      '--advertise <host>',
      "the host that other nodes connect to (default: the listening host, or this machine's name)",
    )
    .option(
      '--name <name>',
      "the node's name (default: the name stored in the data directory, or a generated one)",
    )
    .option('--require-tls', 'refuse --plaintext')
    .option('--metrics <host:port>', "serve Prometheus's /metrics and /healthz, without authentication")
    .action((flags: NodeFlags) => superviseJob(({ signal }) => runNodeCommand(flags, signal)));
}
