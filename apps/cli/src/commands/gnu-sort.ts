// Run through a link named `sort`, tsort stands in for GNU sort. It detects nothing and takes only GNU's flags, and any
// call that it would not answer identically goes to the next `sort` on PATH.
import fs from 'node:fs';
import { requireValidFormat } from '@ts/records/engine';
import { findFormatByName, isS3Url, TsortError, tryOrUndefined } from '@ts/runtime';
import { Command } from 'commander';
import { getFormatOptions } from '../options/format.ts';
import { normalizeGnuArguments } from '../options/gnu-arguments.ts';
import { addLineFlags } from '../options/line-flags.ts';
import { appendValue, parseSingleValue } from '../options/parsers.ts';
import { addGnuResourceFlags } from '../options/resources.ts';
import { runProgram } from '../terminal/run.ts';
import { findNextOnPath } from './next-on-path.ts';
import { addCheckFlags, runSortOrCheck, type SortFlags } from './sort.ts';

const ERROR_STATUS = 2;
const LOCALE_CATEGORIES = ['LC_COLLATE', 'LC_CTYPE', 'LC_NUMERIC', 'LC_TIME'];
const C_LOCALE_PATTERN = /^(C|POSIX|C\.UTF-?8)$/i;
/** These change how GNU sort parses its arguments. */
const POSIX_VARIABLES = ['POSIXLY_CORRECT', '_POSIX2_VERSION'];
/** These are declared so that abbreviations resolve as in GNU sort, which merges unsorted inputs without an error. */
const DELEGATED_OPTIONS = ['--merge', '--files0-from <file>', '--debug', '--help', '--version'];

function createProgram(): Command {
  const program = new Command('sort')
    .helpOption(false)
    .argument('[input...]')
    .option('-o, --output <file>', '', parseSingleValue)
    .option('-r, --reverse')
    .option('-u, --unique')
    .option('-T, --temporary-directory <dir>', '', appendValue)
    .configureOutput({ outputError: () => {} })
    .exitOverride();
  for (const flags of DELEGATED_OPTIONS) program.option(flags);
  return addGnuResourceFlags(addLineFlags(addCheckFlags(program)));
}

function findEnvironmentDifference(): string | undefined {
  const { env } = process;
  const locales = LOCALE_CATEGORIES.map((category) => env.LC_ALL || env[category] || env.LANG || 'C');
  const locale = locales.find((name) => !C_LOCALE_PATTERN.test(name));
  return locale ? `the locale ${locale}` : POSIX_VARIABLES.find((name) => env[name] !== undefined);
}

/** tsort treats these names specially, or would report them in other words. */
function isSpecialInput(path: string): boolean {
  const isReadable = tryOrUndefined(
    () => fs.accessSync(path, fs.constants.R_OK) ?? !fs.statSync(path).isDirectory(),
  );
  return path !== '-' && (!isReadable || hasFormatExtension(path));
}

/** tsort replaces an output file with a new one, which its other links would not see. */
function isSpecialOutput(path: string): boolean {
  const stats = tryOrUndefined(() => fs.statSync(path));
  return (
    path === '-' ||
    isS3Url(path) ||
    hasFormatExtension(path) ||
    (stats !== undefined && (!stats.isFile() || stats.nlink > 1))
  );
}

function hasFormatExtension(path: string): boolean {
  return findFormatByName(path) !== undefined;
}

/** Throws if the arguments are invalid. */
function findArgumentDifference(program: Command, args: readonly string[]): string | undefined {
  const flags = program.parse(args, { from: 'user' }).opts<SortFlags>();
  if (Object.keys(flags).some((name) => /^(merge|files0From|debug|help|version)$/.test(name)))
    return 'its options';
  const options = { ...getFormatOptions(flags), format: 'lines' } as const;
  requireValidFormat(options, []);
  const modifiers = [options.ordering, flags.key].flat().join();
  if (/random|R/.test(modifiers)) return '-R';
  // -g compares long doubles, which have another size on other processors.
  if (/g/.test(modifiers) && process.arch !== 'x64') return '-g';
  if (flags.fieldSeparator !== undefined && /^\\[^0]/.test(flags.fieldSeparator)) return '-t';
  if ((flags.check || flags.C) && (program.args.length > 1 || flags.output !== undefined)) return '-c';
  if (flags.output !== undefined && isSpecialOutput(flags.output)) return `the output ${flags.output}`;
  const missingDirectory = flags.temporaryDirectory?.find((path) => !fs.existsSync(path));
  return missingDirectory ?? program.args.find(isSpecialInput);
}

/** Returns a shell script that runs "$0" with this process's last `count` arguments, as the bytes that they were. */
function formatExecScript(count: number): string {
  const args = fs
    .readFileSync('/proc/self/cmdline', 'latin1')
    .split('\0')
    .slice(-count - 1, -1);
  const toOctal = (arg: string): string =>
    [...arg].map((char) => `\\${char.charCodeAt(0).toString(8)}`).join('');
  // The dot keeps the shell from removing a final line feed.
  const steps = args.map((arg) => `a=$(printf '${toOctal(arg)}.'); set -- "$@" "\${a%.}"`);
  return [...steps, 'exec "$0" "$@"'].join('\n');
}

function passToNextSort(args: readonly string[], difference: string): void {
  const next = findNextOnPath('sort');
  if (!next)
    throw new TsortError(
      'INVALID_OPTION',
      `tsort leaves this call to another sort because of ${difference}, but PATH has none`,
    );
  // Node has replaced each invalid UTF-8 sequence in an argument with U+FFFD.
  if (args.some((arg) => arg.includes('\ufffd')))
    process.execve!('/bin/sh', ['sh', '-c', formatExecScript(args.length), next.path], next.env);
  process.execve!(next.path, ['sort', ...args], next.env);
}

export function runAsGnuSort(args: readonly string[]): Promise<void> {
  const program = createProgram();
  const normalizedArgs = normalizeGnuArguments(program, args);
  let difference: string | undefined;
  try {
    difference = findEnvironmentDifference() ?? findArgumentDifference(createProgram(), normalizedArgs);
  } catch {
    difference = 'its arguments';
  }
  if (difference !== undefined)
    return runProgram(
      new Command('sort').action(() => passToNextSort(args, difference)),
      [],
      ERROR_STATUS,
    );
  program.action((paths: string[], flags: SortFlags) =>
    runSortOrCheck('sort', paths, { ...flags, format: 'lines', detectCompression: false }),
  );
  return runProgram(program, normalizedArgs, ERROR_STATUS);
}
