// Creates a data set: first its parts, then their replicas, and last the manifest that publishes it.
import { CancellationScope } from '@temporalio/workflow';
import {
  formatPartFileName,
  type Manifest,
  MIN_GENERATION_STEP,
  type Part,
  type PartDigest,
  type PartFile,
} from '../datasets/manifest.ts';
import type { PublishResult, WriteRequest } from '../job-messages.ts';
import type { LiveNode, PartLocation } from '../protocol.ts';
import { createFailure, createLoadBalancer, type NodeScheduler, rotateArray } from './node-scheduler.ts';

export class DataSetBuilder {
  /** The finished parts by index, which a later attempt reuses if `id` shows that the content is the same. */
  private readonly writtenParts = new Map<number, Part & { id: string }>();
  private fileCount = 0;
  private publishCount = 0;

  constructor(
    private readonly scheduler: NodeScheduler,
    private readonly request: WriteRequest,
  ) {}

  /** Fails if another job has replaced or removed the data set since the client made this request. */
  requireBaseGeneration(): void {
    const { setName, baseGeneration } = this.request;
    const current = this.scheduler.getDataSets().find(({ name }) => name === setName)?.generation ?? 0;
    if (this.publishCount > 0 || current < baseGeneration + MIN_GENERATION_STEP) return;
    throw createFailure('BUSY', `another job changed the data set '${setName}' after this request was made`);
  }

  /** Calls `writePart` for each part that has no live copy, and replicates each part to the following nodes. With `isFollowed`, they copy it while it is written. */
  async writeParts(
    ids: readonly string[],
    sync: boolean,
    writePart: (node: LiveNode, target: PartFile, part: number) => Promise<PartDigest>,
    isFollowed = false,
  ): Promise<Part[]> {
    const { scheduler, writtenParts } = this;
    const { setName, replicas, generation } = this.request;
    const chooseNode = createLoadBalancer();
    return scheduler.runAll(ids, async (id, index) => {
      const previous = writtenParts.get(index);
      const copies =
        previous?.id === id
          ? scheduler.getLiveCopies(setName, previous).map(({ node, file }) => ({ node, file }))
          : [];
      const part = { id, bytes: previous?.bytes ?? 0, crc32: previous?.crc32, copies };
      writtenParts.set(index, part);
      if (copies.length === 0) {
        const node = chooseNode(rotateArray(scheduler.nodes, index));
        const file = this.createFileName(index, generation);
        const followers = isFollowed
          ? this.chooseReplicaNodes(node, [{ node: node.name, file }], replicas)
          : [];
        const from = { node: node.name, address: node.address, file };
        const scope = new CancellationScope();
        const following = scope.run(() =>
          Promise.allSettled(
            followers.map(async (follower) => {
              const copy = { node: follower.name, file: this.createFileName(index, generation) };
              return {
                copy,
                ...(await scheduler.runStep(follower, 'copyPart', { setName, file: copy.file, from, sync })),
              };
            }),
          ),
        );
        const { bytes, crc32 } = await writePart(node, { setName, file }, index).catch((error) => {
          scope.cancel();
          throw error;
        });
        Object.assign(part, { bytes, crc32 });
        copies.push({ node: node.name, file });
        for (const outcome of await following) {
          if (outcome.status === 'rejected') throw outcome.reason;
          const { value: replica } = outcome;
          if (replica.bytes === bytes && replica.crc32 === crc32) copies.push(replica.copy);
        }
      }
      await this.replicatePart(setName, part, copies, index, replicas, sync, generation);
      return { bytes: part.bytes, crc32: part.crc32, copies };
    });
  }

  /** Registers parts whose files are already on the nodes. */
  addExistingParts(parts: readonly Part[]): void {
    for (const [index, part] of parts.entries()) this.writtenParts.set(index, { ...part, id: '' });
  }

  async publishManifest(
    parts: Part[],
    extra: Pick<Manifest, 'order' | 'removed' | 'source' | 'unfinished'> = {},
  ): Promise<PublishResult> {
    const { setName: name, replicas, generation } = this.request;
    const manifest: Manifest = {
      format: 'tsort-data-set',
      version: extra.unfinished ? 4 : 3,
      name,
      generation: generation + this.publishCount++,
      replicas,
      parts,
      ...extra,
    };
    await this.distributeManifest(manifest);
    return { parts: describeParts(parts), recoveries: this.scheduler.recoveries };
  }

  /** Restores the replica count of a data set that has lost copies, from the `verified` copy of each part. */
  async restoreReplication(manifest: Manifest, verified: readonly PartLocation[]): Promise<void> {
    const { name, replicas, generation } = manifest;
    const located = this.scheduler.locateParts(manifest);
    if (located.every((copies) => copies.length >= Math.min(replicas, this.scheduler.nodes.length))) return;
    const parts = await this.scheduler.runAll(manifest.parts, async (part, index) => {
      const source = verified[index]!;
      const live = [source, ...located[index]!.filter(({ node }) => node !== source.node)].map(
        ({ node, file }) => ({ node, file }),
      );
      await this.replicatePart(name, part, live, index, replicas, true, generation);
      // A lost node may come back with its copy.
      return {
        ...part,
        copies: [...live, ...part.copies.filter(({ node }) => !this.scheduler.findNode(node))],
      };
    });
    // The generation increases by only 1, so that content which another job has written meanwhile stays current.
    await this.distributeManifest({ ...manifest, parts, generation: generation + 1 });
  }

  /** Returns the nodes after `source` that should get the missing copies. */
  private chooseReplicaNodes(source: LiveNode, copies: Part['copies'], replicas: number): LiveNode[] {
    const { nodes } = this.scheduler;
    return rotateArray(nodes, nodes.indexOf(source))
      .filter(({ name }) => copies.every(({ node }) => node !== name))
      .slice(0, Math.max(replicas - copies.length, 0));
  }

  private async replicatePart(
    setName: string,
    { bytes, crc32 }: Part,
    copies: Part['copies'],
    index: number,
    replicas: number,
    sync: boolean,
    generation: number,
  ): Promise<void> {
    const { scheduler } = this;
    const source = scheduler.findNode(copies[0]!.node)!;
    const from = { ...copies[0]!, address: source.address, bytes, crc32 };
    await scheduler.runAll(this.chooseReplicaNodes(source, copies, replicas), async (node) => {
      const file = this.createFileName(index, generation);
      await scheduler.runStep(node, 'copyPart', { setName, file, from, sync });
      copies.push({ node: node.name, file });
    });
  }

  /** Writes the manifest on every live node. This cannot be cancelled, because the nodes must agree. */
  private distributeManifest(manifest: Manifest): Promise<void> {
    const { scheduler } = this;
    return CancellationScope.nonCancellable(async () => {
      const objectRef = await scheduler.runStep(scheduler.nodes[0]!, 'shareManifest', { manifest });
      scheduler.partlyPublished.add(manifest.name);
      await scheduler.runAll(scheduler.nodes, (node) =>
        scheduler.runStep(node, 'publishManifest', { manifest: objectRef }),
      );
      scheduler.partlyPublished.delete(manifest.name);
    });
  }

  createFileName(part: number, generation: number): string {
    return formatPartFileName(part, generation, this.scheduler.call.job, ++this.fileCount);
  }
}

export function describeParts(parts: readonly Part[]): PublishResult['parts'] {
  return parts.map(({ bytes, copies }) => ({ bytes, nodes: copies.map((copy) => copy.node) }));
}
