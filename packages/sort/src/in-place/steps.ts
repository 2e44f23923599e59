// The steps of an in-place sort. Each writes and syncs new data, and returns the journal that records it.
import fs from 'node:fs';
import {
  type Extent,
  ExtentList,
  getShareStart,
  OutputSequence,
  runSystemCall,
  type StorageLocation,
  sum,
  sumLengths,
  syncPath,
  TsortError,
} from '@ts/runtime';
import { cutSources, hasHighLatencyRun, mergeBetweenCuts } from '../algorithms/merge-phase.ts';
import type { Engine } from '../execution/engine.ts';
import { planMerge } from '../planning/merge-plan.ts';
import type { MergeSource } from '../spill/sorted-runs.ts';
import type { Journal } from './journal.ts';
import type { InPlacePlan } from './plan.ts';
import type { State } from './state.ts';

export interface StepContext {
  engine: Engine;
  state: State;
  sizes: InPlacePlan;
  advanceProgress(byteLength: number): void;
}

/** Divides the bytes of a file from `start` up to `end` into blocks, in input order. */
export function listBlocks(
  location: StorageLocation,
  start: number,
  end: number,
  blockBytes: number,
): Extent[] {
  return Array.from({ length: Math.ceil((end - start) / blockBytes) }, (_, index) => {
    const offset = start + index * blockBytes;
    return { location, offset, length: Math.min(blockBytes, end - offset) };
  });
}

/** Times `work`, whose tasks report their bytes to the statistics and to the progress callback. */
export function timeStep<Result>(
  { engine, advanceProgress }: StepContext,
  stageName: string,
  work: (onProgress: (byteLength: number) => void) => Promise<Result>,
): Promise<Result> {
  return engine.recorder.timeStage(stageName, (countBytes) =>
    work((byteLength) => {
      countBytes(byteLength);
      advanceProgress(byteLength);
    }),
  );
}

/** Sorts the end of the data file into runs. They go before the earlier steps' runs, so equal keys keep their order. */
export async function formRunsStep(context: StepContext, journal: Journal): Promise<Journal> {
  const { engine, state } = context;
  const { runBytes, blockBytes, stepBytes } = context.sizes;
  const { skippedBytes = 0 } = journal;
  const start = Math.max(journal.dataBytes - (stepBytes - (stepBytes % runBytes)), skippedBytes);
  const blocks = listBlocks(state.getLocation(state.dataPath), start, journal.dataBytes, runBytes);
  const runs = blocks.map(({ offset, length }) => ({ start: offset, bytes: length, blockBytes }));
  const paths = runs.map((run) => state.getRunPath(run));
  const checksums = await timeStep(context, 'form runs', async (onProgress) => {
    for (const path of paths)
      runSystemCall(`create ${path}`, () => fs.closeSync(fs.openSync(path, 'w', 0o600)));
    const targets = runs.map((run) => state.listBlocks(run));
    const task = { format: journal.format, blocks, targets, writeSizes: engine.plan.tuning };
    const results = await engine.pool.collectResults('sortToRunFile', task, runs.length, onProgress);
    for (const path of paths) await syncPath(path);
    return results;
  });
  engine.recorder.runCount += runs.length;
  const newRuns = runs.map((run, index) => ({ ...run, checksums: checksums[index]!, consumed: 0 }));
  return { ...journal, dataBytes: start === skippedBytes ? 0 : start, runs: [...newRuns, ...journal.runs] };
}

async function recordAppended(
  state: State,
  journal: Journal,
  consumedBytes: readonly number[],
  written: Journal['written'],
): Promise<Journal> {
  await syncPath(state.dataPath);
  return {
    ...journal,
    dataBytes: journal.dataBytes + sum(written, ([length]) => length),
    runs: journal.runs.map((run, index) => ({ ...run, consumed: run.consumed + consumedBytes[index]! })),
    written: [...journal.written, ...written],
  };
}

/** Merges the smallest remaining records onto the end of the data file. */
export async function mergeStep(
  { engine, state, sizes, advanceProgress }: StepContext,
  journal: Journal,
): Promise<Journal> {
  const { plan, recorder } = engine;
  const { format } = journal;
  const runs = journal.runs.map((run): MergeSource => {
    const extents = state.listUnconsumed(run);
    return { extents, recordBytes: sumLengths(extents), maxRecordBytes: format.recordSize };
  });
  const stepBytes = Math.min(
    sizes.stepBytes,
    sum(runs, (run) => run.recordBytes!),
  );
  const offsets = Array.from({ length: plan.threadCount }, (_, range) =>
    getShareStart(stepBytes, plan.threadCount, range + 1),
  );
  const cuts = (await cutSources(engine, format, runs, offsets))!;
  const traits = { byteLength: undefined, hasHighLatency: hasHighLatencyRun(runs), isOrdered: false };
  const mergePlan = planMerge(plan, { format, meanRecordBytes: format.recordSize }, runs, traits);
  const sequence = new OutputSequence(
    { location: state.getLocation(state.dataPath), offset: journal.dataBytes },
    plan.tuning,
  );
  const ranges = await mergeBetweenCuts(engine, format, runs, cuts, mergePlan, {
    sequence,
    computesOutputCrc: true,
  });
  const consumedBytes = cuts.at(-1)!.map(({ offset }) => offset);
  advanceProgress(sum(consumedBytes, Number));
  for (const { byteLength } of ranges) recorder.rangeBytes.push(byteLength);
  const written = ranges.flatMap(({ byteLength, outputCrc }): Journal['written'] =>
    byteLength > 0 ? [[byteLength, outputCrc!]] : [],
  );
  return recordAppended(state, journal, consumedBytes, written);
}

/** Copies the next records of the runs, unmerged, onto the end of the data file. */
export async function restoreStep(context: StepContext, journal: Journal): Promise<Journal> {
  const { engine, state, sizes } = context;
  let length = 0;
  const shares = journal.runs.map((run) => {
    const extents = new ExtentList(state.listUnconsumed(run)).slice(0, sizes.stepBytes - length);
    length += sumLengths(extents);
    return extents;
  });
  const target = { location: state.getLocation(state.dataPath), offset: journal.dataBytes, length };
  const [checksum] = await timeStep(context, 'restore', (onProgress) =>
    engine.pool.collectResults('copyExtents', [{ sources: shares.flat(), target }], 1, onProgress),
  );
  return recordAppended(state, journal, shares.map(sumLengths), [[length, checksum!]]);
}

/** After an interruption, reads back everything that earlier steps wrote, before any step depends on it. */
export async function verifyWritten(context: StepContext, journal: Journal): Promise<void> {
  const { engine, state } = context;
  const checks = journal.runs.flatMap((run) => {
    const blocks = state
      .listBlocks(run)
      .map((extent, block) => ({ extent, expected: run.checksums[block]! }));
    return blocks.slice(blocks.length - state.countLiveBlocks(run));
  });
  const location = state.getLocation(state.dataPath);
  let offset = journal.dataBytes - sum(journal.written, ([length]) => length);
  for (const [length, expected] of journal.written) {
    checks.push({ extent: { location, offset, length }, expected });
    offset += length;
  }
  const createDamageError = (name: string, problem: string): TsortError =>
    new TsortError('DATA_DAMAGED', `${name} ${problem}; nothing was changed`);
  const extents = checks.map(({ extent }) => extent);
  for (const { location: file, offset, length } of [
    { location, offset: 0, length: journal.dataBytes },
    ...extents,
  ]) {
    if ((fs.statSync(file.name, { throwIfNoEntry: false })?.size ?? -1) < offset + length)
      throw createDamageError(file.name, 'is missing or too short');
  }
  await timeStep(context, 'verify', (onProgress) =>
    engine.pool.runStage('computeChecksum', extents, {
      taskCount: extents.length,
      onProgress,
      onResult(checksum, index) {
        const { extent, expected } = checks[index]!;
        if (checksum !== expected)
          throw createDamageError(extent.location.name, `is damaged after byte ${extent.offset}`);
      },
    }),
  );
}
