// Starts jobs as Temporal workflows, and tracks their progress and results.
import { createHmac, randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  Client,
  Connection,
  defaultGrpcRetryOptions,
  isGrpcServiceError,
  makeGrpcRetryInterceptor,
  WorkflowExecutionAlreadyStartedError,
  WorkflowFailedError,
  type WorkflowHandle,
  WorkflowNotFoundError,
} from '@temporalio/client';
import { ApplicationFailure, CancelledFailure } from '@temporalio/common';
import { getErrorMessage, type JobOptions, TsortError } from '@ts/runtime';
import { deriveKey } from '@ts/shuffle';
import { type ClusterConfig, getClusterQueue, getConnectionOptions } from '../config.ts';
import { createEncryptingConverter } from '../encryption.ts';
import type { JobCall, Jobs } from '../job-messages.ts';
import type { ErrorDetails } from '../protocol.ts';
import { type JobMemo, readJobState } from './jobs.ts';

export interface Controls extends Pick<JobOptions, 'signal' | 'onProgress'> {
  /** Is called when the job has lost a node, without which it continues. */
  onNodeLost?(name: string): void;
}

const CONNECT_TIMEOUT_MS = 5000;
/** A frozen node may accept a workflow task and never finish it. Temporal reschedules it after this timeout. */
const WORKFLOW_TASK_TIMEOUT_MS = 4000;
/** One workflow task may schedule a step for each copy of each part. After a timeout, the next one also replays the history. */
const WORKFLOW_TASK_MS_PER_COPY = 50;
/** The greatest value that Temporal accepts. */
const MAX_WORKFLOW_TASK_TIMEOUT_MS = 120_000;
const POLL_INTERVAL_MS = 500;
/** How long the client waits for a cancelled job to clean up. The cleanup continues after the client returns. */
const CANCEL_TIMEOUT_MS = 15_000;
const CLUSTER_STATE_TIMEOUT = '40 seconds';

export function createUnreachableError({ address }: ClusterConfig, cause: unknown): TsortError {
  const message = `cannot reach Temporal at ${address}; start it, or start a development cluster with \`tsort cluster up\``;
  return new TsortError('ECONNREFUSED', message, { cause });
}

const retryCalls = makeGrpcRetryInterceptor(defaultGrpcRetryOptions());

/** The SDK's retry timer may fire after the connection is closed, and would then throw where nothing can catch it. */
const retryWhileOpen: typeof retryCalls = (options, nextCall) => {
  let isRetry = false;
  return retryCalls(options, (callOptions) => {
    try {
      return nextCall(callOptions);
    } catch (error) {
      if (!isRetry) throw error;
      return { start() {}, sendMessage() {}, halfClose() {} } as unknown as ReturnType<typeof nextCall>;
    } finally {
      isRetry = true;
    }
  });
};

export async function connectToTemporal(config: ClusterConfig): Promise<Client> {
  const connection = await Connection.connect({
    ...getConnectionOptions(config),
    connectTimeout: CONNECT_TIMEOUT_MS,
    interceptors: [retryWhileOpen],
  }).catch((error) => {
    throw createUnreachableError(config, error);
  });
  return new Client({
    connection,
    namespace: config.namespace,
    dataConverter: createEncryptingConverter(config.secret),
  });
}

export function createJobId(): string {
  return randomBytes(6).toString('hex');
}

/** Jobs that write the same data set get the same ID, and Temporal runs only one workflow per ID at a time. */
function getWorkflowId(config: ClusterConfig, { job, kind, input }: JobCall): string {
  if (['getClusterState', 'locateParts', 'evict', 'validate', 'abortUpload'].includes(kind))
    return `${getClusterQueue(config)}-read-${job}`;
  const name = createHmac('sha256', deriveKey(config.secret, 'workflow ids')).update(
    (input as { setName: string }).setName,
  );
  return `${getClusterQueue(config)}-write-${name.digest('hex').slice(0, 16)}`;
}

/** Returns a function that reports the job's progress, and each lost node once. */
function createPoller(
  client: Client,
  handle: WorkflowHandle,
  { onProgress, onNodeLost }: Controls,
): () => Promise<void> {
  let reportedCount = 0;
  return async () => {
    // Temporal may be unreachable, and the next poll makes up for this one.
    const { progress, lostNodes = [] } = await readJobState(client, handle).catch(() => ({}) as never);
    if (progress) onProgress?.(progress);
    for (; reportedCount < lostNodes.length; reportedCount++) onNodeLost?.(lostNodes[reportedCount]!);
  };
}

/** Waits for the workflow's result. A job survives a Temporal outage, so connection errors are retried. */
async function waitForResult(handle: WorkflowHandle, isWaiting: () => boolean): Promise<unknown> {
  for (;;) {
    try {
      return await handle.result();
    } catch (error) {
      if (error instanceof WorkflowFailedError) {
        if (error.cause instanceof CancelledFailure)
          throw new TsortError('ECANCELED', 'the job was cancelled');
        const details =
          error.cause instanceof ApplicationFailure
            ? (error.cause.details?.[0] as ErrorDetails | undefined)
            : undefined;
        throw new TsortError(
          details?.code ?? 'NODE_LOST',
          details?.message ?? `the job did not finish: ${getErrorMessage(error.cause ?? error)}`,
        );
      }
      if (!isWaiting() || !isGrpcServiceError((error as Error).cause ?? error)) throw error;
      await sleep(POLL_INTERVAL_MS);
    }
  }
}

function getWorkflowTaskTimeout({ candidates, input }: JobCall): number {
  const { replicas = 1 } = input as { replicas?: number };
  const copyCount = candidates.length * Math.min(replicas, candidates.length);
  return Math.min(
    WORKFLOW_TASK_TIMEOUT_MS + WORKFLOW_TASK_MS_PER_COPY * copyCount,
    MAX_WORKFLOW_TASK_TIMEOUT_MS,
  );
}

export async function startJob<Kind extends keyof Jobs>(
  client: Client,
  config: ClusterConfig,
  call: Omit<JobCall<Kind>, 'plaintext'>,
): Promise<WorkflowHandle & { firstExecutionRunId: string }> {
  const jobCall = { ...call, plaintext: config.plaintext ?? false } as JobCall;
  const { setName, inputName, keys } = call.input as Partial<JobMemo>;
  return client.workflow
    .start('tsortJob', {
      taskQueue: getClusterQueue(config),
      workflowId: getWorkflowId(config, jobCall),
      args: [jobCall],
      memo: {
        kind: call.kind,
        setName: setName ?? '',
        inputName: inputName ?? '',
        keys: keys ?? '',
      } satisfies JobMemo,
      workflowTaskTimeout: getWorkflowTaskTimeout(jobCall),
      workflowExecutionTimeout: call.kind === 'getClusterState' ? CLUSTER_STATE_TIMEOUT : undefined,
    })
    .catch((error) => {
      throw error instanceof WorkflowExecutionAlreadyStartedError
        ? new TsortError('BUSY', `another job is writing '${setName}'`)
        : error;
    });
}

/** Returns the running job that writes the same data set with the same keys as `call`. */
export async function findEqualJob(
  client: Client,
  config: ClusterConfig,
  call: JobCall,
): Promise<WorkflowHandle | undefined> {
  const job = await client.workflow
    .getHandle(getWorkflowId(config, call))
    .describe()
    .catch((error) => (error instanceof WorkflowNotFoundError ? undefined : Promise.reject(error)));
  const isEqual = job?.status.name === 'RUNNING' && job.memo?.keys === (call.input as Partial<JobMemo>).keys;
  return isEqual ? client.workflow.getHandle(job.workflowId, job.runId) : undefined;
}

/** Waits for a job, and reports its progress. With `ownsJob`, aborting the signal cancels it. */
export async function followJob(
  client: Client,
  handle: WorkflowHandle,
  controls: Controls,
  ownsJob: boolean,
): Promise<unknown> {
  const { signal, onProgress, onNodeLost } = controls;
  const done = new AbortController();
  const result = client.connection.withAbortSignal(done.signal, () =>
    waitForResult(handle, () => !done.signal.aborted),
  );
  const poll = (onProgress || onNodeLost) && createPoller(client, handle, controls);
  const timer = poll && setInterval(poll, POLL_INTERVAL_MS);
  const cancelled = new Promise<never>((_, reject) => {
    const cancel = (): void => {
      // SIGHUP means that the terminal was closed, not that the user wants to cancel, so the job keeps running.
      if (!ownsJob || signal!.reason?.signal === 'SIGHUP') {
        reject(signal!.reason);
        return;
      }
      handle.cancel().catch(() => {});
      sleep(CANCEL_TIMEOUT_MS, undefined, { signal: done.signal }).then(
        () => reject(signal!.reason),
        () => {},
      );
    };
    if (signal?.aborted) cancel();
    signal?.addEventListener('abort', cancel, { signal: done.signal });
  });
  try {
    const outcome = await Promise.race([result, cancelled]);
    if ((outcome as { recoveries?: number } | null)?.recoveries) await poll?.();
    return outcome;
  } catch (error) {
    throw signal?.aborted ? signal.reason : error;
  } finally {
    done.abort();
    clearInterval(timer);
  }
}

export async function runJob<Kind extends keyof Jobs>(
  client: Client,
  config: ClusterConfig,
  call: Omit<JobCall<Kind>, 'plaintext'>,
  controls: Controls,
  onStart?: () => void,
): Promise<ReturnType<Jobs[Kind]>> {
  controls.signal?.throwIfAborted();
  const handle = await startJob(client, config, call);
  onStart?.();
  return (await followJob(client, handle, controls, true)) as ReturnType<Jobs[Kind]>;
}
