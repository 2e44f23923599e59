// `tsort` is also POSIX's topological sort, which system scripts call. Calls with its syntax are delegated to it.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { tryOrUndefined } from '@ts/runtime';
import { isTerminal } from '../terminal/is-terminal.ts';
import { printError } from '../terminal/print.ts';
import { findNextOnPath } from './next-on-path.ts';

export const SORT_HINT = 'to sort a file, use `tsort sort`';
/** A file with such a name is not a graph. */
const TABLE_EXTENSION = /\.([ct]sv|jsonl?|ndjson|log|vcf|gz)$/i;

export function isPosixCall(args: readonly string[]): boolean {
  const [operand, ...extraOperands] = args[0] === '--' ? args.slice(1) : args;
  if (operand === undefined) return !isTerminal(0);
  return (
    extraOperands.length === 0 &&
    !TABLE_EXTENSION.test(operand) &&
    (operand === '-' || tryOrUndefined(() => fs.statSync(operand).isDirectory()) === false)
  );
}

/** Runs the next `tsort` on PATH with `args`. Returns false if there is none. */
export function passToPosixTsort(args: readonly string[]): boolean {
  const next = findNextOnPath('tsort');
  if (!next) return false;
  if (!next.isDelegated && isTerminal(2))
    printError(`tsort: running ${next.path}, the topological sort; ${SORT_HINT}`);
  const { status, signal } = spawnSync(next.path, args, { stdio: 'inherit', argv0: 'tsort', env: next.env });
  process.exitCode = status ?? 2;
  if (signal) process.kill(process.pid, signal);
  return true;
}
