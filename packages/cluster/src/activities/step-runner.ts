// The Temporal activity that every node serves, which dispatches to the step handlers.
import { Context } from '@temporalio/activity';
import { ApplicationFailure } from '@temporalio/common';
import {
  discardSharedParts,
  evictFromCache,
  getAvailableMemory,
  getErrorCode,
  getErrorMessage,
  getS3RequestCounts,
  prepareSharedParts,
  publishSharedParts,
  type RemoteFailure,
  sum,
  TEMP_DIRECTORY_HINT,
  TsortError,
} from '@ts/runtime';
import { Semaphore } from '@ts/shuffle';
import { version } from '../../package.json';
import type { Manifest, PartFile } from '../datasets/manifest.ts';
import { describeFailure, type NodeEvent } from '../node/events.ts';
import type {
  ErrorDetails,
  Heartbeat,
  NodeReport,
  StepCall,
  StepInput,
  StepResult,
  StepStats,
  Steps,
} from '../protocol.ts';
import { PROTOCOL_VERSION } from '../protocol.ts';
import { createClient } from '../transfer/sort-client.ts';
import sortClientScript from '../transfer/sort-client.ts?worker';
import { verifyPart } from './checksum.ts';
import { readObject, type StepContext } from './context.ts';
import { inPlaceSteps } from './in-place.ts';
import { NodeJob } from './node-job.ts';
import { copyPart, generatePart, syncUpload, validatePart } from './parts.ts';
import { RunningStep } from './running-step.ts';
import { divideRuns } from './sort/divide.ts';
import { mergePart } from './sort/merge.ts';
import { planSort } from './sort/plan.ts';
import { endRounds, exchangeRuns, sortRound } from './sort/rounds.ts';
import { formShare } from './sort/runs.ts';

export const HEARTBEAT_INTERVAL_MS = 400;
/** These steps use all of the node's memory budget that runs do not hold, so they run one at a time. */
const MEMORY_INTENSIVE_STEPS: (keyof Steps)[] = [
  'planSort',
  'formRuns',
  'sortRound',
  'exchangeRuns',
  'endRounds',
  'mergePart',
  ...(Object.keys(inPlaceSteps) as (keyof Steps)[]),
];
const DATA_DIRECTORY_HINT = 'free some space, or give the node another --data directory';
const MAX_ENDED_JOBS = 1000;

export interface NodeState
  extends Pick<
    StepContext,
    'node' | 'address' | 'directory' | 'limits' | 'allowedPaths' | 'transfers' | 'workerCache'
  > {
  requiresTls: boolean;
  onEvent(event: NodeEvent): void;
  bootId: string;
  secret: Uint8Array;
  jobs: Map<string, NodeJob>;
}

type Handlers = {
  [Name in Exclude<keyof Steps, 'probeNode' | 'cleanUp'>]: (
    context: StepContext,
    input: StepInput<Name>,
  ) => Promise<StepResult<Name>>;
};

export class StepRunner {
  private readonly memoryLock = new Semaphore(1);
  private readonly manifestLock = new Semaphore(1);
  private readonly endedJobs = new Set<string>();
  private readonly handlers: Handlers = {
    async readManifest({ directory }, { setName }) {
      return (
        directory.readManifest(setName) ??
        Promise.reject(new TsortError('ENOENT', `the manifest of '${setName}' no longer exists`))
      );
    },
    shareManifest: async ({ job }, { manifest }) => job.storeObject(manifest),
    publishManifest: async (context, input) => {
      const manifest = await readObject<Manifest>(context, input.manifest);
      await this.manifestLock.run(1, () => context.directory.writeManifest(manifest));
      return null;
    },
    evictPart: ({ directory }, target) => evictFromCache(directory.getPartPath(target)),
    generatePart,
    verifyPart,
    syncUpload,
    copyPart,
    validatePart,
    planSort,
    formRuns: formShare,
    sortRound,
    exchangeRuns,
    endRounds,
    divideRuns,
    mergePart,
    ...inPlaceSteps,
    async prepareOutput({ allowedPaths, signal }, { parts }) {
      allowedPaths.requireWritable(parts.path);
      return { oldManifest: await prepareSharedParts(parts, signal) };
    },
    async publishOutput({ allowedPaths }, { parts, staged, ...options }) {
      allowedPaths.requireWritable(parts.path);
      return publishSharedParts(parts, staged, options).then(() => null);
    },
    async discardOutput({ allowedPaths }, { parts, attempts }) {
      allowedPaths.requireWritable(parts.path);
      return discardSharedParts(parts, attempts).then(() => null);
    },
  };

  constructor(private readonly state: NodeState) {}

  readonly runStep = async (call: StepCall): Promise<unknown> => {
    const activity = Context.current();
    const startTime = Date.now();
    let running: RunningStep | undefined;
    const sendHeartbeat = (): void =>
      activity.heartbeat({ ...running?.progress, elapsedMs: Date.now() - startTime } satisfies Heartbeat);
    using _timer = setInterval(sendHeartbeat, HEARTBEAT_INTERVAL_MS);
    try {
      if (call.node !== this.state.node)
        throw new TsortError(
          'INVALID_OPTION',
          `node ${this.state.node} received a step for node ${call.node}`,
        );
      if (call.step === 'probeNode') return this.describeNode(call as StepCall<'probeNode'>);
      if (call.step === 'cleanUp')
        return await this.cleanUp(call.job, (call as StepCall<'cleanUp'>).input.setNames).then(() => null);
      running = this.findOrStartStep(call);
      return await running.wait(activity.cancellationSignal, () => {
        const { notFound, timedOut } = activity.cancellationDetails ?? {};
        return !notFound && !timedOut;
      });
    } catch (error) {
      if (activity.cancellationSignal.aborted) throw activity.cancellationSignal.reason;
      const details: ErrorDetails[] = [
        {
          code: (getErrorCode(error) ?? 'INTERNAL') as ErrorDetails['code'],
          message: getErrorMessage(error),
        },
      ];
      throw Object.assign(ApplicationFailure.create({ message: 'see the encrypted details', details }), {
        stack: '',
      });
    }
  };

  /** Ends a job, and deletes its files that no manifest lists. */
  async cleanUp(id: string, setNames: Iterable<string>): Promise<void> {
    const { directory, jobs } = this.state;
    await this.endJob(id);
    for (const setName of setNames) await directory.deleteUnlistedFiles(setName, id, (job) => jobs.has(job));
  }

  /** Ends a job and releases its resources. Steps of the job that arrive later are rejected. */
  async endJob(id: string): Promise<void> {
    const job = this.state.jobs.get(id);
    this.endedJobs.add(id);
    if (this.endedJobs.size > MAX_ENDED_JOBS) this.endedJobs.delete(this.endedJobs.values().next().value!);
    await job?.end();
    this.state.jobs.delete(id);
  }

  /** A probe starts an attempt, which has no use for the steps of earlier ones. */
  private describeNode({ job, input: { setNames } }: StepCall<'probeNode'>): NodeReport {
    const { directory, jobs, address, bootId, requiresTls } = this.state;
    for (const step of jobs.get(job)?.steps.values() ?? []) step.cancelIfAbandoned();
    return {
      pid: process.pid,
      version,
      protocolVersion: PROTOCOL_VERSION,
      requiresTls,
      freeDiskBytes: directory.getFreeSpace(),
      freeMemoryBytes: getAvailableMemory(),
      s3Requests: getS3RequestCounts(),
      address,
      bootId,
      dataSets: directory.describeDataSets(setNames),
      files: Object.fromEntries(
        setNames === 'all' ? [] : setNames.flatMap((setName) => directory.getFileSizes(setName)),
      ),
    };
  }

  private findOrStartStep(call: StepCall): RunningStep {
    const { job: id, workflow, node, step, stepId, input } = call;
    const { jobs, address, bootId, onEvent } = this.state;
    if (this.endedJobs.has(id)) throw new TsortError('ECANCELED', 'the job has ended');
    if (call.plaintext && this.state.requiresTls) throw new TsortError('EACCES', 'it refuses --plaintext');
    const job = jobs.getOrInsertComputed(id, () => new NodeJob(id, workflow, { node, bootId, address }));
    onEvent({ type: job.steps.has(stepId) ? 'stepResumed' : 'stepStarted', job: workflow.runId, step });
    const { setName, file } = ('target' in input ? input.target : input) as Partial<PartFile>;
    if (setName && file && step !== 'validatePart' && step !== 'verifyPart') job.setNames.add(setName);
    return job.steps.getOrInsertComputed(
      stepId,
      () =>
        new RunningStep((cancelled, reportProgress) =>
          job.runStep(cancelled, (signal) => this.executeStep(call, { job, signal, reportProgress })),
        ),
    );
  }

  private async executeStep(
    { workflow, step, input, plaintext }: StepCall,
    context: Pick<StepContext, 'job' | 'signal' | 'reportProgress'>,
  ): Promise<unknown> {
    const { secret, onEvent } = this.state;
    const identity = { job: workflow.runId, step };
    const onRemoteFailure = ({ address: peer, reason, isLost }: RemoteFailure): void =>
      onEvent({ type: isLost ? 'peerLost' : 'transferRetried', ...identity, peer, reason });
    const options = { secret, plaintext };
    const remote = { remoteClient: { script: sortClientScript, options }, onRemoteFailure };
    const shuffle = createClient(options, onRemoteFailure);
    const close = (): void => shuffle.close();
    context.signal.addEventListener('abort', close);
    const handler = this.handlers[step as keyof Handlers] as (
      context: StepContext,
      input: unknown,
    ) => Promise<{ stats?: StepStats; bytes?: number } | null>;
    const work = (): ReturnType<typeof handler> =>
      handler({ ...this.state, ...context, shuffle, remote }, input);
    const startTime = Date.now();
    try {
      const result = await (MEMORY_INTENSIVE_STEPS.includes(step) ? this.memoryLock.run(1, work) : work());
      const getTotal = (field: 'bytesRead' | 'bytesWritten' | 'bytesFetched'): number =>
        sum(result?.stats?.stages ?? [], (stage) => stage[field]);
      const traffic = {
        bytesRead: getTotal('bytesRead'),
        bytesWritten: getTotal('bytesWritten'),
        bytesFetched: step === 'copyPart' ? result!.bytes! : getTotal('bytesFetched'),
      };
      onEvent({ type: 'stepFinished', ...identity, seconds: (Date.now() - startTime) / 1000, ...traffic });
      return result;
    } catch (error) {
      if (error instanceof TsortError)
        error.message = error.message.replace(TEMP_DIRECTORY_HINT, DATA_DIRECTORY_HINT);
      onEvent(
        context.signal.aborted
          ? { type: 'stepCancelled', ...identity }
          : { type: 'stepFailed', ...identity, ...describeFailure(error) },
      );
      throw error;
    } finally {
      close();
    }
  }
}
