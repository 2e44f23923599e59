// Times contenders in round-robin order, so that a temporary slowdown of the machine affects all of them equally.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { quote } from '../shell.ts';
import type { Contender } from './contenders.ts';
import { listContenders, type Row } from './rows.ts';
import type { Workspace } from './workspace.ts';

/** A contender's median times and its largest peak RSS. */
export interface Timing {
  name: string;
  seconds: number;
  cpuSeconds: number;
  peakRssBytes: number;
  runCount: number;
}

/** Returns the timing of the first `runCount` runs of `contender`, or undefined if one of its runs failed. */
export type TimingLookup = (contender: Contender, runCount: number) => Timing | undefined;

interface Sample {
  seconds: number;
  cpuSeconds: number;
  peakRssBytes: number;
  diskReadBytes: number;
}

interface Series {
  contender: Contender;
  warmUpCount: number;
  runCount: number;
  samples: Sample[];
  hasFailed: boolean;
}

/**
 * A virtual machine may return free memory to its host, and touching it again then costs 2 s/GB. That would add noise
 * to every figure, so more memory than any contender needs is touched and freed before each run.
 */
const PREFAULT_BYTES = 4400 * 2 ** 20;
/** Shorter runs touch too little memory to need prefaulting. */
const MIN_PREFAULT_SECONDS = 0.08;
/** The kernel may evict an idle input from the page cache. A run on cached input that read more from disk is repeated. */
const MAX_DISK_READ_BYTES = 20e6;
const MAX_ATTEMPTS = 3;
/** The unit in which GNU time reports file system input. */
const SECTOR_BYTES = 512;

/** Reads two sparse files, which fills the page cache without disk I/O, and deletes them. */
function prefaultMemory(workspace: Workspace): void {
  const fileBytes = workspace.scaleCount(PREFAULT_BYTES / 2);
  workspace.runCommand(
    `for n in 1 2; do { truncate -s ${fileBytes} prefault$n; cat prefault$n >/dev/null; } & done; wait; rm prefault[12]`,
  );
}

function timeRun(
  workspace: Workspace,
  { command, verify, setupCommand }: Contender,
  needsPrefault: boolean,
): Sample {
  const files = workspace.ensureFilesOf(command);
  const cacheCommand = `find /dev/null ${files.join(' ')} -type f -exec cat {} + >/dev/null`;
  workspace.runCommand(`rm -rf out; ${setupCommand ?? cacheCommand}`);
  if (needsPrefault) prefaultMemory(workspace);
  const simpleCommand = /[|<>;&]/.test(command) ? `bash -o pipefail -c ${quote(command)}` : command;
  verify(
    workspace.runCommand(
      `TIMEFORMAT=%3R; { time /usr/bin/time -o usage -f '%U %S %M %I' ${simpleCommand} 2>&3; } 3>&2 2>elapsed`,
    ),
  );
  const readNumbers = (name: string): number[] =>
    readFileSync(join(workspace.directory, name), 'utf8').split(' ').map(Number);
  const [userSeconds = 0, systemSeconds = 0, peakRssKib = 0, sectorCount = 0] = readNumbers('usage');
  const [seconds = 0] = readNumbers('elapsed');
  return {
    seconds,
    cpuSeconds: userSeconds + systemSeconds,
    peakRssBytes: peakRssKib * 1024,
    diskReadBytes: sectorCount * SECTOR_BYTES,
  };
}

function takeSample(workspace: Workspace, { contender, samples }: Series): Sample {
  const needsPrefault = (samples[0]?.seconds ?? Infinity) > MIN_PREFAULT_SECONDS;
  const expectsCachedInput = contender.setupCommand === undefined && !contender.isSlow;
  for (let attempt = 1; ; attempt++) {
    const sample = timeRun(workspace, contender, needsPrefault);
    if (!expectsCachedInput || sample.diskReadBytes <= MAX_DISK_READ_BYTES || attempt === MAX_ATTEMPTS)
      return sample;
  }
}

function getMedian(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1]! + sorted[sorted.length >> 1]!) / 2;
}

/** Contenders with the same key are timed once, however many rows contain them. */
function getSeriesKey({ setupCommand, command }: Contender): string {
  return `${setupCommand} ${command}`;
}

/** Runs each contender of `rows` once per turn. A contender that fails is reported, and the others continue. */
export function timeRows(workspace: Workspace, rows: readonly Row[], hasWarmUp: boolean): TimingLookup {
  const seriesByKey = new Map<string, Series>();
  for (const row of rows) {
    for (const contender of listContenders(row)) {
      const series = seriesByKey.getOrInsert(getSeriesKey(contender), {
        contender,
        warmUpCount: hasWarmUp && !contender.isSlow ? 1 : 0,
        runCount: 1,
        samples: [],
        hasFailed: false,
      });
      if (!contender.isSlow) series.runCount = Math.max(series.runCount, row.runCount);
    }
  }
  for (let pending = [...seriesByKey.values()]; pending.length > 0;) {
    for (const series of pending) {
      try {
        series.samples.push(takeSample(workspace, series));
      } catch (error) {
        series.hasFailed = true;
        process.exitCode = 1;
        console.error(`${series.contender.name} failed: ${series.contender.command}\n${error}`);
      }
    }
    pending = pending.filter(
      ({ hasFailed, samples, warmUpCount, runCount }) =>
        !hasFailed && samples.length < warmUpCount + runCount,
    );
  }
  workspace.runCommand('rm -rf out');
  return (contender, runCount) => {
    const { hasFailed, warmUpCount, samples } = seriesByKey.get(getSeriesKey(contender))!;
    if (hasFailed) return undefined;
    const counted = samples.slice(warmUpCount, warmUpCount + runCount);
    return {
      name: contender.name,
      seconds: getMedian(counted.map(({ seconds }) => seconds)),
      cpuSeconds: getMedian(counted.map(({ cpuSeconds }) => cpuSeconds)),
      peakRssBytes: Math.max(...counted.map(({ peakRssBytes }) => peakRssBytes)),
      runCount: counted.length,
    };
  };
}
