// Maps positions in a sequence of records to the storage that receives them. A destination is plain data.
import { findFirstIndex, getShareStart } from '../numbers.ts';
import type { Scope } from '../scope.ts';
import { createStreamLocation, RingBuffer } from '../storage/drivers/stream.ts';
import { type Extent, isSequential, type StorageLocation } from '../storage/location.ts';
import { createAsyncWait } from '../workers/synchronization.ts';
import { getPartLocation, type PartSet } from './parts-output.ts';
import type { Output, StreamOutput } from './types.ts';

/** One file, pipe or stream, in which the records start at `offset`. */
export interface SingleDestination {
  location: StorageLocation;
  offset: number;
}

/** Parts that share `byteLength` bytes evenly. The records of each start at `offset`. */
export interface PartsDestination {
  count: number;
  /** The files, or one stream that receives all parts. The position at which each starts is stored before its bytes. */
  target: PartSet | { location: StorageLocation; partStarts: Float64Array };
  offset: number;
  byteLength: number;
  /** If set, parts differ by at most one record. Otherwise a part ends with the record that reaches its share. */
  recordSize: number | undefined;
  /** If set, the parts end at these record boundaries instead. The last part has no entry. */
  partEnds?: Float64Array;
}

export type Destination = SingleDestination | PartsDestination;

/** A position in the records. `partIndex` and `partStart` are tracked only for parts of text. */
export interface OutputPosition {
  position: number;
  partIndex: number;
  partStart: number;
}

export function isSeekableDestination(destination: Destination): boolean {
  return 'target' in destination ? 'path' in destination.target : !isSequential(destination.location);
}

/** Whether the start of a part depends on the records before it. */
export function isSplitAtRecords(destination: Destination): boolean {
  return 'target' in destination && !destination.recordSize && !destination.partEnds;
}

export function getFileCount(destination: Destination): number {
  return 'target' in destination ? destination.count : 1;
}

export function getFileLocation(destination: Destination, index: number): StorageLocation {
  const target = 'target' in destination ? destination.target : destination;
  return 'path' in target ? getPartLocation(target, index) : target.location;
}

function getShareEnd(
  { count, byteLength, recordSize = 1, partEnds }: PartsDestination,
  partIndex: number,
): number {
  if (partIndex + 1 === count) return Infinity;
  return partEnds?.[partIndex] ?? recordSize * getShareStart(byteLength / recordSize, count, partIndex + 1);
}

/** Returns the storage from `cursor.position` to the end of its file's share, and moves `cursor` to that file. */
export function locateExtent(destination: Destination, cursor: OutputPosition): Extent {
  const { position } = cursor;
  if (!('target' in destination))
    return { location: destination.location, offset: destination.offset + position, length: Infinity };
  const { count, offset, target } = destination;
  const partIndex = findFirstIndex(0, count, (index) => getShareEnd(destination, index) > position);
  if (!isSplitAtRecords(destination))
    cursor.partStart = partIndex === 0 ? 0 : getShareEnd(destination, partIndex - 1);
  else if (partIndex !== cursor.partIndex) cursor.partStart = position;
  if ('partStarts' in target) target.partStarts.fill(position, cursor.partIndex + 1, partIndex + 1);
  cursor.partIndex = partIndex;
  return {
    location: getFileLocation(destination, partIndex),
    offset: offset + position - cursor.partStart,
    length: getShareEnd(destination, partIndex) - position,
  };
}

export interface OpenDestination {
  destination: Destination;
  /** Call it after the last task. It resolves when the output has received every byte. */
  close(): Promise<void>;
}

/** The size of the records, if they are divided into parts, and what precedes them in each file. */
export interface OutputLayout extends Pick<PartsDestination, 'byteLength' | 'recordSize' | 'partEnds'> {
  header: Uint8Array;
}

/** Copies what tasks write to `ring` into the output, with the header at the start of each file. */
async function copyToStream(
  ring: RingBuffer,
  output: StreamOutput,
  header: Uint8Array,
  partStarts: Float64Array,
): Promise<void> {
  let position = 0;
  for (let partIndex = 0; partIndex < partStarts.length; partIndex++) {
    if (header.length > 0) await output.write(header);
    for (;;) {
      const available = await ring.peek();
      const chunk = available.subarray(0, (partStarts[partIndex + 1] ?? Infinity) - position);
      if (chunk.length === 0) break;
      await output.write(chunk);
      ring.consume(chunk.length);
      position += chunk.length;
    }
    await output.endFile?.();
  }
}

function openStreamDestination(
  scope: Scope,
  output: StreamOutput,
  { header, ...layout }: OutputLayout,
  onError: (error: unknown) => void,
): OpenDestination {
  const location = createStreamLocation('the output stream');
  const ring = new RingBuffer(location, createAsyncWait(scope.throwIfEnded));
  const { partCount } = output;
  const partStarts = new Float64Array(new SharedArrayBuffer(8 * (partCount ?? 1))).fill(Infinity);
  const copying = copyToStream(ring, output, header, partStarts);
  copying.catch(onError);
  return {
    destination: partCount
      ? { ...layout, count: partCount, offset: 0, target: { location, partStarts } }
      : { location, offset: 0 },
    close() {
      ring.end();
      return scope.race(copying);
    },
  };
}

/**
 * If the destination's offset is not 0, a task must write the header before it. `onError` receives the error of a
 * stream, which no task sees.
 */
export function openDestination(
  scope: Scope,
  output: Output,
  layout: OutputLayout,
  onError: (error: unknown) => void,
): OpenDestination {
  if (output.kind === 'stream' && !output.openLocation)
    return openStreamDestination(scope, output, layout, onError);
  const { header, ...sizes } = layout;
  const offset = header.length;
  const destination =
    output.kind === 'parts'
      ? { ...sizes, offset, count: output.parts.count, target: output.parts }
      : { location: output.kind === 'stream' ? output.openLocation!() : output.location, offset };
  return { destination, close: async () => {} };
}
