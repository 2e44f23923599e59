// Manages the state directory of an unfinished in-place sort, which holds the journal, the data file and the runs.
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import {
  canUseDirectIo,
  type Extent,
  ExtentList,
  followLinks,
  type IoChoice,
  lockDirectory,
  runSystemCall,
  type Scope,
  type StorageLocation,
  syncDirectory,
  syncPath,
  TsortError,
  tryOrUndefined,
} from '@ts/runtime';
import {
  JOURNAL_NAME,
  type Journal,
  NEXT_JOURNAL_NAME,
  type Run,
  readJournal,
  writeJournal,
} from './journal.ts';

const DATA_NAME = 'data';
const RUN_NAME = /^run-\d+$/;

/** Returns the path of the state directory, which holds the records of `path` until its sort has finished. */
export function inPlaceDirectory(path: string): string {
  return `${followLinks(path)}.tsort-in-place`;
}

/** Returns the size of a file, or throws if a sort must not truncate it. */
export function requireConsumableFile(path: string, name: string): number {
  const stats = runSystemCall(`open ${name}`, () => fs.statSync(path));
  if (!stats.isFile())
    throw new TsortError('INVALID_INPUT', `${name} is not a regular file, so it cannot be sorted in place`);
  if (stats.nlink > 1)
    throw new TsortError('INVALID_INPUT', `${name} has other hard links, which would show it half consumed`);
  runSystemCall(`write ${name}`, () => fs.accessSync(path, fs.constants.R_OK | fs.constants.W_OK));
  return stats.size;
}

/** Syncs the new directory entry before the removal of the old one, so that a crash cannot lose the file. */
export async function renameDurably(oldPath: string, newPath: string): Promise<void> {
  runSystemCall(`move ${oldPath}`, () => fs.renameSync(oldPath, newPath));
  await syncDirectory(dirname(newPath));
  await syncDirectory(dirname(oldPath));
}

export class State {
  readonly target: string;
  readonly directory: string;
  readonly dataPath: string;
  /** Called after the worker threads have stopped and before the directory is unlocked. */
  beforeUnlock: (() => void) | undefined;
  private direct = false;

  /** Creates the state directory if it is missing, and locks it until `scope` ends. */
  constructor(
    scope: Scope,
    readonly name: string,
  ) {
    this.target = followLinks(name);
    this.directory = inPlaceDirectory(name);
    this.dataPath = join(this.directory, DATA_NAME);
    runSystemCall(`create ${this.directory}`, () =>
      fs.mkdirSync(this.directory, { recursive: true, mode: 0o700 }),
    );
    const unlock = lockDirectory(this.directory, `another tsort is sorting ${name} in place`);
    scope.onRelease(() => {
      this.beforeUnlock?.();
      unlock();
      tryOrUndefined(() => fs.rmdirSync(this.directory)); // This fails unless the directory is empty.
    });
  }

  /** Returns the journal of an interrupted sort. If the sort had not started or had finished, removes its state instead. */
  recover(): Journal | undefined {
    const journal = readJournal(this.directory);
    const hasData = fs.existsSync(this.dataPath);
    if (journal && hasData) return journal;
    const areRunsConsumed =
      journal?.runs.every((run) => run.consumed === run.bytes) ?? this.listRunNames().length === 0;
    if (hasData || !areRunsConsumed) {
      throw new TsortError(
        'DATA_DAMAGED',
        `${this.directory} is missing its ${hasData ? 'journal' : 'data file'}; nothing was changed`,
      );
    }
    this.clear();
    return undefined;
  }

  /** Writes the first journal, and moves the input into the state directory. */
  async begin(journal: Journal, inputPath: string): Promise<void> {
    await syncPath(inputPath, this.name);
    await syncDirectory(dirname(this.target));
    await writeJournal(this.directory, journal);
    await renameDurably(inputPath, this.dataPath);
  }

  /** Journals a step whose files are already synced, and then frees the space that is no longer referenced. */
  async commit(journal: Journal): Promise<void> {
    await writeJournal(this.directory, journal);
    this.trim(journal);
  }

  /** Truncates each file to the size that the journal references, and deletes empty runs. */
  trim({ dataBytes, runs }: Journal): void {
    const requiredSizes = new Map(
      runs.map((run) => [this.getRunPath(run), this.countLiveBlocks(run) * run.blockBytes]),
    );
    for (const path of [this.dataPath, ...this.listRunNames().map((name) => join(this.directory, name))]) {
      const size = path === this.dataPath ? dataBytes : (requiredSizes.get(path) ?? 0);
      runSystemCall(`truncate ${path}`, () => {
        // Truncate even before unlinking: a thread may have the file open, which would keep its space allocated.
        if (fs.statSync(path).size > size) fs.truncateSync(path, size);
        if (size === 0 && path !== this.dataPath) fs.unlinkSync(path);
      });
    }
  }

  async finish(): Promise<void> {
    this.requireNameFree();
    await renameDurably(this.dataPath, this.target);
    this.clear();
  }

  requireNameFree(): void {
    if (!fs.existsSync(this.target)) return;
    throw new TsortError(
      'OUTPUT_REFUSED',
      `cannot restore the name ${this.name}: another file was created at that path; move it away`,
    );
  }

  chooseIo(path: string, choice: IoChoice): void {
    this.direct = canUseDirectIo(path, this.name, choice);
  }

  getLocation(path: string, name = path): StorageLocation {
    return { kind: 'path', name, path, direct: this.direct };
  }

  getRunPath({ start }: Pick<Run, 'start'>): string {
    return join(this.directory, `run-${start}`);
  }

  /** Returns the extents of the run's blocks in key order. */
  listBlocks(run: Omit<Run, 'checksums' | 'consumed'>): Extent[] {
    const { bytes, blockBytes } = run;
    const location = this.getLocation(this.getRunPath(run));
    const blockCount = Math.ceil(bytes / blockBytes);
    return Array.from({ length: blockCount }, (_, blockIndex) => ({
      location,
      offset: (blockCount - 1 - blockIndex) * blockBytes,
      length: Math.min(blockBytes, bytes - blockIndex * blockBytes),
    }));
  }

  listUnconsumed(run: Run): Extent[] {
    return new ExtentList(this.listBlocks(run)).slice(run.consumed, run.bytes);
  }

  countLiveBlocks({ bytes, blockBytes, consumed }: Run): number {
    return consumed === bytes ? 0 : Math.ceil(bytes / blockBytes) - Math.floor(consumed / blockBytes);
  }

  private listRunNames(): string[] {
    return runSystemCall(`list ${this.directory}`, () => fs.readdirSync(this.directory)).filter((name) =>
      RUN_NAME.test(name),
    );
  }

  /** Removes the journal last, because `recover` treats a run without a journal as damage. */
  private clear(): void {
    for (const name of [...this.listRunNames(), NEXT_JOURNAL_NAME, JOURNAL_NAME]) {
      const path = join(this.directory, name);
      if (fs.existsSync(path)) runSystemCall(`remove ${path}`, () => fs.unlinkSync(path));
    }
  }
}
