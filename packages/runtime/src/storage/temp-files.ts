import fs from 'node:fs';
import os from 'node:os';
import { runSystemCall, tryOrUndefined } from '../errors.ts';
import { createPartialPath } from '../output/partial.ts';
import { type IoChoice, openDirect } from './direct-io.ts';
import { isMemoryBacked } from './free-space.ts';
import type { DescriptorLocation } from './location.ts';

export const TEMP_DIRECTORY_HINT = 'choose another temp directory with -T';

export function isWritable(directory: string): boolean {
  return tryOrUndefined(() => fs.accessSync(`${directory}/.`, fs.constants.W_OK) ?? true) ?? false;
}

/**
 * Returns `requestedDirectories` if there are any. Otherwise returns TMPDIR, or else the first writable one of
 * `outputDirectory` and the system's temp directories. A memory-backed default is skipped, because spilling to it
 * would exceed the memory budget, so the result can be empty.
 */
export function chooseTempDirectories(
  requestedDirectories: readonly string[],
  outputDirectory: string | undefined,
): string[] {
  if (requestedDirectories.length > 0) return [...requestedDirectories];
  const { TMPDIR } = process.env;
  if (TMPDIR && !isMemoryBacked(TMPDIR)) return [TMPDIR];
  const isUsable = (directory?: string): directory is string =>
    directory !== undefined && isWritable(directory) && !isMemoryBacked(directory);
  const directory = isUsable(outputDirectory)
    ? outputDirectory
    : [os.tmpdir(), '/tmp', '/var/tmp'].find(isUsable);
  return directory === undefined ? [] : [directory];
}

/** Creates a private, unlinked file, which the kernel frees however the process exits. */
export function createTempFile(directory: string, choice: IoChoice): DescriptorLocation {
  const name = `a temp file in ${directory}`;
  const path = createPartialPath(directory);
  const fd = runSystemCall(`create ${name}`, () => fs.openSync(path, 'wx+', 0o600), TEMP_DIRECTORY_HINT);
  try {
    return {
      kind: 'open',
      name,
      hint: TEMP_DIRECTORY_HINT,
      fd,
      directFd: openDirect(path, fs.constants.O_RDWR, name, choice),
    };
  } catch (error) {
    fs.closeSync(fd);
    throw error;
  } finally {
    runSystemCall(`create ${name}`, () => fs.unlinkSync(path), TEMP_DIRECTORY_HINT);
  }
}

/** Closes the last descriptor asynchronously, because freeing the blocks of a large file is slow. An empty file needs no thread for that. */
export async function closeTempFile({ fd, directFd }: DescriptorLocation): Promise<void> {
  if (directFd !== undefined) fs.closeSync(directFd);
  if (fs.fstatSync(fd).size === 0) fs.closeSync(fd);
  else await new Promise((resolve) => fs.close(fd, resolve));
}
