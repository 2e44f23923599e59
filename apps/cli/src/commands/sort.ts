// The general-purpose commands: `tsort sort` and `tsort merge`.
import type { OperationOptions } from '@ts/records/engine';
import { TsortError } from '@ts/runtime';
import { merge, sort } from '@ts/sort';
import { type Command, Option } from 'commander';
import type { ClusterFlags } from '../cluster/load.ts';
import { addClusterFlags, isOnCluster, sortOnCluster } from '../cluster/sort.ts';
import { toOutputTarget } from '../options/file-argument.ts';
import {
  addFormatFlags,
  FIELD_KEYS_HELP,
  FIXED_KEYS_HELP,
  type FormatFlags,
  getFormatOptions,
} from '../options/format.ts';
import { getInputPaths } from '../options/gnu-arguments.ts';
import { addOperationFlags, addShuffleFlags, getOperationOptions } from '../options/operations.ts';
import { parseInteger, parseSingleValue, parseSize } from '../options/parsers.ts';
import {
  addGnuResourceFlags,
  addResourceFlags,
  getResourceOptions,
  type ResourceFlags,
} from '../options/resources.ts';
import { runGnuCheck, toInputSources } from './check.ts';
import { addExplainFlag, type ExplainFlags, printPlan } from './explain.ts';
import { runSort } from './run-sort.ts';

export type SortFlags = FormatFlags &
  OperationOptions &
  ResourceFlags &
  ClusterFlags &
  ExplainFlags & { merge?: boolean; check?: boolean; C?: boolean; files0From?: string };

const SORT_EXAMPLES = `
${FIELD_KEYS_HELP}

${FIXED_KEYS_HELP}

Examples:
  tsort sort -k2,2n -k1,1 access.log -o sorted.log
  tsort sort sales.csv --by city --by amount:desc -o sorted.csv
  tsort sort events.jsonl --by user.name --by ts:desc
  tsort sort orders.csv --by customer --by placed:desc --unique-by customer
  tsort sort sales.csv --by city --count
  tsort sort --format log app.log access.log -o timeline.log
  tsort sort -u words.txt.gz -o unique.txt.zst --memory 1G
  tsort sort --record-size 16 --by 8:8:float-le:desc points.bin -o points.bin`;

const MERGE_EXAMPLES = `
Examples:
  tsort merge monday.log tuesday.log -o week.log
  tsort merge --record-size 100 --by 0:10 -u parts -o all.dat`;

function addCommand(program: Command, name: string, description: string): Command {
  const command = program
    .command(name)
    .description(description)
    .argument('[input...]', 'files, directories of parts or pipes (default: standard input)')
    .option(
      '-o, --output <file>',
      'the output, which may be an input (default: standard output)',
      parseSingleValue,
    )
    .option('--files0-from <file>', 'read the names of the inputs from this file, each ending in NUL')
    .option('--parts <n>', 'write a directory of N files that concatenate in order', parseInteger)
    .option('--part-size <size>', 'like --parts, with as many as it takes for parts of this size', (text) =>
      parseSize(text),
    )
    .option('--group-parts', 'keep all records of a key in one part')
    .option('--sync', 'sync the output to disk even if it replaces no file');
  return addExplainFlag(command);
}

function runCommand(name: 'sort' | 'merge', paths: readonly string[], flags: SortFlags): Promise<void> {
  const { parts, partSize, groupParts, sync, verify, compress, compressLevel } = flags;
  const options = {
    ...getFormatOptions(flags),
    ...getOperationOptions(flags),
    ...getResourceOptions(flags),
    input: toInputSources(paths),
    output: toOutputTarget(flags.output ?? '-'),
    parts,
    partSize,
    groupParts,
    sync,
    verify,
    compress,
    compressLevel,
  };
  if (flags.explain) return printPlan(options, name);
  const job = name === 'sort' ? sort : merge;
  return runSort(name, paths.length > 0 ? paths : ['-'], flags, (controls) =>
    job({ ...options, ...controls }),
  );
}

export function addCheckFlags(command: Command): Command {
  return command
    .option('-c, --check', 'only report the first line that is out of order')
    .addOption(new Option('-C', 'like -c, without the report').conflicts('check'));
}

/** `programName` starts the report of -c. */
export function runSortOrCheck(
  programName: string,
  operands: readonly string[],
  flags: SortFlags,
): Promise<void> {
  const paths = getInputPaths(operands, flags.files0From);
  if (flags.check || flags.C) {
    if (Object.values(getOperationOptions(flags)).some((value) => value !== undefined))
      throw new TsortError(
        'INVALID_OPTION',
        '-c and -C write no records, so options that choose records do not apply',
      );
    return runGnuCheck(programName, paths, flags, Boolean(flags.C));
  }
  return runCommand(flags.merge ? 'merge' : 'sort', paths, flags);
}

export function addSort(program: Command): void {
  const command = addCommand(program, 'sort', 'sort lines, CSV, JSON Lines, logs or fixed-length records');
  addCheckFlags(command.option('-m, --merge', 'same as tsort merge'));
  addClusterFlags(
    addGnuResourceFlags(addResourceFlags(addShuffleFlags(addOperationFlags(addFormatFlags(command))))),
    2,
  );
  command.addHelpText('after', SORT_EXAMPLES).action((paths: string[], flags: SortFlags) => {
    if (!isOnCluster(flags)) return runSortOrCheck(program.name(), paths, flags);
    if (flags.merge || flags.check || flags.C || flags.files0From)
      throw new TsortError('INVALID_OPTION', '-m, -c, -C and --files0-from do not apply with --cluster');
    return sortOnCluster('sort', paths, flags, { ...getFormatOptions(flags), ...getOperationOptions(flags) });
  });
}

export function addMerge(program: Command): void {
  addGnuResourceFlags(
    addResourceFlags(
      addOperationFlags(addFormatFlags(addCommand(program, 'merge', 'merge inputs that are sorted already'))),
    ),
  )
    .addHelpText('after', MERGE_EXAMPLES)
    .action((paths: string[], flags: SortFlags) =>
      runCommand('merge', getInputPaths(paths, flags.files0From), flags),
    );
}
