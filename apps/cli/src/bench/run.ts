import fs from 'node:fs';
import os from 'node:os';
import { join, resolve } from 'node:path';
import type { Cluster } from '@ts/cluster';
import { RECORD_BYTES } from '@ts/records/engine';
import {
  type DiskRates,
  formatBytes,
  getAvailableCores,
  openOutput,
  requireInteger,
  runSystemCall,
  Scope,
  TsortError,
  writeAndCommit,
} from '@ts/runtime';
import { loadChunk } from '../bin/chunks.ts';
import { withCluster } from '../cluster/load.ts';
import { toOutputTarget } from '../options/file-argument.ts';
import { getStages } from '../report/model.ts';
import { printError, printTable } from '../terminal/print.ts';
import { computeCost, createCloudTarget } from './cloud.ts';
import { getMedianRun, type RunSeries, runGraySort, runMinuteSort } from './measure.ts';
import { listUnmetRules } from './rules.ts';
import {
  type BenchFlags,
  type BenchmarkName,
  type BenchmarkTarget,
  createClusterTarget,
  createLocalTarget,
} from './target.ts';

function summarizeSeries(
  benchmark: BenchmarkName,
  flags: BenchFlags,
  series: RunSeries,
  disk: DiskRates | undefined,
  seconds: number,
) {
  const median = getMedianRun(series);
  const bytes = series.records * RECORD_BYTES;
  const hardware = {
    cpu: os.cpus()[0]?.model,
    cores: getAvailableCores(),
    memory: os.totalmem(),
    system: `${os.type()} ${os.arch()}`,
    node: process.version,
  };
  const machineCount = 'steps' in median.stats ? new Set(median.stats.steps.map(({ node }) => node)).size : 1;
  const { s3Requests: requests } = median;
  return {
    ok: series.runs.every((run) => run.ok),
    benchmark,
    pipeline: flags.pipeline,
    input: {
      records: series.records,
      bytes,
      checksum: series.checksum,
      ascii: flags.ascii ?? false,
      skewed: flags.skewed ?? false,
    },
    limitedByDiskSpace: series.limitedByDiskSpace ?? false,
    runs: series.runs.map(({ stats, ...run }) => run),
    medianSeconds: median.seconds,
    terabytesPerMinute: (bytes / 1e12 / median.seconds) * 60,
    stages: getStages(median.stats).map(({ name, seconds }) => ({ name, seconds })),
    hardware: { ...hardware, nodes: machineCount },
    s3Requests: requests,
    cost: requests && computeCost(flags, { seconds: median.seconds, machineCount, bytes, requests }),
    unmetRules: listUnmetRules(benchmark, flags, series),
    disk,
    /** The time to read the input once and then write it once, divided by the median time. */
    shareOfDiskLimit: disk && (bytes / disk.read + bytes / disk.write) / median.seconds,
    totalSeconds: seconds,
  };
}

function printResult(result: ReturnType<typeof summarizeSeries>): void {
  const { input, runs, hardware, disk, s3Requests, cost } = result;
  const kinds = [input.ascii ? 'ASCII' : 'binary', ...(input.skewed ? ['skewed'] : [])].join(', ');
  console.log(`${result.benchmark}, ${result.pipeline}: ${formatBytes(input.bytes)} (${kinds})\n`);
  const rows = runs.map((run, index) => [
    index + 1,
    run.seconds.toFixed(3),
    input.records,
    run.checksum,
    run.duplicates,
    formatBytes(run.rss),
    run.descriptors ?? '',
    run.status,
  ]);
  printTable(
    [
      'run',
      'seconds',
      'records',
      'checksum',
      'duplicates',
      'memory',
      runs[0]!.descriptors ? 'descriptors' : '',
      'status',
    ],
    [['input', '', input.records, input.checksum, '', '', '', ''], ...rows],
  );
  console.log(
    `\nMedian: ${result.medianSeconds.toFixed(3)} s, ${result.terabytesPerMinute.toPrecision(3)} TB/min\n`,
  );
  printTable(
    ['stage', 'seconds'],
    result.stages.map(({ name, seconds }) => [name, seconds.toFixed(3)]),
  );
  const hardwareLabel = hardware.nodes > 1 ? `${hardware.nodes} nodes; the client has` : 'Hardware:';
  console.log(
    `\n${hardwareLabel} ${hardware.cpu}, ${hardware.cores} cores, ${formatBytes(hardware.memory)}, ${hardware.system}, Node ${hardware.node}`,
  );
  if (disk) {
    const share = Math.round(100 * result.shareOfDiskLimit!);
    console.log(
      `Disk: reads ${formatBytes(disk.read)}/s, writes ${formatBytes(disk.write)}/s; the sort reached ${share}% of the rate of one read and one write`,
    );
  } else if (s3Requests) {
    console.log(
      `S3 requests of the median run: ${s3Requests.get} GET, ${s3Requests.put} PUT, ${s3Requests.delete} DELETE`,
    );
    if (cost)
      printTable(
        ['item', 'cost'],
        Object.entries(cost).map(([item, value]) => [item, value.toFixed(6)]),
      );
  } else console.log("The disk's limit was not measured: that requires a local directory with direct I/O.");
  if (runs.some((run) => !run.cold))
    console.log('The input could not be evicted from the page cache, so these times may be too low.');
  if (result.limitedByDiskSpace) console.log('The input size is limited by disk space, not by time.');
  if (result.unmetRules.length > 0)
    console.log(`This is not a valid entry: ${result.unmetRules.join('; ')}.`);
}

export function runBench(benchmark: BenchmarkName, flags: BenchFlags, signal: AbortSignal): Promise<void> {
  requireInteger('the number of runs', flags.runs, 1, 1e6);
  return Scope.run(signal, async (scope) => {
    const reportFile =
      flags.report === undefined ? undefined : await openOutput(scope, toOutputTarget(flags.report));
    const directory = runSystemCall(`write to ${flags.dir}`, () =>
      fs.mkdtempSync(join(resolve(flags.dir), 'tsort-bench-')),
    );
    scope.onRollback(() => fs.rmSync(directory, { recursive: true, force: true }));
    const measureTarget = async (target: BenchmarkTarget): Promise<void> => {
      const startTimeMs = performance.now();
      const disk = await target.measureDisk();
      const context = {
        target,
        flags,
        signal,
        statsFile: join(directory, 'stats'),
        logProgress: (text: string) => flags.json || printError(text),
      };
      const series = await (benchmark === 'minutesort' ? runMinuteSort : runGraySort)(context).finally(
        target.cleanUp,
      );
      const result = summarizeSeries(
        benchmark,
        flags,
        series,
        disk,
        (performance.now() - startTimeMs) / 1000,
      );
      if (flags.json) console.log(JSON.stringify(result));
      else printResult(result);
      const title = ['tsort', ...process.argv.slice(2)].join(' ');
      if (reportFile)
        await writeAndCommit(
          reportFile,
          loadChunk('report').renderReport(title, getMedianRun(series).stats, disk, result.medianSeconds),
        );
      if (!result.ok) throw new TsortError('DATA_DAMAGED', 'a run failed validation');
    };
    if (benchmark === 'cloudsort') {
      const measureCloud = (cluster?: Cluster): Promise<void> =>
        measureTarget(createCloudTarget(cluster, flags, signal));
      return flags.cluster === undefined ? measureCloud() : withCluster(flags, measureCloud);
    }
    if (flags.cluster === undefined) return measureTarget(createLocalTarget(directory, flags, signal));
    return withCluster(flags, (cluster) => measureTarget(createClusterTarget(cluster, flags, signal)));
  });
}
