import v8 from 'node:v8';
import type { Extent, StorageLocation, WorkerCache } from '@ts/runtime';
import type { ShuffleClient, Slice } from '@ts/shuffle';
import type { ResourceOptions } from '@ts/sort';
import type { RemoteAccess } from '@ts/sort/engine';
import type { DataDirectory } from '../datasets/data-directory.ts';
import type { AllowedPaths } from '../node/allowed-paths.ts';
import { getPartResource } from '../node/shuffle-resources.ts';
import type { Heartbeat, ObjectRef, PartLocation } from '../protocol.ts';
import type { TransferThreads } from '../transfer/threads.ts';
import type { NodeJob } from './node-job.ts';

/** The node's and the job's resources that a step uses. */
export interface StepContext {
  node: string;
  address: string;
  directory: DataDirectory;
  job: NodeJob;
  jobs: ReadonlyMap<string, NodeJob>;
  /** For small objects. The engine's workers use `remote`, and parts are copied by `transfers`. */
  shuffle: ShuffleClient;
  remote: Required<RemoteAccess>;
  transfers: TransferThreads;
  /** Keeps the engine's workers from one step for the next. */
  workerCache: WorkerCache;
  allowedPaths: AllowedPaths;
  /** The node's default limits. A job's settings override them. */
  limits: Pick<ResourceOptions, 'threads' | 'memory'>;
  signal: AbortSignal;
  reportProgress(progress: Omit<Heartbeat, 'elapsedMs'>): void;
}

export async function readRemote({ shuffle }: StepContext, address: string, slice: Slice): Promise<Buffer> {
  const bytes = Buffer.allocUnsafeSlow(slice[2]);
  await shuffle.read(address, [slice], bytes);
  return bytes;
}

export async function readObject<Value>(
  context: StepContext,
  { address, resource, byteLength }: ObjectRef,
): Promise<Value> {
  return v8.deserialize(await readRemote(context, address, [resource, 0, byteLength]));
}

/** Returns the extent of a part: a local file if this node stores the copy, otherwise a remote resource. */
export function getPartExtent(
  { node, directory, job }: StepContext,
  setName: string,
  { address, file, bytes, ...copy }: PartLocation,
): Extent {
  if (copy.node === node) job.readSetNames.add(setName);
  const location: StorageLocation =
    copy.node === node
      ? { kind: 'path', name: setName, path: directory.getPartPath({ setName, file }), direct: false }
      : { kind: 'remote', name: setName, address, resource: getPartResource({ setName, file }) };
  return { location, offset: 0, length: bytes };
}
