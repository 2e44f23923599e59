// Times sorts by the Sort Benchmark's rules: each starts with a cold cache, is timed from launch until its output is
// synced, and is validated.
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import type { ClusterSortStats } from '@ts/cluster';
import { RECORD_BYTES } from '@ts/records/engine';
import { formatBytes, getErrorCode, type S3RequestCounts, TsortError, tryOrUndefined } from '@ts/runtime';
import type { SortStats } from '@ts/sort';
import { mapRequestCounts } from './cloud.ts';
import type { BenchFlags, BenchmarkTarget } from './target.ts';

export interface TimedRun {
  seconds: number;
  checksum: string;
  duplicates: number;
  status: string;
  ok: boolean;
  /** Whether the input was evicted from the page cache before the run. */
  cold: boolean;
  /** The sort's peak RSS in bytes. In an endurance run, the RSS of this process after validation. */
  rss: number;
  descriptors?: number;
  s3Requests?: S3RequestCounts;
  stats: SortStats | ClusterSortStats;
}

export interface RunSeries {
  records: number;
  checksum: string;
  runs: TimedRun[];
  limitedByDiskSpace?: boolean;
}

export interface BenchContext {
  target: BenchmarkTarget;
  flags: BenchFlags;
  statsFile: string;
  signal: AbortSignal;
  logProgress(text: string): void;
}

const INITIAL_MINUTESORT_BYTES_PER_SECOND = 30e6;
/** MinuteSort searches for an input size that takes this fraction of the time limit. */
const TARGET_TIME_FRACTION = 0.97;
/** The search ends when the input size would grow by less than this fraction. */
const SCALE_TOLERANCE = 0.05;
const MAX_GROWTH_FACTOR = 16;
const MAX_ATTEMPTS = 6;

/** Returns the run with the median time. For an even run count, it is the slower of the middle two. */
export function getMedianRun({ runs }: RunSeries): TimedRun {
  return runs.toSorted((a, b) => a.seconds - b.seconds)[runs.length >> 1]!;
}

async function sortInChildProcess({
  target,
  flags,
  statsFile,
  signal,
}: BenchContext): Promise<Pick<TimedRun, 'stats' | 'rss' | 's3Requests'>> {
  const resourceFlags = (['threads', 'memory'] as const).flatMap((name) =>
    flags[name] === undefined ? [] : [`--${name}`, `${flags[name]}`],
  );
  const args = [
    process.argv[1]!,
    flags.pipeline,
    ...target.sortArguments,
    ...resourceFlags,
    '--stats',
    statsFile,
  ];
  await new Promise<void>((resolve, reject) => {
    const killChild = (): boolean => child.kill();
    const child = execFile(process.execPath, args, (error, _, stderr) => {
      signal.removeEventListener('abort', killChild);
      const code = /no space left/.test(stderr) ? 'ENOSPC' : 'INTERNAL';
      if (error)
        reject(
          signal.aborted
            ? signal.reason
            : new TsortError(code, stderr.trim().replace(/^tsort: /, '') || error.message),
        );
      else resolve();
    });
    signal.addEventListener('abort', killChild);
  });
  const stats = JSON.parse(fs.readFileSync(statsFile, 'utf8'));
  fs.rmSync(statsFile);
  return { stats, rss: stats.peakRss, s3Requests: stats.s3Requests };
}

async function timeRun(context: BenchContext, series: RunSeries): Promise<TimedRun> {
  const { target, flags } = context;
  const cold = await target.evictInput();
  const requestsBefore = await target.countNodeRequests?.();
  const startTimeMs = performance.now();
  const childResult = flags.duration ? undefined : await sortInChildProcess(context);
  const stats = childResult?.stats ?? (await target.sortInProcess!());
  const seconds = (performance.now() - startTimeMs) / 1000;
  const descriptors = flags.duration ? tryOrUndefined(() => fs.readdirSync('/dev/fd').length) : undefined;
  const requestsAfter = await target.countNodeRequests?.();
  const s3Requests =
    childResult?.s3Requests ??
    (requestsAfter && mapRequestCounts((name) => requestsAfter[name] - requestsBefore![name]));
  const summary = await target.validate();
  const rss = childResult?.rss ?? process.memoryUsage.rss();
  const checksum = summary.checksum.toString(16);
  let status = 'SUCCESS';
  if (summary.unordered > 0n) status = `ERROR - ${summary.unordered} unordered records`;
  if (checksum !== series.checksum || summary.records !== BigInt(series.records))
    status = 'ERROR - wrong checksum';
  context.logProgress(`${formatBytes(series.records * RECORD_BYTES)} in ${seconds.toFixed(2)} s: ${status}`);
  return {
    seconds,
    checksum,
    duplicates: Number(summary.duplicates),
    status,
    ok: status === 'SUCCESS',
    cold,
    rss,
    descriptors,
    s3Requests,
    stats,
  };
}

async function createSeries({ target }: BenchContext, bytes: number): Promise<RunSeries> {
  const records = Math.max(Math.floor(bytes / RECORD_BYTES), 1);
  return { records, checksum: (await target.generate(records)).toString(16), runs: [] };
}

/** Adds runs to `series` until `shouldContinue` returns false or a run fails validation. */
async function runWhile(
  context: BenchContext,
  series: RunSeries,
  shouldContinue: () => boolean,
): Promise<RunSeries> {
  while (shouldContinue() && series.runs.every((run) => run.ok))
    series.runs.push(await timeRun(context, series));
  return series;
}

export async function runGraySort(context: BenchContext): Promise<RunSeries> {
  const { size, runs, duration } = context.flags;
  const series = await createSeries(context, size!);
  const deadlineMs = performance.now() + 1000 * (duration ?? 0);
  return runWhile(context, series, () =>
    duration ? performance.now() < deadlineMs : series.runs.length < runs,
  );
}

/** Searches for the input size with single runs, and accepts it if the median of a full series is also within the limit. */
export async function runMinuteSort(context: BenchContext): Promise<RunSeries> {
  const { runs, seconds } = context.flags;
  let maxBytes = context.target.maxInputBytes;
  let bytes = Math.min(INITIAL_MINUTESORT_BYTES_PER_SECOND * seconds!, maxBytes);
  for (let attempt = 1; ; attempt++) {
    try {
      const series = await createSeries(context, bytes);
      await runWhile(context, series, () => series.runs.length < 1);
      const isWithinLimit = (): boolean => getMedianRun(series).seconds <= seconds!;
      const getScaleFactor = (): number => (TARGET_TIME_FRACTION * seconds!) / getMedianRun(series).seconds;
      if (
        isWithinLimit() &&
        (getScaleFactor() < 1 + SCALE_TOLERANCE || bytes >= maxBytes || attempt >= MAX_ATTEMPTS)
      ) {
        await runWhile(context, series, () => series.runs.length < runs);
        if (isWithinLimit()) return { ...series, limitedByDiskSpace: bytes >= maxBytes };
      }
      if (!series.runs.every((run) => run.ok)) return series;
      if (series.records === 1)
        throw new TsortError(
          'INVALID_OPTION',
          `sorting a single record exceeds the time limit of ${seconds} s`,
        );
      bytes = Math.min(
        bytes * Math.min(getScaleFactor(), attempt < MAX_ATTEMPTS ? MAX_GROWTH_FACTOR : 0.8),
        maxBytes,
      );
    } catch (error) {
      // A cluster's free space is unknown until a write fails with ENOSPC, so retry with a smaller input.
      if (getErrorCode(error) !== 'ENOSPC' || bytes < RECORD_BYTES) throw error;
      bytes *= 0.7;
      maxBytes = bytes;
    }
  }
}
