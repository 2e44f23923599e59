import { generate } from '@ts/gensort';
import { Command } from 'commander';
import { version } from '../../package.json';
import { FILE_OPTIONS_HELP, parseFileArgument, toOutputTarget } from '../options/file-argument.ts';
import { parseCount, parseInteger } from '../options/parsers.ts';
import { addRecordKindFlags, getRecordKindOptions, type RecordKindFlags } from '../options/record-kinds.ts';
import { printError } from '../terminal/print.ts';
import { runProgram, superviseJob } from '../terminal/run.ts';

interface Flags extends RecordKindFlags {
  t?: number;
  parts?: number;
}

const EXAMPLES = `
${FILE_OPTIONS_HELP}

Examples:
  gensort 10000000 input.dat          1 GB of binary records
  gensort -a -b1000 500 -             500 ASCII records from number 1000, to standard output
  gensort -c 1e9 /dev/null            only the checksum of 100 GB
  gensort --parts 16 1e8 input        10 GB as input/part-00000 to part-00015`;

const program = addRecordKindFlags(new Command('gensort'))
  .description('Generate Sort Benchmark records: 100 bytes each, of which the first 10 are the key.')
  .argument('<count>', 'the number of records', parseCount)
  .argument('<file>', 'the output path; - is standard output, and /dev/null writes nothing')
  .option('-t <threads>', 'thread count (default: one per core)', parseInteger)
  .option('--parts <n>', 'write a directory of N files', parseInteger)
  .version(version, '--version')
  .addHelpText('after', EXAMPLES)
  .showHelpAfterError()
  .exitOverride()
  .action(async (count: bigint, file: string, flags: Flags) => {
    const { path, requestCount, ...fileOptions } = parseFileArgument(file);
    const { checksum } = await superviseJob(
      (controls) =>
        generate({
          ...controls,
          ...fileOptions,
          count,
          ...getRecordKindOptions(flags),
          checksum: flags.c,
          output: path === '/dev/null' ? undefined : toOutputTarget(path),
          parts: flags.parts,
          threads: flags.t ?? requestCount,
          useCallingThread: true,
        }),
      { writesToStdout: path === '-' },
    );
    if (checksum !== undefined) printError(checksum.toString(16));
  });

void runProgram(program, process.argv.slice(2), 1);
