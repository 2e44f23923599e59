// Converts the options of a sort to the request of its job.
import { randomBytes } from 'node:crypto';
import { resolve } from 'node:path';
import { type FormatOptions, type OperationOptions, requireValidFormat } from '@ts/records/engine';
import { chooseCompression, isS3Url, TsortError } from '@ts/runtime';
import type { InPlaceOptions, Pipeline, SortOptions } from '@ts/sort';
import { requireValidOutputOptions } from '@ts/sort/engine';
import { requireName } from '../config.ts';
import type { Jobs, WriteRequest } from '../job-messages.ts';
import type { Controls } from './temporal.ts';

export interface WriteOptions extends Controls {
  /**
   * The number of copies, on different nodes, and so at most the number of nodes. The default is `defaultReplicas`,
   * or the replica count of the data set that is replaced if that is greater.
   */
  replicas?: number;
  /** 2 by default. */
  defaultReplicas?: number;
  overwrite?: boolean;
}

export interface ClusterSortOptions
  extends WriteOptions,
    FormatOptions,
    OperationOptions,
    Pick<
      SortOptions,
      | 'threads'
      | 'memory'
      | 'io'
      | 'tuning'
      | 'pipeline'
      | 'verify'
      | 'parts'
      | 'partSize'
      | 'groupParts'
      | 'compress'
      | 'compressLevel'
    > {
  /** A data set. With a `/`, one or more paths that all nodes share, or S3 URLs. */
  input: string | readonly string[];
  /** A data set. With a `/`, a shared directory or an S3 prefix, which gets parts and a manifest. */
  output: string;
  /** True by default. With `overwrite`, the output is synced in any case. */
  sync?: boolean;
}

export interface ClusterInPlaceOptions
  extends Controls,
    Pick<
      InPlaceOptions,
      'recordSize' | 'by' | 'reverse' | 'format' | 'threads' | 'memory' | 'io' | 'tuning'
    > {
  /** The data set. */
  name: string;
  /** Lets a part lose its unreachable copies while it keeps this many. By default the sort needs all of them. */
  replicas?: number;
}

function isSharedPath(name: string): boolean {
  return name.includes('/');
}

/** The nodes have other working directories. */
function toAbsolutePath(name: string): string {
  return isS3Url(name) ? name : resolve(name);
}

/** Random keys are uniform, and only sorted runs can be cut to a limit as they are formed. */
function chooseSplitterMethod({ shuffle, limit, pipeline }: ClusterSortOptions): Pipeline['splitters'] {
  if (limit !== undefined) return 'exact';
  return shuffle ? 'uniform' : (pipeline?.splitters ?? 'sampled');
}

function findConflict(inputs: readonly string[], options: ClusterSortOptions): string | undefined {
  if (inputs.length === 0 || (inputs.length > 1 && !inputs.every(isSharedPath)))
    return 'the input must be one data set, or paths that each have a /';
  if (options.limit !== undefined && (options.parts ?? options.partSize) !== undefined)
    return 'on a cluster, --limit writes one part';
  if (isSharedPath(options.output))
    return options.replicas === undefined ? undefined : '--replicas applies only to a data set';
  const isCompressed = chooseCompression(undefined, options) !== undefined;
  return isCompressed
    ? 'a data set cannot be compressed; name a shared path or an S3 prefix as the output'
    : undefined;
}

/** Throws if the options conflict. The request lacks the fields that depend on the cluster's state. */
export function createSortRequest(
  options: ClusterSortOptions,
): Omit<Parameters<Jobs['sort']>[0], keyof WriteRequest> {
  const {
    input,
    output,
    pipeline,
    sync = true,
    replicas,
    defaultReplicas,
    overwrite,
    signal,
    onProgress,
    onNodeLost,
    ...sortOptions
  } = options;
  const {
    threads,
    memory,
    io,
    tuning,
    verify,
    parts,
    partSize,
    groupParts,
    compress,
    compressLevel,
    ...format
  } = sortOptions;
  const inputs = [input].flat();
  requireValidFormat(format, inputs);
  // A cluster writes one part for each node by default, so --group-parts needs no --parts.
  requireValidOutputOptions('sort', {
    ...options,
    groupParts: groupParts && (parts ?? partSize) !== undefined,
  });
  const conflict = findConflict(inputs, options);
  if (conflict) throw new TsortError('INVALID_OPTION', conflict);
  const inputPaths = isSharedPath(inputs[0]!) ? inputs.map(toAbsolutePath) : undefined;
  const seed = format.shuffle ? `${format.seed ?? randomBytes(8).readBigUInt64LE()}` : undefined;
  return {
    inputName: inputPaths
      ? `${inputPaths[0]}${inputPaths.length > 1 ? ` and ${inputPaths.length - 1} more` : ''}`
      : requireName('a data set', inputs[0]!),
    inputPaths,
    outputPath: isSharedPath(output) ? toAbsolutePath(output) : undefined,
    compression: { compress, compressLevel },
    settings: {
      format: { ...format, seed },
      splitters: chooseSplitterMethod(options),
      sync: sync || Boolean(overwrite),
      threads,
      memory,
      io,
      tuning,
      verify,
      parts,
      partSize,
      groupParts,
    },
  };
}
