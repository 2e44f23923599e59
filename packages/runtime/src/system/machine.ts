// What this process may use. Node's own answers miss some of a container's limits, such as a quota in cgroup v1.
import fs from 'node:fs';
import os from 'node:os';
import { posix } from 'node:path';
import { requireInteger, tryOrUndefined } from '../errors.ts';

export const MAX_THREADS = 1024;
/** A container can be resized while it runs, but reading its limits takes a millisecond. */
const LIMIT_CACHE_SECONDS = 1;

/** Reads a file of /proc or /sys, and returns '' if it does not exist. */
export type SystemFiles = (path: string) => string;

// Most of a cgroup's files that are tried do not exist, and an exception takes longer than a read.
export const readSystemFile: SystemFiles = (path) =>
  tryOrUndefined(() => (fs.existsSync(path) ? fs.readFileSync(path, 'latin1') : '')) ?? '';

/** Returns a function that repeats the result of `readLimits` for LIMIT_CACHE_SECONDS. */
function cacheLimits<Limits>(readLimits: () => Limits): () => Limits {
  let cached: { limits: Limits; endTime: number } | undefined;
  return () => {
    if (!cached || process.uptime() > cached.endTime)
      cached = { limits: readLimits(), endTime: process.uptime() + LIMIT_CACHE_SECONDS };
    return cached.limits;
  };
}

/** Returns this process's control group for `controller` and its ancestors, in both versions: any of them may set a limit. */
function getControlGroups(controller: string, read: SystemFiles): string[] {
  const directories: string[] = [];
  for (const [, names, group] of read('/proc/self/cgroup').matchAll(/^\d+:([^:\n]*):(\/.*)$/gm)) {
    if (names !== '' && !names!.split(',').includes(controller)) continue;
    for (let path = group!; ; path = posix.dirname(path)) {
      directories.push(posix.resolve('/sys/fs/cgroup', names ? controller : '', `.${path}`));
      if (path === '/') break;
    }
  }
  return directories;
}

export function getCpuQuota(read: SystemFiles = readSystemFile): number {
  const quotas = getControlGroups('cpu', read).map((group) => {
    const text =
      read(`${group}/cpu.max`) ||
      `${read(`${group}/cpu.cfs_quota_us`)} ${read(`${group}/cpu.cfs_period_us`)}`;
    const [quota, period] = text.trim().split(/\s+/).map(Number);
    return quota! / period!;
  });
  return Math.ceil(Math.min(...quotas.filter((quota) => quota > 0)));
}

function listMemoryLimits(read: SystemFiles = readSystemFile): { group: string; limit: number }[] {
  return getControlGroups('memory', read).flatMap((group) => {
    const limits = ['max', 'high', 'limit_in_bytes'].map((name) => Number(read(`${group}/memory.${name}`)));
    const limit = Math.min(...limits.filter((bytes) => bytes > 0));
    return limit > 2 ** 60 ? [] : { group, limit };
  });
}

/** Returns the free memory within the cgroup's limit. The page cache counts as free, since the kernel reclaims it. */
export function getContainerMemory(read: SystemFiles, limits = listMemoryLimits(read)): number {
  const left = limits.map(({ group, limit }) => {
    // Files on tmpfs (shmem) are reported as page cache, but the kernel cannot drop them.
    const stat = read(`${group}/memory.stat`);
    const getCounter = (pattern: RegExp): number => Number(pattern.exec(stat)?.[1] ?? 0);
    const shmemBytes = getCounter(/^total_shmem (\d+)/m) || getCounter(/^shmem (\d+)/m);
    return limit - getCounter(/^(?:anon|total_rss) (\d+)/m) - shmemBytes;
  });
  return Math.min(...left);
}

const getCachedCpuQuota = cacheLimits(getCpuQuota);
const getCachedMemoryLimits = cacheLimits(listMemoryLimits);

export function getAvailableCores(): number {
  return Math.min(os.availableParallelism(), getCachedCpuQuota(), MAX_THREADS);
}

export function getAvailableMemory(): number {
  // Only Linux counts reclaimable cache as free; elsewhere "free" is near zero on any busy machine.
  const free = process.platform === 'linux' ? os.freemem() : Math.max(os.freemem(), os.totalmem() / 2);
  return Math.min(free, getContainerMemory(readSystemFile, getCachedMemoryLimits()));
}

/** Returns the memory of the host, or the cgroup's limit if that is lower. */
export function getTotalMemory(): number {
  return Math.min(os.totalmem(), process.constrainedMemory() || Infinity);
}

/** Returns how much can be written before the kernel starts flushing it: Linux's default dirty_background_ratio. */
export function getPageCacheCapacity(): number {
  return getAvailableMemory() / 10;
}

export function resolveThreads(threads: number | undefined): number {
  return threads === undefined
    ? getAvailableCores()
    : requireInteger('the thread count', threads, 1, MAX_THREADS);
}
