// What a node's main thread and its transfer threads call in each other.
import type { ReadDigest, RemoteFailure } from '@ts/runtime';
import type { ConnectionOptions, ServerOptions } from '@ts/shuffle';
import type { PartDigest } from '../datasets/manifest.ts';

/** Where a resource is. A descriptor stays open, and the memory of runs keeps its content, until the lease is released. */
export type ResolvedResource =
  | { path: string; leaseId?: undefined }
  | { fd: number; directFd?: number; leaseId: number }
  | { bytes: Uint8Array; leaseId?: number };

/** Shared with the thread: whether the call is cancelled, and how many bytes it has processed. */
export type CallState = Float64Array;
export const IS_CANCELLED = 0;
export const DONE_BYTES = 1;

export type MainMethods = {
  resolveResource(input: { resource: string; isWrite: boolean }): Promise<ResolvedResource>;
  releaseLease(leaseId: number): void;
};

export interface CopyRequest {
  connection: ConnectionOptions;
  address: string;
  resource: string;
  /** The length of the resource or, if it is still being written, the resource that tells its progress. */
  end: number | string;
  target: { fd: number; name: string };
}

export type ThreadMethods = {
  /** Resolves to the port. */
  listen(options: Omit<ServerOptions, 'resources'>): Promise<number>;
  /** Reads only what `partial` lacks. */
  computeDigest(input: { path: string; partial?: ReadDigest; state: CallState }): Promise<PartDigest>;
  copyResource(
    input: CopyRequest & { state: CallState },
  ): Promise<PartDigest & { failures: RemoteFailure[] }>;
};
