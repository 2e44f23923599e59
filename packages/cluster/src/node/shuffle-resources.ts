// The resources of a node's shuffle server: part files (`set/SET/FILE`), the objects of running jobs (`job/JOB/ID`), and
// the progress of a part that is being written (`progress/JOB/FILE`).
import { type DescriptorLocation, TsortError } from '@ts/runtime';
import type { NodeJob } from '../activities/node-job.ts';
import type { DataDirectory } from '../datasets/data-directory.ts';
import type { PartFile } from '../datasets/manifest.ts';
import type { MainMethods } from '../transfer/messages.ts';

export function getPartResource({ setName, file }: PartFile): string {
  return `set/${setName}/${file}`;
}

export function createResourceResolver(
  directory: DataDirectory,
  jobs: ReadonlyMap<string, NodeJob>,
): MainMethods {
  const leases = new Map<number, () => void>();
  let leaseCount = 0;
  return {
    async resolveResource({ resource, isWrite }) {
      const [, kind, owner = '', file = ''] = /^(\w+)\/([^/]+)\/([^/]+)$/.exec(resource) ?? [];
      const part = { setName: owner, file };
      if (kind === 'set')
        return { path: isWrite ? await directory.preparePartPath(part) : directory.getPartPath(part) };
      if (isWrite) throw new TsortError('INVALID_OPTION', `${resource} cannot be written`);
      const job = jobs.get(owner);
      // The reader may ask before the writer has started.
      if (kind === 'progress')
        return { bytes: new Uint8Array(Float64Array.from(job?.growingParts.get(file)?.() ?? [0, 0]).buffer) };
      const content = job?.resources.get(resource);
      if (!job || !content)
        throw new TsortError(
          'NODE_LOST',
          `${resource} does not exist: the node has restarted, or the job has ended`,
        );
      if (content instanceof Uint8Array) return { bytes: content };
      const { promise: released, resolve: release } = Promise.withResolvers<void>();
      leases.set(++leaseCount, release);
      void job.keepOpenUntil(released);
      if (content.kind === 'memory') return { bytes: new Uint8Array(content.buffer), leaseId: leaseCount };
      const { fd, directFd } = content as DescriptorLocation;
      return { fd, directFd, leaseId: leaseCount };
    },

    releaseLease(leaseId) {
      leases.get(leaseId)!();
      leases.delete(leaseId);
    },
  };
}
