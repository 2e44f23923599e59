// What the methods of `Cluster` resolve to.
import { sum } from '@ts/runtime';
import type { Jobs, PublishResult } from '../job-messages.ts';
import type { LiveNode, StepStats } from '../protocol.ts';
import type { JobInfo } from './jobs.ts';

export interface WriteResult {
  /** The length of each part, and the nodes that store a copy of it. */
  parts: { bytes: number; nodes: string[] }[];
  /** The minimum number of copies of any part. */
  copies: number;
  /** The number of attempts that were repeated because a node was lost. */
  recoveries: number;
}

export interface ClusterSortStats extends WriteResult {
  version: 1;
  seconds: number;
  outputBytes: number;
  /** True if the skew check failed, so the job fell back to merge sort. */
  repartitioned: boolean;
  /** Their times are in seconds since the start of the first step. */
  steps: StepStats[];
}

export interface ClusterStatus {
  nodes: ({ name: string; pid: number; alive: boolean } & Partial<
    Pick<LiveNode, 'address' | 'version' | 'freeDiskBytes' | 'freeMemoryBytes' | 's3Requests'>
  >)[];
  /** Those that are running. */
  jobs: JobInfo[];
}

export function toWriteResult({ parts, recoveries }: PublishResult): WriteResult {
  return { parts, copies: Math.min(...parts.map((part) => part.nodes.length)), recoveries };
}

export function toSortStats(result: ReturnType<Jobs['sort']>, startMs: number): ClusterSortStats {
  const firstStartMs = Math.min(...result.stats.map((step) => step.start));
  return {
    version: 1,
    seconds: (performance.now() - startMs) / 1000,
    outputBytes: sum(result.parts, (part) => part.bytes),
    repartitioned: result.repartitioned,
    ...toWriteResult(result),
    steps: result.stats.map((step) => ({
      ...step,
      start: (step.start - firstStartMs) / 1000,
      end: (step.end - firstStartMs) / 1000,
    })),
  };
}
