// Every task of the engine. Worker threads and the calling thread run the same ones.
import { checkKeys, computeChecksum, copyExtents, sortToRunFile } from '../in-place/tasks.ts';
import { copySpool, findPartEnds } from './cut-parts.ts';
import { generateRuns } from './generate-runs.ts';
import { mergeRange, selectCuts } from './merge-range.ts';
import { partitionSplit } from './partition-split.ts';
import { prepareOutput } from './prepare-output.ts';
import { computeSplitters, sampleInput } from './sample.ts';
import { findSecondRecord, scanSplit } from './scan-split.ts';
import { sortRanges } from './sort-ranges.ts';
import { spoolStream } from './spool-stream.ts';
import { readWholeInput, sortWholeInput } from './whole-input.ts';

export const TASKS = {
  spoolStream,
  sampleInput,
  computeSplitters,
  partitionSplit,
  sortRanges,
  readWholeInput,
  sortWholeInput,
  generateRuns,
  scanSplit,
  findSecondRecord,
  selectCuts,
  mergeRange,
  prepareOutput,
  findPartEnds,
  copySpool,
  checkKeys,
  sortToRunFile,
  copyExtents,
  computeChecksum,
};

export type SortTasks = typeof TASKS;
