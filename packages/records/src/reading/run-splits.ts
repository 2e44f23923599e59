// The calling thread's side of reading an input in splits.
//
// Every split of a seekable input is read in parallel from a start that its task finds by itself. For CSV that start
// is a guess, so each split is checked against the end of the one before, and read again from there if they differ.
import {
  allocateSharedExtent,
  createSharedCell,
  type MemoryLocation,
  type StageOptions,
  type StreamFeeder,
  sumLengths,
} from '@ts/runtime';
import type { Source } from '../dataset.ts';
import { createRecordError } from '../record-error.ts';
import {
  INITIAL_STREAM_STATE,
  type SeekableSplits,
  type SplitResult,
  type SplitSource,
  type Splits,
} from './read-split.ts';

/** Every thread receives a copy of a stage's sources, so more than this are divided among several stages. */
const MAX_SOURCES_PER_STAGE = 1024;

export interface SplitJob<Value> {
  splitBytes: number;
  /** The capacity of a task's BlockReader, which bounds what it can read past its block. */
  capacity: number;
  feeder: StreamFeeder;
  /** The byte offset of the first record in a larger input, 0 by default. */
  inputOffset?: number;
  /** Runs a task that calls `readSplit` with `splits`. */
  runStage(splits: Splits, options: StageOptions<SplitResult<Value>>): Promise<void>;
  /**
   * Receives the splits in input order. `precedingLineCount` resolves their relative positions.
   * Returning false stops the reading.
   */
  onSplit(value: Value, split: SplitResult<Value>, precedingLineCount: number): unknown;
  /** Receives an offset, on the scale of `inputOffset`, before which nothing will be read again. */
  onConsumed?(offset: number): void;
}

class SplitRunner<Value> {
  /** How far the last record extends past the last source's stop offset. */
  excessBytes = 0;
  private isStopped = false;
  /** The number of the line after the last accepted split. */
  private nextLineNumber = 0;
  private carry: MemoryLocation | undefined;

  /** The byte offset of the next source. */
  private inputOffset: number;

  constructor(private readonly job: SplitJob<Value>) {
    this.inputOffset = job.inputOffset ?? 0;
  }

  async readSources(sources: readonly Source[]): Promise<void> {
    let batch: SplitSource[] = [];
    for (const [index, source] of sources.entries()) {
      const position = { name: source.name, number: await source.start() };
      if (source.stream) await this.readStream(source, position);
      else {
        batch.push({
          position,
          extents: source.extents,
          stopOffset: source.stopOffset,
          inputOffset: this.inputOffset,
        });
        this.inputOffset += sumLengths(source.extents);
      }
      const isBatchComplete =
        batch.length === MAX_SOURCES_PER_STAGE || !sources[index + 1] || sources[index + 1]!.stream;
      if (isBatchComplete && batch.length > 0) {
        await this.readSeekable(batch);
        batch = [];
      }
      if (this.isStopped) return;
    }
  }

  /** Returns whether to continue. */
  private accept(result: SplitResult<Value>): boolean {
    if (result.problem) throw createRecordError(result.problem, this.nextLineNumber);
    this.isStopped = this.job.onSplit(result.value!, result, this.nextLineNumber) === false;
    this.nextLineNumber = result.nextNumber + (result.isNextNumberRelative ? this.nextLineNumber : 0);
    return !this.isStopped;
  }

  private async readSeekable(sources: SplitSource[]): Promise<void> {
    const { splitBytes, runStage } = this.job;
    const sourceOffsets = new Float64Array(sources.length + 1);
    for (const [index, { extents, stopOffset }] of sources.entries())
      sourceOffsets[index + 1] = sourceOffsets[index]! + (stopOffset ?? sumLengths(extents));
    const splits: SeekableSplits = { sources, sourceOffsets, splitBytes };
    let verifiedOffset = 0;
    let acceptedCount = 0;
    const acceptVerified = (result: SplitResult<Value>): boolean => {
      verifiedOffset = result.endOffset;
      // The next split looks for its start from the byte before its range, even if a long record covers that range.
      const nextOffset = Math.min(++acceptedCount * splitBytes - 1, sourceOffsets.at(-1)!);
      this.job.onConsumed?.(sources[0]!.inputOffset + nextOffset);
      return this.accept(result);
    };

    const unverified: [splitIndex: number, SplitResult<Value>][] = [];
    await runStage(splits, {
      taskCount: Math.ceil(sourceOffsets.at(-1)! / splitBytes),
      onResult: (result, splitIndex) =>
        unverified.length === 0 && result.startOffset === verifiedOffset
          ? acceptVerified(result)
          : unverified.push([splitIndex, result]),
    });
    for (const [splitIndex, result] of unverified) {
      if (this.isStopped) return;
      const retry = { splitIndex, startOffset: verifiedOffset };
      if (result.startOffset === verifiedOffset) acceptVerified(result);
      else await runStage({ ...splits, retry }, { taskCount: 1, onResult: acceptVerified });
    }
    this.excessBytes = verifiedOffset - sourceOffsets.at(-1)!;
  }

  private async readStream(source: Source, position: SplitSource['position']): Promise<void> {
    const { feeder, capacity, runStage } = this.job;
    using opened = await feeder.open(source.stream!);
    const carry = this.carry ?? allocateSharedExtent('the carry buffer', Math.ceil(capacity)).location;
    this.carry = carry;
    const state = new Float64Array(new SharedArrayBuffer(8 * INITIAL_STREAM_STATE.length));
    state.set(INITIAL_STREAM_STATE);
    const extents = [...source.extents, ...opened.extents];
    await runStage(
      {
        position,
        extents,
        inputOffset: this.inputOffset,
        stream: opened.location,
        turn: createSharedCell(),
        state,
        carry,
      },
      {
        taskCount: Infinity,
        onResult: (result) => {
          this.inputOffset += result.endOffset;
          this.job.onConsumed?.(this.inputOffset);
          return this.accept(result);
        },
      },
    );
  }
}

/** Reads all records of `sources` on the threads of an executor. Resolves to the bytes that it read past a stop offset. */
export async function runSplits<Value>(sources: readonly Source[], job: SplitJob<Value>): Promise<number> {
  const runner = new SplitRunner(job);
  await runner.readSources(sources);
  return runner.excessBytes;
}
