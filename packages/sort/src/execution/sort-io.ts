// The two ends of an algorithm: the records that it reads, and the output that it writes.
import { runSplits, type Source, type SplitResult, type Splits } from '@ts/records/engine';
import type { OutputSequence, StageOptions } from '@ts/runtime';
import type { DataShape } from '../planning/data-shape.ts';
import type { SplitSummary } from '../tasks/run-task.ts';
import type { Engine } from './engine.ts';

export interface SortInput extends DataShape {
  sources: readonly Source[];
  /** Receives how far the last record extends past its source's stop offset. */
  onEnd?(excessBytes: number): void;
  /** Receives an offset in the sources before which nothing will be read again. */
  onConsumed?(offset: number): void;
  /** The byte offset of its first record in a larger input. */
  inputOffset?: number;
  /** Set for a stream whose first bytes, in its extents, are a sample of it. */
  estimatedBytes?: number;
  /** Set for a range that is sorted again. It is not counted as input, and its stages are timed as 'repartition'. */
  isRepartition?: boolean;
}

export interface SortOutput {
  /**
   * Called once the input is read, with the length of its records if that is known. Later calls, for ranges that are
   * sorted again, return the same sequence.
   */
  open(byteLength: number | undefined): Promise<OutputSequence>;
  onProgress(byteLength: number): void;
}

export function getStageName({ isRepartition }: SortInput, name: string): string {
  return isRepartition ? 'repartition' : name;
}

export interface InputPass<Value> {
  stageName: string;
  splitBytes: number;
  runStage(splits: Splits, options: StageOptions<SplitResult<Value>>): Promise<void>;
  /** Receives the result of each split, in input order. */
  onSplit(value: Value): void;
}

/** Runs a task on every split of the input, and accounts for the bytes that were read. */
export async function readInput<Value extends SplitSummary>(
  { plan, feeder, recorder, startProgress }: Engine,
  input: SortInput,
  { stageName, splitBytes, runStage, onSplit }: InputPass<Value>,
): Promise<void> {
  const advanceProgress = input.isRepartition
    ? undefined
    : startProgress(stageName, input.estimatedBytes ? undefined : input.byteLength);
  const excessBytes = await recorder.timeStage(getStageName(input, stageName), (countBytes) =>
    runSplits<Value>(input.sources, {
      splitBytes,
      capacity: plan.taskBytes,
      feeder,
      inputOffset: input.inputOffset,
      onConsumed: input.onConsumed,
      runStage,
      onSplit(value, { byteLength, recordCount }) {
        onSplit(value);
        countBytes(byteLength);
        recorder.tally.droppedCount += recordCount - value.storedCount;
        if (input.isRepartition) return;
        recorder.tally.inputCount += recordCount;
        recorder.inputBytes += byteLength;
        recorder.inputChecksum += value.checksum;
        advanceProgress!(byteLength);
      },
    }),
  );
  input.onEnd?.(excessBytes);
}
