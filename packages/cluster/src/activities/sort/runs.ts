// Forms runs from one share of the input. They stay on this node.
import { type MemoryPool, Scope } from '@ts/runtime';
import {
  estimateRequiredExpansion,
  generateSortedRuns,
  getRunMemoryNeed,
  partitionInput,
} from '@ts/sort/engine';
import type { StepInput, StepResult } from '../../protocol.ts';
import { startPartVerification } from '../checksum.ts';
import { readObject, type StepContext } from '../context.ts';
import { reserveRunMemory } from '../run-memory.ts';
import {
  type ClusterPlan,
  countColocatedParts,
  createEngine,
  createJobStore,
  planClusterDistribution,
} from './engine.ts';
import { openShare } from './input.ts';
import { exposePartitionedRuns, exposeSortedRuns, type SharedRuns } from './shared-runs.ts';
import { createProgressCounter, getStepStart, getStepStats } from './step-stats.ts';
import { withRunFormat } from './tie-break.ts';

function reserveShareMemory(context: StepContext, plan: ClusterPlan, share: number): MemoryPool | undefined {
  const { boundaries, settings, byteLength } = plan;
  const fraction = (boundaries[share + 1]! - boundaries[share]!) / (boundaries.at(-1) || 1);
  const runBytes = Math.min(
    getRunMemoryNeed(fraction * byteLength * (estimateRequiredExpansion(plan) ?? 1)),
    settings.tuning?.maxRunMemoryBytes ?? Infinity,
  );
  return reserveRunMemory(context, settings.memory, Math.ceil(runBytes), countColocatedParts(context, plan));
}

/** Returns how many parts of a data set start before an offset in its records. */
function countPartsBefore({ parts, files }: ClusterPlan, offset: number): number {
  let count = 0;
  for (let start = -(files[0]?.offset ?? 0); count < parts.length && start < offset; count++)
    start += parts[count]!.bytes;
  return count;
}

export function formShare(
  context: StepContext,
  { share, sorted, start, verifiesPart, ...step }: StepInput<'formRuns'>,
): Promise<StepResult<'formRuns'>> {
  const startTime = getStepStart();
  return Scope.run(context.signal, async (scope) => {
    const plan = await readObject<ClusterPlan>(context, step.plan);
    const plannedEnd = plan.boundaries[share + 1]!;
    let end = Math.max(plannedEnd, start ?? 0);
    const memoryPool = reserveShareMemory(context, plan, share);
    const input = await openShare(scope, context, plan, start ?? plan.boundaries[share]!, plannedEnd);
    input.onEnd = (excessBytes) => {
      end += excessBytes;
    };
    const finishVerification = verifiesPart
      ? startPartVerification(context, { ...plan.parts[share]!, setName: plan.setName }, input.sources)
      : undefined;
    const startProgress = (stage: string) =>
      createProgressCounter(context, stage, input.byteLength, plan.byteLength);
    const engine = createEngine(scope, context, plan, { startProgress });
    const store = createJobStore(context, engine, input.byteLength, memoryPool);

    const runPlan = withRunFormat(plan);
    let sharedRuns: SharedRuns;
    if (sorted) {
      // Every run is probed from every node, so they are as few as memory allows.
      const runs = await generateSortedRuns(engine, input, { runPlan, readBytes: Infinity, store });
      sharedRuns = { runs: exposeSortedRuns(context, runs) };
    } else {
      const { splitters } = plan;
      const sizes = planClusterDistribution(engine, plan);
      const rangesPerGroup = splitters.ends.length + 1;
      sharedRuns = exposePartitionedRuns(
        context,
        await partitionInput(engine, input, {
          runPlan,
          sizes,
          splitters,
          rangesPerGroup,
          store,
          collectsBlocks: true,
        }),
      );
    }
    input.requireUnchanged();
    await finishVerification?.();
    return {
      endPart: countPartsBefore(plan, end),
      correctedEnd: end === plannedEnd ? undefined : end,
      runs: context.job.storeObject(sharedRuns),
      stats: getStepStats(context, 'form runs', startTime, engine),
    };
  });
}
