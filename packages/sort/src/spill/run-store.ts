// The memory and the temporary files of one pass's runs, as the calling thread creates and releases them.
import {
  allocateSharedExtent,
  clamp,
  closeTempFile,
  createSharedCell,
  createTempFile,
  type DescriptorLocation,
  type ErrorCode,
  GiB,
  getErrorCode,
  getErrorMessage,
  getFreeSpace,
  getUnreservedMemory,
  HUGE_PAGE_BYTES,
  KiB,
  type MemoryLocation,
  type MemoryPool,
  MiB,
  releasePages,
  requestHugePages,
  roundDown,
  type Scope,
  type StorageLocation,
  TEMP_DIRECTORY_HINT,
  TsortError,
  tryOrUndefined,
  unreserveMemory,
} from '@ts/runtime';
import type { SortPlan } from '../planning/sort-plan.ts';
import { getGroupFile, type RunAllocator, TOTAL_COUNT } from './run-allocator.ts';

const MAX_FILES = 8;
const MAX_SEGMENT_BYTES = 8 * MiB;
/** Each group's last segment is partly unused, so a group should fill at least this many. */
const MIN_SEGMENTS_PER_GROUP = 16;
/** Address space costs nothing until it is used, so there is plenty for runs that are larger than expected. */
const ADDRESS_SPACE_FACTOR = 8;

/** What all stores of a job share. An Engine is one. */
export interface RunSpace {
  /** Disposes of the stores when it ends. */
  scope: Scope;
  memoryPool: MemoryPool;
  plan: SortPlan;
}

export interface RunStoreOptions {
  /** Unknown for a pipe or stream. */
  expectedBytes: number | undefined;
  groupCount?: number;
  /** Buffered writes to one file take turns, so threads that spill at the same time should have several. */
  fileCount?: number;
  usesMemory?: boolean;
}

function createSharedArray(length: number): Float64Array {
  return new Float64Array(new SharedArrayBuffer(length * Float64Array.BYTES_PER_ELEMENT));
}

/** Returns each file for buffered I/O, and then each for direct I/O, which a compressed file does not use. */
function listFileLocations(files: readonly DescriptorLocation[], isCompressed: boolean): StorageLocation[] {
  if (!isCompressed) return [...files.map((file) => ({ ...file, directFd: undefined })), ...files];
  const locations = files.map(
    (file): StorageLocation => ({ ...file, kind: 'compressed', lock: createSharedCell() }),
  );
  return [...locations, ...locations];
}

export class RunStore {
  readonly allocator: RunAllocator;
  private readonly memory: MemoryLocation;
  private readonly openFiles = new Map<number, DescriptorLocation>();
  private readonly closings: Promise<void>[] = [];
  private releasedGroupCount = 0;
  /** Memory that is no longer needed, but that only the garbage collector can free. */
  private unreleasedBytes = 0;

  constructor(
    private readonly space: RunSpace,
    { expectedBytes = Infinity, groupCount = 1, fileCount = 1, usesMemory = true }: RunStoreOptions,
  ) {
    const { memoryPool: pool, plan } = space;
    const { tempDirectories: directories, isLargeJob } = plan;
    const freeBytes = usesMemory ? getUnreservedMemory(pool) : 0;
    const shareBytes = Math.ceil(Math.min(expectedBytes, freeBytes) / groupCount / MIN_SEGMENTS_PER_GROUP);
    const segmentBytes =
      isLargeJob &&
      (groupCount === 1 || shareBytes >= HUGE_PAGE_BYTES / 2) &&
      freeBytes >= 4 * HUGE_PAGE_BYTES
        ? clamp(roundDown(shareBytes, HUGE_PAGE_BYTES), HUGE_PAGE_BYTES, MAX_SEGMENT_BYTES)
        : clamp(shareBytes, 1, MiB);
    const requestedBytes = Math.min(freeBytes, ADDRESS_SPACE_FACTOR * expectedBytes + 64 * KiB);
    const reserveMemory = (byteLength: number): MemoryLocation =>
      allocateSharedExtent('run memory', byteLength).location;
    // Under `ulimit -v` there may be no address space, in which case every run spills.
    const memory =
      requestedBytes > 0
        ? tryOrUndefined(() => reserveMemory(requestedBytes + (isLargeJob ? HUGE_PAGE_BYTES : 0)))
        : undefined;
    this.memory = memory ?? reserveMemory(0);
    space.scope.onRelease(() => this.dispose());

    const spilledBytes = expectedBytes - freeBytes;
    const maxBufferedBytes = this.chooseBufferedBytes(spilledBytes);
    // Tasks cannot create files, so they are created now unless it is certain that nothing spills.
    const maySpill =
      !memory || pool.minAvailableBytes !== undefined || ADDRESS_SPACE_FACTOR * expectedBytes > freeBytes;
    const filesPerDirectory = clamp(
      Math.floor(Math.min(MAX_FILES, plan.maxTempFileCount) / directories.length),
      1,
      spilledBytes > 0 ? fileCount : 1,
    );
    const spillFailure = this.createFiles(maySpill ? filesPerDirectory : 0, maxBufferedBytes < Infinity);
    const files = [...this.openFiles.values()];
    this.allocator = {
      locations: [this.memory, ...listFileLocations(files, plan.compressesSpills)],
      lock: createSharedCell(),
      totals: createSharedArray(TOTAL_COUNT),
      pool,
      baseOffset: isLargeJob && memory ? requestHugePages(new Uint8Array(memory.buffer)) : 0,
      segmentBytes,
      segmentGroups: new Uint8Array(
        new SharedArrayBuffer(memory ? Math.floor(requestedBytes / segmentBytes) : 0),
      ),
      groupCursors: createSharedArray(groupCount),
      groupLimits: createSharedArray(groupCount),
      directoryWeights: directories.map((path) =>
        directories.length > 1 ? clamp(getFreeSpace(path), 1, 2 ** 60) : 1,
      ),
      directoryBytes: createSharedArray(directories.length),
      fileEnds: createSharedArray(files.length),
      maxBufferedBytes,
      spillFailure,
    };
  }

  /** Releases the groups before `endGroup`, which no task will read again, so that the output reuses their space. */
  releaseGroups(endGroup: number): void {
    const { allocator, space } = this;
    if (endGroup <= this.releasedGroupCount) return;
    const { segmentGroups, segmentBytes, baseOffset, groupCursors, fileEnds, directoryWeights } = allocator;
    const isReleased = (segment: number): boolean =>
      segmentGroups[segment]! > this.releasedGroupCount && segmentGroups[segment]! <= endGroup;
    for (let first = 0, end = 0; segmentGroups[first]; first = ++end) {
      while (isReleased(end)) end++;
      if (end === first) continue;
      const bytes = new Uint8Array(
        this.memory.buffer,
        baseOffset + first * segmentBytes,
        (end - first) * segmentBytes,
      );
      if (!space.plan.isLargeJob || releasePages(bytes)) unreserveMemory(space.memoryPool, bytes.length);
      else this.unreleasedBytes += bytes.length;
    }
    this.releasedGroupCount = endGroup;
    const firstNeededFile = endGroup < groupCursors.length ? getGroupFile(allocator, endGroup) : Infinity;
    for (const index of this.openFiles.keys())
      if (index % (fileEnds.length / directoryWeights.length) < firstNeededFile) this.closeFile(index);
  }

  async dispose(): Promise<void> {
    if (this.allocator) this.releaseGroups(this.allocator.groupCursors.length);
    for (const index of this.openFiles.keys()) this.closeFile(index);
    // V8 does not count shared memory as a reason to collect garbage. It does count a buffer that is never accessed.
    if (this.unreleasedBytes > 0) tryOrUndefined(() => new ArrayBuffer(Math.min(this.unreleasedBytes, GiB)));
    this.unreleasedBytes = 0;
    await Promise.all(this.closings);
  }

  private chooseBufferedBytes(spilledBytes: number): number {
    const { io, cacheBytes } = this.space.plan;
    if (io) return io === 'direct' ? 0 : Infinity;
    if (spilledBytes === Infinity) return cacheBytes;
    return spilledBytes <= cacheBytes ? Infinity : 0;
  }

  private createFiles(filesPerDirectory: number, direct: boolean): RunAllocator['spillFailure'] {
    const { tempDirectories: directories, io } = this.space.plan;
    try {
      if (directories.length === 0 || filesPerDirectory === 0)
        throw new TsortError('ENOSPC', `there is no temp directory on a disk; ${TEMP_DIRECTORY_HINT}`);
      for (const directory of directories) {
        for (let index = 0; index < filesPerDirectory; index++)
          this.openFiles.set(
            this.openFiles.size,
            createTempFile(directory, { direct, forced: io !== undefined }),
          );
      }
      return undefined;
    } catch (error) {
      return { code: getErrorCode(error) as ErrorCode, message: getErrorMessage(error) };
    }
  }

  private closeFile(index: number): void {
    // Nothing in the file is needed any more, so a failure to close it loses no data.
    this.closings.push(closeTempFile(this.openFiles.get(index)!).catch(() => {}));
    this.openFiles.delete(index);
  }
}
