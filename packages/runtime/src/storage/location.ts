// Where bytes are stored, as plain data that can be sent to a thread. Each kind has a driver in ./drivers/.
import type { Upload } from '@ts/s3';
import { findFirstIndex, KiB, sum } from '../numbers.ts';
import type { ReadDigest } from './read-digest.ts';

export type IoMode = 'direct' | 'buffered';

/** The alignment of addresses, offsets and lengths in direct I/O. */
export const READ_ALIGNMENT = 4 * KiB;
/** Direct and buffered writes must never share a page, and pages are this large on some ARM systems. */
export const WRITE_ALIGNMENT = 64 * KiB;

interface NamedLocation {
  /** The name in error messages. */
  name: string;
  /** Appended to the message of a failed write. */
  hint?: string;
}

/** A file that each task opens while it needs it, so that thousands of files take few descriptors. */
export interface PathLocation extends NamedLocation {
  kind: 'path';
  path: string;
  direct: boolean;
  /** If set, every read is added to it. */
  readDigest?: ReadDigest;
}

/** A file that the calling thread keeps open. */
export interface DescriptorLocation extends NamedLocation {
  kind: 'open';
  fd: number;
  directFd?: number;
  /** See write-tracker.ts. */
  writeTracker?: Int32Array;
  /** If set, every write is added to it. */
  writeDigest?: BigUint64Array;
}

/** A temporary file whose content is compressed. Offsets and lengths are those of the content. */
export interface CompressedLocation extends NamedLocation {
  kind: 'compressed';
  fd: number;
  lock: Int32Array;
}

/** A pipe, terminal or device, which is read or written sequentially. Offsets are ignored. */
export interface PipeLocation extends NamedLocation {
  kind: 'pipe';
  fd: number;
}

export interface MemoryLocation extends NamedLocation {
  kind: 'memory';
  buffer: SharedArrayBuffer;
}

/** A ring buffer whose other end is a JavaScript stream on the calling thread. Offsets are ignored. */
export interface StreamLocation extends NamedLocation {
  kind: 'stream';
  ring: SharedArrayBuffer;
}

/** Bytes on another machine, which can only be read. */
export interface RemoteLocation extends NamedLocation {
  kind: 'remote';
  address: string;
  resource: string;
}

/** What a thread needs to connect to S3. */
export interface S3Client {
  /** The source of the client, which each thread evaluates once. */
  script: SharedArrayBuffer;
  /** The requests of all threads, by class. */
  requestCounts: BigInt64Array;
}

/** One version of an object in S3, which can only be read. Its name is its URL. */
export interface ObjectLocation extends NamedLocation {
  kind: 'object';
  client: S3Client;
  etag: string;
  size: number;
}

/** A multipart upload to S3, which can only be written. Its chunks are assembled in shared memory. */
export interface UploadLocation extends NamedLocation {
  kind: 'upload';
  client: S3Client;
  upload: Upload;
  buffers: SharedArrayBuffer[];
  /** For each buffer: the chunk that it holds, and how much of that has been written. */
  chunkIndexes: Int32Array;
  filledBytes: Float64Array;
  /** For each chunk: whether it has had a buffer, and the server's receipt. */
  isStarted: Uint8Array;
  receipts: SharedArrayBuffer;
  lock: Int32Array;
  /** Is incremented whenever a buffer becomes free. */
  releaseCount: Int32Array;
}

export type SequentialLocation = PipeLocation | StreamLocation;
export type StorageLocation =
  | PathLocation
  | DescriptorLocation
  | CompressedLocation
  | MemoryLocation
  | RemoteLocation
  | ObjectLocation
  | UploadLocation
  | SequentialLocation;

/** A byte range of a location. */
export interface Extent {
  location: StorageLocation;
  offset: number;
  length: number;
  /** A hint that this many bytes after the extent will be read next. */
  followingBytes?: number;
}

/** Whether reads and writes bypass the page cache. */
export function isDirect(location: StorageLocation): boolean {
  return location.kind === 'path'
    ? location.direct
    : location.kind === 'open' && location.directFd !== undefined;
}

/** Whether a read waits for a disk or the network, and therefore should be large. */
export function hasHighLatency(location: StorageLocation): boolean {
  return location.kind === 'remote' || location.kind === 'object' || isDirect(location);
}

export function isSequential(location: StorageLocation): location is SequentialLocation {
  return location.kind === 'pipe' || location.kind === 'stream';
}

export function sumLengths(extents: readonly Extent[]): number {
  return sum(extents, (extent) => extent.length);
}

/** Extents that are addressed as one sequence of bytes. */
export class ExtentList {
  readonly length: number;
  private readonly startOffsets: number[] = [];

  constructor(private readonly extents: readonly Extent[]) {
    let position = 0;
    for (const { length } of extents) {
      this.startOffsets.push(position);
      position += length;
    }
    this.length = position;
  }

  /** Returns the non-empty extents that cover the bytes from `start` up to `end`, or to the end of the list. */
  slice(start: number, end: number): Extent[] {
    const { extents, startOffsets } = this;
    const firstIndex = findFirstIndex(1, extents.length, (index) => startOffsets[index]! > start) - 1;
    const slices: Extent[] = [];
    for (let index = firstIndex; index < extents.length && startOffsets[index]! < end; index++) {
      const { location, offset, length } = extents[index]!;
      const sliceStart = Math.max(start - startOffsets[index]!, 0);
      const sliceEnd = Math.min(end - startOffsets[index]!, length);
      if (sliceEnd > sliceStart)
        slices.push({ location, offset: offset + sliceStart, length: sliceEnd - sliceStart });
    }
    return slices;
  }
}

/** Allocates shared memory through which one thread can pass bytes to another. */
export function allocateSharedExtent(name: string, length: number): Extent & { location: MemoryLocation } {
  return { location: { kind: 'memory', name, buffer: new SharedArrayBuffer(length) }, offset: 0, length };
}

export function copyToSharedMemory(name: string, bytes: Uint8Array): Extent {
  const extent = allocateSharedExtent(name, bytes.length);
  new Uint8Array(extent.location.buffer).set(bytes);
  return extent;
}
