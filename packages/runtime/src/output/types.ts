import type { CompressionName } from '../compression/file-formats.ts';
import type { ObjectLocation, PipeLocation, UploadLocation } from '../storage/location.ts';
import type { FileOutput } from './file-output.ts';
import type { PartsOutput } from './parts-output.ts';

/** A descriptor that is written sequentially: a pipe, a device, or a file that the caller opened. */
export interface PipeOutput {
  kind: 'pipe';
  directory?: undefined;
  location: PipeLocation;
  commit(): Promise<void>;
}

/** An output that the calling thread writes sequentially: a stream, a compressor, or objects in S3. */
export interface StreamOutput {
  kind: 'stream';
  directory?: string;
  /** Set if the bytes are compressed into another output. */
  compressor?: Compressor;
  /** Set if it is divided into this many files. */
  partCount?: number;
  /** Set with `partCount`, which it raises to `count`. Call it before the first write. */
  addParts?(count: number): Promise<void>;
  /** Set for S3: the memory of the buffers from which it uploads. */
  bufferBytes?: number;
  /** Announces a bound on the total size, or that there is none. Call it before the first write. */
  setMaxBytes?(byteLength: number | undefined): void;
  /** If set, tasks can write to the location that it returns, in place of the calling thread. */
  openLocation?(): UploadLocation;
  /** Resolves when the stream can accept more data. The caller may then reuse `chunk`. */
  write(chunk: Uint8Array): Promise<void>;
  /** Completes the current file. Later bytes go to the next part. */
  endFile?(): Promise<void>;
  /** Set for an S3 prefix. Ends the writing, and returns the parts, which `commit` then publishes. */
  listWrittenObjects?(): Promise<ObjectLocation[]>;
  commit(): Promise<void>;
}

export interface Compressor {
  compression: CompressionName;
  target: Output;
}

export type Output = FileOutput | PartsOutput | PipeOutput | StreamOutput;

/** Returns the output that finally receives the bytes. */
export function getFinalOutput(output: Output): Output {
  return (output.kind === 'stream' && output.compressor?.target) || output;
}

/** Returns undefined unless the output is divided into parts. */
export function getPartCount(output: Output): number | undefined {
  return output.kind === 'parts'
    ? output.parts.count
    : output.kind === 'stream'
      ? output.partCount
      : undefined;
}
