// DEMSort in place across nodes. Each copy of each part is sorted where it is, the parts exchange slices in rounds, and each
// copy merges what it has received. The state is in the manifest and the nodes' journals, so any later job can continue.
import type { Manifest, Part } from '../datasets/manifest.ts';
import type { Jobs } from '../job-messages.ts';
import type { InPlaceCopy, LiveNode, NodeQueue, ObjectRef, PartLocation, StepStats } from '../protocol.ts';
import { runChildWorkflow } from './child-workflow.ts';
import { DataSetBuilder } from './data-set-builder.ts';
import { createFailure, NodeScheduler } from './node-scheduler.ts';
import { ReplicaVerifier } from './replica-verifier.ts';

type Request = Parameters<Jobs['sortInPlace']>[0];
type Result = ReturnType<Jobs['sortInPlace']>;
type Placement<Node = LiveNode> = { node: Node; copy: InPlaceCopy };

interface RoundCall {
  call: NodeScheduler['call'];
  placements: Placement<NodeQueue>[];
  step: { exchange: ObjectRef; freedFraction: number; fraction: number };
}

/** One round of the exchange. It is a child workflow, so that the job's history does not grow with copies × rounds. */
export async function tsortExchangeRound({ call, placements, step }: RoundCall): Promise<void> {
  const scheduler = new NodeScheduler(call, []);
  await scheduler.runAll(placements, ({ node, copy }) =>
    scheduler.runStep(node, 'exchangeSlices', { ...step, copy }),
  );
}

class InPlaceJob {
  private readonly builder: DataSetBuilder;
  private readonly verifier: ReplicaVerifier;
  private readonly stats: StepStats[] = [];
  private source: Manifest['source'];
  private sortedParts: Part[] | undefined;

  constructor(
    private readonly scheduler: NodeScheduler,
    private readonly request: Request,
  ) {
    this.builder = new DataSetBuilder(scheduler, request);
    this.verifier = new ReplicaVerifier(scheduler);
  }

  async runAttempt(): Promise<Result> {
    this.builder.requireBaseGeneration();
    this.sortedParts ??= await this.sortParts();
    return { ...(await this.publishManifest(this.sortedParts)), stats: this.stats, repartitioned: false };
  }

  private publishManifest(parts: Part[], unfinished?: true): ReturnType<DataSetBuilder['publishManifest']> {
    const order = { format: this.request.format, headerBytes: 0, unique: false };
    return this.builder.publishManifest(parts, { order, source: this.source, unfinished });
  }

  private async sortParts(): Promise<Part[]> {
    const { scheduler, request } = this;
    const manifest = await scheduler.readManifest(request.setName, true);
    this.source = manifest.source;
    if (manifest.unfinished && JSON.stringify(manifest.order!.format) !== JSON.stringify(request.format)) {
      const { unfinishedFlags } = scheduler.getDataSets().find(({ name }) => name === request.setName)!;
      throw createFailure(
        'INVALID_OPTION',
        `'${request.setName}' is half sorted with other keys: ${unfinishedFlags}`,
      );
    }
    const listed = manifest.unfinished ? manifest.parts : await this.checkParts(manifest);
    const reachable = this.listPlacements(listed);
    const progress = await scheduler.runAll(reachable, ({ node, copy }) =>
      scheduler.runStep(node, 'readShareProgress', { copy }),
    );
    // Once the exchange has begun, a copy without a journal for it has lost its state.
    const hasBegun = progress.some((each) => each?.receivedFraction);
    const isUsable = (_: unknown, index: number): boolean =>
      progress[index] !== null && !(hasBegun && progress[index]!.stage === 'unsorted');
    const placements = reachable.filter(isUsable);
    const parts = this.keepCopies(
      listed,
      placements.map(({ copy }) => copy.file),
    );
    // No copy may change, and no dropped copy be left behind, before every node has recorded that.
    await this.publishManifest(parts, true);
    const usable = progress.filter(isUsable).map((each) => each!);
    if (!usable.some(({ stage }) => stage === 'merging'))
      await this.sortAndExchange(placements, Math.min(...usable.map((each) => each.receivedFraction)));
    const digests = await scheduler.runAll(placements, ({ node, copy }) =>
      scheduler.runStep(node, 'mergeShare', { copy }),
    );
    this.stats.push(...digests.flatMap(({ steps }) => steps));
    return parts.map(({ copies }, part) => {
      const partDigests = digests.filter((_, index) => placements[index]!.copy.part === part);
      const { bytes, crc32 } = partDigests[0]!;
      if (partDigests.some((other) => other.crc32 !== crc32))
        throw createFailure(
          'DATA_DAMAGED',
          `the sorted copies of part ${part} differ, on ${copies.map(({ node }) => node).join(' and ')}`,
        );
      return { bytes, crc32, copies: copies.map(({ node, file }) => ({ node, file })) };
    });
  }

  /** Verifies that the sort can finish, and returns the parts of the unfinished manifest. It changes nothing. */
  private async checkParts(manifest: Manifest): Promise<Part[]> {
    const { scheduler, request } = this;
    const { recordSize } = request.format;
    const remainder = manifest.parts.reduce((total, { bytes }) => total + bytes, 0) % recordSize;
    if (remainder > 0)
      throw createFailure(
        'INVALID_INPUT',
        `'${manifest.name}' ends with ${remainder} bytes, which are not a record of ${recordSize}`,
      );
    await this.verifier.verifyAllCopies(manifest);
    // The first call has repaired the damaged copies.
    const located = await this.verifier.verifyAllCopies(manifest);
    const parts = this.keepCopies(
      manifest.parts,
      located.flat().map(({ file }) => file),
      manifest.replicas,
    ).map(
      ({ bytes, copies }, index): Part => ({
        bytes,
        copies: copies.map(({ node, file }) => ({
          node,
          inputFile: file,
          file: this.builder.createFileName(index, request.generation),
        })),
      }),
    );
    await scheduler.runAll(this.listPlacements(parts), async ({ node, copy }) => {
      let missingBytes = copy.byteLength && copy.skippedBytes + copy.byteLength - copy.inputBytes;
      const following: PartLocation[] = [];
      for (let index = copy.part + 1; missingBytes > 0; index++) {
        following.push({ ...located[index]![0]!, bytes: Math.min(missingBytes, parts[index]!.bytes) });
        missingBytes -= parts[index]!.bytes;
      }
      const sniffedName =
        copy.part === 0 && request.refusesText
          ? `${manifest.name}${manifest.source?.extension ?? ''}`
          : undefined;
      parts[copy.part]!.appended = await scheduler.runStep(node, 'checkShare', {
        copy,
        following,
        partCount: parts.length,
        sniffedName,
      });
    });
    return parts;
  }

  /** Returns the parts with only those copies whose file is listed. Throws if a part would lose more than the user allows. */
  private keepCopies(parts: readonly Part[], files: readonly string[], maxRequired = Infinity): Part[] {
    const { setName, minCopies } = this.request;
    const kept = new Set(files);
    return parts.map((part, index) => {
      const copies = part.copies.filter(({ file }) => kept.has(file));
      if (copies.length >= Math.min(minCopies ?? maxRequired, part.copies.length)) return { ...part, copies };
      const names = part.copies.flatMap(({ node, file }) => (kept.has(file) ? [] : node)).join(' and ');
      const alternative =
        copies.length > 0 ? `, or add --replicas ${copies.length} to go on without that copy` : '';
      throw createFailure(
        'NODE_LOST',
        `part ${index} of '${setName}' is not available on ${names}; start that node and repeat the command${alternative}`,
      );
    });
  }

  /** Returns the copies that are on live nodes. Each part gets the records that start in it. */
  private listPlacements(parts: readonly Part[]): Placement[] {
    const { setName, format, threads, memory, io, tuning } = this.request;
    const roundUpToRecord = (offset: number): number =>
      Math.ceil(offset / format.recordSize) * format.recordSize;
    let end = 0;
    return parts.flatMap(({ bytes: inputBytes, appended = '', copies }, part) => {
      const start = end;
      end += inputBytes;
      const offset = roundUpToRecord(start);
      const share = {
        part,
        inputBytes,
        appended,
        offset,
        skippedBytes: offset - start,
        byteLength: roundUpToRecord(end) - offset,
      };
      return copies.flatMap(({ node: name, file, inputFile }) => {
        const node = this.scheduler.findNode(name);
        return node
          ? {
              node,
              copy: { setName, file, inputFile: inputFile!, format, threads, memory, io, tuning, ...share },
            }
          : [];
      });
    });
  }

  private async sortAndExchange(placements: Placement[], receivedFraction: number): Promise<void> {
    const { scheduler } = this;
    const coordinator = placements[0]!.node;
    const sorted = await scheduler.runAll(placements, async ({ node, copy }) => {
      const { resource, stats } = await scheduler.runStep(node, 'sortShare', { copy });
      if (stats) this.stats.push(stats);
      return { copy, address: node.address, resource };
    });
    const sources = Array.from(Map.groupBy(sorted, ({ copy }) => copy.part).values(), (copies) => ({
      byteLength: copies[0]!.copy.byteLength,
      copies: copies.map(({ address, resource }) => ({ address, resource })),
    }));
    const sourcesRef = await scheduler.runStep(coordinator, 'shareExchange', { sources, slices: [] });
    const selections = await scheduler.runAll(placements, ({ node, copy }) => {
      const copyCount = placements.filter((other) => other.node === node).length;
      return scheduler.runStep(node, 'selectSlices', { copy, exchange: sourcesRef, copyCount });
    });
    const slices = sources.map(
      (_, part) => selections[placements.findIndex(({ copy }) => copy.part === part)]!.slices,
    );
    const exchange = await scheduler.runStep(coordinator, 'shareExchange', { sources, slices });
    const stepFraction = Math.min(...selections.map((selection) => selection.stepFraction));
    const { job, plaintext } = scheduler.call;
    const queues = placements.map(({ node: { name, queue }, copy }) => ({ node: { name, queue }, copy }));
    const call = { job, plaintext, candidates: queues.map(({ node }) => node) };
    for (let freedFraction = receivedFraction; freedFraction < 1; freedFraction += stepFraction) {
      const step = { exchange, freedFraction, fraction: Math.min(freedFraction + stepFraction, 1) };
      await runChildWorkflow(tsortExchangeRound, { call, placements: queues, step });
    }
  }
}

export function runInPlaceJob(scheduler: NodeScheduler, request: Request): Promise<Result> {
  const job = new InPlaceJob(scheduler, request);
  return scheduler.retryOnNodeLoss(() => job.runAttempt());
}
