// Node discovery. Temporal lists the workers that poll a task queue, but forgets them when it restarts. Each node
// therefore also holds a lease, which is a workflow that no worker runs and that ends at its execution timeout.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Client } from '@temporalio/client';
import { NamespaceNotFoundError } from '@temporalio/common';
import { Semaphore } from '@ts/shuffle';
import { type ClusterConfig, getClusterQueue, getNodeQueue } from '../config.ts';
import type { NodeQueue } from '../protocol.ts';

/** Values of Temporal's TaskQueueType and DescribeTaskQueueMode. */
const WORKFLOW_QUEUE_TYPE = 1;
const ACTIVITY_QUEUE_TYPE = 2;
const ENHANCED_MODE = 1;
/** Less than the five minutes for which Temporal lists a poller, so that clients do not wait for a killed node. */
const LEASE_TIMEOUT_MS = 200_000;
const LEASE_RENEWAL_MS = 60_000;
const LEASE_RELEASE_TIMEOUT_MS = 1000;
/** Covers a node's longest delay between polls (10 s) and Temporal's cache of the poller list (5 s). */
const RECONNECT_TIMEOUT_MS = 16_000;
const RETRY_DELAY_MS = 100;
const MAX_CONCURRENT_REQUESTS = 16;
/** An overloaded server can answer a listing as if its namespace did not exist. */
const MAX_LISTING_ATTEMPTS = 4;
const LISTING_RETRY_DELAY_MS = 1000;

/** The long polls that a node holds for steps, and as many for workflow tasks. A Temporal frontend allows 1,200 of each. */
export const POLL_COUNT = 2;

export type DiscoveredNode = NodeQueue & { pid: number };

/** Returns the identity that a node gives to Temporal. */
export function formatIdentity(name: string): string {
  return `${name} ${process.pid}`;
}

function getLeaseQueue(config: ClusterConfig): string {
  return `${getClusterQueue(config)}.leases`;
}

/** Returns the pollers' identities. The default mode would report only one of the queue's partitions. */
async function listPollers(client: Client, queue: string, queueType: number): Promise<string[]> {
  const { versionsInfo } = await client.workflowService.describeTaskQueue({
    namespace: client.options.namespace,
    taskQueue: { name: queue },
    apiMode: ENHANCED_MODE,
    taskQueueTypes: [queueType],
    reportPollers: true,
  });
  return Object.values(versionsInfo)
    .flatMap(({ typesInfo }) => typesInfo?.[queueType]?.pollers ?? [])
    .map(({ identity }) => identity ?? '');
}

/** Returns the identities of the nodes that hold a lease. */
async function listLeases(client: Client, config: ClusterConfig, workflowId?: string): Promise<string[]> {
  const condition = workflowId ? `WorkflowId = '${workflowId}'` : `TaskQueue = '${getLeaseQueue(config)}'`;
  const query = `${condition} AND ExecutionStatus = 'Running'`;
  for (let attempt = 1; ; attempt++) {
    try {
      return await Array.fromAsync(client.workflow.list({ query }), ({ memo }) => `${memo?.identity}`);
    } catch (error) {
      if (!(error instanceof NamespaceNotFoundError) || attempt === MAX_LISTING_ATTEMPTS) throw error;
      await sleep(LISTING_RETRY_DELAY_MS);
    }
  }
}

/** Registers a node, and resolves once clients can discover it. The lease is renewed until it is disposed of. */
export async function acquireLease(
  client: Client,
  config: ClusterConfig,
  name: string,
  signal: AbortSignal,
): Promise<AsyncDisposable> {
  const identity = formatIdentity(name);
  const workflowId = `${getLeaseQueue(config)}.${name}`;
  const renewLease = (): Promise<unknown> =>
    client.workflow.start('tsortNodeLease', {
      taskQueue: getLeaseQueue(config),
      workflowId,
      workflowIdConflictPolicy: 'TERMINATE_EXISTING',
      workflowExecutionTimeout: LEASE_TIMEOUT_MS,
      memo: { identity },
    });
  await renewLease();
  // Temporal's workflow list is eventually consistent.
  while (!signal.aborted && !(await listLeases(client, config, workflowId)).includes(identity))
    await sleep(RETRY_DELAY_MS);
  // A renewal fails while Temporal is down, and the next one restores the lease.
  const timer = setInterval(() => renewLease().catch(() => {}), LEASE_RENEWAL_MS);
  return {
    async [Symbol.asyncDispose]() {
      clearInterval(timer);
      await client.connection
        .withDeadline(Date.now() + LEASE_RELEASE_TIMEOUT_MS, () =>
          client.workflow.getHandle(workflowId).terminate(),
        )
        .catch(() => {}); // The lease then expires.
    },
  };
}

/**
 * Returns the nodes that were running in the last few minutes; only a probe tells which are still alive.
 * After a restart of Temporal, it first waits for the nodes that hold a lease to reconnect.
 */
export async function discoverNodes(
  client: Client,
  config: ClusterConfig,
  signal?: AbortSignal,
): Promise<DiscoveredNode[]> {
  const parseIdentity = (identity: string): DiscoveredNode => {
    const [name = '', pid] = identity.split(' ');
    return { name, pid: Number(pid), queue: getNodeQueue(config, name) };
  };
  const leaseHolders = (await listLeases(client, config)).map(parseIdentity);
  const deadline = Date.now() + RECONNECT_TIMEOUT_MS;
  const semaphore = new Semaphore(MAX_CONCURRENT_REQUESTS);
  const waitUntilPolling = async ({ queue }: NodeQueue): Promise<void> => {
    while (!signal?.aborted && Date.now() < deadline) {
      if ((await semaphore.run(1, () => listPollers(client, queue, ACTIVITY_QUEUE_TYPE))).length > 0) return;
      await sleep(RETRY_DELAY_MS);
    }
  };
  await Promise.all(leaseHolders.map(waitUntilPolling));
  signal?.throwIfAborted();
  const pollers = (await listPollers(client, getClusterQueue(config), WORKFLOW_QUEUE_TYPE)).map(
    parseIdentity,
  );
  const nodesByName = new Map([...pollers, ...leaseHolders].map((node) => [node.name, node]));
  return [...nodesByName.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
}
