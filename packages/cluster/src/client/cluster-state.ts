// What the client derives from the state of the cluster before it starts a job.
import { requireInteger, TsortError } from '@ts/runtime';
import { version } from '../../package.json';
import { type ClusterConfig, requireName } from '../config.ts';
import { MIN_GENERATION_STEP } from '../datasets/manifest.ts';
import type { ClusterState, WriteRequest } from '../job-messages.ts';
import { type LiveNode, type NodeQueue, PROTOCOL_VERSION } from '../protocol.ts';
import type { WriteOptions } from './sort-request.ts';

const MAX_REPLICAS = 16;

/** The nodes to run a job on, and their state just before it. */
export type DiscoveredState = ClusterState & { candidates: NodeQueue[] };

/** Binds a request to the generation of `set` that `state` has. */
export function createWriteRequest(
  { dataSets }: DiscoveredState,
  setName: string,
  { replicas, defaultReplicas = 2, overwrite }: WriteOptions,
): WriteRequest {
  const current = dataSets.find(({ name }) => name === setName);
  const replaced = current?.removed ? undefined : current;
  if (replaced && !overwrite)
    throw new TsortError('OUTPUT_REFUSED', `the data set '${setName}' exists; replace it with --overwrite`);
  const baseGeneration = current?.generation ?? 0;
  const replicaCount = replicas ?? Math.max(defaultReplicas, replaced?.replicas ?? 0);
  return {
    setName: requireName('a data set', setName),
    replicas: requireInteger('the number of replicas', replicaCount, 1, MAX_REPLICAS),
    baseGeneration,
    generation: Math.max(Date.now(), baseGeneration + MIN_GENERATION_STEP),
  };
}

/** Throws, with their names, if some nodes cannot run a job of this client. */
export function requireCompatibleNodes(nodes: readonly LiveNode[], { plaintext }: ClusterConfig): void {
  const others = nodes
    .filter((node) => node.protocolVersion !== PROTOCOL_VERSION)
    .map((node) => `${node.name} (${node.version ?? 'before 0.1.0'})`);
  if (others.length > 0)
    throw new TsortError(
      'INVALID_OPTION',
      `this client (${version}) is incompatible with the nodes ${others.join(', ')}; install one version everywhere`,
    );
  const refusing = plaintext ? nodes.filter((node) => node.requiresTls).map((node) => node.name) : [];
  if (refusing.length > 0)
    throw new TsortError('EACCES', `the nodes ${refusing.join(', ')} refuse --plaintext`);
}
