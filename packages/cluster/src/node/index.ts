import { randomBytes } from 'node:crypto';
import { hostname } from 'node:os';
import { WorkflowNotFoundError } from '@temporalio/client';
import { getAvailableCores, getErrorMessage, lockDirectory, TsortError } from '@ts/runtime';
import { formatAddress } from '@ts/shuffle';
import type { ResourceOptions } from '@ts/sort';
import { createWorkerCache } from '@ts/sort/engine';
import type { NodeJob } from '../activities/node-job.ts';
import { HEARTBEAT_INTERVAL_MS, StepRunner } from '../activities/step-runner.ts';
import { acquireLease, formatIdentity, POLL_COUNT } from '../client/discovery.ts';
import { connectToTemporal, createUnreachableError } from '../client/temporal.ts';
import { type ClusterConfig, getClusterQueue, getConnectionOptions, getNodeQueue } from '../config.ts';
import { DataDirectory } from '../datasets/data-directory.ts';
import { createEncryptingConverter } from '../encryption.ts';
import { TransferThreads } from '../transfer/threads.ts';
import workflowCode from '../workflows/index.ts?workflow';
import { AllowedPaths } from './allowed-paths.ts';
import type { NodeEvent } from './events.ts';
import { createResourceResolver } from './shuffle-resources.ts';

export interface NodeOptions extends Pick<ResourceOptions, 'threads' | 'memory'> {
  config: ClusterConfig;
  /** The data directory, or one on each disk. */
  data: string | readonly string[];
  /** The shared paths and S3 URLs within which jobs may read and write. By default there are none. */
  allowPaths?: readonly string[];
  /** Refuses jobs and connections that are not encrypted. */
  requireTls?: boolean;
  /** HOST:PORT for the shuffle. By default a free port on loopback. */
  listen?: string;
  /**
   * The host name that other nodes connect to. The default is the listening host, or this machine's name for a
   * wildcard address.
   */
  advertise?: string;
  /** The node's name. The default is the name stored in the data directory, or a generated one. */
  name?: string;
  /** Stops the node. */
  signal: AbortSignal;
  onReady?(node: { name: string; address: string; getFreeDiskBytes(): number }): void;
  /** Receives every step, retry, lost peer and failure. */
  onEvent?(event: NodeEvent): void;
  /** Receives the Temporal SDK's error messages, such as for a lost connection. The node keeps running. */
  onError?(message: string): void;
}

const ORPHAN_CHECK_INTERVAL_MS = 5000;
/** The workflows cached on a dead node move to another node after this timeout. */
const STICKY_TIMEOUT_MS = 1000;

/**
 * Loads the SDK's native worker, which only nodes need. Its process-wide runtime must not handle signals or print
 * logs.
 */
async function loadWorkerSdk(onError: NodeOptions['onError']): Promise<typeof import('@temporalio/worker')> {
  const sdk = await import('@temporalio/worker');
  const logger = new sdk.DefaultLogger('ERROR', ({ message }) => onError?.(message));
  const logging = { filter: sdk.makeTelemetryFilterString({ core: 'ERROR', other: 'ERROR' }), forward: {} };
  try {
    sdk.Runtime.install({ logger, shutdownSignals: [], telemetryOptions: { logging } });
  } catch {
    // An earlier node or the caller has already installed a runtime.
  }
  return sdk;
}

/** Runs a node until `signal` stops it. */
export async function runNode({ config, signal, threads, memory, ...options }: NodeOptions): Promise<void> {
  await using disposables = new AsyncDisposableStack();
  const directory = new DataDirectory([options.data].flat());
  for (const root of directory.roots) disposables.defer(lockDirectory(root, `another node is using ${root}`));
  const allowedPaths = new AllowedPaths(options.allowPaths ?? []);
  const name = await directory.resolveNodeName(options.name);
  const jobs = new Map<string, NodeJob>();
  const transfers = disposables.use(
    new TransferThreads(threads ?? getAvailableCores(), createResourceResolver(directory, jobs)),
  );
  const server = await transfers.listen({
    secret: config.secret,
    listen: options.listen,
    requireTls: options.requireTls,
  });
  const host = options.advertise ?? (['0.0.0.0', '::'].includes(server.host) ? hostname() : server.host);
  const address = formatAddress({ host, port: server.port });
  const bootId = randomBytes(6).toString('hex');
  const runner = new StepRunner({
    node: name,
    address,
    bootId,
    directory,
    jobs,
    transfers,
    workerCache: disposables.use(createWorkerCache()),
    secret: config.secret,
    limits: { threads, memory },
    allowedPaths,
    requiresTls: options.requireTls ?? false,
    onEvent: (event) => options.onEvent?.(event),
  });
  disposables.defer(async () => {
    await Promise.all(
      jobs
        .keys()
        .map((id) => runner.endJob(id))
        .toArray(),
    );
  });

  const client = await connectToTemporal(config);
  disposables.defer(() => client.connection.close());
  const orphanCheck = setInterval(async () => {
    for (const { id, workflow, setNames } of jobs.values()) {
      const outcome = await client.workflow
        .getHandle(workflow.workflowId, workflow.runId)
        .describe()
        .then(
          ({ status }) => status.name,
          (error) => (error instanceof WorkflowNotFoundError ? 'FORGOTTEN' : 'RUNNING'),
        );
      // Unless the job was cancelled, it may have published these files while this node was unreachable.
      if (outcome !== 'RUNNING')
        await runner.cleanUp(id, outcome === 'CANCELLED' ? setNames : []).catch(() => {});
    }
  }, ORPHAN_CHECK_INTERVAL_MS);
  disposables.use(orphanCheck);

  disposables.use(await acquireLease(client, config, name, signal));

  const { NativeConnection, Worker } = await loadWorkerSdk(options.onError);
  const connection = await NativeConnection.connect(getConnectionOptions(config)).catch((error) => {
    throw createUnreachableError(config, error);
  });
  disposables.defer(() => connection.close());
  const common = {
    connection,
    namespace: config.namespace,
    dataConverter: createEncryptingConverter(config.secret),
    identity: formatIdentity(name),
  };
  const workers = await Promise.all([
    Worker.create({
      ...common,
      taskQueue: getNodeQueue(config, name),
      activities: { step: runner.runStep },
      maxHeartbeatThrottleInterval: HEARTBEAT_INTERVAL_MS,
      maxConcurrentActivityTaskExecutions: 1000,
      maxConcurrentActivityTaskPolls: POLL_COUNT,
    }),
    Worker.create({
      ...common,
      taskQueue: getClusterQueue(config),
      workflowBundle: { code: workflowCode },
      stickyQueueScheduleToStartTimeout: STICKY_TIMEOUT_MS,
      maxCachedWorkflows: 20,
      maxConcurrentWorkflowTaskExecutions: 10,
      maxConcurrentWorkflowTaskPolls: POLL_COUNT,
    }),
  ]);
  const stop = (): void => {
    for (const worker of workers) if (worker.getState() === 'RUNNING') worker.shutdown();
  };
  const running = workers.map((worker) => worker.run().finally(stop));
  let transferFailure: unknown;
  transfers.failed.catch((error) => {
    transferFailure = error;
    stop();
  });
  signal.addEventListener('abort', stop);
  if (signal.aborted) stop();
  else options.onReady?.({ name, address, getFreeDiskBytes: () => directory.getFreeSpace() });
  const failure = (await Promise.allSettled(running)).find((result) => result.status === 'rejected');
  if (transferFailure) throw transferFailure;
  if (failure)
    throw new TsortError('WORKER_DIED', `the Temporal worker failed: ${getErrorMessage(failure.reason)}`);
}
