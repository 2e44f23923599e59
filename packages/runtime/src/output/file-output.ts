import fs from 'node:fs';
import { dirname } from 'node:path';
import { runSystemCall, TsortError } from '../errors.ts';
import type { Scope } from '../scope.ts';
import { chooseWriteMode, openDirect } from '../storage/direct-io.ts';
import type { DescriptorLocation, IoMode } from '../storage/location.ts';
import { copyMetadata } from './metadata.ts';
import { createPartialPath, removeOrphanedPartials, removePath } from './partial.ts';
import { checkDeferredWriteErrors, syncDescriptor, syncPublishedName } from './sync.ts';
import { followLinks, requireReplaceable } from './target-path.ts';

export interface WriteOptions {
  /** The expected size in bytes, which determines the default I/O mode. */
  bytes?: number;
  io?: IoMode;
  /** The default, `replacing`, syncs only if a crash could otherwise lose both the old and the new file. */
  sync?: 'always' | 'replacing' | 'never';
  /** `commit` calls this after syncing, immediately before the rename. If it throws, nothing is published. */
  beforePublish?: () => void | Promise<void>;
}

export interface FileOutput {
  kind: 'file';
  /** The directory that contains the partial file. */
  directory: string;
  partialPath: string;
  location: DescriptorLocation;
  /** Renames the complete partial file to the output path. */
  commit(): Promise<void>;
}

export function shouldSync({ sync = 'replacing' }: WriteOptions, isReplacing: boolean): boolean {
  return sync === 'always' || (sync === 'replacing' && isReplacing);
}

/** Creates a file atomically: it is written under a partial name in the target directory, and then renamed. */
export function createFile(scope: Scope, name: string, options: WriteOptions = {}): FileOutput {
  const action = `write ${name}`;
  const oldStats = runSystemCall(action, () => fs.statSync(name, { throwIfNoEntry: false }));
  if (oldStats?.isDirectory() || name.endsWith('/') || name === '') {
    const message = `cannot write ${name || "''"}: expected a file path; to write a directory, pass --parts`;
    throw new TsortError('EISDIR', message);
  }
  const targetPath = followLinks(name);
  if (oldStats) requireReplaceable(targetPath, name);
  const directory = dirname(targetPath);
  removeOrphanedPartials(directory);

  const partialPath = createPartialPath(directory);
  const fd = runSystemCall(action, () => fs.openSync(partialPath, 'wx+', oldStats ? 0o600 : 0o666));
  scope.onRollback(() => removePath(partialPath));
  scope.onRelease(() => fs.closeSync(fd));
  const ioChoice = chooseWriteMode(
    options.io,
    options.bytes ?? 0,
    shouldSync(options, oldStats !== undefined),
  );
  const directFd = openDirect(partialPath, fs.constants.O_RDWR, name, ioChoice);
  if (directFd !== undefined) scope.onRelease(() => fs.closeSync(directFd));

  async function commit(): Promise<void> {
    await scope.race(checkDeferredWriteErrors(fd, partialPath, name));
    const isReplacing = fs.existsSync(targetPath);
    const isSynced = shouldSync(options, isReplacing);
    if (isReplacing) runSystemCall(action, () => copyMetadata(targetPath, partialPath));
    if (isSynced) await scope.race(syncDescriptor(fd, name));
    await options.beforePublish?.();
    scope.signal?.throwIfAborted();
    runSystemCall(action, () => fs.renameSync(partialPath, targetPath));
    if (isSynced) await syncPublishedName(directory, name);
  }
  return { kind: 'file', directory, partialPath, location: { kind: 'open', name, fd, directFd }, commit };
}
