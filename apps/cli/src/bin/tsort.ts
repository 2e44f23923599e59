import { basename } from 'node:path';
import { Command } from 'commander';
import { version } from '../../package.json';
import { addCluster } from '../cluster/commands.ts';
import { addNode } from '../cluster/node-command.ts';
import { addBench } from '../commands/bench.ts';
import { addCheck } from '../commands/check.ts';
import { runAsGnuSort } from '../commands/gnu-sort.ts';
import { addPipeline } from '../commands/pipelines.ts';
import { isPosixCall, passToPosixTsort, SORT_HINT } from '../commands/posix-tsort.ts';
import { addMerge, addSort } from '../commands/sort.ts';
import { normalizeGnuArguments } from '../options/gnu-arguments.ts';
import { PIPELINE_NAMES } from '../pipelines/index.ts';
import { runProgram } from '../terminal/run.ts';
import { loadChunk } from './chunks.ts';

const ERROR_STATUS = 2;
const COMMANDS = new Map<string, (program: Command) => void>([
  ['sort', addSort],
  ['merge', addMerge],
  ['check', addCheck],
  ...PIPELINE_NAMES.map((name) => [name, (program: Command) => addPipeline(program, name)] as const),
  ['bench', addBench],
  ['cluster', addCluster],
  ['node', addNode],
]);
const EXAMPLES = `
Examples:
  tsort sort big.log -o sorted.log
  tsort sort sales.csv --by city --by amount:desc -o sorted.csv
  gensort 10000000 input.dat && tsort indy input.dat -o output.dat && valsort output.dat`;

async function main(args: string[]): Promise<void> {
  const program = new Command('tsort')
    .description(
      'Sort lines, CSV, JSON Lines, logs and fixed-length records, including files larger than memory.',
    )
    .version(version, '--version')
    .helpOption('--help') // -h and -V are orderings, as in GNU sort.
    .enablePositionalOptions()
    .configureOutput({ outputError: (text, write) => write(text.replace(/^error:/, 'tsort:')) })
    .addHelpText('after', EXAMPLES)
    .exitOverride();
  // Defining every command would take a tenth of a small job's time.
  const addRequestedCommand = COMMANDS.get(args[0] ?? '');
  for (const addCommand of addRequestedCommand ? [addRequestedCommand] : COMMANDS.values())
    addCommand(program);
  if (!addRequestedCommand) loadChunk('completion').addCompletion(program);

  const isOwnCommand = addRequestedCommand !== undefined || args[0] === 'help' || args[0] === 'complete';
  if (!isOwnCommand && isPosixCall(args) && passToPosixTsort(args)) return;
  if (!isOwnCommand) program.showHelpAfterError(`(${SORT_HINT})`);
  if (args.at(-1) === '-h' && ![addSort, addMerge, addCheck].includes(addRequestedCommand!))
    args.splice(-1, 1, '--help');
  if (args[1] === '--version') return runProgram(program, ['--version'], ERROR_STATUS);
  await runProgram(
    program,
    addRequestedCommand === addSort ? normalizeGnuArguments(program.commands[0]!, args) : args,
    ERROR_STATUS,
  );
}

void (basename(process.argv[1]!) === 'sort' ? runAsGnuSort : main)(process.argv.slice(2));
