import fs from 'node:fs';
import { dirname, join } from 'node:path';
import {
  getErrorCode,
  requireInteger,
  runSystemCall,
  TsortError,
  tryOrUndefined,
  wrapSystemError,
} from '../errors.ts';
import { forEachYielding } from '../event-loop.ts';
import type { Scope } from '../scope.ts';
import { canUseDirectIo, chooseWriteMode } from '../storage/direct-io.ts';
import { listDirectory } from '../storage/directory-input.ts';
import type { PathLocation } from '../storage/location.ts';
import { formatManifest, MANIFEST_NAME, readManifest } from '../storage/parts-manifest.ts';
import { shouldSync, type WriteOptions } from './file-output.ts';
import { copyMetadata } from './metadata.ts';
import { createPartialPath, removeOrphanedPartials, removePath } from './partial.ts';
import { syncDescriptor, syncDirectory, syncPublishedName, withDescriptor } from './sync.ts';
import { followLinks, requireReplaceable } from './target-path.ts';

export const MAX_PARTS = 100_000;

/** Describes all parts of an output as plain data, which can be sent to a worker thread. */
export interface PartSet {
  /** The partial directory that contains the parts until the commit. */
  path: string;
  /** The output directory as the user named it, for messages. */
  name: string;
  count: number;
  /** The file name extension of each part, such as `.csv`, or an empty string. */
  suffix: string;
  direct: boolean;
}

export interface PartsOutput {
  kind: 'parts';
  /** The directory that contains the partial directory. */
  directory: string;
  parts: PartSet;
  /** Raises the number of parts to `count`. Call it before the first write. */
  addParts(count: number): Promise<void>;
  commit(): Promise<void>;
}

export function formatPartName(index: number, suffix: string): string {
  return `part-${String(index).padStart(5, '0')}${suffix}`;
}

function* iteratePartNames(parts: PartSet): Generator<string> {
  for (let index = 0; index < parts.count; index++) yield formatPartName(index, parts.suffix);
}

export function getPartLocation(parts: PartSet, index: number): PathLocation {
  const partName = formatPartName(index, parts.suffix);
  return {
    kind: 'path',
    name: join(parts.name, partName),
    path: join(parts.path, partName),
    direct: parts.direct,
  };
}

/**
 * Throws unless `path` is absent, or a directory whose manifest lists every file in it with its size. Returns the
 * path of the first existing part, if there is one.
 */
async function inspectOldParts({ signal }: Scope, path: string, name: string): Promise<string | undefined> {
  const stats = runSystemCall(`write ${name}`, () => fs.statSync(path, { throwIfNoEntry: false }));
  if (!stats) return undefined;
  if (!stats.isDirectory())
    throw new TsortError('OUTPUT_REFUSED', `${name} is a file, but --parts writes a directory`);
  const entryNames = await listDirectory(path, signal, name);
  const partSizes = entryNames.includes(MANIFEST_NAME)
    ? await readManifest(path, signal).catch((error) => {
        if (getErrorCode(error) !== 'DATA_DAMAGED') throw error;
      })
    : undefined;
  let firstPartName: string | undefined;
  await forEachYielding(entryNames, signal, (entryName) => {
    const entryStats = runSystemCall(`list ${name}`, () => fs.lstatSync(join(path, entryName)));
    const isManifest = entryName === MANIFEST_NAME;
    if (!partSizes || !entryStats.isFile() || !(isManifest || partSizes.get(entryName) === entryStats.size)) {
      const message = `${name} contains ${entryName}, which tsort did not write; empty the directory or choose another output`;
      throw new TsortError('OUTPUT_REFUSED', message);
    }
    if (!isManifest && (firstPartName === undefined || entryName < firstPartName)) firstPartName = entryName;
  });
  return firstPartName && join(path, firstPartName);
}

/**
 * A directory cannot be renamed over a non-empty one, so the old directory is first renamed to a backup name that no
 * job removes. It ends up at `partialPath`, which the scope removes.
 */
function swapDirectories(partialPath: string, targetPath: string): void {
  const backupPath = `${targetPath}.old-${process.pid}`;
  fs.renameSync(targetPath, backupPath);
  try {
    fs.renameSync(partialPath, targetPath);
  } catch (error) {
    fs.renameSync(backupPath, targetPath);
    throw error;
  }
  tryOrUndefined(() => fs.renameSync(backupPath, partialPath));
}

async function removePartsDirectory(path: string): Promise<void> {
  const names = await listDirectory(path, undefined).catch(() => []);
  await forEachYielding(names, undefined, (name) => tryOrUndefined(() => fs.unlinkSync(join(path, name))));
  removePath(path);
}

/** Creates a directory of `count` files atomically. */
export async function createParts(
  scope: Scope,
  name: string,
  count: number,
  options: WriteOptions & { partSuffix?: string } = {},
): Promise<PartsOutput> {
  requireInteger('the number of parts', count, 1, MAX_PARTS);
  const { signal } = scope;
  const action = `write ${name}`;
  const oldPartPath = await inspectOldParts(scope, name, name);
  const targetExists = fs.existsSync(name);
  const targetPath = targetExists ? fs.realpathSync.native(name) : followLinks(name);
  if (targetExists) requireReplaceable(targetPath, name);
  const directory = dirname(targetPath);
  removeOrphanedPartials(directory);

  const partialPath = createPartialPath(directory);
  runSystemCall(action, () => fs.mkdirSync(partialPath, targetExists ? 0o700 : 0o777));
  scope.onRollback(() => removePartsDirectory(partialPath));
  // Without an old part to copy metadata from, the parts inherit the old directory's group and default ACL.
  if (targetExists && !oldPartPath) runSystemCall(action, () => copyMetadata(targetPath, partialPath));
  const fileMode = oldPartPath ? 0o600 : 0o666;
  const parts: PartSet = {
    path: partialPath,
    name,
    count: 0,
    suffix: options.partSuffix ?? '',
    direct: false,
  };
  async function addParts(totalCount: number): Promise<void> {
    const newNames = iteratePartNames(parts).drop(parts.count);
    parts.count = requireInteger('the number of parts', totalCount, parts.count || 1, MAX_PARTS);
    await forEachYielding(newNames, signal, (partName) =>
      runSystemCall(action, () => fs.closeSync(fs.openSync(join(partialPath, partName), 'wx', fileMode))),
    );
  }
  await addParts(count);
  const ioChoice = chooseWriteMode(options.io, options.bytes ?? 0, shouldSync(options, targetExists));
  parts.direct = canUseDirectIo(getPartLocation(parts, 0).path, name, ioChoice);

  /** Closing a writable descriptor also reports the write errors that a network file system has deferred. */
  function finishFile(fileName: string, isSynced: boolean): Promise<void> {
    const path = join(partialPath, fileName);
    return withDescriptor(path, fs.constants.O_WRONLY, `write ${join(name, fileName)}`, async (fd) => {
      const oldPath =
        oldPartPath && [join(targetPath, fileName), oldPartPath].find((each) => fs.existsSync(each));
      if (oldPath) copyMetadata(oldPath, path);
      if (isSynced) await scope.race(syncDescriptor(fd, join(name, fileName)));
    });
  }

  async function publish(): Promise<void> {
    const isReplacing = fs.existsSync(targetPath);
    const isSynced = shouldSync(options, isReplacing);
    const entries = iteratePartNames(parts).map((partName) => ({
      name: partName,
      bytes: fs.statSync(join(partialPath, partName)).size,
    }));
    const manifest = await formatManifest(entries, signal);
    fs.writeFileSync(join(partialPath, MANIFEST_NAME), manifest, { encoding: 'utf8', mode: fileMode });
    await forEachYielding(iteratePartNames(parts), signal, (partName) => finishFile(partName, isSynced));
    await finishFile(MANIFEST_NAME, isSynced);
    if (isReplacing) copyMetadata(targetPath, partialPath);
    if (isSynced) await syncDirectory(partialPath);
    // Syncing can take long, so the old directory is checked for new files afterwards.
    await inspectOldParts(scope, targetPath, name);
    await options.beforePublish?.();
    signal?.throwIfAborted();
    (isReplacing ? swapDirectories : fs.renameSync)(partialPath, targetPath);
    if (isSynced) await syncPublishedName(directory, name);
  }

  const commit = (): Promise<void> =>
    publish().catch((error) => Promise.reject(wrapSystemError(error, action)));
  return { kind: 'parts', directory, parts, addParts, commit };
}
