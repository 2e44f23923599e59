export { TsortError } from '@ts/runtime';
export { Cluster } from './client/cluster.ts';
export type { JobInfo, JobProgress } from './client/jobs.ts';
export type { ClusterSortStats, ClusterStatus, WriteResult } from './client/results.ts';
export type { ClusterInPlaceOptions, ClusterSortOptions, WriteOptions } from './client/sort-request.ts';
export { type ClusterConfig, type ClusterSettings, readClusterFile, writeClusterFile } from './config.ts';
export type { DataSetInfo } from './datasets/manifest.ts';
export type { NodeEvent } from './node/events.ts';
export { type NodeOptions, runNode } from './node/index.ts';
