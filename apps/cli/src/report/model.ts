// The report model: converts the stats of a local or a cluster sort to the data that the report displays.
import type { ClusterSortStats } from '@ts/cluster';
import { type DiskRates, formatBytes, sum } from '@ts/runtime';
import type { SortStats } from '@ts/sort';

export type AnyStats = SortStats | ClusterSortStats;

export interface Stage {
  name: string;
  seconds: number;
  bytesRead: number;
  bytesWritten: number;
  /** The part of each that bypassed the page cache. A cluster does not report it. */
  directBytesRead?: number;
  directBytesWritten?: number;
}

export interface TimelineBar {
  lane: string;
  stage: string;
  start: number;
  end: number;
}

export function getStages(stats: AnyStats): Stage[] {
  if ('stages' in stats) return stats.stages;
  return [...new Set(stats.steps.map(({ step }) => step))].map((name) => {
    const steps = stats.steps.filter(({ step }) => step === name);
    const stages = steps.flatMap((step) => step.stages);
    return {
      name,
      seconds: Math.max(...steps.map((step) => step.end)) - Math.min(...steps.map((step) => step.start)),
      bytesRead: sum(stages, (stage) => stage.bytesRead + stage.bytesFetched),
      bytesWritten: sum(stages, (stage) => stage.bytesWritten),
    };
  });
}

export function getTimelineBars(stats: AnyStats): TimelineBar[] {
  if ('steps' in stats)
    return stats.steps.map(({ node, step, start, end }) => ({ lane: node, stage: step, start, end }));
  const threads = stats.timeline.map(({ thread, ...span }) => ({ lane: `thread ${thread + 1}`, ...span }));
  const sync = stats.stages.find(({ name }) => name === 'sync');
  return sync
    ? [
        ...threads,
        { lane: 'coordinator', stage: 'sync', start: stats.seconds - sync.seconds, end: stats.seconds },
      ]
    : threads;
}

export function getRangeSizes(stats: AnyStats): number[] {
  return 'ranges' in stats ? stats.ranges : stats.parts.map((part) => part.bytes);
}

/** How the threads of one node have spent their time, in seconds for each thread. */
export interface NodeTimes {
  node: string;
  disk: number;
  network: number;
  processor: number;
}

export const RESOURCES = ['disk', 'network', 'processor'] as const;

/** Threads that wait for the disk or the network do so side by side. The processor's time is shared by the cores. */
export function getNodeTimes({ steps }: ClusterSortStats): NodeTimes[] {
  return Array.from(
    Map.groupBy(steps, ({ node }) => node),
    ([node, nodeSteps]) => {
      const getSeconds = (getThreadSeconds: (stage: (typeof steps)[0]['stages'][0]) => number): number =>
        sum(nodeSteps, ({ stages, threads }) => sum(stages, getThreadSeconds) / threads);
      const syncSeconds = sum(
        nodeSteps,
        ({ stages }) => stages.find(({ name }) => name === 'sync')?.seconds ?? 0,
      );
      return {
        node,
        disk: getSeconds((stage) => stage.readSeconds + stage.writeSeconds) + syncSeconds,
        network: getSeconds((stage) => stage.fetchSeconds),
        processor: sum(nodeSteps, ({ cpuSeconds, threads }) => cpuSeconds / threads),
      };
    },
  ).sort((a, b) => a.node.localeCompare(b.node, 'en', { numeric: true }));
}

function describeClusterBottleneck(stats: ClusterSortStats): string {
  const usages = getNodeTimes(stats).flatMap((times) =>
    RESOURCES.map((resource) => ({ node: times.node, resource, seconds: times[resource] })),
  );
  const { node, resource, seconds } = usages.reduce((most, usage) =>
    usage.seconds > most.seconds ? usage : most,
  );
  return `The bottleneck was the ${resource} of node ${node}: its threads spent ${formatPercent(seconds / stats.seconds)} of the time on that.`;
}

function formatPercent(fraction: number): string {
  return `${Math.round(100 * Math.min(fraction, 1))}%`;
}

/** Returns one sentence that names the bottleneck of the run. */
export function describeBottleneck(stats: AnyStats, disk: DiskRates | undefined): string {
  const stages = getStages(stats);
  const stageFraction = sum(stages, (stage) => stage.seconds) / stats.seconds;
  const longestStage = stages.reduce<Stage | undefined>(
    (longestSoFar, stage) => (longestSoFar && longestSoFar.seconds >= stage.seconds ? longestSoFar : stage),
    undefined,
  );
  if (!longestStage || stageFraction < 0.5)
    return `The bottleneck was startup and coordination: the stages took only ${formatPercent(stageFraction)} of the time.`;
  if ('steps' in stats) return describeClusterBottleneck(stats);
  if (longestStage.name === 'sync')
    return `The bottleneck was syncing the output: it took ${formatPercent(longestStage.seconds / stats.seconds)} of the time.`;
  const bytesRead = sum(stats.stages, (stage) => stage.directBytesRead);
  const bytesWritten = sum(stats.stages, (stage) => stage.directBytesWritten);
  const diskUtilization = disk ? (bytesRead / disk.read + bytesWritten / disk.write) / stats.seconds : 0;
  const ioFraction =
    sum(stats.stages, (stage) => stage.readSeconds + stage.writeSeconds) / stats.threads / stats.seconds;
  if (ioFraction < 0.5)
    return `The bottleneck was the CPU: the threads spent only ${formatPercent(ioFraction)} of the time reading and writing.`;
  if (diskUtilization > 0.7) {
    return `The bottleneck was the disk: ${formatBytes(bytesRead + bytesWritten)} were transferred at ${formatPercent(diskUtilization)} of its limit.`;
  }
  return `The bottleneck was I/O: the threads spent ${formatPercent(ioFraction)} of the time reading and writing.`;
}
