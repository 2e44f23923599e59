// Applies the command-line options to a suite's comparisons: which rows run, with which contenders, how many times.
import { ROOT } from '../shell.ts';
import { type Comparison, type Contender, createSorterFactory, type Suite } from './contenders.ts';
import type { BenchOptions } from './options.ts';
import { STANDARD_FLAGS } from './record-inputs.ts';
import type { Workspace } from './workspace.ts';

const DEFAULT_RUN_COUNT = 5;

export interface Row extends Comparison {
  runCount: number;
  skippedPeerNames: string[];
  /** The baseline and the --contender commands. They are printed, but never published or used as the reference. */
  extras: Contender[];
}

function matchesAny(patterns: readonly RegExp[], text: string): boolean {
  return patterns.some((pattern) => pattern.test(text));
}

export function isRowSelected({ name }: Comparison, { includedRows, excludedRows }: BenchOptions): boolean {
  return (includedRows.length === 0 || matchesAny(includedRows, name)) && !matchesAny(excludedRows, name);
}

export function createRow(
  workspace: Workspace,
  suite: Suite,
  comparison: Comparison,
  options: BenchOptions,
): Row {
  const { ours, peers, extraSorterInput } = comparison;
  const { baselineRoot, extraSorters, runCounts, skippedPeers } = options;
  const extras: Contender[] = [];
  if (baselineRoot && !suite.excludesBaseline)
    extras.push({ ...ours, name: 'baseline', command: ours.command.replaceAll(ROOT, baselineRoot) });
  if (extraSorterInput) {
    const createSorter = createSorterFactory(workspace, extraSorterInput, STANDARD_FLAGS);
    for (const { name, commandTemplate } of extraSorters)
      extras.push(
        createSorter(
          name,
          commandTemplate.replaceAll('{input}', extraSorterInput).replaceAll('{output}', 'out'),
        ),
      );
  }
  const isSkipped = ({ name }: Contender): boolean =>
    skippedPeers.some(
      ({ peerPattern, rowPattern }) => peerPattern.test(name) && rowPattern.test(comparison.name),
    );
  const runCountOption = runCounts.findLast(({ rowPattern }) => rowPattern.test(comparison.name));
  return {
    ...comparison,
    runCount: runCountOption?.runCount ?? comparison.runCount ?? DEFAULT_RUN_COUNT,
    peers: peers.filter((peer) => !isSkipped(peer)),
    skippedPeerNames: peers.filter(isSkipped).map(({ name }) => name),
    extras,
  };
}

export function listContenders({ peers, extras, ours }: Row): Contender[] {
  return [...peers, ...extras, ours];
}
