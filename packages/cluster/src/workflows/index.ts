// The workflow for every kind of job. Temporal replays it, so it must be deterministic and use only activities and
// timers.
import { CancellationScope } from '@temporalio/workflow';
import type { JobCall, Jobs } from '../job-messages.ts';
import { DataSetBuilder } from './data-set-builder.ts';
import { runInPlaceJob } from './in-place.ts';
import { createFailure, NodeScheduler, selectBalancedCopies } from './node-scheduler.ts';
import { ReplicaVerifier } from './replica-verifier.ts';
import { runSortJob } from './sort.ts';

export { tsortExchangeRound } from './in-place.ts';
export { tsortRound } from './rounds.ts';

type Handlers = {
  [Name in keyof Jobs]: (
    scheduler: NodeScheduler,
    input: Parameters<Jobs[Name]>[0],
  ) => Promise<ReturnType<Jobs[Name]>>;
};

const READ_ONLY_JOBS: (keyof Jobs)[] = ['getClusterState', 'locateParts', 'evict', 'validate'];

const HANDLERS: Handlers = {
  getClusterState: (scheduler) =>
    scheduler.retryOnNodeLoss(async () => ({
      nodes: scheduler.nodes.map((node) => ({ ...node, dataSets: [] })),
      dataSets: scheduler.getDataSets(),
    })),

  locateParts(scheduler, { setName }) {
    const verifier = new ReplicaVerifier(scheduler);
    return scheduler.retryOnNodeLoss(async () =>
      verifier.verifyAllCopies(await scheduler.readManifest(setName)),
    );
  },

  evict: (scheduler, { setName }) =>
    scheduler.retryOnNodeLoss(async () => {
      const copies = scheduler.locateParts(await scheduler.readManifest(setName)).flat();
      return (
        await scheduler.runAll(copies, ({ node, file }) =>
          scheduler.runStep(scheduler.findNode(node)!, 'evictPart', { setName, file }),
        )
      ).every(Boolean);
    }),

  validate(scheduler, { setName }) {
    const verifier = new ReplicaVerifier(scheduler);
    return scheduler.retryOnNodeLoss(async () => {
      const manifest = await scheduler.readManifest(setName);
      const { order } = manifest;
      const summaries = await scheduler.runAll(
        selectBalancedCopies(await verifier.verifyAllCopies(manifest)),
        ({ node, file, bytes }, part) =>
          scheduler.runStep(scheduler.findNode(node)!, 'validatePart', {
            setName,
            file,
            bytes,
            first: part === 0,
            order,
          }),
      );
      return { summaries, unique: order?.unique ?? false };
    });
  },

  generate(scheduler, input) {
    const builder = new DataSetBuilder(scheduler, input);
    const checksums: string[] = [];
    let parts: number | undefined;
    return scheduler.retryOnNodeLoss(async () => {
      builder.requireBaseGeneration();
      parts ??= scheduler.nodes.length;
      const getPartStart = (part: number): bigint => (BigInt(input.count) * BigInt(part)) / BigInt(parts!);
      const writtenParts = await builder.writeParts(
        Array(parts).fill(''),
        true,
        async (node, target, part) => {
          const share = {
            start: `${BigInt(input.start) + getPartStart(part)}`,
            count: `${getPartStart(part + 1) - getPartStart(part)}`,
          };
          const { checksum, ...digest } = await scheduler.runStep(node, 'generatePart', {
            ...target,
            ...share,
            kind: input.kind,
            skewed: input.skewed,
          });
          checksums[part] = checksum;
          return digest;
        },
      );
      return { ...(await builder.publishManifest(writtenParts)), checksums };
    });
  },

  commitUpload(scheduler, input) {
    const { setName, parts, source } = input;
    const builder = new DataSetBuilder(scheduler, input);
    builder.addExistingParts(parts);
    let isSynced = false;
    return scheduler.retryOnNodeLoss(async () => {
      builder.requireBaseGeneration();
      const throwPartLost = (part: number): never => {
        throw createFailure('DATA_LOST', `part ${part} of the upload was lost with its node; put it again`);
      };
      if (!isSynced) {
        await scheduler.runAll(parts, async ({ bytes, crc32, copies: [copy] }, part) =>
          scheduler.runStep(scheduler.findNode(copy!.node) ?? throwPartLost(part), 'syncUpload', {
            setName,
            file: copy!.file,
            bytes,
            crc32,
          }),
        );
      }
      isSynced = true;
      return builder.publishManifest(
        await builder.writeParts(
          parts.map(() => ''),
          true,
          async (_node, _target, part) => throwPartLost(part),
        ),
        { source },
      );
    });
  },

  abortUpload: (scheduler) => scheduler.retryOnNodeLoss(async () => null),

  remove(scheduler, input) {
    const builder = new DataSetBuilder(scheduler, input);
    let existed = input.baseGeneration > 0;
    return scheduler.retryOnNodeLoss(async () => {
      builder.requireBaseGeneration();
      // A failed job leaves files without a manifest.
      existed ||= scheduler.nodes.some(({ files }) => Object.keys(files).length > 0);
      if (!existed) await scheduler.readManifest(input.setName);
      await builder.publishManifest([], { removed: true });
      return null;
    });
  },

  sort: runSortJob,
  sortInPlace: runInPlaceJob,
};

export async function tsortJob(call: JobCall): Promise<unknown> {
  const { setName, inputName } = call.input as { setName?: string; inputName?: string };
  // A name with a slash is a shared path.
  const setNames = [...new Set([setName, inputName])].filter(
    (name): name is string => name !== undefined && !name.includes('/'),
  );
  const scheduler = new NodeScheduler(call, call.kind === 'getClusterState' ? 'all' : setNames);
  try {
    return await (HANDLERS[call.kind] as (scheduler: NodeScheduler, input: unknown) => Promise<unknown>)(
      scheduler,
      call.input,
    );
  } finally {
    // A node that misses this step ends the job itself when it sees that the workflow has closed.
    const input = { setNames: setNames.filter((name) => !scheduler.partlyPublished.has(name)) };
    const cleanUp = () =>
      Promise.allSettled(scheduler.nodes.map((node) => scheduler.runStep(node, 'cleanUp', input)));
    if (!READ_ONLY_JOBS.includes(call.kind)) await CancellationScope.nonCancellable(cleanUp);
  }
}
