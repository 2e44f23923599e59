// Names and removes partial output. A partial file's hidden name identifies its process, so that a later job can
// remove the files that a killed process left behind.
import fs from 'node:fs';
import { join } from 'node:path';
import { tryOrUndefined } from '../errors.ts';
import { getPidNamespaceId, isProcessRunning } from '../system/process-identity.ts';

const PARTIAL_NAME_PATTERN = /^\.tsort-(\w+)-(\d+)-\w+\.partial$/;
/** The PID of another host or container cannot be tested, so its files are removed after this long without a change. */
const IDLE_TIMEOUT_MS = 24 * 60 * 60 * 1000;

export function createPartialPath(directory: string): string {
  const randomSuffix = Math.random().toString(36).slice(2);
  return join(directory, `.tsort-${getPidNamespaceId()}-${process.pid}-${randomSuffix}.partial`);
}

/** Removes a file or a directory tree, and ignores errors. */
export function removePath(path: string): void {
  tryOrUndefined(() => fs.unlinkSync(path));
  if (fs.existsSync(path)) tryOrUndefined(() => fs.rmSync(path, { recursive: true, force: true }));
}

export function removeOrphanedPartials(directory: string): void {
  for (const name of tryOrUndefined(() => fs.readdirSync(directory)) ?? []) {
    const [, namespaceId, pid] = PARTIAL_NAME_PATTERN.exec(name) ?? [];
    if (!pid) continue;
    const path = join(directory, name);
    const idleMs = Date.now() - (tryOrUndefined(() => fs.lstatSync(path).ctimeMs) ?? Date.now());
    const isOrphaned =
      namespaceId === getPidNamespaceId() ? !isProcessRunning(Number(pid)) : idleMs > IDLE_TIMEOUT_MS;
    if (isOrphaned) removePath(path);
  }
}
