// A benchmark target is where the benchmark runs: a directory on this machine, or a cluster.
import fs from 'node:fs';
import { join } from 'node:path';
import type { Cluster, ClusterSortStats } from '@ts/cluster';
import { generate } from '@ts/gensort';
import {
  type DiskRates,
  evictFromCache,
  GiB,
  getFreeSpace,
  measureDisk,
  type S3RequestCounts,
} from '@ts/runtime';
import { type SortStats, sort } from '@ts/sort';
import { type Summary, validate } from '@ts/valsort';
import type { ClusterFlags } from '../cluster/load.ts';
import { getBenchmarkFormat, PIPELINES, type PipelineName } from '../pipelines/index.ts';

export type BenchmarkName = 'graysort' | 'minutesort' | 'cloudsort';

export interface BenchFlags extends ClusterFlags {
  pipeline: PipelineName;
  skewed?: boolean;
  ascii?: boolean;
  runs: number;
  dir: string;
  threads?: number;
  memory?: number;
  json?: boolean;
  report?: string;
  size?: number;
  duration?: number;
  seconds?: number;
  s3?: string;
  machinePrice?: number;
  storagePrice?: number;
  getPrice?: number;
  putPrice?: number;
}

export interface BenchmarkTarget {
  /** The size of the largest input that can be sorted in the free disk space. */
  maxInputBytes: number;
  measureDisk(): Promise<DiskRates | undefined>;
  /** Replaces the input, and returns its checksum. */
  generate(records: number): Promise<bigint>;
  /** Evicts the input from the page cache, and returns whether that succeeded. */
  evictInput(): Promise<boolean>;
  /** The sort command's arguments after the pipeline name. */
  sortArguments: string[];
  /** For the endurance run. */
  sortInProcess?(): Promise<SortStats | ClusterSortStats>;
  /** Returns the S3 requests of all nodes since they started. */
  countNodeRequests?(): Promise<S3RequestCounts>;
  /** Validates the output, and then removes it. */
  validate(): Promise<Summary>;
  cleanUp(): Promise<unknown>;
}

/** Disk space is needed for the input, the runs and the output, plus a margin. */
const SPACE_PER_INPUT_BYTE = 3.2;
const DISK_PROBE_BYTES = 2 * GiB;

export function getGeneratorOptions({ ascii, skewed }: BenchFlags) {
  return { kind: ascii ? 'ascii' : 'binary', skewed } as const;
}

function getSortOptions({ pipeline, threads, memory }: BenchFlags, signal: AbortSignal) {
  return {
    ...getBenchmarkFormat({}),
    pipeline: PIPELINES[pipeline].pipeline,
    threads,
    memory,
    sync: true,
    signal,
  };
}

export function createLocalTarget(
  directory: string,
  flags: BenchFlags,
  signal: AbortSignal,
): BenchmarkTarget {
  const [input, output] = [join(directory, 'input'), join(directory, 'output')];
  const maxInputBytes = getFreeSpace(directory) / SPACE_PER_INPUT_BYTE;
  return {
    maxInputBytes,
    measureDisk: () =>
      measureDisk(directory, Math.min(DISK_PROBE_BYTES, flags.size ?? Infinity, maxInputBytes), signal),
    async generate(count) {
      fs.rmSync(input, { force: true });
      return (
        await generate({
          ...getGeneratorOptions(flags),
          count,
          output: input,
          checksum: true,
          sync: true,
          signal,
        })
      ).checksum!;
    },
    evictInput: () => evictFromCache(input),
    sortArguments: [input, '-o', output],
    sortInProcess: () => sort({ ...getSortOptions(flags, signal), input, output }),
    validate: () => validate({ input: output, signal }).finally(() => fs.rmSync(output, { force: true })),
    cleanUp: async () => {},
  };
}

export function createClusterTarget(
  cluster: Cluster,
  flags: BenchFlags,
  signal: AbortSignal,
): BenchmarkTarget {
  const [input, output] = ['input', 'output'].map((name) => `bench-${process.pid}-${Date.now()}-${name}`) as [
    string,
    string,
  ];
  const { replicas } = PIPELINES[flags.pipeline];
  return {
    maxInputBytes: Infinity,
    measureDisk: async () => undefined,
    generate: async (count) =>
      (
        await cluster.generate(input, {
          ...getGeneratorOptions(flags),
          count,
          replicas,
          overwrite: true,
          signal,
        })
      ).checksum,
    evictInput: () => cluster.evict(input, { signal }),
    sortArguments: [
      '--cluster',
      flags.cluster!,
      input,
      '-o',
      output,
      '--replicas',
      `${replicas}`,
      ...(flags.plaintext ? ['--plaintext'] : []),
    ],
    sortInProcess: () => cluster.sort({ ...getSortOptions(flags, signal), input, output, replicas }),
    validate: () => cluster.validate(output, { signal }).finally(() => cluster.remove(output)),
    cleanUp: () => Promise.allSettled([input, output].map((name) => cluster.remove(name))),
  };
}
