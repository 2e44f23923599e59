// Identifies processes in the names of lock files and partial files, which other hosts may see on a shared file system.
import fs from 'node:fs';
import os from 'node:os';
import { getErrorCode, tryOrUndefined } from '../errors.ts';
import { readSystemFile } from './machine.ts';

/** The index of `starttime` among the fields of /proc/PID/stat that follow `state`. */
const START_TIME_FIELD_INDEX = 18;

let pidNamespaceId: string | undefined;

/**
 * Returns a hash that is equal for two processes only if each can test the other's PID. It includes the kernel's
 * boot ID, because hosts may share a name, and the initial PID namespace has the same number on every host.
 */
export function getPidNamespaceId(): string {
  pidNamespaceId ??= [
    ...os.hostname(),
    ...readSystemFile('/proc/sys/kernel/random/boot_id'),
    ...(tryOrUndefined(() => fs.readlinkSync('/proc/self/ns/pid')) ?? ''),
  ]
    .reduce((hash, character) => (Math.imul(hash, 31) + character.charCodeAt(0)) >>> 0, 0)
    .toString(36);
  return pidNamespaceId;
}

export function isProcessRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return getErrorCode(error) !== 'ESRCH';
  }
}

/**
 * Returns the start time of a process, which distinguishes it from a later process with the same PID. The result is
 * undefined if the process has exited, and empty on a system without /proc.
 */
export function getProcessStartTime(pid: number): string | undefined {
  const [state, ...fields] = readSystemFile(`/proc/${pid}/stat`)
    .replace(/^.*\) /s, '')
    .split(' ');
  if (state === 'Z' || !isProcessRunning(pid)) return undefined;
  return fields[START_TIME_FIELD_INDEX] ?? '';
}
