import fs from 'node:fs';
import { TsortError, tryOrUndefined } from '../errors.ts';
import { formatBytes } from '../numbers.ts';

const TMPFS_MAGIC = 0x01021994;
const RAMFS_MAGIC = 0x858458f6;

export interface SpaceRequirement {
  directory: string;
  bytes: number;
  /** Appended to the error message if the space is not available. */
  hint?: string;
}

export function isMemoryBacked(directory: string): boolean {
  return [TMPFS_MAGIC, RAMFS_MAGIC].includes(tryOrUndefined(() => fs.statfsSync(directory).type >>> 0) ?? 0);
}

/** Returns the free bytes in `directory`, or Infinity if its file system does not report them. */
export function getFreeSpace(directory: string): number {
  const stats = tryOrUndefined(() => fs.statfsSync(directory));
  // Block counts are in units of frsize. bsize is the preferred transfer size, which can be 256 times larger.
  return stats?.blocks ? stats.bavail * (stats.frsize || stats.bsize) : Infinity;
}

/** Returns an ENOSPC error for the first requirement that, added to earlier ones on its file system, exceeds the free space. */
export function findSpaceShortage(requirements: readonly SpaceRequirement[]): TsortError | undefined {
  const requiredBytesByDevice = new Map<number | undefined, number>();
  for (const { directory, bytes, hint } of requirements) {
    const device = tryOrUndefined(() => fs.statSync(directory).dev);
    const requiredBytes = (requiredBytesByDevice.get(device) ?? 0) + bytes;
    requiredBytesByDevice.set(device, requiredBytes);
    const freeBytes = getFreeSpace(directory);
    if (bytes === 0 || requiredBytes <= freeBytes) continue;
    const message = `no space left in ${directory}: ${formatBytes(requiredBytes)} needed, ${formatBytes(freeBytes)} free`;
    return new TsortError('ENOSPC', hint ? `${message}; ${hint}` : message);
  }
  return undefined;
}

export function requireFreeSpace(requirements: readonly SpaceRequirement[]): void {
  const shortage = findSpaceShortage(requirements);
  if (shortage) throw shortage;
}
