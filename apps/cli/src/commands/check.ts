import fs from 'node:fs';
import { TsortError } from '@ts/runtime';
import { check } from '@ts/valsort';
import type { Command } from 'commander';
import { toInputSource } from '../options/file-argument.ts';
import { addFormatFlags, type FormatFlags, getFormatOptions } from '../options/format.ts';
import { parseInteger } from '../options/parsers.ts';
import type { ResourceFlags } from '../options/resources.ts';
import { escapeControlCharacters } from '../terminal/print.ts';
import { superviseJob } from '../terminal/run.ts';
import { parseChecksum, printValidationReport, type ReportFlags } from '../terminal/validation-report.ts';

const EXAMPLES = `
The report has valsort's format. The exit status is 1 if a record is out of order, or with -u if a key repeats.

Examples:
  tsort check --record-size 100 --by 0:10 output.dat
  tsort check --by city --by amount:desc sorted.csv`;

export function toInputSources(paths: readonly string[]): ReturnType<typeof toInputSource>[] {
  return (paths.length > 0 ? paths : ['-']).map(toInputSource);
}

/** Implements GNU sort's -c and -C. */
export async function runGnuCheck(
  programName: string,
  paths: readonly string[],
  flags: FormatFlags & ResourceFlags,
  quiet: boolean,
): Promise<void> {
  if (paths.length > 1 || flags.output !== undefined) {
    throw new TsortError('INVALID_OPTION', '-c and -C take one input and no output');
  }
  const options = {
    ...getFormatOptions(flags),
    input: toInputSources(paths),
    threads: flags.threads ?? flags.parallel,
    useCallingThread: true,
    orderOnly: true,
  };
  const { disorder } = await superviseJob((controls) => check({ ...options, ...controls }), { quiet });
  if (!disorder) return;
  process.exitCode = 1;
  if (quiet) return;
  const prefix = Buffer.from(
    `${programName}: ${escapeControlCharacters(paths[0] ?? '-')}:${disorder.position!.number}: disorder`,
  );
  const suffix = flags.recordSize ? [Buffer.from('\n')] : [Buffer.from(': '), disorder.record];
  fs.writeFileSync(2, Buffer.concat([prefix, ...suffix]));
}

export function addCheck(program: Command): void {
  const command = program
    .command('check')
    .description('check the order of records, and print their count and checksum')
    .argument('[input...]', 'files or directories of parts, read as one sequence (default: standard input)')
    .option('--checksum <hex>', 'fail unless the checksum equals this value', parseChecksum)
    .option('--json', 'print the report as JSON, to standard output')
    .option('-q, --quiet', 'print nothing')
    .option('--threads <n>', 'thread count (default: one per core)', parseInteger);
  addFormatFlags(command)
    .addHelpText('after', EXAMPLES)
    .action(async (paths: string[], flags: FormatFlags & ReportFlags & { threads?: number }) => {
      const options = {
        ...getFormatOptions(flags),
        input: toInputSources(paths),
        threads: flags.threads,
        useCallingThread: true,
      };
      printValidationReport(
        await superviseJob((controls) => check({ ...options, ...controls }), flags),
        flags,
      );
    });
}
