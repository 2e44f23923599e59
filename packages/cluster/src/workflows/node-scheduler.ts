// Schedules one job's steps: finds the live nodes, runs steps on them, and retries when a node is lost.
import {
  ActivityFailure,
  ApplicationFailure,
  CancellationScope,
  condition,
  isCancellation,
  proxyActivities,
  sleep,
  TimeoutFailure,
  upsertMemo,
  workflowInfo,
} from '@temporalio/workflow';
import type { DataSetInfo, Manifest } from '../datasets/manifest.ts';
import type { JobCall } from '../job-messages.ts';
import type {
  ErrorDetails,
  Heartbeat,
  LiveNode,
  NodeQueue,
  ObjectRef,
  PartLocation,
  StepCall,
  StepInput,
  StepResult,
  Steps,
} from '../protocol.ts';
import { PROTOCOL_VERSION } from '../protocol.ts';

/** A node counts as lost if it neither accepts a step nor sends a heartbeat within this timeout. */
const NODE_TIMEOUT_MS = 3000;
/** Temporal processes a job's steps serially, so timeouts must grow with the number of nodes and of pending steps. */
const BACKLOG_MS_PER_STEP = 30;
/** Temporal fails every task of a workflow that has over 2,000 pending activities. */
const MAX_PENDING_STEPS = 1900;
/** A timeout that the workflow learns of this much later than it was due shows that Temporal itself was down. */
const MIN_OUTAGE_MS = 10_000;
/** After an outage, nodes may take this long to poll again. */
const RECONNECT_TIMEOUT_MS = 20_000;
const SHORT_STEP_TIMEOUT = '2 minutes';
const LONG_STEP_TIMEOUT = '30 days';
const SHORT_STEPS: (keyof Steps)[] = [
  'probeNode',
  'readManifest',
  'shareManifest',
  'evictPart',
  'divideRuns',
];
const MAX_ATTEMPTS = 8;
/** Nodes need a few seconds to reconnect after Temporal restarts, so DATA_LOST is retried before it is reported. */
const MAX_DATA_LOST_RETRIES = 2;
const RETRY_DELAY_MS = 1000;
/** The codes of errors that may not recur on another node or in another attempt. */
const RETRYABLE_CODES: string[] = ['NODE_LOST', 'ECANCELED', 'WORKER_DIED', 'ENOENT', 'EIO', 'INPUT_CHANGED'];

export function createFailure(code: ErrorDetails['code'], message: string): ApplicationFailure {
  return ApplicationFailure.create({
    message: 'see the encrypted details',
    nonRetryable: true,
    details: [{ code, message }],
  });
}

export function getErrorDetails(error: unknown): ErrorDetails | undefined {
  return error instanceof ApplicationFailure ? (error.details?.[0] as ErrorDetails | undefined) : undefined;
}

function isFatal(error: unknown): boolean {
  const code = getErrorDetails(error)?.code;
  return code === undefined || !(RETRYABLE_CODES.includes(code) || code === 'DATA_LOST');
}

export class NodeScheduler {
  nodes: LiveNode[] = [];
  recoveries = 0;
  /** Data sets whose new manifest may have reached only some nodes. The files of both generations must stay. */
  readonly partlyPublished = new Set<string>();
  private readonly lostNodes = new Set<string>();
  private stepCount = 0;
  private pendingStepCount = 0;
  /** Until this time, a node that does not accept a step may still be reconnecting to Temporal. */
  private reconnectDeadline = 0;

  constructor(
    readonly call: Pick<JobCall, 'job' | 'candidates' | 'plaintext'>,
    /** The names of the data sets that the job reads or writes. */
    readonly setNames: string[] | 'all',
  ) {}

  async runStep<Name extends keyof Steps>(
    node: NodeQueue,
    step: Name,
    input: StepInput<Name>,
  ): Promise<StepResult<Name>> {
    const hasCapacity = (): boolean => this.pendingStepCount < MAX_PENDING_STEPS;
    while (!hasCapacity()) await condition(hasCapacity);
    this.pendingStepCount++;
    try {
      // The timeouts depend on the count, so the steps that start together are all counted first.
      await Promise.resolve();
      return await this.runActivity(node, step, input);
    } finally {
      this.pendingStepCount--;
    }
  }

  /** A timed-out activity does not end the step on its node, so another activity takes it over if the node is alive. */
  private async runActivity<Name extends keyof Steps>(
    node: NodeQueue,
    step: Name,
    input: StepInput<Name>,
  ): Promise<StepResult<Name>> {
    const { job, plaintext, candidates } = this.call;
    const { workflowId, runId } = workflowInfo().parent ?? workflowInfo();
    const stepId = `${workflowInfo().runId}.${++this.stepCount}`;
    const call: StepCall = {
      job,
      workflow: { workflowId, runId },
      node: node.name,
      step,
      stepId,
      input,
      plaintext,
    };
    const heartbeatTimeout =
      NODE_TIMEOUT_MS + BACKLOG_MS_PER_STEP * (candidates.length + this.pendingStepCount);
    for (let isFirstTry = true; ; isFirstTry = false) {
      const startTime = Date.now();
      const scheduleToStartTimeout =
        heartbeatTimeout + (isFirstTry && step !== 'probeNode' ? NODE_TIMEOUT_MS : 0);
      const activities = proxyActivities<{ step(call: StepCall): Promise<StepResult<Name>> }>({
        taskQueue: node.queue,
        scheduleToStartTimeout,
        heartbeatTimeout,
        startToCloseTimeout: SHORT_STEPS.includes(step) ? SHORT_STEP_TIMEOUT : LONG_STEP_TIMEOUT,
        // Temporal would retry any error on the same node. The workflow retries on any node.
        retry: { maximumAttempts: 1 },
      });
      try {
        return await activities.step(call);
      } catch (error) {
        if (isCancellation(error) || !(error instanceof ActivityFailure)) throw error;
        const { cause } = error;
        if (
          cause instanceof TimeoutFailure &&
          this.mayBeAlive(cause, startTime + scheduleToStartTimeout, isFirstTry && step !== 'probeNode')
        )
          continue;
        const { code, message } = getErrorDetails(cause) ?? {
          code: 'NODE_LOST',
          message: 'it stopped responding',
        };
        throw createFailure(code, `node ${node.name}: ${message}`);
      }
    }
  }

  /** `dueTime` is when the activity would have timed out without a heartbeat. */
  private mayBeAlive(
    { timeoutType, lastHeartbeatDetails }: TimeoutFailure,
    dueTime: number,
    isFirstTry: boolean,
  ): boolean {
    const heartbeat = lastHeartbeatDetails as Heartbeat | undefined;
    const now = Date.now();
    if (now - dueTime - (heartbeat?.elapsedMs ?? 0) > MIN_OUTAGE_MS)
      this.reconnectDeadline = now + RECONNECT_TIMEOUT_MS;
    if (timeoutType === 'START_TO_CLOSE') return false;
    return (
      now < this.reconnectDeadline || (timeoutType === 'HEARTBEAT' && (isFirstTry || Boolean(heartbeat)))
    );
  }

  /**
   * Runs `work` for all items concurrently and waits for all, so that a retry can reuse their results. Only a fatal
   * error cancels the others.
   */
  async runAll<Item, Result>(
    items: readonly Item[],
    work: (item: Item, index: number) => Promise<Result>,
  ): Promise<Result[]> {
    const scope = new CancellationScope();
    const errors: unknown[] = [];
    const recordError = (error: unknown): never => {
      errors.push(error);
      if (isFatal(error)) scope.cancel();
      return undefined as never;
    };
    const results = await scope.run(() =>
      Promise.all(items.map((item, index) => work(item, index).catch(recordError))),
    );
    if (errors.length > 0) throw errors.find(isFatal) ?? errors[0];
    return results;
  }

  /** Runs `runAttempt` on the live nodes, and repeats it on the remaining nodes after a retryable error. */
  async retryOnNodeLoss<Result>(runAttempt: () => Promise<Result>): Promise<Result> {
    for (let attempt = 1, dataLostCount = 0; ; attempt++) {
      try {
        await this.probeNodes();
        return await runAttempt();
      } catch (error) {
        const isDataLost = getErrorDetails(error)?.code === 'DATA_LOST';
        if (isDataLost) dataLostCount++;
        if (isFatal(error) || attempt === MAX_ATTEMPTS || dataLostCount > MAX_DATA_LOST_RETRIES) throw error;
        this.recoveries++;
        if (isDataLost) await sleep(RETRY_DELAY_MS);
      }
    }
  }

  findNode(name: string): LiveNode | undefined {
    return this.nodes.find((node) => node.name === name);
  }

  /** Returns whether the node that stores the object is alive and has not restarted. */
  isAvailable(objectRef: ObjectRef): boolean {
    return this.findNode(objectRef.node)?.bootId === objectRef.bootId;
  }

  /** Returns the newest generation of each data set on any live node, including tombstones. */
  getDataSets(): DataSetInfo[] {
    const infos = this.nodes.flatMap((node) => node.dataSets).sort((a, b) => a.generation - b.generation);
    return [...new Map(infos.map((info) => [info.name, info])).values()];
  }

  async readManifest(setName: string, mayBeUnfinished = false): Promise<Manifest> {
    const info = this.getDataSets().find(({ name }) => name === setName);
    if (!info || info.removed) {
      const qualifier =
        this.call.candidates.length > this.nodes.length ? ' on the nodes that are responding' : '';
      throw createFailure('INVALID_INPUT', `there is no data set '${setName}'${qualifier}`);
    }
    if (info.unfinished && !mayBeUnfinished)
      throw createFailure(
        'INVALID_INPUT',
        `'${setName}' is half sorted in place; finish that with \`tsort demsort --in-place ${info.unfinishedFlags}\``,
      );
    const manifestNode = this.nodes.find((node) =>
      node.dataSets.some(({ name, generation }) => name === setName && generation === info.generation),
    );
    return this.runStep(manifestNode!, 'readManifest', { setName });
  }

  /** Returns the copies of a part that are on a live node and have the expected size. */
  getLiveCopies(setName: string, { bytes, crc32, copies }: Manifest['parts'][number]): PartLocation[] {
    return copies.flatMap((copy) => {
      const node = this.findNode(copy.node);
      return node?.files[`${setName}/${copy.file}`] === bytes
        ? [{ ...copy, address: node.address, bytes, crc32 }]
        : [];
    });
  }

  locateParts({ name, parts }: Manifest): PartLocation[][] {
    const located = parts.map((part) => this.getLiveCopies(name, part));
    const missing = parts.flatMap(({ copies }, index) =>
      located[index]!.length > 0 ? [] : `part ${index} (on ${copies.map((copy) => copy.node).join(' and ')})`,
    );
    if (missing.length > 0)
      throw createFailure('DATA_LOST', `no copy is left of ${missing.slice(0, 8).join(', ')} of '${name}'`);
    return located;
  }

  private async probeNodes(): Promise<void> {
    const reports = await this.runAll(this.call.candidates, async (candidate) => {
      try {
        return [
          { ...candidate, ...(await this.runStep(candidate, 'probeNode', { setNames: this.setNames })) },
        ];
      } catch (error) {
        if (isCancellation(error)) throw error;
        return [];
      }
    });
    const liveNames = new Set(reports.flat().map(({ name }) => name));
    const lostNames = this.nodes
      .map(({ name }) => name)
      .filter((name) => !liveNames.has(name) && !this.lostNodes.has(name));
    for (const name of lostNames) this.lostNodes.add(name);
    if (lostNames.length > 0) upsertMemo({ lostNodes: [...this.lostNodes] });
    this.nodes = reports.flat();
    // The client has checked the versions, but a node may have restarted with another since.
    const other =
      this.setNames !== 'all' && this.nodes.find((node) => node.protocolVersion !== PROTOCOL_VERSION);
    if (other)
      throw createFailure('INVALID_OPTION', `node ${other.name} runs an incompatible version of tsort`);
    if (this.nodes.length === 0) throw createFailure('DATA_LOST', 'no node is responding');
  }
}

/** Returns a function that picks the choice it has picked least often. Ties go to the earlier choice. */
export function createLoadBalancer(): <Choice extends { name: string }>(
  choices: readonly Choice[],
) => Choice {
  const loads = new Map<string, number>();
  return (choices) => {
    const choice = choices.reduce((best, other) =>
      (loads.get(other.name) ?? 0) < (loads.get(best.name) ?? 0) ? other : best,
    );
    loads.set(choice.name, (loads.get(choice.name) ?? 0) + 1);
    return choice;
  };
}

/** Selects one copy of each part, balancing the number of parts per node. */
export function selectBalancedCopies(located: readonly PartLocation[][]): PartLocation[] {
  const chooseNode = createLoadBalancer();
  return located.map((copies) => chooseNode(copies.map((copy) => ({ name: copy.node, copy }))).copy);
}

export function rotateArray<Item>(items: readonly Item[], offset: number): Item[] {
  return [...items.slice(offset % items.length), ...items.slice(0, offset % items.length)];
}
