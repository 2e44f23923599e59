// `tsort cluster ...`.
import { resolve } from 'node:path';
import type { WriteOptions } from '@ts/cluster';
import { formatBytes, TsortError } from '@ts/runtime';
import type { Command } from 'commander';
import { toInputSource, toOutputTarget } from '../options/file-argument.ts';
import { parseCount, parseInteger } from '../options/parsers.ts';
import { addRecordKindFlags, getRecordKindOptions, type RecordKindFlags } from '../options/record-kinds.ts';
import { printError, printTable } from '../terminal/print.ts';
import { superviseJob } from '../terminal/run.ts';
import { parseChecksum, printValidationReport, type ReportFlags } from '../terminal/validation-report.ts';
import { type DevClusterFlags, runDevCluster } from './dev-cluster.ts';
import { addJobCommands } from './job-commands.ts';
import {
  addPlaintextFlag,
  type ClusterFlags,
  createClusterOption,
  createRequiredClusterOption,
  loadClusterPackage,
  runOnCluster,
  warnIfUnreplicated,
} from './load.ts';
import { addSharedNodeFlags } from './node-command.ts';
import { addWriteFlags } from './sort.ts';

const EXAMPLES = `
Examples:
  tsort cluster up --nodes 4 --dir dev
  tsort cluster generate --cluster dev/cluster.json 10000000 input
  tsort daytona --cluster dev/cluster.json input -o output
  tsort cluster validate --cluster dev/cluster.json output`;

interface InitFlags extends ClusterFlags {
  address: string;
  namespace: string;
  tls?: boolean;
  tlsCa?: string;
  tlsCert?: string;
  tlsKey?: string;
  tlsServerName?: string;
}

function getWriteOptions({ replicas, overwrite }: ClusterFlags): WriteOptions {
  return { replicas, overwrite };
}

function initCluster(path: string | undefined, flags: InitFlags): void {
  const { address, namespace, plaintext, tlsServerName: serverName } = flags;
  const [ca, cert, key] = [flags.tlsCa, flags.tlsCert, flags.tlsKey].map((file) => file && resolve(file));
  const tls = flags.tls || ca || cert || key || serverName ? { ca, cert, key, serverName } : undefined;
  const file = path ?? flags.cluster ?? 'cluster.json';
  loadClusterPackage().writeClusterFile(file, { address, namespace, tls, plaintext });
  printError(`tsort: wrote ${file}; it holds the cluster's secret, so copy it to each machine privately`);
}

function addSetupCommands(cluster: Command): void {
  addSharedNodeFlags(addPlaintextFlag(cluster.command('up')))
    .description('run a development cluster on this machine, until Ctrl-C')
    .requiredOption('--dir <dir>', 'the directory for the cluster file, the logs and the data')
    .option('--nodes <n>', 'the number of nodes', parseInteger, 4)
    .action((flags: DevClusterFlags) => superviseJob(({ signal }) => runDevCluster(flags, signal)));
  addPlaintextFlag(cluster.command('init'))
    .description('write a cluster file with a new secret')
    .argument('[file]', 'the path of the new file (default: cluster.json)')
    .addOption(createClusterOption().hideHelp())
    .option('--address <host:port>', "Temporal's address", '127.0.0.1:7233')
    .option('--namespace <name>', "Temporal's namespace", 'default')
    .option('--tls', 'connect to Temporal over TLS')
    .option('--tls-ca <file>', "the CA certificate that signed Temporal's certificate")
    .option('--tls-cert <file>', 'a client certificate')
    .option('--tls-key <file>', "the client certificate's private key")
    .option('--tls-server-name <name>', "the name in Temporal's certificate")
    .action(initCluster);
}

export function addCluster(program: Command): void {
  const group = program
    .command('cluster')
    .description('set up a cluster, and manage its data sets')
    .addHelpText('after', EXAMPLES);
  addSetupCommands(group);
  const addSubcommand = (usage: string, description: string): Command =>
    group.command(usage).description(description).addOption(createRequiredClusterOption());

  addJobCommands(addSubcommand);
  addSubcommand('list', 'show the data sets')
    .option('--json', 'print JSON')
    .action(async (flags: ClusterFlags & ReportFlags) => {
      const sets = await runOnCluster(flags, (cluster, controls) => cluster.list(controls));
      if (flags.json) return console.log(JSON.stringify(sets));
      printTable(
        ['name', 'size', 'parts', 'replicas', 'state'],
        sets.map((set) => [
          set.name,
          formatBytes(set.bytes),
          set.parts,
          set.replicas,
          set.unfinished ? 'half sorted' : 'complete',
        ]),
      );
    });
  addRecordKindFlags(
    addPlaintextFlag(
      addWriteFlags(addSubcommand('generate', 'generate Sort Benchmark records on the nodes'), 2),
    ),
  )
    .argument('<count>', 'the number of records', parseCount)
    .argument('<name>', 'the new data set')
    .action(async (count: bigint, name: string, flags: ClusterFlags & RecordKindFlags) => {
      const result = await runOnCluster(flags, (cluster, controls) =>
        cluster.generate(name, {
          ...controls,
          ...getWriteOptions(flags),
          ...getRecordKindOptions(flags),
          count,
        }),
      );
      if (flags.c) printError(result.checksum.toString(16));
      warnIfUnreplicated(name, result, flags);
    });
  addPlaintextFlag(
    addWriteFlags(
      addSubcommand('put <operands...>', 'upload files, directories of parts or pipes to the nodes').usage(
        '[options] <input...> <name>',
      ),
      2,
    ),
  ).action(async (operands: string[], flags: ClusterFlags) => {
    const [inputs, name] = [operands.slice(0, -1).map(toInputSource), operands.at(-1)!];
    if (inputs.length === 0)
      throw new TsortError('INVALID_OPTION', 'put takes the inputs, and then the name of the data set');
    const result = await runOnCluster(flags, (cluster, controls) =>
      cluster.put(inputs, name, { ...controls, ...getWriteOptions(flags) }),
    );
    warnIfUnreplicated(name, result, flags);
  });
  addPlaintextFlag(addSubcommand('get <name>', 'download a data set as one file'))
    .option('-o, --output <file>', 'the output file (default: standard output)')
    .action((name: string, flags: ClusterFlags & { output?: string }) =>
      runOnCluster(flags, (cluster, controls) =>
        cluster.get(name, toOutputTarget(flags.output ?? '-'), controls),
      ),
    );
  addSubcommand('validate <name>', 'check the order on each node, and print what valsort would')
    .option('--checksum <hex>', 'fail unless the checksum is this one', parseChecksum)
    .option('--json', 'print the report as JSON, to standard output')
    .action(async (name: string, flags: ClusterFlags & ReportFlags) =>
      printValidationReport(
        await runOnCluster(flags, (cluster, controls) => cluster.validate(name, controls)),
        flags,
      ),
    );
  addSubcommand(
    'remove <name>',
    'delete a data set, or the files that a failed job left under its name',
  ).action((name: string, flags: ClusterFlags) =>
    runOnCluster(flags, (cluster, controls) => cluster.remove(name, controls)),
  );
}
