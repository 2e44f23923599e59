// A node's steps in forming DEMSort's global runs, which ../../workflows/rounds.ts schedules.
import { getChangedLength } from '@ts/merge/engine';
import { getShareStart, OutputSequence, requireByteCount, Scope, TsortError } from '@ts/runtime';
import {
  allocateInFiles,
  generateSortedRuns,
  getPlacedExtent,
  mergeRuns,
  type RunStore,
} from '@ts/sort/engine';
import type { RoundId, StepInput, StepResult, StepStats } from '../../protocol.ts';
import { readObject, type StepContext } from '../context.ts';
import type { NodeJob } from '../node-job.ts';
import type { Division } from './divide.ts';
import { type ClusterPlan, createEngine, createJobStore } from './engine.ts';
import { openShare } from './input.ts';
import { selectPart } from './merge.ts';
import { exposeExtent, exposeSortedRuns, type SharedRun, type SharedRuns } from './shared-runs.ts';
import { createProgressCounter, getStepStart, getStepStats } from './step-stats.ts';
import { getSuffixAddition, withRunFormat } from './tie-break.ts';

const STEP_NAME = 'form runs';

interface StoredRuns {
  stores: RunStore[];
  runs: SharedRun[];
}

interface RoundState extends RoundId {
  /** This round's own runs, in the page cache. */
  local: StoredRuns;
  /** The node's pieces of all global runs, on disk. */
  pieces: StoredRuns;
  stats?: StepStats;
}

const roundStates = new WeakMap<NodeJob, RoundState>();

async function freeRuns(job: NodeJob, stored: StoredRuns | undefined): Promise<void> {
  job.removeResources(stored?.runs.map((run) => run.resource) ?? []);
  await Promise.all(stored?.stores.map((store) => store.dispose()) ?? []);
}

/** Returns the node's state for a round, after freeing what earlier rounds and attempts have left. */
async function enterRound({ job }: StepContext, { attempt, round }: RoundId): Promise<RoundState> {
  const previous = roundStates.get(job);
  const order = previous ? attempt - previous.attempt || round - previous.round : 1;
  if (order < 0) throw new TsortError('ECANCELED', 'this round belongs to an abandoned attempt');
  if (previous && order === 0) return previous;
  const isSameAttempt = previous?.attempt === attempt;
  const state = {
    ...(isSameAttempt ? previous : { pieces: { stores: [], runs: [] } }),
    attempt,
    round,
    local: { stores: [], runs: [] },
  };
  roundStates.set(job, state);
  await Promise.all([freeRuns(job, previous?.local), isSameAttempt || freeRuns(job, previous?.pieces)]);
  return state;
}

/** A record passes through two steps of its round, and counts half in each. `stepIndex` counts those of all rounds. */
function createRoundCounter(
  context: StepContext,
  plan: ClusterPlan,
  stepIndex: number,
): (byteLength: number) => void {
  const remainingBytes = (plan.byteLength / plan.outputCount) * (1 - stepIndex / (2 * plan.rounds));
  const countBytes = createProgressCounter(context, STEP_NAME, remainingBytes, plan.byteLength);
  return (byteLength) => countBytes(byteLength / 2);
}

export function sortRound(
  context: StepContext,
  step: StepInput<'sortRound'>,
): Promise<StepResult<'sortRound'>> {
  const startTime = getStepStart();
  return Scope.run(context.signal, async (scope) => {
    const plan = await readObject<ClusterPlan>(context, step.plan);
    const state = await enterRound(context, step);
    const suffixChange = getSuffixAddition(plan, step.share)!;
    const recordSize = suffixChange.sourceSize;
    const [shareStart = 0, shareEnd = 0] = plan.boundaries
      .slice(step.share, step.share + 2)
      .map((offset) => offset / recordSize);
    const getRoundStart = (round: number): number =>
      shareStart + getShareStart(shareEnd - shareStart, plan.rounds, round);
    const input = await openShare(
      scope,
      context,
      plan,
      recordSize * getRoundStart(step.round),
      recordSize * getRoundStart(step.round + 1),
    );
    const engine = createEngine(scope, context, plan, {
      startProgress: () => createRoundCounter(context, plan, 2 * step.round),
    });
    const store = createJobStore(context, engine, input.byteLength);
    state.local.stores.push(store);
    const runs = exposeSortedRuns(
      context,
      await generateSortedRuns(engine, input, { runPlan: plan, readBytes: Infinity, store, suffixChange }),
    );
    state.local.runs.push(...runs);
    state.stats = getStepStats(context, STEP_NAME, startTime, engine, state.stats);
    return context.job.storeObject({ runs } satisfies SharedRuns);
  });
}

export function exchangeRuns(
  context: StepContext,
  { part, ...step }: StepInput<'exchangeRuns'>,
): Promise<null> {
  const startTime = getStepStart();
  return Scope.run(context.signal, async (scope) => {
    const division = await readObject<Division>(context, step.division);
    const plan = await readObject<ClusterPlan>(context, division.plan);
    const runPlan = withRunFormat(plan);
    const state = await enterRound(context, step);
    const engine = createEngine(scope, context, runPlan);
    const { pieces } = state;
    pieces.stores[0] ??= createJobStore(context, engine, plan.byteLength);
    const { allocator } = pieces.stores[0];
    const length = getChangedLength(division.bytes[part]!, getSuffixAddition(plan));
    const extent = getPlacedExtent(allocator, allocateInFiles(allocator, [length]), 0, length);
    const sequence = new OutputSequence(extent, engine.plan.tuning);
    const slices = await selectPart(context, engine, plan, division, part);
    await mergeRuns(engine, runPlan, slices, {
      sequence,
      onProgress: createRoundCounter(context, plan, 2 * step.round + 1),
    });
    requireByteCount('written', sequence.byteLength, length);
    pieces.runs.push({
      ...exposeExtent(context, extent),
      maxRecordBytes: runPlan.meanRecordBytes,
      piece: { round: step.round, part },
    });
    state.stats = getStepStats(context, STEP_NAME, startTime, engine, state.stats);
    return null;
  });
}

export async function endRounds(
  context: StepContext,
  step: StepInput<'endRounds'>,
): Promise<StepResult<'endRounds'>> {
  const { pieces, stats } = await enterRound(context, step);
  return {
    runs: context.job.storeObject({ runs: pieces.runs } satisfies SharedRuns),
    stats: stats ? [stats] : [],
  };
}
