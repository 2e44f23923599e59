// The messages between the client and the workflow. They are serialized as JSON, and belong to PROTOCOL_VERSION.
import type { CompressionOptions } from '@ts/runtime';
import type { DataSetInfo, Part, SourceInfo } from './datasets/manifest.ts';
import type {
  GenerateSettings,
  InPlaceCopy,
  LiveNode,
  NodeQueue,
  PartLocation,
  SortSettings,
  StepStats,
} from './protocol.ts';

export interface WriteRequest {
  setName: string;
  replicas: number;
  /** The newest generation of the data set that the client saw, or 0. The job fails if that has been replaced since. */
  baseGeneration: number;
  /** The generation to publish. It is fixed in the request, so a replayed request cannot replace a later one. */
  generation: number;
}

export interface ClusterState {
  nodes: LiveNode[];
  /** Includes removed data sets. */
  dataSets: DataSetInfo[];
}

export interface PublishResult {
  /** The length of each part, and the nodes that store a copy of it or, for a shared path, that wrote it. */
  parts: { bytes: number; nodes: string[] }[];
  /** The number of attempts that were repeated because a node was lost. */
  recoveries: number;
}

/** The kinds of job, with their input and result types. */
export interface Jobs {
  getClusterState(input: object): ClusterState;
  /** Verifies and repairs the copies of each part, and returns the intact ones. */
  locateParts(input: { setName: string }): PartLocation[][];
  generate(input: WriteRequest & GenerateSettings): PublishResult & { checksums: string[] };
  commitUpload(input: WriteRequest & { parts: Part[]; source: SourceInfo }): PublishResult;
  /** Deletes the files of an upload that failed or was cancelled. */
  abortUpload(input: { setName: string }): null;
  remove(input: WriteRequest): null;
  evict(input: { setName: string }): boolean;
  validate(input: { setName: string }): { summaries: string[]; unique: boolean };
  sort(
    input: WriteRequest & {
      inputName: string;
      inputPaths?: string[];
      outputPath?: string;
      compression: CompressionOptions;
      settings: SortSettings;
    },
  ): PublishResult & { stats: StepStats[]; repartitioned: boolean };
  sortInPlace(
    input: WriteRequest &
      Pick<InPlaceCopy, 'format' | 'threads' | 'memory' | 'io' | 'tuning'> & {
        /** Describes `format` by its flags. */
        keys: string;
        refusesText: boolean;
        /** If it is set, a part may lose its unreachable copies while it keeps this many. */
        minCopies?: number;
      },
  ): ReturnType<Jobs['sort']>;
}

export interface JobCall<Name extends keyof Jobs = keyof Jobs> {
  /** A random ID, which is part of the name of every file that the job writes. */
  job: string;
  kind: Name;
  input: Parameters<Jobs[Name]>[0];
  candidates: NodeQueue[];
  plaintext: boolean;
}
