// Writes a sort's output to a shared directory or an S3 prefix.
import { CancellationScope } from '@temporalio/workflow';
import type { SharedParts, StagedPart } from '@ts/runtime';
import type { LiveNode, StepResult } from '../protocol.ts';
import { createLoadBalancer, getErrorDetails, type NodeScheduler, rotateArray } from './node-scheduler.ts';

export interface SharedPart extends StagedPart {
  id: string;
  bytes: number;
  node: string;
}

export class SharedOutput {
  private prepared: StepResult<'prepareOutput'> | undefined;
  private readonly attempts: StagedPart[] = [];
  /** A finished part outlasts its node, and is reused if `id` shows that its content is the same. */
  private readonly writtenParts = new Map<number, SharedPart>();
  /** Set while a manifest may still be written by a node that has stopped responding. */
  private mayBePublishing = false;

  constructor(
    private readonly scheduler: NodeScheduler,
    readonly parts: SharedParts,
  ) {}

  async prepare(): Promise<void> {
    this.prepared ??= await this.scheduler.runStep(this.scheduler.nodes[0]!, 'prepareOutput', {
      parts: this.parts,
    });
  }

  writeParts(
    ids: readonly string[],
    writePart: (node: LiveNode, staged: StagedPart) => Promise<{ bytes: number }>,
  ): Promise<SharedPart[]> {
    const { scheduler, writtenParts, attempts } = this;
    const chooseNode = createLoadBalancer();
    return scheduler.runAll(ids, async (id, index) => {
      const earlier = writtenParts.get(index);
      if (earlier?.id === id) return earlier;
      const node = chooseNode(rotateArray(scheduler.nodes, index));
      const staged = { index, attempt: attempts.length };
      attempts.push(staged);
      writtenParts.set(index, {
        ...staged,
        id,
        node: node.name,
        bytes: (await writePart(node, staged)).bytes,
      });
      return writtenParts.get(index)!;
    });
  }

  /** This cannot be cancelled, since its outcome must be known. */
  publish(written: readonly SharedPart[], sync: boolean): Promise<void> {
    const { scheduler, parts } = this;
    const staged = written.map(({ index, attempt }) => ({ index, attempt }));
    return CancellationScope.nonCancellable(async () => {
      try {
        await scheduler.runStep(scheduler.nodes[0]!, 'publishOutput', {
          parts,
          staged,
          sync,
          ...this.prepared,
        });
        this.mayBePublishing = false;
      } catch (error) {
        this.mayBePublishing ||= getErrorDetails(error)?.code === 'NODE_LOST';
        // Publishing a directory moves its parts.
        if (parts.path.startsWith('/')) this.writtenParts.clear();
        throw error;
      }
    });
  }

  /** Removes what is not part of a published output, on the first node that can. */
  async cleanUp(): Promise<void> {
    const { scheduler, parts } = this;
    if (!this.prepared) return;
    const attempts = this.mayBePublishing ? [] : this.attempts;
    for (const node of scheduler.nodes.slice(0, 3)) {
      const isDone = await scheduler.runStep(node, 'discardOutput', { parts, attempts }).then(
        () => true,
        () => false,
      );
      if (isDone) return;
    }
  }
}
