// The parts of GNU sort's command line that commander does not parse.
import fs from 'node:fs';
import { runSystemCall, TsortError } from '@ts/runtime';
import type { Command } from 'commander';
import { OPERATIONS_HEADING } from './operations.ts';

const CHECK_ALIASES = new Map([
  ['--check=diagnose-first', '-c'],
  ['--check=quiet', '-C'],
  ['--check=silent', '-C'],
]);
const POSITION_PATTERN = /^([+-])(\d+)(?:\.(\d+))?([bdfghiMnRrV]*)$/;

function expandLongOption(command: Command, arg: string): string {
  const [, name, value = ''] = /^(--[a-z0-9-]+)(=.*)?$/s.exec(arg) ?? [];
  const matches = command.options.filter(({ long }) => name && long?.startsWith(name));
  // --ke and --uniq stand for GNU's options, although --keep and --unique-by start with them too.
  const otherMatches = matches.filter(({ helpGroupHeading }) => helpGroupHeading !== OPERATIONS_HEADING);
  const [match, secondMatch] = otherMatches.length > 0 ? otherMatches : matches;
  const expandedArg = match && !secondMatch ? match.long + value : arg;
  return CHECK_ALIASES.get(expandedArg) ?? expandedArg;
}

/** Returns whether `arg` ends in an option whose value is the next argument. */
function expectsValue({ options }: Command, arg: string): boolean {
  if (arg.startsWith('--')) return options.some(({ long, required }) => required && long === arg);
  const takesValue = (letter: string): boolean =>
    options.some(({ short, required }) => required && short === `-${letter}`);
  return arg.startsWith('-') && [...arg].findIndex(takesValue) === arg.length - 1;
}

/** Converts the obsolete `+POS1 [-POS2]`, whose fields and characters count from 0, to the value of -k. */
function formatKey(start: RegExpExecArray, end: RegExpExecArray | undefined): string {
  const [, , startField, startChar = 0, startModifiers] = start;
  const startSpec = `${Number(startField) + 1}.${Number(startChar) + 1}${startModifiers}`;
  if (!end) return startSpec;
  const [, , endField, endChar = 0, endModifiers] = end;
  const endPosition =
    Number(endChar) > 0 ? `${Number(endField) + 1}.${endChar}` : Math.max(Number(endField), 1);
  return `${startSpec},${endPosition}${endModifiers}`;
}

/** Rewrites --check=VALUE, abbreviated long options and +POS1 -POS2. */
export function normalizeGnuArguments(command: Command, args: readonly string[]): string[] {
  const pending = [...args];
  const normalized: string[] = [];
  const takePosition = (sign: string): RegExpExecArray | undefined => {
    const match = POSITION_PATTERN.exec(pending[0] ?? '');
    return match?.[1] === sign && pending.shift() ? match : undefined;
  };
  while (pending.length > 0 && pending[0] !== '--') {
    const start = takePosition('+');
    const arg = start
      ? `--key=${formatKey(start, takePosition('-'))}`
      : expandLongOption(command, pending.shift()!);
    normalized.push(arg, ...pending.splice(0, Number(expectsValue(command, arg))));
  }
  return [...normalized, ...pending];
}

/** Returns the input files, which --files0-from lists in place of the operands. */
export function getInputPaths(operands: readonly string[], listPath: string | undefined): readonly string[] {
  if (listPath === undefined) return operands;
  const createError = (reason: string): TsortError =>
    new TsortError('INVALID_OPTION', `--files0-from ${reason}`);
  if (operands.length > 0) throw createError(`cannot be combined with the operand '${operands[0]}'`);
  const list = runSystemCall(`read ${listPath}`, () =>
    fs.readFileSync(listPath === '-' ? 0 : listPath, 'utf8'),
  );
  const paths = list.replace(/\0$/, '').split('\0');
  const invalidIndex = paths.findIndex((path) => path === '' || path === '-');
  if (invalidIndex >= 0)
    throw createError(
      `${listPath}: name ${invalidIndex + 1} is '${paths[invalidIndex]}', which is not a file`,
    );
  return paths;
}
