import { KiB, MiB } from '@ts/runtime';

/** Every size that shapes a sort, with its reason. Tests shrink them, so that tiny inputs reach every code path. */
export const TUNING = {
  /** A job whose records take less memory than this starts no worker, which would take about 30 ms. */
  maxLocalBytes: 48 * MiB,
  /** The input for each thread, below which another thread gains nothing. */
  bytesPerThread: 4 * MiB,
  /** From this input size on, huge pages and larger pipes gain more than loading node:ffi costs. */
  largeJobBytes: 3 * MiB,
  /** Without node:ffi, runs of this size are faster in the page cache than in process memory. */
  minCachedRunBytes: 256 * MiB,

  /** A block of this size stays in the CPU cache while it is partitioned. */
  blockBytes: 2 * MiB,
  /** A range of at most this many bytes and records stays in the CPU cache while it is sorted. */
  rangeBytes: 2 * MiB,
  rangeRecordCount: 64 * 1024,
  /** Up to this multiple of those sizes, cache misses cost less than one more copy into smaller blocks. Blocks that are combined also grow to it. */
  maxBlockFactor: 4,
  /** An input whose records and tables take up to this many blocks is sorted as one, since a first pass would cost more than its cache misses. */
  oneBlockFactor: 8,
  /** Starting and reporting a task costs a tenth as much as sorting a block from memory, so one task sorts up to this many. */
  blocksPerTask: 6,
  /** Ranges are few enough for each to get this much of a block. */
  minSliceBytes: 256,
  /** A range of more batches than this is partitioned again, so that all threads share it. */
  maxBatchesPerRange: 8,
  /** With 16 sampled keys for each range, one in a million ranges is 2.7 times the mean. */
  sampledKeysPerRange: 16,
  /** A compressed file that is partitioned while it is decoded is sampled from this much of its start. */
  sampledStreamBytes: 8 * MiB,
  /** A run stores keys if it fits in memory, or if that makes it at most this many times as large. */
  maxSpilledKeyExpansion: 1.5,
  /** Runs are released in groups of at least this size, while the output is written. */
  minGroupBytes: 32 * MiB,
  /** With -u, a split remembers its keys. A longer one finds more duplicates, but leaves other threads idle at the end. */
  uniqueSplitBytes: 32 * MiB,

  // The size of one read from a run. Runs and batches of sqrt(input * read) bytes give that size.
  /** From process memory, where a read costs as much as copying 1 kB. */
  memoryReadBytes: 8 * KiB,
  /** Caps the records in a read from process memory, since short records gain more from small blocks than from large reads. */
  memoryReadRecordCount: 200,
  /** From the page cache, where a read costs as much as copying 15 kB. */
  cachedReadBytes: 48 * KiB,
  /** From a disk, where smaller requests fall short of its bandwidth. */
  diskReadBytes: 384 * KiB,
  /** Rather than read less than this at a time, the sort makes another pass. */
  minReadBytes: 32 * KiB,
  /** For sorted runs. Each doubling of their number slows the merge, so they are large. */
  mergeReadBytes: 512 * KiB,

  /** The window on a run that is being merged: small enough for the CPU cache, or large enough for a disk. */
  cachedWindowBytes: 128 * KiB,
  diskWindowBytes: 2 * MiB,
  /** One write, likewise. */
  bufferedWriteBytes: 512 * KiB,
  directWriteBytes: 2 * MiB,
  /** The least distance between the entries of a sorted run's sparse index. */
  sparseIndexBytes: 4 * KiB,

  /** Caps the memory of one task. */
  maxTaskBytes: Number.POSITIVE_INFINITY,
  /** Caps the runs in process memory, beyond which they spill. */
  maxRunMemoryBytes: Number.POSITIVE_INFINITY,
  /** Caps the spilled runs in the page cache, beyond which they use direct I/O. */
  maxCachedBytes: Number.POSITIVE_INFINITY,
  /** Caps the extra disk space of an in-place sort, whose runs are freed in blocks of at least a page. */
  maxInPlaceBytes: Number.POSITIVE_INFINITY,
  minInPlaceBlockBytes: 4 * KiB,
};

export type Tuning = typeof TUNING;
