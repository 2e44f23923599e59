// The part of a job's memory budget that threads reserve while the job runs. A pool is plain data over shared
// memory, so every thread can reserve from it without a message.
import { GiB, MiB } from '../numbers.ts';
import { getAvailableMemory, getTotalMemory } from '../system/machine.ts';

/** An adaptive pool checks the system's free memory each time its usage grows by this much. */
const CHECK_INTERVAL_BYTES = 32n * BigInt(MiB);
/** The share of the initially available memory that an adaptive pool leaves to other processes. */
const UNCLAIMED_SHARE = 0.3;
const USED_BYTES = 0;
/** The usage up to which the system's free memory has been checked. */
const CHECKED_BYTES = 1;

export interface MemoryPool {
  limitBytes: number;
  /** If set, reservations are refused while the host or the cgroup has less free memory than this. */
  minAvailableBytes: number | undefined;
  counters: BigInt64Array;
}

/**
 * With `isAdaptive`, `limitBytes` is a ceiling and not a claim: processes that started with the same free memory
 * stop reserving before they exhaust it together.
 */
export function createMemoryPool(limitBytes: number, isAdaptive: boolean): MemoryPool {
  const minAvailableBytes = isAdaptive
    ? Math.max(UNCLAIMED_SHARE * getAvailableMemory(), Math.min(getTotalMemory() / 2, GiB))
    : undefined;
  return { limitBytes, minAvailableBytes, counters: new BigInt64Array(new SharedArrayBuffer(16)) };
}

function isAvailable({ limitBytes, minAvailableBytes, counters }: MemoryPool, usedBytes: bigint): boolean {
  if (usedBytes > limitBytes) return false;
  if (minAvailableBytes === undefined || usedBytes <= Atomics.load(counters, CHECKED_BYTES)) return true;
  if (getAvailableMemory() < minAvailableBytes) return false;
  Atomics.store(counters, CHECKED_BYTES, usedBytes + CHECK_INTERVAL_BYTES);
  return true;
}

export function tryReserveMemory(pool: MemoryPool, byteLength: number): boolean {
  const requested = BigInt(byteLength);
  if (isAvailable(pool, Atomics.add(pool.counters, USED_BYTES, requested) + requested)) return true;
  Atomics.sub(pool.counters, USED_BYTES, requested);
  return false;
}

export function unreserveMemory({ counters }: MemoryPool, byteLength: number): void {
  Atomics.store(counters, CHECKED_BYTES, 0n);
  Atomics.sub(counters, USED_BYTES, BigInt(byteLength));
}

export function getUnreservedMemory({ limitBytes, counters }: MemoryPool): number {
  return limitBytes - Number(Atomics.load(counters, USED_BYTES));
}
