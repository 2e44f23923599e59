// Forms the runs of every share of the input. After a node is lost, it reuses those on the other nodes.
import type { LiveNode, ObjectRef, PartLocation, StepResult, StepStats } from '../protocol.ts';
import { createLoadBalancer, getErrorDetails, type NodeScheduler, rotateArray } from './node-scheduler.ts';
import type { ReplicaVerifier } from './replica-verifier.ts';
import { formGlobalRuns } from './rounds.ts';

/** A share that starts inside a record fails with one of these. */
const RECORD_ERROR_CODES: unknown[] = ['INVALID_INPUT', 'INVALID_KEY', 'RECORD_TOO_LONG'];

export interface FormedRuns {
  runs: ObjectRef[];
  /** The steps that have read each record of the input once. */
  readers: StepStats[];
}

/** A result, and the copies of a data set's parts that it was made from. */
type WithCopies<Result> = Result & { copies: readonly PartLocation[] };

export class RunFormation {
  private readonly shares = new Map<string, WithCopies<StepResult<'formRuns'>>>();
  private globalRuns: WithCopies<FormedRuns & { id: string }> | undefined;

  /** `stats` receives every step that has finished. */
  constructor(
    private readonly scheduler: NodeScheduler,
    private readonly verifier: ReplicaVerifier,
    private readonly stats: StepStats[],
  ) {}

  /** `parts` is empty unless the input is a data set, whose shares are read where they are stored. */
  async formRuns(
    planned: StepResult<'planSort'>,
    parts: readonly PartLocation[],
    sorted: boolean,
  ): Promise<FormedRuns> {
    this.discardUnverifiedRuns();
    if (planned.rounds > 1) return this.formAcrossNodes(planned, parts);
    const { scheduler } = this;
    const chooseNode = createLoadBalancer();
    const nodes = Array.from({ length: planned.shareCount }, (_, share) =>
      parts[share] ? scheduler.findNode(parts[share].node)! : chooseNode(rotateArray(scheduler.nodes, share)),
    );
    const outcomes = await scheduler.runAll(nodes, (node, share) =>
      this.formShare(node, planned, parts, share, sorted).catch((error: Error) => {
        if (share > 0 && RECORD_ERROR_CODES.includes(getErrorDetails(error)?.code)) return error;
        throw error;
      }),
    );
    // Each share's start is a guess until the share before it has been read, and is corrected then.
    const results: StepResult<'formRuns'>[] = [];
    for (const [share, guessed] of outcomes.entries()) {
      const start = results.at(-1)?.correctedEnd;
      const outcome =
        start === undefined
          ? guessed
          : await this.formShare(nodes[share]!, planned, parts, share, sorted, start);
      if (outcome instanceof Error) throw outcome;
      results.push(outcome);
    }
    return { runs: results.map((result) => result.runs), readers: results.map((result) => result.stats) };
  }

  private discardUnverifiedRuns(): void {
    const isVerified = ({ copies }: WithCopies<unknown>): boolean =>
      copies.every((copy) => this.verifier.isVerified(copy));
    for (const [key, result] of this.shares) if (!isVerified(result)) this.shares.delete(key);
    if (this.globalRuns && !isVerified(this.globalRuns)) this.globalRuns = undefined;
  }

  private async formShare(
    node: LiveNode,
    { plan, id }: StepResult<'planSort'>,
    parts: readonly PartLocation[],
    share: number,
    sorted: boolean,
    start?: number,
  ): Promise<StepResult<'formRuns'>> {
    const key = `${id} ${sorted} ${share} ${start}`;
    const earlier = this.shares.get(key);
    if (earlier && this.scheduler.isAvailable(earlier.runs)) return earlier;
    const copy = parts[share];
    const verifiesPart = copy !== undefined && !this.verifier.isVerified(copy);
    const result = await this.scheduler.runStep(node, 'formRuns', {
      plan,
      share,
      sorted,
      start,
      verifiesPart,
    });
    if (verifiesPart) this.verifier.markVerified(copy);
    this.shares.set(key, { ...result, copies: parts.slice(share, result.endPart) });
    this.stats.push(result.stats);
    return result;
  }

  private async formAcrossNodes(
    { plan, id, rounds }: StepResult<'planSort'>,
    parts: readonly PartLocation[],
  ): Promise<FormedRuns> {
    const { scheduler } = this;
    if (this.globalRuns?.id === id && this.globalRuns.runs.every((runs) => scheduler.isAvailable(runs)))
      return this.globalRuns;
    const results = await formGlobalRuns(scheduler, plan, parts, rounds);
    const readers = results.flatMap((result) => result.stats);
    this.globalRuns = { id, runs: results.map((result) => result.runs), readers, copies: parts };
    this.stats.push(...readers);
    return this.globalRuns;
  }
}
