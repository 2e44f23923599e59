import { GiB } from '../numbers.ts';
import type { ResourceLimits } from '../system/resource-limits.ts';

/** The event loop of a worker takes up to four descriptors, and a task opens up to three files. */
const DESCRIPTORS_PER_WORKER = 7;
/** V8 aborts the process if it cannot reserve a new isolate's code range and heap. */
const ISOLATE_ADDRESS_SPACE_BYTES = GiB;
/** With the trap handler, V8 surrounds each WebAssembly memory with guard regions of this total size. */
const GUARDED_ARENA_BYTES = 10 * GiB;

/** Returns how many workers can start within `limits`, beside an arena on the calling thread. */
export function getMaxWorkerCount({ descriptorCount, addressSpaceBytes }: ResourceLimits): number {
  const byDescriptors = Math.floor(descriptorCount / DESCRIPTORS_PER_WORKER) - 1;
  const byAddressSpace =
    Math.floor(addressSpaceBytes / (ISOLATE_ADDRESS_SPACE_BYTES + GUARDED_ARENA_BYTES)) - 1;
  return Math.max(Math.min(byDescriptors, byAddressSpace), 0);
}
