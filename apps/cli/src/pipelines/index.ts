// The three benchmark pipelines, defined once for one machine and for a cluster.
import { KEY_BYTES, RECORD_BYTES } from '@ts/records/engine';
import { TsortError } from '@ts/runtime';
import type { FormatOptions, Pipeline } from '@ts/sort';

export interface BenchmarkPipeline {
  summary: string;
  pipeline: Pipeline;
  /** Whether the Daytona rules apply: any record size and key are supported, and the input is preserved. */
  general: boolean;
  /** The default number of replicas of the output on a cluster. */
  replicas: number;
}

export const PIPELINES = {
  indy: {
    summary: 'sort Sort Benchmark records, assuming uniformly distributed keys',
    pipeline: { splitters: 'uniform' },
    general: false,
    replicas: 1,
  },
  daytona: {
    summary: 'sort fixed-length records with any keys, by sampled ranges',
    pipeline: { splitters: 'sampled' },
    general: true,
    replicas: 2,
  },
  demsort: {
    summary: 'sort fixed-length records by merging sorted runs, also in place',
    pipeline: { splitters: 'exact' },
    general: true,
    replicas: 1,
  },
} as const satisfies Record<string, BenchmarkPipeline>;

export type PipelineName = keyof typeof PIPELINES;
export const PIPELINE_NAMES = Object.keys(PIPELINES) as PipelineName[];

/** Returns the record size and keys, which default to those of the Sort Benchmark. */
export function getBenchmarkFormat({
  recordSize: requestedRecordSize,
  by,
  unique,
}: Pick<FormatOptions, 'recordSize' | 'by' | 'unique'>): Required<Pick<FormatOptions, 'recordSize' | 'by'>> {
  const recordSize = requestedRecordSize ?? RECORD_BYTES;
  if (unique && by === undefined && requestedRecordSize !== undefined && recordSize > KEY_BYTES) {
    throw new TsortError(
      'INVALID_OPTION',
      `-u with the default key would drop records that differ after their first ${KEY_BYTES} bytes; pass --by 0:${recordSize} to compare whole records, or --by 0:${KEY_BYTES}`,
    );
  }
  return { recordSize, by: by ?? `0:${Math.min(KEY_BYTES, recordSize)}` };
}
