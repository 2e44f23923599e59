// Locks a directory. Node has no file locks, so each process creates a lock file that identifies it, and then looks
// for the lock files of other processes. Two processes that start together may both fail, but never both succeed.
import fs from 'node:fs';
import { join } from 'node:path';
import { runSystemCall, TsortError, tryOrUndefined } from '../errors.ts';
import { getPidNamespaceId, getProcessStartTime } from '../system/process-identity.ts';

const LOCK_NAME_PATTERN = /^lock-(\w+)-(\d+)-(\w*)-\w+$/;
/** A holder on another host or in another container shows that it is alive by updating its lock file's mtime. */
const HEARTBEAT_INTERVAL_MS = 2000;
const HEARTBEAT_TIMEOUT_MS = 30_000;

/** Returns the function that releases the lock. A lock whose holder has exited is taken over. */
export function lockDirectory(directory: string, busyMessage: string): () => void {
  const randomSuffix = Math.random().toString(36).slice(2);
  const ownName = `lock-${getPidNamespaceId()}-${process.pid}-${getProcessStartTime(process.pid)}-${randomSuffix}`;
  const path = join(directory, ownName);
  runSystemCall(`lock ${directory}`, () => fs.closeSync(fs.openSync(path, 'wx')));
  const heartbeatTimer = setInterval(
    () => tryOrUndefined(() => fs.utimesSync(path, new Date(), new Date())),
    HEARTBEAT_INTERVAL_MS,
  ).unref();
  const unlock = (): void => {
    clearInterval(heartbeatTimer);
    tryOrUndefined(() => fs.unlinkSync(path));
  };
  for (const name of runSystemCall(`lock ${directory}`, () => fs.readdirSync(directory))) {
    const [, namespaceId, pid, startTime] = LOCK_NAME_PATTERN.exec(name) ?? [];
    if (!pid || name === ownName) continue;
    const isLocal = namespaceId === getPidNamespaceId();
    const heartbeatAgeMs =
      Date.now() - (tryOrUndefined(() => fs.statSync(join(directory, name)).mtimeMs) ?? 0);
    if (
      isLocal
        ? [startTime, ''].includes(getProcessStartTime(Number(pid)))
        : heartbeatAgeMs < HEARTBEAT_TIMEOUT_MS
    ) {
      unlock();
      const holder = isLocal
        ? `process ${pid}`
        : `on another host; if that process has exited, its lock expires within ${HEARTBEAT_TIMEOUT_MS / 1000} s`;
      throw new TsortError('BUSY', `${busyMessage} (${holder})`);
    }
    tryOrUndefined(() => fs.unlinkSync(join(directory, name)));
  }
  return unlock;
}
