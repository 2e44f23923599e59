import { explainPlan, type SortOptions } from '@ts/sort';
import { type Command, Option } from 'commander';
import { escapeControlCharacters } from '../terminal/print.ts';

export interface ExplainFlags {
  explain?: boolean;
}

const LABEL_WIDTH = 12;

export function addExplainFlag(command: Command): Command {
  const conflictingFlags = ['cluster', 'inPlace', 'restore', 'check', 'C'];
  return command.addOption(
    new Option('--explain', 'print the plan and exit, without writing anything').conflicts(conflictingFlags),
  );
}

export async function printPlan(options: SortOptions, kind: 'sort' | 'merge'): Promise<void> {
  for (const [name, value] of Object.entries(await explainPlan(options, kind))) {
    const label = `${name.replace(/[A-Z]/, (letter) => ` ${letter.toLowerCase()}`)}:`;
    for (const [index, line] of ([value].flat() as string[]).entries())
      console.log((index === 0 ? label : '').padEnd(LABEL_WIDTH) + escapeControlCharacters(line));
  }
}
