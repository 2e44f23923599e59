import { getErrorCode, openOutput, Scope, writeAndCommit } from '@ts/runtime';
import { encodeSummary, type Summary, validate, validateSummaries } from '@ts/valsort';
import { Command } from 'commander';
import { version } from '../../package.json';
import {
  FILE_OPTIONS_HELP,
  type FileOptions,
  parseFileArgument,
  toAuxiliaryOutputTarget,
  toInputSource,
} from '../options/file-argument.ts';
import { parseInteger } from '../options/parsers.ts';
import { printError } from '../terminal/print.ts';
import { type Controls, runProgram, superviseJob } from '../terminal/run.ts';
import { parseChecksum, printValidationReport, type ReportFlags } from '../terminal/validation-report.ts';

interface Flags extends ReportFlags {
  i?: boolean;
  q?: boolean;
  s?: boolean;
  t?: number;
  o?: string;
}

const EXAMPLES = `
${FILE_OPTIONS_HELP}

The report goes to standard error. The exit status is 0 if all records are in order, otherwise 1.

Examples:
  valsort output.dat
  valsort --checksum 4c48a881c779d5 output        a directory of parts, as one sequence
  valsort -o node1.sum part1.dat                  on each machine, and then:
  cat node*.sum | valsort -s -`;

/** Returns the summary, or valsort 1.5's error message if the input is empty or ends in a partial record. */
async function summarizeFiles(files: string[], flags: Flags, controls: Controls): Promise<Summary | string> {
  const fileArguments = files.map(parseFileArgument);
  const { io, requestBytes, requestCount }: FileOptions = Object.assign({}, ...fileArguments);
  const input = fileArguments.map(({ path }) => toInputSource(path));
  const options = {
    ...controls,
    input,
    io,
    requestBytes,
    threads: flags.t ?? requestCount,
    useCallingThread: true,
    ignoreCase: flags.i,
  };
  try {
    const summary = await (flags.s ? validateSummaries : validate)(options);
    return summary.records > 0n ? summary : 'there must be at least one record to be validated';
  } catch (error) {
    if (getErrorCode(error) !== 'PARTIAL_RECORD') throw error;
    const message = `partial ${flags.s ? 'partition summary' : 'record'} found at end`;
    const [firstFile, ...otherFiles] = fileArguments;
    return otherFiles.length === 0 &&
      (firstFile!.path === '-' || (error as Error).message.startsWith(`${firstFile!.path} is`))
      ? message
      : `${message}: ${(error as Error).message}`;
  }
}

const program = new Command('valsort')
  .description('Check the order of Sort Benchmark records, count duplicate keys and compute the checksum.')
  .argument('<file...>', 'files, or directories of parts, read as one sequence; - is standard input')
  .option('-i', 'ignore letter case in keys')
  .option('-q', 'print no report')
  .option('-t <threads>', 'thread count (default: one per core)', parseInteger)
  .option('-o <summary>', 'write a summary to this file')
  .option('-s', 'read concatenated summaries instead of records')
  .option('--checksum <hex>', 'fail unless the checksum equals this value', parseChecksum)
  .option('--json', 'print the report as JSON, to standard output')
  .version(version, '--version')
  .addHelpText('after', EXAMPLES)
  .showHelpAfterError()
  .exitOverride()
  .action(async (files: string[], flags: Flags) => {
    const result = await superviseJob(
      (controls) =>
        Scope.run(controls.signal, async (scope) => {
          // The summary file is opened first, so that an invalid path fails before validation starts.
          const output =
            flags.o === undefined
              ? undefined
              : await openOutput(
                  scope,
                  toAuxiliaryOutputTarget(
                    flags.o,
                    flags.s ? [] : files.map((file) => parseFileArgument(file).path),
                  ),
                );
          const summary = await summarizeFiles(files, flags, controls);
          if (output && typeof summary !== 'string') await writeAndCommit(output, encodeSummary(summary));
          return summary;
        }),
      { quiet: flags.q },
    );
    if (typeof result !== 'string') return printValidationReport(result, { ...flags, quiet: flags.q });
    if (!flags.q) printError(result);
    process.exitCode = 1;
  });

void runProgram(program, process.argv.slice(2), 1);
