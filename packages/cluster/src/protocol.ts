// The messages between the workflows and the nodes. All of them are serialized as JSON.
import type { FixedFormat, FormatOptions, OperationOptions } from '@ts/records/engine';
import type {
  ErrorCode,
  IoMode,
  prepareSharedParts,
  S3RequestCounts,
  SharedParts,
  StagedPart,
} from '@ts/runtime';
import type { Pipeline, ResourceOptions, SortOptions, StageStats } from '@ts/sort';
import type { JobTally, ShareProgress } from '@ts/sort/engine';
import type { DataSetInfo, Manifest, PartCopy, PartDigest, PartFile } from './datasets/manifest.ts';

/** Nodes and clients work together only if they have the same. Increase it with every change to a message or a workflow's steps. */
export const PROTOCOL_VERSION = 4;

/** A node that may be alive, and the task queue for its steps. */
export interface NodeQueue {
  name: string;
  queue: string;
}

export interface NodeReport {
  pid: number;
  /** These two are absent from the nodes of the first protocol. */
  version?: string;
  protocolVersion?: number;
  requiresTls: boolean;
  freeDiskBytes: number;
  freeMemoryBytes: number;
  /** Since the node started. */
  s3Requests?: S3RequestCounts;
  /** The HOST:PORT of the node's shuffle server. */
  address: string;
  /** A random ID that changes whenever the node starts. */
  bootId: string;
  dataSets: DataSetInfo[];
  /** Maps `SET/FILE` to the size in bytes, for each file of the requested data sets. */
  files: Record<string, number>;
}

export type LiveNode = NodeQueue & NodeReport;

/** Refers to a value that is too large for a Temporal payload. It stays in a node's memory until the job ends. */
export interface ObjectRef {
  node: string;
  bootId: string;
  address: string;
  resource: string;
  byteLength: number;
}

/** One readable copy of a part. */
export interface PartLocation extends PartCopy, PartDigest {
  address: string;
}

export interface SortSettings extends Pick<SortOptions, 'verify' | 'parts' | 'partSize' | 'groupParts'> {
  /** The seed is a decimal string, and is chosen by the client so that every attempt gives the same order. */
  format: FormatOptions & Omit<OperationOptions, 'seed'> & { seed?: string };
  splitters: Pipeline['splitters'];
  sync: boolean;
  threads?: number;
  memory?: number;
  io?: IoMode;
  tuning?: ResourceOptions['tuning'];
}

export interface GenerateSettings {
  /** `start` and `count` are decimal strings, because they may exceed 2^53. */
  start: string;
  count: string;
  kind?: 'binary' | 'ascii' | 'teragen';
  skewed?: boolean;
}

export type Timing = Pick<
  StageStats,
  | 'name'
  | 'seconds'
  | 'bytes'
  | 'bytesRead'
  | 'bytesWritten'
  | 'bytesFetched'
  | 'readSeconds'
  | 'writeSeconds'
  | 'fetchSeconds'
>;

/** The statistics of one step on one node. `start` and `end` are Unix times in milliseconds, by the node's clock. */
export interface StepStats {
  node: string;
  step: string;
  start: number;
  end: number;
  stages: Timing[];
  threads: number;
  /** The processor time of the node's process during the step. */
  cpuSeconds: number;
  records: JobTally;
  /** Whether the sort writes every record, and as it is. */
  preservesRecords: boolean;
  /** With `verify`: the sum of the CRC-32s of the input's records that the step has read, in decimal. */
  inputChecksum: string;
}

/** What reading back one part of the output has found. The keys are in hexadecimal, and absent if there are none to compare. */
export interface PartSummary {
  recordCount: number;
  checksum: string;
  firstKey?: string;
  lastKey?: string;
}

/**
 * Identifies a round. Every global run has a slice on each node, so after a node is lost all rounds restart as a new
 * attempt.
 */
export interface RoundId {
  attempt: number;
  round: number;
}

/** One copy of one part of an in-place sort. */
export interface InPlaceCopy extends PartFile, Pick<SortSettings, 'threads' | 'memory' | 'io' | 'tuning'> {
  format: FixedFormat;
  part: number;
  inputFile: string;
  inputBytes: number;
  skippedBytes: number;
  appended: string;
  /** Where the part starts in the data set, and its length, both in whole records. */
  offset: number;
  byteLength: number;
}

/** The sorted copies of one part, as the other nodes read them. */
export type InPlaceSource = { byteLength: number; copies: { address: string; resource: string }[] };

/** The steps of an in-place sort, in their order. */
export interface InPlaceSteps {
  /** Returns the `appended` bytes, which it reads from `following`. */
  checkShare(input: {
    copy: InPlaceCopy;
    following: PartLocation[];
    partCount: number;
    sniffedName?: string;
  }): string;
  readShareProgress(input: { copy: InPlaceCopy }): ShareProgress | null;
  sortShare(input: { copy: InPlaceCopy }): { resource: string; stats?: StepStats };
  /** Combines the sources, and the results of `selectSlices` for each part, in one object. */
  shareExchange(input: { sources: InPlaceSource[]; slices: ObjectRef[] }): ObjectRef;
  selectSlices(input: { copy: InPlaceCopy; exchange: ObjectRef; copyCount: number }): {
    slices: ObjectRef;
    stepFraction: number;
  };
  exchangeSlices(input: {
    copy: InPlaceCopy;
    exchange: ObjectRef;
    freedFraction: number;
    fraction: number;
  }): null;
  mergeShare(input: { copy: InPlaceCopy }): PartDigest & { steps: StepStats[] };
}

/** The steps that a node can run, with their input and result types. */
export interface Steps extends InPlaceSteps {
  probeNode(input: { setNames: string[] | 'all' }): NodeReport;
  readManifest(input: { setName: string }): Manifest;
  shareManifest(input: { manifest: Manifest }): ObjectRef;
  publishManifest(input: { manifest: ObjectRef }): null;
  /** Ends the job on this node, and deletes the unlisted files of the job and of older generations of `setNames`. */
  cleanUp(input: { setNames: string[] }): null;
  generatePart(input: PartFile & GenerateSettings): PartDigest & { checksum: string };
  /** Syncs and verifies a file that the client has uploaded. */
  syncUpload(input: PartFile & PartDigest): null;
  /** Returns whether the node's copy has this length and checksum. */
  verifyPart(input: PartFile & PartDigest): boolean;
  /** If `from` has no length, the job is still writing it. */
  copyPart(
    input: PartFile & { from: PartLocation | Omit<PartLocation, keyof PartDigest>; sync: boolean },
  ): PartDigest;
  /** Returns whether the file is out of the page cache. */
  evictPart(input: PartFile): boolean;
  /** Returns a Summary, serialized by V8 and encoded as base64. */
  validatePart(input: {
    setName: string;
    file: string;
    bytes: number;
    first: boolean;
    order: Manifest['order'];
  }): string;
  /** Determines the format, the record boundaries and the splitters. Equal plans have the same `id`. */
  planSort(input: {
    setName: string;
    extension?: string;
    /** The input is either the parts of a data set, or shared paths. */
    parts: PartLocation[];
    paths?: string[];
    outputPath?: string;
    nodeCount: number;
    settings: SortSettings;
  }): {
    plan: ObjectRef;
    id: string;
    shareCount: number;
    /** Whether the runs must be sorted, and not partitioned. */
    isSorted: boolean;
    partSuffix: string;
    order: NonNullable<Manifest['order']>;
    /** The number of DEMSort's global runs. If it is 1, each node forms its runs alone. */
    rounds: number;
  };
  /**
   * Writes one share of the input as partitioned runs, or as sorted ones. `start` replaces the plan's, and is the `correctedEnd` of the share
   * before. With `verifiesPart`, it fails unless the node's copy of the part with the share's index is intact.
   */
  formRuns(input: {
    plan: ObjectRef;
    share: number;
    sorted: boolean;
    start?: number;
    verifiesPart: boolean;
  }): {
    /** The share has bytes of the data set's parts from its own index up to, but excluding, this one. */
    endPart: number;
    runs: ObjectRef;
    stats: StepStats;
    correctedEnd?: number;
  };
  /** Sorts one share's records for a round into tagged runs, which are kept until the node's next round. */
  sortRound(input: RoundId & { plan: ObjectRef; share: number }): ObjectRef;
  /** Merges one part of a round's runs, and keeps it as this node's slice of the round's global run. */
  exchangeRuns(input: RoundId & { division: ObjectRef; part: number }): null;
  /** Returns the node's slices of all global runs, and its statistics summed over the rounds. */
  endRounds(input: RoundId & { plan: ObjectRef }): { runs: ObjectRef; stats: StepStats[] };
  /** Assigns key ranges or ranks to each output part. Parts with equal IDs have equal content. */
  divideRuns(input: { plan: ObjectRef; runs: ObjectRef[]; sorted: boolean }): {
    division: ObjectRef;
    ids: string[];
    balanced: boolean;
  };
  mergePart(input: {
    target: (PartFile & { isFollowed?: boolean }) | { parts: SharedParts; staged: StagedPart };
    division: ObjectRef;
    part: number;
  }): PartDigest & { stats: StepStats; summary?: PartSummary };
  prepareOutput(input: { parts: SharedParts }): {
    oldManifest?: Awaited<ReturnType<typeof prepareSharedParts>>;
  };
  publishOutput(
    input: StepResult<'prepareOutput'> & { parts: SharedParts; staged: StagedPart[]; sync: boolean },
  ): null;
  discardOutput(input: { parts: SharedParts; attempts: StagedPart[] }): null;
}

export type StepInput<Name extends keyof Steps> = Parameters<Steps[Name]>[0];
export type StepResult<Name extends keyof Steps> = ReturnType<Steps[Name]>;

/** The argument of the only activity. The step name is inside the encrypted payload, so it is authenticated too. */
export interface StepCall<Name extends keyof Steps = keyof Steps> {
  job: string;
  /** The job's top-level workflow, even if a child workflow scheduled the step. */
  workflow: { workflowId: string; runId: string };
  node: string;
  step: Name;
  /** Is the same for all activities that wait for this step. */
  stepId: string;
  input: StepInput<Name>;
  plaintext: boolean;
}

export interface Heartbeat {
  /** The time since the activity started. */
  elapsedMs: number;
  stage?: string;
  /** The bytes that the step has processed, and those that it has yet to. */
  done?: number;
  remaining?: number;
  /** The total number of bytes for the whole job, on all nodes. */
  total?: number;
}

/**
 * The code and message of an error. They are sent as failure details, because Temporal does not encrypt failure
 * messages.
 */
export interface ErrorDetails {
  code: ErrorCode;
  message: string;
}
