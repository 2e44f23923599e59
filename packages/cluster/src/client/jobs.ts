// Lists the jobs of a cluster, and reads their progress.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Client, WorkflowExecutionInfo, WorkflowHandle } from '@temporalio/client';
import { defaultPayloadConverter } from '@temporalio/common';
import { type Progress, sum, TsortError } from '@ts/runtime';
import { type ClusterConfig, getClusterQueue } from '../config.ts';
import type { Heartbeat } from '../protocol.ts';

export interface JobProgress extends Progress {
  bytesPerSecond: number;
}

export interface JobInfo {
  id: string;
  kind: string;
  state: 'running' | 'completed' | 'failed' | 'cancelled';
  input?: string;
  output: string;
  started: string;
  /** Set while a step of a running job reports it. */
  progress?: JobProgress;
}

/** What a workflow says about itself. It is encrypted like every payload. */
export interface JobMemo {
  kind: string;
  setName: string;
  inputName: string;
  /** The keys of an in-place sort. */
  keys?: string;
  lostNodes?: string[];
}

const STATES: Record<string, JobInfo['state']> = {
  RUNNING: 'running',
  COMPLETED: 'completed',
  CANCELLED: 'cancelled',
};
const JOB_ID_PATTERN = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/;
const MAX_ENDED_JOBS = 20;
const LISTING_TIMEOUT_MS = 10_000;
const LISTING_DELAY_MS = 100;

/** Reads the sum of the heartbeats of the job's running steps, and the nodes that it has lost. */
export async function readJobState(
  client: Client,
  handle: WorkflowHandle,
): Promise<{ progress?: JobProgress; lostNodes: string[] }> {
  const job = await handle.describe();
  const { lostNodes = [] } = job.memo as Partial<JobMemo>;
  const [child] = job.raw.pendingChildren ?? [];
  const { raw } = child ? await client.workflow.getHandle(child.workflowId!).describe() : job;
  const payloads = (raw.pendingActivities ?? []).flatMap(
    ({ heartbeatDetails }) => heartbeatDetails?.payloads ?? [],
  );
  const heartbeats = (await client.options.loadedDataConverter.payloadCodecs[0]!.decode(payloads))
    .map((payload) => defaultPayloadConverter.fromPayload<Heartbeat>(payload))
    .filter(({ stage }) => stage);
  const latest = heartbeats.find(({ stage }) => stage !== 'replicate') ?? heartbeats[0];
  if (!latest) return { lostNodes };
  const { stage, total } = latest;
  const steps = heartbeats.filter((heartbeat) => heartbeat.stage === stage);
  // A step that has finished has no heartbeat, so what is done follows from what remains.
  const done =
    total === undefined
      ? sum(steps, (step) => step.done!)
      : Math.max(total - sum(steps, (step) => step.remaining ?? 0), 0);
  const bytesPerSecond = sum(steps, (step) => (1000 * step.done!) / Math.max(step.elapsedMs, 1));
  return { progress: { stage: stage!, total, done, bytesPerSecond }, lostNodes };
}

function listExecutions(
  client: Client,
  config: ClusterConfig,
  condition: string,
): AsyncIterable<WorkflowExecutionInfo> {
  return client.workflow.list({
    query: `TaskQueue = '${getClusterQueue(config)}' AND WorkflowType = 'tsortJob' AND ${condition}`,
  });
}

async function describeJob(
  client: Client,
  { workflowId, runId, memo, status, startTime }: WorkflowExecutionInfo,
): Promise<JobInfo> {
  const { kind, setName, inputName } = memo as unknown as JobMemo;
  const state = STATES[status.name] ?? 'failed';
  const { progress } =
    state === 'running' ? await readJobState(client, client.workflow.getHandle(workflowId, runId)) : {};
  return {
    id: runId,
    kind,
    state,
    input: inputName || undefined,
    output: setName,
    started: startTime.toISOString(),
    progress,
  };
}

/** Returns the running jobs and, with `includesEnded`, then the last ones that wrote something. */
export async function listJobs(
  client: Client,
  config: ClusterConfig,
  includesEnded: boolean,
): Promise<JobInfo[]> {
  const executions = await Array.fromAsync(listExecutions(client, config, "ExecutionStatus = 'Running'"));
  const maxCount = executions.length + MAX_ENDED_JOBS;
  const endedCondition = `ExecutionStatus != 'Running' AND WorkflowId STARTS_WITH '${getClusterQueue(config)}-write-'`;
  for await (const execution of includesEnded ? listExecutions(client, config, endedCondition) : [])
    if (executions.push(execution) === maxCount) break;
  return Promise.all(
    executions
      .filter(({ memo }) => memo?.kind !== 'getClusterState')
      .map((execution) => describeJob(client, execution)),
  );
}

export async function findJob(client: Client, config: ClusterConfig, id: string): Promise<WorkflowHandle> {
  for await (const { workflowId } of JOB_ID_PATTERN.test(id)
    ? listExecutions(client, config, `RunId = '${id}'`)
    : [])
    return client.workflow.getHandle(workflowId, id);
  throw new TsortError('INVALID_OPTION', `there is no job '${id}'; \`tsort cluster jobs\` lists them`);
}

/** Temporal's list of workflows is eventually consistent. The job has started in any case, so a timeout is no error. */
export async function waitUntilListed(client: Client, config: ClusterConfig, id: string): Promise<void> {
  const isListed = (): Promise<boolean> =>
    findJob(client, config, id).then(
      () => true,
      () => false,
    );
  for (const deadline = Date.now() + LISTING_TIMEOUT_MS; Date.now() < deadline && !(await isListed());)
    await sleep(LISTING_DELAY_MS);
}
