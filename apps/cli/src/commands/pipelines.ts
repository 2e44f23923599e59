// `tsort indy`, `tsort daytona` and `tsort demsort`.
import { TsortError } from '@ts/runtime';
import { sort } from '@ts/sort';
import { type Command, Option } from 'commander';
import type { ClusterFlags } from '../cluster/load.ts';
import { addClusterFlags, isOnCluster, sortOnCluster } from '../cluster/sort.ts';
import { toInputSource, toOutputTarget } from '../options/file-argument.ts';
import { addKeyFlags, FIXED_KEYS_HELP, type FormatFlags } from '../options/format.ts';
import { parseInteger } from '../options/parsers.ts';
import { addResourceFlags, getResourceOptions, type ResourceFlags } from '../options/resources.ts';
import { getBenchmarkFormat, PIPELINES, type PipelineName } from '../pipelines/index.ts';
import { addExplainFlag, type ExplainFlags, printPlan } from './explain.ts';
import { addInPlaceFlags, type InPlaceFlags, runInPlace } from './in-place.ts';
import { runSort } from './run-sort.ts';

type Flags = FormatFlags & ResourceFlags & InPlaceFlags & ClusterFlags & ExplainFlags;

const EXAMPLES: Record<PipelineName, string> = {
  indy: `Examples:
  tsort indy input.dat -o output.dat
  tsort indy input -o output --parts 16 --io direct --stats stats.json`,
  daytona: `${FIXED_KEYS_HELP}

Examples:
  tsort daytona input.dat -o output.dat --memory 4G -T /mnt/a -T /mnt/b
  tsort daytona --record-size 80 --by 0:6:packed --by 20:8:desc ledger.dat -o sorted.dat`,
  demsort: `${FIXED_KEYS_HELP}

Examples:
  tsort demsort input.dat -o output --parts 8
  tsort demsort --in-place huge.dat`,
};

function runPipeline(name: PipelineName, paths: string[], flags: Flags): Promise<void> {
  if (flags.inPlace || flags.restore) return runInPlace(paths, flags);
  const { pipeline, general, replicas } = PIPELINES[name];
  const { output, reverse, unique, parts, sync, verify, compress, compressLevel } = flags;
  if (isOnCluster(flags)) {
    if (general && paths[0] === output)
      throw new TsortError('OUTPUT_REFUSED', `${name} does not replace its input; choose another output`);
    return sortOnCluster(name, paths, flags, {
      ...getBenchmarkFormat(flags),
      reverse,
      unique,
      sync,
      pipeline,
      replicas,
    });
  }
  if (output === undefined) throw new TsortError('INVALID_OPTION', 'an output is required; pass -o');
  const options = {
    ...getBenchmarkFormat(flags),
    ...getResourceOptions(flags),
    format: flags.format,
    reverse,
    unique,
    parts,
    sync,
    verify,
    compress,
    compressLevel,
    pipeline,
    input: paths.map(toInputSource),
    output: toOutputTarget(output),
    keepInput: general,
  };
  if (flags.explain) return printPlan(options, 'sort');
  return runSort(name, paths, flags, (controls) => sort({ ...options, ...controls }));
}

export function addPipeline(program: Command, name: PipelineName): void {
  const command = program
    .command(name)
    .description(PIPELINES[name].summary)
    .argument('<input...>', 'files, directories of parts or pipes')
    .option('-o, --output <file>', 'the output')
    .option('--parts <n>', 'write a directory of N files that concatenate in order', parseInteger)
    .option('--no-sync', 'do not wait for the output to reach the disk')
    .addOption(
      new Option(
        '--format <layout>',
        'replace the input even if it looks like text or compressed data',
      ).choices(['fixed']),
    );
  addExplainFlag(command);
  if (name === 'demsort') addInPlaceFlags(command);
  if (PIPELINES[name].general) addKeyFlags(command, 'the size of a record (default: 100, with the key 0:10)');
  addResourceFlags(command);
  addClusterFlags(command, PIPELINES[name].replicas);
  command
    .addHelpText('after', `\n${EXAMPLES[name]}`)
    .action((paths: string[], flags: Flags) => runPipeline(name, paths, flags));
}
