import type { FormatOptions, OperationOptions } from '@ts/records/engine';
import type { CompressionOptions, InputSource, IoMode, JobOptions, OutputTarget } from '@ts/runtime';
import type { Tuning } from './planning/tuning.ts';

/** Selects the algorithm. The output is the same for all of them. */
export interface Pipeline {
  /**
   * - `uniform`: divide the key space evenly, and partition the input by it.
   * - `sampled`: take the splitters from a sample, and partition the input by them.
   * - `exact`: sort runs, cut them by multiway selection, and merge. Long pipes and streams always use this.
   */
  splitters: 'uniform' | 'sampled' | 'exact';
}

export interface ResourceOptions extends JobOptions {
  /** The most memory, in bytes, that the job adds to the process. By default 60% of what is free. */
  memory?: number;
  /** Where runs spill, in proportion to free space if there are several. By default TMPDIR, else beside the output. */
  tempDir?: string | readonly string[];
  /** Whether spilled runs are compressed. By default they are if they would not fit in the temp space otherwise. */
  tempCompression?: 'zstd' | 'none';
  /** Forces direct or buffered I/O. */
  io?: IoMode;
  /** For tests and experiments; it may change in any release. */
  tuning?: Partial<Tuning>;
}

export interface MergeOptions extends FormatOptions, OperationOptions, ResourceOptions, CompressionOptions {
  /** Read as one sequence. A directory stands for its files, and gzip and zstd are decompressed. */
  input: InputSource | readonly InputSource[];
  /** A file appears whole or not at all. A stream is ended. */
  output: OutputTarget;
  /** Makes the output a directory of this many files, which concatenate in order. */
  parts?: number;
  /** Like `parts`, with as many as it takes for their mean size to be at most this many bytes. */
  partSize?: number;
  /** Keeps all records of a key in one part. */
  groupParts?: boolean;
  /** Syncs the output to disk. One that replaces a file is synced in any case. */
  sync?: boolean;
  /** Reads the output back before publishing it, and compares its checksum with the input's. */
  verify?: boolean;
  /** Refuses an output that would replace an input. */
  keepInput?: boolean;
}

export interface SortOptions extends MergeOptions {
  /** Sampled splitters by default. */
  pipeline?: Pipeline;
}
