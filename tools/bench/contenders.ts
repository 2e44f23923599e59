// The types that define a benchmark suite, and constructors for the common kinds of contender.
import { type ShellResult, TSORT } from '../shell.ts';
import type { Workspace } from './workspace.ts';

export interface Contender {
  name: string;
  /** The timed bash command. Its output, if any, is the file or directory `out`. */
  command: string;
  /** Throws if the output is incorrect. It is called after every run. */
  verify(result: ShellResult): void;
  /** Runs before each timed run. By default, the files that `command` names are read into the page cache. */
  setupCommand?: string;
  /** The file whose checksum `verify` expects. */
  referenceFile?: string;
  /** A slow contender is timed once, without a warm-up run. */
  isSlow?: boolean;
}

/** One row of a table. */
export interface Comparison {
  name: string;
  ours: Contender;
  /** The fastest peer is the reference for the ratio. */
  peers: Contender[];
  /** The minimum ratio of our speed to the reference's, or the maximum ratio of our time to the reference's. */
  target?: { speedup: number } | { slowdown: number };
  /** If set, the row compares CPU time instead of elapsed time, with the peers' multiplied by this factor. */
  peerCpuFactor?: number;
  maxRssBytes?: number;
  /** The number of timed runs, if it differs from the default. */
  runCount?: number;
  /** If set, the commands given with --contender sort this file of Sort Benchmark records, and are shown in the row. */
  extraSorterInput?: string;
  /** Called once before the row is timed. */
  setUp?(): Promise<void>;
}

/** The run count for rows that take several seconds. */
export const LONG_ROW_RUN_COUNT = 3;

export interface Suite {
  name: string;
  title: string;
  /** Each row is timed before the next is generated, because generating it changes files or cluster nodes. */
  isSequential?: boolean;
  /** The commands are clients of servers from this checkout, so substituting another checkout's is invalid. */
  excludesBaseline?: boolean;
  generateComparisons(workspace: Workspace): Iterable<Comparison>;
}

export type SorterFactory = (name: string, command: string, setupCommand?: string) => Contender;

/** Returns a factory of contenders whose output must be sorted by `flags` and hold the records of `referenceFile`. */
export function createSorterFactory(
  workspace: Workspace,
  referenceFile: string,
  flags: string,
): SorterFactory {
  const verify = (): void => {
    workspace.runCommand(
      `${TSORT} check --checksum ${workspace.getChecksum(referenceFile, flags)} ${flags} out`,
    );
  };
  return (name, command, setupCommand) => ({ name, command, verify, setupCommand, referenceFile });
}

/** Creates a contender that measures a lower bound, such as the time to copy the input, and has no result to verify. */
export function createLowerBound(name: string, command: string, setupCommand?: string): Contender {
  return { name, command, setupCommand, verify: () => {} };
}

/** Creates a contender whose stdout or stderr must contain the text that `getExpectedText` returns. */
export function createPrintingContender(
  name: string,
  command: string,
  getExpectedText: () => string,
): Contender {
  const verify = ({ stdout, stderr }: ShellResult): void => {
    if (!(stdout + stderr).includes(getExpectedText()))
      throw new Error(`expected ${name} to print ${getExpectedText()}, got ${stdout}${stderr}`);
  };
  return { name, command, verify };
}
