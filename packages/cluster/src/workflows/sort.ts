// The distributed sort: plan, form runs while verifying the input, check the skew, shuffle and merge, replicate, and publish.
import { CancellationScope } from '@temporalio/workflow';
import type { Manifest } from '../datasets/manifest.ts';
import type { Jobs } from '../job-messages.ts';
import type { LiveNode, ObjectRef, PartLocation, StepInput, StepResult, StepStats } from '../protocol.ts';
import { DataSetBuilder, describeParts } from './data-set-builder.ts';
import type { NodeScheduler } from './node-scheduler.ts';
import { ReplicaVerifier } from './replica-verifier.ts';
import { type FormedRuns, RunFormation } from './run-formation.ts';
import { SharedOutput } from './shared-output.ts';
import { requireAllAccounted, requireSeparateRecords, requireVerified } from './sort-checks.ts';

type SortRequest = Parameters<Jobs['sort']>[0];
type SortResult = ReturnType<Jobs['sort']>;
type DividedRuns = FormedRuns & StepResult<'divideRuns'>;
type ReadInput = DividedRuns & { parts: PartLocation[]; planned: StepResult<'planSort'> };

/** The state of a sort that outlasts its attempts, so that each reuses the results on the nodes that remain. */
class SortJob {
  readonly sharedOutput: SharedOutput | undefined;
  private readonly builder: DataSetBuilder;
  private readonly verifier: ReplicaVerifier;
  private readonly formation: RunFormation;
  private readonly stats: StepStats[] = [];
  private readonly mergedParts: StepResult<'mergePart'>[] = [];
  private source: Manifest | undefined;
  private nodeCount: number | undefined;
  private isRepartitioned = false;

  constructor(
    private readonly scheduler: NodeScheduler,
    private readonly request: SortRequest,
  ) {
    const { outputPath: path, compression } = request;
    this.builder = new DataSetBuilder(scheduler, request);
    this.verifier = new ReplicaVerifier(scheduler);
    this.formation = new RunFormation(scheduler, this.verifier, this.stats);
    this.sharedOutput = path
      ? new SharedOutput(scheduler, { ...compression, path, jobId: scheduler.call.job, partSuffix: '' })
      : undefined;
  }

  async runAttempt(): Promise<SortResult> {
    const { scheduler, request, builder, sharedOutput, stats } = this;
    const { inputName, inputPaths: paths, settings } = request;
    if (sharedOutput) await sharedOutput.prepare();
    else builder.requireBaseGeneration();
    if (!paths) this.source ??= await scheduler.readManifest(inputName);
    this.nodeCount ??= scheduler.nodes.length;
    const { source } = this;
    const extension = source?.source?.extension;
    const { parts, planned, readers, division, ids } = await (source
      ? this.verifier.readVerified(source, (copies) => this.readInput(copies))
      : this.readInput([]));
    const finishParts = async (): Promise<void> => {
      const writers = this.mergedParts.map((part) => part.stats);
      requireAllAccounted(readers, writers, settings.format.limit, scheduler.recoveries > 0);
      if (settings.verify)
        requireVerified(
          readers,
          writers,
          this.mergedParts.map((part) => part.summary!),
        );
      if (source && inputName !== request.setName) await builder.restoreReplication(source, parts);
    };
    const outcome = { stats, repartitioned: this.isRepartitioned };
    if (sharedOutput) {
      sharedOutput.parts.partSuffix = planned.partSuffix;
      const written = await sharedOutput.writeParts(ids, (node, staged) =>
        this.mergePart(node, { parts: sharedOutput.parts, staged }, division, staged.index),
      );
      await finishParts();
      await sharedOutput.publish(written, settings.sync);
      return {
        ...outcome,
        parts: written.map(({ bytes, node }) => ({ bytes, nodes: [node] })),
        recoveries: scheduler.recoveries,
      };
    }
    const isFollowed = Math.min(request.replicas, scheduler.nodes.length) > 1 && settings.io !== 'direct';
    const written = await builder.writeParts(
      ids,
      settings.sync,
      (node, target, part) => this.mergePart(node, { ...target, isFollowed }, division, part),
      isFollowed,
    );
    await finishParts();
    await builder.publishManifest(written, {
      order: planned.order,
      source: { extension: extension ?? (planned.partSuffix || undefined) },
    });
    return { ...outcome, parts: describeParts(written), recoveries: scheduler.recoveries };
  }

  /** Plans the sort, forms its runs and divides them among the output parts. `parts` is empty unless the input is a data set. */
  private async readInput(parts: PartLocation[]): Promise<ReadInput> {
    const { scheduler, source } = this;
    const { inputName, inputPaths: paths, outputPath, settings } = this.request;
    const coordinator = parts[0] ? scheduler.findNode(parts[0].node)! : scheduler.nodes[0]!;
    const planned = await scheduler.runStep(coordinator, 'planSort', {
      setName: inputName,
      extension: source?.source?.extension,
      parts,
      paths,
      outputPath,
      nodeCount: this.nodeCount!,
      settings,
    });
    if (source) requireSeparateRecords(source, planned.order);
    return { ...(await this.formAndDivide(coordinator, planned, parts)), parts, planned };
  }

  /** If sampled ranges cannot be divided evenly, it forms sorted runs, which can be cut anywhere. */
  private async formAndDivide(
    coordinator: LiveNode,
    planned: StepResult<'planSort'>,
    parts: readonly PartLocation[],
  ): Promise<DividedRuns> {
    const sorted = planned.isSorted || this.isRepartitioned;
    const formed = await this.formation.formRuns(planned, parts, sorted);
    const divided = await this.scheduler.runStep(coordinator, 'divideRuns', {
      plan: planned.plan,
      runs: formed.runs,
      sorted,
    });
    if (divided.balanced || sorted || this.request.settings.splitters !== 'sampled')
      return { ...formed, ...divided };
    this.isRepartitioned = true;
    return this.formAndDivide(coordinator, planned, parts);
  }

  private async mergePart(
    node: LiveNode,
    target: StepInput<'mergePart'>['target'],
    division: ObjectRef,
    part: number,
  ): Promise<StepResult<'mergePart'>> {
    const result = await this.scheduler.runStep(node, 'mergePart', { target, division, part });
    this.stats.push(result.stats);
    this.mergedParts[part] = result;
    return result;
  }
}

export async function runSortJob(scheduler: NodeScheduler, request: SortRequest): Promise<SortResult> {
  const job = new SortJob(scheduler, request);
  try {
    return await scheduler.retryOnNodeLoss(() => job.runAttempt());
  } finally {
    await CancellationScope.nonCancellable(async () => job.sharedOutput?.cleanUp());
  }
}
