export { computeCrc32 } from './checksum.ts';
export {
  findFormatByContent,
  findFormatByName,
  removeCompressionExtension,
} from './compression/file-formats.ts';
export { getFrameMemory } from './compression/frames.ts';
export {
  type ErrorCode,
  getErrorCode,
  getErrorMessage,
  requireInteger,
  runSystemCall,
  TsortError,
  tryOrUndefined,
  wrapSystemError,
} from './errors.ts';
export { forEachYielding, yieldToEventLoop } from './event-loop.ts';
export { Arena, MAX_ARENA_BYTES } from './memory/arena.ts';
export { computeArenaCrc32 } from './memory/arena-checksum.ts';
export { allocateCopyBuffer } from './memory/copy-buffer.ts';
export { freeBuffer } from './memory/free-buffer.ts';
export {
  createMemoryPool,
  getUnreservedMemory,
  type MemoryPool,
  tryReserveMemory,
  unreserveMemory,
} from './memory/memory-pool.ts';
export {
  clamp,
  findFirstIndex,
  formatBytes,
  GiB,
  getShareStart,
  KiB,
  MiB,
  parseByteSize,
  roundDown,
  roundUp,
  sum,
} from './numbers.ts';
export {
  INPUT_TYPE,
  IO_MODE_TYPE,
  JOB_OPTION_SCHEMA,
  type OptionSchema,
  type OptionType,
  OUTPUT_TYPE,
  optionTypes,
  type UserOptions,
  validateOptions,
} from './option-validation.ts';
export { BufferedWriter, type Producer, type WriteSizes } from './output/buffered-writer.ts';
export { type CompressionOptions, chooseCompression } from './output/compressed-output.ts';
export {
  type Destination,
  getFileCount,
  getFileLocation,
  isSeekableDestination,
  isSplitAtRecords,
  type OpenDestination,
  openDestination,
} from './output/destination.ts';
export { createFile, type FileOutput } from './output/file-output.ts';
export { type OutputTarget, openOutput } from './output/output.ts';
export {
  OutputSequence,
  requireByteCount,
  type StageOutput,
  writeTaskOutput,
} from './output/output-writer.ts';
export { getPartLocation, type PartSet, type PartsOutput } from './output/parts-output.ts';
export { findReplacedInputs, wouldReplace } from './output/same-file.ts';
export {
  discardSharedParts,
  getStagedPartPath,
  prepareSharedParts,
  publishSharedParts,
  type SharedParts,
  type StagedPart,
} from './output/shared-parts.ts';
export { syncDirectory, syncPath } from './output/sync.ts';
export { followLinks, requireReplaceable } from './output/target-path.ts';
export { getFinalOutput, getPartCount, type Output } from './output/types.ts';
export { writeAndCommit, writeChunk } from './output/write-chunk.ts';
export { type JobOptions, type Progress, trackProgress } from './progress.ts';
export {
  getObjectStore,
  getS3RequestCounts,
  isS3Url,
  loadS3Client,
  S3_CLIENT_BYTES,
  type S3RequestCounts,
  toPrefixUrl,
} from './s3/client.ts';
export { requireObjectUnchanged } from './s3/object-input.ts';
export { readObjectRange } from './s3/read.ts';
export { planUpload } from './s3/upload-plan.ts';
export { Scope } from './scope.ts';
export { BlockIo, READ_PADDING_BYTES } from './storage/block-io.ts';
export { openCompressedFile } from './storage/compressed-input.ts';
export { canUseDirectIo, chooseWriteMode, type IoChoice, setReadMode } from './storage/direct-io.ts';
export { compareNames, isDataFileName } from './storage/directory-input.ts';
export { type DiskRates, evictFromCache, measureDisk } from './storage/disk-benchmark.ts';
export { measureCompressedShare } from './storage/drivers/compressed.ts';
export { createIoCounters, type IoCounters } from './storage/drivers/driver.ts';
export { copySharedBytes } from './storage/drivers/memory.ts';
export {
  REMOTE_CLIENT_BYTES,
  type RemoteClientModule,
  type RemoteFailure,
} from './storage/drivers/remote.ts';
export { createFileDigest, readFileDigest } from './storage/file-digest.ts';
export { requireFileUnchanged, tryStat } from './storage/file-snapshot.ts';
export {
  findSpaceShortage,
  getFreeSpace,
  isMemoryBacked,
  requireFreeSpace,
  type SpaceRequirement,
} from './storage/free-space.ts';
export type { Input, SeekableInput } from './storage/input.ts';
export {
  allowAppends,
  getTotalSize,
  type InputSource,
  isSeekable,
  MAX_OPEN_STREAMS,
  openInputs,
  requireUnchanged,
} from './storage/inputs.ts';
export {
  allocateSharedExtent,
  copyToSharedMemory,
  type DescriptorLocation,
  type Extent,
  ExtentList,
  hasHighLatency,
  type IoMode,
  isDirect,
  type MemoryLocation,
  type ObjectLocation,
  type PipeLocation,
  READ_ALIGNMENT,
  type RemoteLocation,
  type SequentialLocation,
  type StorageLocation,
  sumLengths,
  WRITE_ALIGNMENT,
} from './storage/location.ts';
export { lockDirectory } from './storage/lock.ts';
export {
  addToReadDigest,
  createReadDigest,
  listUnreadRanges,
  type ReadDigest,
} from './storage/read-digest.ts';
export { readFileRange } from './storage/read-range.ts';
export { type OpenStream, StreamFeeder } from './storage/stream-feeder.ts';
export { type Chunks, StreamInput } from './storage/stream-input.ts';
export {
  chooseTempDirectories,
  closeTempFile,
  createTempFile,
  TEMP_DIRECTORY_HINT,
} from './storage/temp-files.ts';
export { createWriteTracker, getWrittenPrefix } from './storage/write-tracker.ts';
export { canPunchHoles, punchHole } from './system/holes.ts';
export {
  getAvailableCores,
  getAvailableMemory,
  getPageCacheCapacity,
  MAX_THREADS,
  resolveThreads,
} from './system/machine.ts';
export {
  canAdvisePages,
  HUGE_PAGE_BYTES,
  preallocateFile,
  releasePages,
  requestHugePages,
} from './system/page-calls.ts';
export { getResourceLimits } from './system/resource-limits.ts';
export { Pool, type StageOptions, type TaskInput, type TaskResult } from './workers/pool.ts';
export { createSharedCell, incrementAndNotify, runLocked, waitForTicket } from './workers/synchronization.ts';
export type { TaskContext } from './workers/task.ts';
export { serve } from './workers/task-runner.ts';
export { getMaxWorkerCount } from './workers/thread-limits.ts';
export { WorkerCache } from './workers/worker-cache.ts';
