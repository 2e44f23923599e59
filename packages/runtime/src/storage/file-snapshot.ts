// Records the identity and state of an input file, to detect that it was modified during a job.
import fs from 'node:fs';
import { TsortError, tryOrUndefined } from '../errors.ts';

/** Keeps only these fields of fs.Stats, because a job can have tens of thousands of inputs. */
export interface FileSnapshot extends Pick<fs.Stats, 'dev' | 'ino' | 'size' | 'mtimeMs'> {
  /** An absolute path, or a descriptor. */
  source: string | number;
  /** Set if the file may grow: a hash of the bytes before `size`. */
  tailHash?: number;
}

export function createFileSnapshot(
  source: string | number,
  { dev, ino, size, mtimeMs }: fs.Stats,
): FileSnapshot {
  return { source, dev, ino, size, mtimeMs };
}

/** Returns the stats of a path or a descriptor, or undefined if the call fails. */
export function tryStat(source: string | number): fs.Stats | undefined {
  return tryOrUndefined(() => (typeof source === 'number' ? fs.fstatSync(source) : fs.statSync(source)));
}

export function requireFileUnchanged({ source, ino, size, mtimeMs }: FileSnapshot, name: string): void {
  const stats = tryStat(source);
  if (stats?.size === size && stats.ino === ino && stats.mtimeMs === mtimeMs) return;
  throw new TsortError('INPUT_CHANGED', `${name} changed while it was being read`);
}
