// One node's share of an in-place sort across a cluster. It is sorted in place, then slices of all shares replace it as
// runs, and these are merged in place. Every method may be repeated after an interruption. The directory holds:
//
//     sorted    the sorted share, in which holes replace what has been sent
//     merged    the result
//
// and, while either is being written, its state directory.
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { type FixedFormat, mayHaveInvalidKeys } from '@ts/records/engine';
import {
  canPunchHoles,
  copyToSharedMemory,
  type Extent,
  formatBytes,
  getFreeSpace,
  punchHole,
  runSystemCall,
  Scope,
  sum,
  syncDirectory,
  syncPath,
  TsortError,
} from '@ts/runtime';
import { cutSources } from '../algorithms/merge-phase.ts';
import type { Engine, RemoteAccess } from '../execution/engine.ts';
import type { SortStats } from '../execution/recorder.ts';
import { requireSortableInPlace } from '../guards/fixed-records.ts';
import type { ResourceOptions } from '../options.ts';
import { type Journal, readJournal } from './journal.ts';
import { planInPlace, requireOnePass } from './plan.ts';
import { createJournal, runSteps, startInPlaceEngine } from './run-steps.ts';
import { inPlaceDirectory, renameDurably, requireConsumableFile, State } from './state.ts';
import { listBlocks } from './steps.ts';

/** Each round of the exchange syncs every node, so more would take too long. */
const MAX_ROUNDS = 1000;

export interface ShareOptions extends ResourceOptions {
  format: FixedFormat;
  /** The length of the share, which the exchange preserves. */
  byteLength: number;
  remote: RemoteAccess;
}

/** A part file, whose ends need not be record boundaries. */
export interface ShareInput {
  path: string;
  byteLength: number;
  skippedBytes: number;
  /** The rest of the last record, from the following parts. */
  appended: Uint8Array;
}

/** `unsorted` lasts until the slices have been selected. */
export type ShareProgress = { stage: 'unsorted' | 'receiving' | 'merging'; receivedFraction: number };

export class InPlaceShare {
  readonly sortedPath: string;
  private readonly mergedPath: string;

  /** `resultPath` gets the merged share. */
  constructor(
    private readonly directory: string,
    private readonly resultPath: string,
    private readonly options: ShareOptions,
  ) {
    this.sortedPath = join(directory, 'sorted');
    this.mergedPath = join(directory, 'merged');
  }

  /** Returns undefined if neither the input nor the sort's state exists. */
  readProgress(inputPath: string): ShareProgress | undefined {
    const readJournalOf = (path: string): Journal | undefined =>
      fs.existsSync(this.directory) ? readJournal(inPlaceDirectory(path)) : undefined;
    const journal = readJournalOf(this.mergedPath);
    if (journal?.phase === 'receiving')
      return { stage: 'receiving', receivedFraction: journal.exchange!.receivedFraction };
    if (journal || [this.mergedPath, this.resultPath].some(fs.existsSync))
      return { stage: 'merging', receivedFraction: 1 };
    const hasRecords = [inputPath, this.sortedPath].some(fs.existsSync) || readJournalOf(this.sortedPath);
    return hasRecords ? { stage: 'unsorted', receivedFraction: 0 } : undefined;
  }

  /** Throws if the sort could not finish, and changes nothing. With `sniffedName`, it also refuses text. */
  async check(input: ShareInput, shareCount: number, sniffedName: string | undefined): Promise<void> {
    const { format, byteLength, signal } = this.options;
    const { path, skippedBytes, appended } = input;
    requireConsumableFile(path, path);
    if (sniffedName) requireSortableInPlace(path, sniffedName, { recordSize: format.recordSize });
    if (!canPunchHoles(dirname(path)))
      throw new TsortError(
        'INVALID_OPTION',
        `--in-place needs Linux, node:ffi and a file system that can punch holes in ${path}`,
      );
    await Scope.run(signal, async (scope) => {
      const { plan, pool } = this.startEngine(scope, undefined);
      const freeBytes = getFreeSpace(dirname(path));
      const { runBytes } = planInPlace(plan, format, byteLength, freeBytes);
      const runCount = Math.max(Math.ceil(byteLength / runBytes), shareCount);
      requireOnePass(plan, format, runCount, runCount, freeBytes);
      if (!mayHaveInvalidKeys(format)) return;
      const end = input.byteLength - (appended.length > 0 ? format.recordSize - appended.length : 0);
      const blocks = listBlocks(
        { kind: 'path', name: path, path, direct: false },
        skippedBytes,
        end,
        runBytes,
      );
      if (appended.length > 0) {
        const start = await Array.fromAsync(fs.createReadStream(path, { start: end }));
        blocks.push(copyToSharedMemory(`the last record of ${path}`, Buffer.concat([...start, appended])));
      }
      await pool.runStage('checkKeys', { format, blocks }, { taskCount: blocks.length });
    });
  }

  /** Consumes the input into `sortedPath`. Resolves to undefined if that had been done. */
  sort({ path, byteLength, skippedBytes, appended }: ShareInput): Promise<SortStats | undefined> {
    const { options } = this;
    return Scope.run(options.signal, async (scope) => {
      const state = await this.openState(scope, this.sortedPath);
      const unfinished = state.recover();
      if (unfinished) return runSteps(scope, state, unfinished, undefined, options);
      if (fs.existsSync(this.sortedPath)) return undefined;
      runSystemCall(`write ${path}`, () => {
        fs.truncateSync(path, Math.min(byteLength, fs.statSync(path).size));
        fs.appendFileSync(path, appended);
      });
      if (fs.statSync(path).size !== byteLength + appended.length)
        throw new TsortError('DATA_DAMAGED', `${path} is shorter than ${byteLength} bytes`);
      const dataBytes = options.byteLength && skippedBytes + options.byteLength;
      return runSteps(
        scope,
        state,
        { ...createJournal(options.format, options.byteLength), dataBytes, skippedBytes },
        path,
        options,
      );
    });
  }

  /**
   * Finds, by multiway selection, the slice of each sorted share that belongs to this one, which starts at `outputOffset` of the
   * result. `stepFraction` is how much of the slices one round may bring, if `copyCount` shares use this disk.
   */
  selectSlices(
    sources: Extent[],
    outputOffset: number,
    copyCount: number,
  ): Promise<{ slices: [number, number][]; stepFraction: number }> {
    const { format, byteLength, signal, remote } = this.options;
    return Scope.run(signal, async (scope) => {
      const state = await this.openState(scope, this.mergedPath);
      const engine = this.startEngine(scope, remote);
      const freeBytes = getFreeSpace(this.directory);
      const { stepBytes, blockBytes } = planInPlace(
        engine.plan,
        format,
        byteLength,
        freeBytes / copyCount,
        sources.length,
      );
      const stepFraction = Math.min(stepBytes / byteLength, 1);
      if (stepFraction * MAX_ROUNDS < 1)
        throw new TsortError(
          'ENOSPC',
          `${formatBytes(freeBytes)} of free space in ${this.directory} is too little to exchange ${formatBytes(byteLength)}`,
        );
      const stored = readJournal(state.directory);
      if (stored) return { slices: stored.exchange!.slices, stepFraction };
      const runs = sources.map((source) => ({
        extents: [source],
        recordBytes: source.length,
        maxRecordBytes: format.recordSize,
      }));
      const [starts, ends] = (await cutSources(engine, format, runs, [
        outputOffset,
        outputOffset + byteLength,
      ]))!;
      const slices = sources.map((_, index): [number, number] => [
        starts![index]!.offset,
        ends![index]!.offset,
      ]);
      const lengths = slices.map(([start, end]) => end - start).filter((length) => length > 0);
      runSystemCall(`create ${state.dataPath}`, () => fs.writeFileSync(state.dataPath, ''));
      await state.commit({
        ...createJournal(format, byteLength),
        phase: 'receiving',
        dataBytes: 0,
        runs: lengths.map((bytes, index) => ({
          start: sum(lengths.slice(0, index), Number),
          bytes,
          blockBytes,
          checksums: [],
          consumed: 0,
        })),
        exchange: { slices, receivedFraction: 0 },
      });
      return { slices, stepFraction };
    });
  }

  /** Frees the first `fraction` of each slice of this share. Every receiver must have synced that much. */
  freeSent(slices: readonly [number, number][], fraction: number): void {
    for (const [start, end] of slices)
      punchHole(this.sortedPath, start, Math.floor((end - start) * fraction));
  }

  /**
   * Copies and syncs the first `fraction` of every slice. All shares send and receive the same fraction of their length
   * in a round, so none grows, whatever the keys.
   */
  receiveSlices(sources: Extent[], fraction: number): Promise<SortStats> {
    const { signal, remote } = this.options;
    return Scope.run(signal, async (scope) => {
      const state = new State(scope, this.mergedPath);
      const journal = readJournal(state.directory)!;
      const { slices, receivedFraction } = journal.exchange!;
      const origins = slices.flatMap(([start, end], index) =>
        end > start ? { ...sources[index]!, offset: start } : [],
      );
      const copies = journal.runs.flatMap((run, runIndex) => {
        const { location, offset } = origins[runIndex]!;
        const blockCount = Math.ceil((run.bytes * fraction) / run.blockBytes);
        const blocks = state.listBlocks(run).map((target, block) => {
          const source = { location, offset: offset + block * run.blockBytes, length: target.length };
          return { run, sources: [source], target, position: (block * run.blockBytes) / run.bytes };
        });
        return blocks.slice(run.checksums.length, blockCount);
      });
      // This order uses all links at once.
      copies.sort((a, b) => a.position - b.position);
      const paths = new Set(copies.map(({ run }) => state.getRunPath(run)));
      for (const path of paths)
        runSystemCall(`create ${path}`, () => fs.appendFileSync(path, '', { mode: 0o600 }));
      const { plan, pool, recorder } = this.startEngine(scope, remote);
      await recorder.timeStage('exchange', async (onProgress) => {
        await pool.runStage(
          'copyExtents',
          copies.map(({ sources, target }) => ({ sources, target })),
          {
            taskCount: copies.length,
            onProgress,
            onResult: (checksum, index) => copies[index]!.run.checksums.push(checksum),
          },
        );
        for (const path of paths) await syncPath(path);
      });
      await state.commit({
        ...journal,
        exchange: { slices, receivedFraction: Math.max(receivedFraction, fraction) },
      });
      return recorder.getStats(plan, 0);
    });
  }

  /** Merges the runs into the result. Every share must have received all of its slices. Resolves to undefined if that had been done. */
  async merge(): Promise<SortStats | undefined> {
    let stats: SortStats | undefined;
    if (!fs.existsSync(this.resultPath)) {
      stats = await Scope.run(this.options.signal, async (scope) => {
        const state = new State(scope, this.mergedPath);
        const received = state.recover();
        if (!received) return undefined;
        const journal: Journal = { ...received, phase: 'merging' };
        await state.commit(journal);
        // Truncating frees the space although the node has the file open.
        runSystemCall(`truncate ${this.sortedPath}`, () => fs.truncateSync(this.sortedPath));
        return runSteps(scope, state, journal, undefined, this.options);
      });
      await renameDurably(this.mergedPath, this.resultPath);
    }
    await fs.promises.rm(this.directory, { recursive: true, force: true });
    return stats;
  }

  private startEngine(scope: Scope, remote: RemoteAccess | undefined): Engine {
    const { options } = this;
    return startInPlaceEngine(scope, createJournal(options.format, options.byteLength), [], options, remote);
  }

  private async openState(scope: Scope, path: string): Promise<State> {
    runSystemCall(`create ${this.directory}`, () =>
      fs.mkdirSync(this.directory, { recursive: true, mode: 0o700 }),
    );
    const state = new State(scope, path);
    await syncDirectory(dirname(this.directory));
    await syncDirectory(this.directory);
    return state;
  }
}
