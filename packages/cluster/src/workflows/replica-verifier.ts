// Checks the copies of a data set against its manifest before a job uses what it has read from them, and repairs damaged copies.
import { isCancellation } from '@temporalio/workflow';
import type { Manifest, PartCopy } from '../datasets/manifest.ts';
import type { PartLocation } from '../protocol.ts';
import {
  createFailure,
  getErrorDetails,
  type NodeScheduler,
  selectBalancedCopies,
} from './node-scheduler.ts';

function getCopyKey({ node, file }: PartCopy): string {
  return `${node}/${file}`;
}

export class ReplicaVerifier {
  /** The keys of the copies that have passed, so that a repeated attempt does not read them again. */
  private readonly verified = new Set<string>();

  constructor(private readonly scheduler: NodeScheduler) {}

  /** Verifies every copy on a live node, and returns the intact copies of each part. */
  verifyAllCopies(manifest: Manifest): Promise<PartLocation[][]> {
    return this.scheduler.runAll(this.scheduler.locateParts(manifest), (_, index) =>
      this.verifyAndRepair(manifest, index),
    );
  }

  isVerified(copy: PartCopy): boolean {
    return this.verified.has(getCopyKey(copy));
  }

  markVerified(copy: PartCopy): void {
    this.verified.add(getCopyKey(copy));
  }

  /**
   * Calls `read` with one copy of each part, and then verifies those that it has not marked as verified. If one is damaged, which may
   * also be why `read` has failed, it calls `read` again with intact copies. So intact input is read once.
   */
  async readVerified<Result>(
    manifest: Manifest,
    read: (parts: PartLocation[]) => Promise<Result>,
  ): Promise<Result> {
    const chosen = selectBalancedCopies(this.scheduler.locateParts(manifest));
    const reading = read(chosen);
    await reading.catch((error) => {
      if (isCancellation(error) || getErrorDetails(error)?.code === 'NODE_LOST') throw error;
    });
    const intact = await this.scheduler.runAll(chosen, async (copy, index) =>
      (await this.isIntact(manifest.name, copy)) ? copy : (await this.verifyAndRepair(manifest, index))[0]!,
    );
    return intact.every((copy, index) => copy === chosen[index]) ? reading : read(intact);
  }

  private async isIntact(setName: string, copy: PartLocation): Promise<boolean> {
    if (this.isVerified(copy)) return true;
    const { node, file, bytes, crc32 } = copy;
    const input = { setName, file, bytes, crc32 };
    if (await this.scheduler.runStep(this.scheduler.findNode(node)!, 'verifyPart', input))
      this.markVerified(copy);
    return this.isVerified(copy);
  }

  /** A repair replaces the damaged file under the same name, so the manifest does not change. */
  private async verifyAndRepair({ name: setName, parts }: Manifest, index: number): Promise<PartLocation[]> {
    const { scheduler } = this;
    const { bytes, crc32, copies } = parts[index]!;
    const intact: PartLocation[] = [];
    const damaged: PartLocation[] = [];
    for (const copy of copies) {
      const node = scheduler.findNode(copy.node);
      if (!node) continue;
      const location = { ...copy, address: node.address, bytes, crc32 };
      ((await this.isIntact(setName, location)) ? intact : damaged).push(location);
    }
    const [from] = intact;
    if (!from) {
      const nodeNames = damaged.map(({ node }) => node).join(' and ');
      throw createFailure(
        'DATA_DAMAGED',
        `part ${index} of '${setName}' does not match its checksum on ${nodeNames}, and no live node has an intact copy`,
      );
    }
    for (const { node, file } of damaged) {
      // A failed repair, such as on a full disk, must not fail the read. The next read tries again.
      await scheduler
        .runStep(scheduler.findNode(node)!, 'copyPart', { setName, file, from, sync: true })
        .catch((error) => {
          if (isCancellation(error)) throw error;
        });
    }
    return intact;
  }
}
