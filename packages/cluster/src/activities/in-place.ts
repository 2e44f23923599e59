// The steps of an in-place sort, each for one copy of one part.
import type { Extent, StorageLocation } from '@ts/runtime';
import { TsortError } from '@ts/runtime';
import { settleAll } from '@ts/shuffle';
import { InPlaceShare, type ShareInput } from '@ts/sort/engine';
import { getPartResource } from '../node/shuffle-resources.ts';
import type {
  InPlaceCopy,
  InPlaceSource,
  InPlaceSteps,
  StepInput,
  StepResult,
  StepStats,
} from '../protocol.ts';
import { addChecksum } from './checksum.ts';
import { readObject, readRemote, type StepContext } from './context.ts';
import type { NodeJob } from './node-job.ts';
import { getStepMemory } from './run-memory.ts';
import { getStepStart, getStepTimings } from './sort/step-stats.ts';

interface Exchange {
  sources: InPlaceSource[];
  /** By the receiving part, and then by the sending one. */
  slices: [number, number][][];
}

/** By the job, and then by the copy's file. */
const copyStates = new WeakMap<NodeJob, Map<string, { resource?: string; exchangeStats?: StepStats }>>();

function getCopyState(
  { job }: StepContext,
  { file }: InPlaceCopy,
): { resource?: string; exchangeStats?: StepStats } {
  return copyStates.getOrInsert(job, new Map()).getOrInsert(file, {});
}

function openShare(context: StepContext, copy: InPlaceCopy): { share: InPlaceShare; input: ShareInput } {
  const { directory, limits, signal, remote, reportProgress } = context;
  const { format, byteLength, io, tuning, threads = limits.threads, skippedBytes } = copy;
  const paths = directory.getInPlacePaths(copy.setName, copy.file, copy.inputFile);
  const memory = getStepMemory(context, copy.memory);
  const options = { format, byteLength, io, tuning, threads, memory, signal, remote };
  return {
    share: new InPlaceShare(paths.state, paths.result, {
      ...options,
      onProgress: ({ stage, done }) => reportProgress({ stage, done }),
    }),
    input: {
      path: paths.input,
      byteLength: copy.inputBytes,
      skippedBytes,
      appended: Buffer.from(copy.appended, 'base64'),
    },
  };
}

/** A job that has the file open would read it half consumed. */
function requireNoReader({ job, jobs }: StepContext, { setName }: InPlaceCopy): void {
  if (jobs.values().some((other) => other !== job && other.readSetNames.has(setName)))
    throw new TsortError('BUSY', `another job is reading '${setName}'`);
}

/** Prefers a copy on this node, and otherwise spreads the readers over the copies. */
function getSourceExtents(
  { job, address }: StepContext,
  { sources }: Exchange,
  { setName, part }: InPlaceCopy,
): Extent[] {
  return sources.map(({ byteLength, copies }) => {
    const local = copies.find((copy) => copy.address === address);
    const location = local && (job.resources.get(local.resource) as StorageLocation | undefined);
    return {
      location: location ?? { kind: 'remote', name: setName, ...copies[part % copies.length]! },
      offset: 0,
      length: byteLength,
    };
  });
}

export const inPlaceSteps: {
  [Name in keyof InPlaceSteps]: (context: StepContext, input: StepInput<Name>) => Promise<StepResult<Name>>;
} = {
  async checkShare(context, { copy, following, partCount, sniffedName }) {
    requireNoReader(context, copy);
    const chunks = await settleAll(
      following.map(({ address, file, bytes }) =>
        readRemote(context, address, [getPartResource({ ...copy, file }), 0, bytes]),
      ),
    );
    const appended = Buffer.concat(chunks).toString('base64');
    const { share, input } = openShare(context, { ...copy, appended });
    await share.check(input, partCount, sniffedName);
    return appended;
  },

  async readShareProgress(context, { copy }) {
    // A node that an earlier attempt has lost must not go on to read what this attempt frees.
    context.job.removeResources([getCopyState(context, copy).resource ?? '']);
    const { share, input } = openShare(context, copy);
    return share.readProgress(input.path) ?? null;
  },

  async sortShare(context, { copy }) {
    requireNoReader(context, copy);
    const start = getStepStart();
    const { share, input } = openShare(context, copy);
    const stats = await share.sort(input);
    const resource = context.job.exposeFile(share.sortedPath);
    getCopyState(context, copy).resource = resource;
    return { resource, stats: stats && getStepTimings(context, 'sort locally', start, stats) };
  },

  async shareExchange(context, { sources, slices }) {
    const rows = await settleAll(slices.map((row) => readObject<[number, number][]>(context, row)));
    return context.job.storeObject({ sources, slices: rows } satisfies Exchange);
  },

  async selectSlices(context, { copy, exchange, copyCount }) {
    const sources = getSourceExtents(context, await readObject(context, exchange), copy);
    const { slices, stepFraction } = await openShare(context, copy).share.selectSlices(
      sources,
      copy.offset,
      copyCount,
    );
    return { slices: context.job.storeObject(slices), stepFraction };
  },

  async exchangeSlices(context, { copy, freedFraction, fraction, ...step }) {
    const start = getStepStart();
    const exchange = await readObject<Exchange>(context, step.exchange);
    const { share } = openShare(context, copy);
    const done = Math.floor(freedFraction * copy.byteLength);
    context.reportProgress({ stage: 'exchange', done });
    share.freeSent(
      exchange.slices.map((row) => row[copy.part]!),
      freedFraction,
    );
    const stats = await share.receiveSlices(getSourceExtents(context, exchange, copy), fraction);
    const state = getCopyState(context, copy);
    state.exchangeStats = getStepTimings(context, 'exchange', start, stats, state.exchangeStats);
    return null;
  },

  async mergeShare(context, { copy }) {
    const start = getStepStart();
    const stats = await openShare(context, copy).share.merge();
    const steps = [
      getCopyState(context, copy).exchangeStats,
      stats && getStepTimings(context, 'merge', start, stats),
    ];
    return addChecksum(context, copy, {
      bytes: copy.byteLength,
      steps: steps.filter((step) => step !== undefined),
    });
  },
};
