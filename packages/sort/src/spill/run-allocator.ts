// Allocates storage for runs, on any thread: process memory while the pool grants it, and then temporary files.
//
// A run is stored in one piece for each group of ranges, so that a group can be released once it has been read. Memory
// is one large SharedArrayBuffer, divided into segments that each belong to one group.
import {
  type ErrorCode,
  type Extent,
  type MemoryPool,
  roundUp,
  runLocked,
  type StorageLocation,
  sum,
  TsortError,
  tryReserveMemory,
  WRITE_ALIGNMENT,
} from '@ts/runtime';

/** Plain data. The arrays are in shared memory, and are accessed only under `lock`. */
export interface RunAllocator {
  /** The memory, then each temporary file for buffered I/O, and then each again for direct I/O. */
  locations: StorageLocation[];
  lock: Int32Array;
  /** The number of segments in use, the bytes spilled, and the number of runs spilled. */
  totals: Float64Array;

  pool: MemoryPool;
  /** The offset of the first segment, which is on a huge page boundary. */
  baseOffset: number;
  segmentBytes: number;
  /** For each segment: its group plus one, or 0. */
  segmentGroups: Uint8Array;
  /** For each group: the next free offset in its current segments, and their end. */
  groupCursors: Float64Array;
  groupLimits: Float64Array;

  /** The free space of each temporary directory, in proportion to which it is used. */
  directoryWeights: number[];
  directoryBytes: Float64Array;
  /** The files of one directory are adjacent. */
  fileEnds: Float64Array;
  /** Later runs are spilled with direct I/O. */
  maxBufferedBytes: number;
  /** Why there are no temporary files. It is an error only if a run must spill. */
  spillFailure: { code: ErrorCode; message: string } | undefined;
}

/** Where each group's piece of a run is, as indexes into `locations`. */
export interface RunPlacement {
  locationIndexes: number[];
  offsets: number[];
}

export const MEMORY_LOCATION_INDEX = 0;
const SEGMENT_COUNT = 0;
const SPILLED_BYTES = 1;
const SPILLED_RUN_COUNT = 2;
export const TOTAL_COUNT = 3;

/** `groupBytes` is the length of each group's piece. Returns undefined if the pool refuses. */
export function allocateInMemory(
  allocator: RunAllocator,
  groupBytes: readonly number[],
): RunPlacement | undefined {
  const { totals, segmentBytes, segmentGroups, groupCursors, groupLimits, baseOffset } = allocator;
  if (segmentGroups.length === 0) return undefined;
  return runLocked(allocator.lock, () => {
    let segmentCount = totals[SEGMENT_COUNT]!;
    const pieces = groupBytes.map((byteLength, group) => {
      let [cursor, limit] = [groupCursors[group]!, groupLimits[group]!];
      const firstSegment = segmentCount;
      if (cursor + byteLength > limit) {
        // A group that has the last segment continues into the next one. Otherwise the rest of its segment is unused.
        if (limit !== segmentCount * segmentBytes) cursor = segmentCount * segmentBytes;
        segmentCount = Math.ceil((cursor + byteLength) / segmentBytes);
        limit = segmentCount * segmentBytes;
      }
      return { cursor, limit, firstSegment, endSegment: segmentCount };
    });
    const addedBytes = (segmentCount - totals[SEGMENT_COUNT]!) * segmentBytes;
    if (
      segmentCount > segmentGroups.length ||
      (addedBytes > 0 && !tryReserveMemory(allocator.pool, addedBytes))
    )
      return undefined;
    totals[SEGMENT_COUNT] = segmentCount;
    for (const [group, { cursor, limit, firstSegment, endSegment }] of pieces.entries()) {
      groupCursors[group] = cursor + groupBytes[group]!;
      groupLimits[group] = limit;
      segmentGroups.fill(group + 1, firstSegment, endSegment);
    }
    return {
      locationIndexes: pieces.map(() => MEMORY_LOCATION_INDEX),
      offsets: pieces.map(({ cursor }) => baseOffset + cursor),
    };
  });
}

/** Returns which of a directory's files holds a group. */
export function getGroupFile(
  { fileEnds, directoryWeights, groupCursors }: RunAllocator,
  group: number,
): number {
  return Math.floor((group * (fileEnds.length / directoryWeights.length)) / groupCursors.length);
}

/** Allocates a run in the directory that is least used in proportion to its free space. */
export function allocateInFiles(allocator: RunAllocator, groupBytes: readonly number[]): RunPlacement {
  const { totals, directoryWeights, directoryBytes, fileEnds, spillFailure } = allocator;
  if (spillFailure) throw new TsortError(spillFailure.code, spillFailure.message);
  const runBytes = sum(groupBytes, Number);
  const filesPerDirectory = fileEnds.length / directoryWeights.length;
  return runLocked(allocator.lock, () => {
    const loads = directoryWeights.map((weight, index) => (directoryBytes[index]! + runBytes / 2) / weight);
    const directory = loads.indexOf(Math.min(...loads));
    directoryBytes[directory]! += runBytes;
    totals[SPILLED_BYTES]! += runBytes;
    const isDirect = totals[SPILLED_BYTES]! >= allocator.maxBufferedBytes;
    // Buffered writes to one file take turns, so runs without groups rotate among the files.
    const rotatedFile = totals[SPILLED_RUN_COUNT]!++ % filesPerDirectory;
    const placement: RunPlacement = { locationIndexes: [], offsets: [] };
    for (const [group, byteLength] of groupBytes.entries()) {
      const file =
        directory * filesPerDirectory +
        (groupBytes.length > 1 ? getGroupFile(allocator, group) : rotatedFile);
      const offset = roundUp(fileEnds[file]!, WRITE_ALIGNMENT);
      fileEnds[file] = offset + byteLength;
      placement.locationIndexes.push(1 + file + (isDirect ? fileEnds.length : 0));
      placement.offsets.push(offset);
    }
    return placement;
  });
}

export function allocateRun(allocator: RunAllocator, groupBytes: readonly number[]): RunPlacement {
  return allocateInMemory(allocator, groupBytes) ?? allocateInFiles(allocator, groupBytes);
}

export function getPlacedExtent(
  allocator: RunAllocator,
  placement: RunPlacement,
  group: number,
  length: number,
): Extent {
  return {
    location: allocator.locations[placement.locationIndexes[group]!]!,
    offset: placement.offsets[group]!,
    length,
  };
}

/** Accounts for `byteLength` bytes that were written after an empty allocation. Nothing may be allocated in between. */
export function extendFileRun(
  allocator: RunAllocator,
  { locationIndexes }: RunPlacement,
  byteLength: number,
): void {
  const { fileEnds, directoryBytes, totals } = allocator;
  const file = (locationIndexes[0]! - 1) % fileEnds.length;
  fileEnds[file]! += byteLength;
  directoryBytes[Math.floor(file / (fileEnds.length / directoryBytes.length))]! += byteLength;
  totals[SPILLED_BYTES]! += byteLength;
}
