// Pure functions that compute the disk space budget of an in-place sort, and the sizes that follow from it.
import type { FixedFormat } from '@ts/records/engine';
import { clamp, formatBytes, KiB, MiB, roundDown, TsortError, WRITE_ALIGNMENT } from '@ts/runtime';
import { groupRuns, planSortedBlock } from '../planning/merge-plan.ts';
import type { SortPlan } from '../planning/sort-plan.ts';

/** The budget is at most the memory limit plus this fraction of the input size. */
const INPUT_FRACTION = 0.05;
/** The remaining free space is reserved for the journal, file system metadata and other programs. */
const FREE_SPACE_FRACTION = 0.8;
/** The fractions of the budget for one step's writes, and for the runs' partly consumed and partly filled blocks. */
const STEP_FRACTION = 0.7;
const BLOCK_FRACTION = 0.2;
const MAX_BLOCK_BYTES = 8 * MiB;

export interface InPlacePlan {
  /** The number of bytes that one step writes before it frees any space. */
  stepBytes: number;
  runBytes: number;
  blockBytes: number;
}

/** `runCount` is given if the runs come from other nodes. */
export function planInPlace(
  plan: SortPlan,
  format: FixedFormat,
  inputBytes: number,
  freeBytes: number,
  runCount?: number,
): InPlacePlan {
  const { tuning, threadCount, memoryBytes } = plan;
  const { recordSize } = format;
  const budgetBytes = Math.min(
    memoryBytes + INPUT_FRACTION * inputBytes,
    FREE_SPACE_FRACTION * freeBytes,
    tuning.maxInPlaceBytes,
  );
  const stepBytes = Math.max(roundDown(Math.floor(STEP_FRACTION * budgetBytes), recordSize), recordSize);
  // Each merge step splits every run, so runs are made as large as possible while still giving each thread one.
  const maxRunBytes = planSortedBlock(
    plan,
    { format, meanRecordBytes: recordSize },
    inputBytes,
    Infinity,
  ).targetBytes;
  const runsPerStep = threadCount * Math.ceil(stepBytes / threadCount / maxRunBytes);
  const runBytes = Math.max(roundDown(Math.floor(stepBytes / runsPerStep), recordSize), recordSize);
  const unalignedBlockBytes = Math.floor(
    (BLOCK_FRACTION * budgetBytes) / 2 / (runCount ?? Math.ceil((inputBytes || 1) / runBytes)),
  );
  const blockBytes = clamp(
    roundDown(unalignedBlockBytes, unalignedBlockBytes >= WRITE_ALIGNMENT ? WRITE_ALIGNMENT : 4 * KiB),
    tuning.minInPlaceBlockBytes,
    MAX_BLOCK_BYTES,
  );
  return { stepBytes, runBytes, blockBytes };
}

/** Throws ENOSPC if the runs cannot be merged in one pass, since there is no disk space for a second. */
export function requireOnePass(
  plan: SortPlan,
  format: FixedFormat,
  runCount: number,
  unformedRunCount: number,
  freeBytes: number,
): void {
  const mergesInOnePass =
    runCount < 1e6 &&
    groupRuns(
      plan,
      { format, meanRecordBytes: format.recordSize },
      Array(runCount).fill({ maxRecordBytes: format.recordSize }),
    ).length <= 1;
  if (
    mergesInOnePass &&
    2 * unformedRunCount * plan.tuning.minInPlaceBlockBytes <= BLOCK_FRACTION * freeBytes
  )
    return;
  const hint = `raise --memory, or free disk space (${formatBytes(freeBytes)} is available)`;
  throw new TsortError(
    'ENOSPC',
    `sorting in place would create ${runCount} runs, which is too many to merge in one pass; ${hint}`,
  );
}
