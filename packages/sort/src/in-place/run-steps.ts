// Runs the steps of an in-place sort from the state of its journal, on one machine or for one share of a cluster.
import { isDeepStrictEqual } from 'node:util';
import { createSource, type FixedFormat, mayHaveInvalidKeys } from '@ts/records/engine';
import {
  chooseWriteMode,
  type Extent,
  getFreeSpace,
  requireByteCount,
  type Scope,
  sum,
  tryOrUndefined,
} from '@ts/runtime';
import { createPlan, type Workload } from '../execution/create-plan.ts';
import { type Engine, type RemoteAccess, startEngine } from '../execution/engine.ts';
import type { SortStats } from '../execution/recorder.ts';
import type { ResourceOptions } from '../options.ts';
import { isComplete, type Journal, readJournal } from './journal.ts';
import { type InPlacePlan, planInPlace, requireOnePass } from './plan.ts';
import type { State } from './state.ts';
import {
  formRunsStep,
  listBlocks,
  mergeStep,
  restoreStep,
  type StepContext,
  timeStep,
  verifyWritten,
} from './steps.ts';

export function createJournal(format: FixedFormat, inputBytes: number, unique = false): Journal {
  return { phase: 'forming', format, unique, inputBytes, dataBytes: inputBytes, runs: [], written: [] };
}

export function startInPlaceEngine(
  scope: Scope,
  { format, inputBytes, unique }: Journal,
  input: Extent[],
  options: ResourceOptions,
  remote?: RemoteAccess,
): Engine {
  const workload: Workload = {
    format,
    byteLength: inputBytes,
    meanRecordBytes: format.recordSize,
    sources: input.map((extent) => createSource(extent.location.name, [extent])),
    combiner: unique ? 'first' : 'none',
    writesRuns: false,
    needsLargeRuns: true,
    readsRemote: remote !== undefined,
  };
  return startEngine(scope, createPlan(workload, options), { onProgress: options.onProgress, remote });
}

export function getUnconsumedBytes({ runs }: Journal): number {
  return sum(runs, (run) => run.bytes - run.consumed);
}

/** Runs steps until the file is complete again. `inputPath` is given if the sort has not begun. */
export async function runSteps(
  scope: Scope,
  state: State,
  initialJournal: Journal,
  inputPath: string | undefined,
  options: ResourceOptions,
): Promise<SortStats> {
  let journal = initialJournal;
  const { format, inputBytes, unique } = journal;
  const isNew = inputPath !== undefined;
  const path = inputPath ?? state.dataPath;
  state.chooseIo(path, chooseWriteMode(options.io, inputBytes, true));
  const location = state.getLocation(path, state.name);
  const engine = startInPlaceEngine(scope, journal, [{ location, offset: 0, length: inputBytes }], options);
  const { plan, pool, recorder } = engine;
  const planSizes = (): InPlacePlan => planInPlace(plan, format, inputBytes, getFreeSpace(state.directory));
  const startPhase = (stage: string, totalBytes: number): StepContext => ({
    engine,
    state,
    sizes: planSizes(),
    advanceProgress: engine.startProgress(stage, totalBytes),
  });

  if (!isNew) {
    state.requireNameFree();
    const writtenBytes = getUnconsumedBytes(journal) + sum(journal.written, ([length]) => length);
    await verifyWritten(startPhase('verify', writtenBytes), journal);
    // The journal that was read may not have been synced, and trimming depends on it.
    await state.commit(journal);
  }
  if (journal.phase !== 'restoring') {
    const unformedCount =
      journal.phase === 'forming' ? Math.ceil(journal.dataBytes / planSizes().runBytes) : 0;
    requireOnePass(
      plan,
      format,
      journal.runs.length + unformedCount,
      unformedCount,
      getFreeSpace(state.directory),
    );
  }
  if (path === state.target && mayHaveInvalidKeys(format)) {
    const context = startPhase('check keys', inputBytes);
    const blocks = listBlocks(location, 0, inputBytes, context.sizes.runBytes);
    await timeStep(context, 'check keys', (onProgress) =>
      pool.runStage('checkKeys', { format, blocks }, { taskCount: blocks.length, onProgress }),
    );
  }
  if (isNew) await state.begin(journal, inputPath);

  // A step that fails gives back the space that it took, unless its journal may have been committed.
  state.beforeUnlock = () =>
    tryOrUndefined(() => isDeepStrictEqual(readJournal(state.directory), journal) && state.trim(journal));
  const repeatStep = async (
    step: typeof mergeStep,
    context: StepContext,
    isDone: () => boolean,
  ): Promise<void> => {
    while (!isDone()) {
      const next = await scope.race(step(context, journal));
      await state.commit(next);
      journal = next;
    }
  };
  if (journal.phase === 'forming') {
    await repeatStep(formRunsStep, startPhase('form runs', journal.dataBytes), () => journal.dataBytes === 0);
    await state.commit({ ...journal, phase: 'merging' });
    journal = { ...journal, phase: 'merging' };
  }
  const [stage, step] = journal.phase === 'merging' ? ['merge', mergeStep] : ['restore', restoreStep];
  await repeatStep(step, startPhase(stage, getUnconsumedBytes(journal)), () => isComplete(journal));
  if (!unique) requireByteCount('written', journal.dataBytes, inputBytes);
  await state.finish();
  recorder.inputBytes = inputBytes;
  return recorder.getStats(plan, journal.dataBytes);
}
