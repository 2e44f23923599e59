// DEMSort's run formation. Each round is a child workflow, so that the job's history does not grow with nodes × rounds.
import type { NodeQueue, ObjectRef, PartLocation, RoundId, StepResult } from '../protocol.ts';
import { runChildWorkflow } from './child-workflow.ts';
import { NodeScheduler } from './node-scheduler.ts';

interface RoundCall {
  call: NodeScheduler['call'];
  roundId: RoundId;
  plan: ObjectRef;
  /** For each share of the input, the index of the node that stores it. */
  sources: number[];
}

/**
 * Runs one round: each node sorts as much of its share as fits in memory, multiway selection divides the runs, and
 * each node merges one part.
 */
export async function tsortRound({ call, roundId, plan, sources }: RoundCall): Promise<void> {
  const scheduler = new NodeScheduler(call, []);
  const getNode = (index: number): NodeQueue => call.candidates[index % call.candidates.length]!;
  const runs = await scheduler.runAll(sources, (source, share) =>
    scheduler.runStep(getNode(source), 'sortRound', { ...roundId, plan, share }),
  );
  const { division, ids } = await scheduler.runStep(getNode(roundId.round), 'divideRuns', {
    plan,
    runs,
    sorted: true,
  });
  await scheduler.runAll(ids, (_, part) =>
    scheduler.runStep(getNode(part), 'exchangeRuns', { ...roundId, division, part }),
  );
}

export async function formGlobalRuns(
  scheduler: NodeScheduler,
  plan: ObjectRef,
  parts: readonly PartLocation[],
  rounds: number,
): Promise<StepResult<'endRounds'>[]> {
  const { nodes, recoveries: attempt } = scheduler;
  const { job, plaintext } = scheduler.call;
  const call = { job, plaintext, candidates: nodes.map(({ name, queue }) => ({ name, queue })) };
  const sources = parts.map(({ node }) => nodes.indexOf(scheduler.findNode(node)!));
  for (let round = 0; round < rounds; round++)
    await runChildWorkflow(tsortRound, { call, roundId: { attempt, round }, plan, sources });
  return scheduler.runAll(nodes, (node) =>
    scheduler.runStep(node, 'endRounds', { attempt, round: rounds, plan }),
  );
}
