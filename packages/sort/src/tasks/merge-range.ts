// The last pass of a merge sort: tasks cut the runs by multiway selection, and then each merges one range of keys.
import {
  getChangedLength,
  type MergeInput,
  Merger,
  prepareSuffixChange,
  preservesSize,
  Reducer,
  type Reduction,
  type SuffixChange,
} from '@ts/merge/engine';
import { cutRuns, type RunCut, type SortedRun, type SparseIndex } from '@ts/partition/engine';
import {
  type BlockLimits,
  BlockReader,
  Codec,
  createRecordError,
  type Format,
  getKeyStorage,
  getRecordProblem,
  KEY_STORAGE,
  type RecordPosition,
} from '@ts/records/engine';
import {
  ExtentList,
  getShareStart,
  type Producer,
  type SequentialLocation,
  type StageOutput,
  sum,
  type TaskContext,
  writeTaskOutput,
} from '@ts/runtime';
import { addTally, createTally, type JobTally } from '../execution/accounting.ts';
import { SparseIndexBuilder } from '../spill/sorted-runs.ts';
import { ChecksumBuilder } from './checksum-builder.ts';
import { createQuota } from './quota.ts';

export interface SelectCutsInput {
  format: Format;
  runs: SortedRun[];
  /** Ascending offsets in the merged runs, of which each task takes a share. */
  offsets: number[];
  taskCount: number;
  keepsKeysTogether: boolean;
  checksOrder: boolean;
}

export function selectCuts(
  { arena, io }: TaskContext,
  { format, runs, offsets, taskCount, keepsKeysTogether, checksOrder }: SelectCutsInput,
  taskIndex: number,
): Promise<RunCut[][] | undefined> {
  const getShare = (share: number): number => getShareStart(offsets.length, taskCount, share);
  return cutRuns(
    new Codec(arena, format),
    io,
    runs,
    offsets.slice(getShare(taskIndex), getShare(taskIndex + 1)),
    {
      keepsKeysTogether,
      findsPrevious: checksOrder,
    },
  );
}

/** The fields of a RunCut, as they are stored in `MergeRangeInput.cuts`. */
export const CUT_FIELDS = ['offset', 'recordOffset', 'previousOffset'] as const;

export interface MergeRun {
  extents: SortedRun['extents'];
  stream?: SequentialLocation;
  /** Set for a user's input, whose order is checked. */
  position?: RecordPosition;
  window: BlockLimits;
}

export interface MergeRangeInput {
  format: Format;
  runs: MergeRun[];
  /** A row of cuts, one in each run, before and after each task's range. Without it, one task merges everything. */
  cuts: Float64Array | undefined;
  reduction: Reduction;
  reducerLimits: BlockLimits;
  remainingCount: Float64Array | undefined;
  output: StageOutput;
  aheadBytes: number;
  /** Set if the output is a run of the next pass, which keeps any stored keys. */
  outputRun?: { indexInterval: number | undefined };
  suffixChange?: SuffixChange;
  sumsInputChecksums: boolean;
  computesOutputCrc?: boolean;
}

export interface MergedRange {
  byteLength: number;
  inputChecksum: bigint;
  tally: JobTally;
  outputCrc: number | undefined;
  index: SparseIndex | undefined;
}

function readCut({ cuts, runs }: MergeRangeInput, row: number, run: number): RunCut {
  const entry = (row * runs.length + run) * CUT_FIELDS.length;
  return { offset: cuts![entry]!, recordOffset: cuts![entry + 1]!, previousOffset: cuts![entry + 2]! };
}

/** Returns the number of the line at the record boundary `offset` of a user's input, by reading all before it. */
async function findLineNumber(
  { arena, io }: TaskContext,
  format: Format,
  run: MergeRun,
  offset: number,
): Promise<number> {
  arena.reset();
  const segment = { position: run.position!, extents: new ExtentList(run.extents).slice(0, offset) };
  const reader = new BlockReader(new Codec(arena, format), io, [segment], run.window);
  while (await reader.readBlock());
  return reader.nextNumber;
}

export async function mergeRange(
  context: TaskContext,
  input: MergeRangeInput,
  taskIndex: number,
): Promise<MergedRange> {
  const { arena, io } = context;
  const { runs, format, reduction, outputRun, suffixChange } = input;
  const codec = new Codec(arena, format);
  const { recordSize, hasRanks } = codec.traits;
  // The merge itself can only drop later duplicates. Any other reduction reads the merged records, in the last pass.
  const keepsFirstOnly =
    reduction.combiner === 'first' && !hasRanks && reduction.emptyRowDelimiter === undefined;
  const needsReducer =
    !outputRun && (reduction.limit !== undefined || (reduction.combiner !== 'none' && !keepsFirstOnly));
  const reducer = needsReducer
    ? new Reducer(codec, reduction, createQuota(context, input.output, taskIndex, input.remainingCount))
    : undefined;
  const keyStorage = outputRun || reducer ? getKeyStorage(format) : KEY_STORAGE.none;
  const bounds =
    input.cuts &&
    runs.map((_, run) => [readCut(input, taskIndex, run), readCut(input, taskIndex + 1, run)] as const);

  // A range of a user's input starts one record early, so that the order is checked across every cut.
  const mergeInputs = runs.flatMap(({ extents, stream, position, window }, run): MergeInput[] => {
    const [{ offset = 0, previousOffset = 0 } = {}, { offset: end = Infinity } = {}] = bounds?.[run] ?? [];
    if (offset === end) return [];
    const { name = 'a run', number = 1 } = position ?? {};
    const isRelative = previousOffset > 0 && !recordSize;
    return [
      {
        segment: {
          position: isRelative
            ? { name, number: 0, isRelative, inputIndex: run }
            : { name, number: number + previousOffset / (recordSize ?? 1) },
          extents: new ExtentList(extents).slice(previousOffset, end),
          stream,
        },
        limits: window,
        checksOrder: position !== undefined,
        skipsFirstRecord: previousOffset < offset,
      },
    ];
  });
  const field = outputRun ? 'offset' : 'recordOffset';
  const inputBytes = bounds && sum(bounds, ([start, end]) => end[field] - start[field]);
  const expectedBytes =
    inputBytes !== undefined && preservesSize(reduction)
      ? getChangedLength(inputBytes, suffixChange)
      : undefined;

  let merger!: Merger;
  let indexBuilder: SparseIndexBuilder | undefined;
  let checksumBuilder: ChecksumBuilder | undefined;
  async function createProducer(): Promise<Producer> {
    const changeSuffix = prepareSuffixChange(arena, suffixChange);
    merger = new Merger(codec, io, mergeInputs, {
      keepsFirstOnly,
      keyStorage,
      sumsChecksums: input.sumsInputChecksums,
    });
    if (reducer) {
      const segment = { position: { name: 'the merged runs', number: 1 }, extents: [], stream: merger };
      return reducer.reduceSorted(
        new BlockReader(codec, io, [segment], input.reducerLimits, { allocate: merger.allocate }),
      );
    }
    if (outputRun?.indexInterval) indexBuilder = new SparseIndexBuilder(merger, outputRun.indexInterval);
    if (input.computesOutputCrc) checksumBuilder = new ChecksumBuilder(arena, merger, Infinity);
    return indexBuilder ?? checksumBuilder ?? changeSuffix(merger);
  }
  try {
    const task = { output: input.output, taskIndex, expectedBytes, aheadBytes: input.aheadBytes };
    const byteLength = await writeTaskOutput(context, task, createProducer);
    const droppedCount = merger.getDroppedCount();
    const tally = { ...createTally(), inputCount: merger.checkedRecordCount, droppedCount };
    addTally(tally, reducer?.tally ?? { outputCount: outputRun ? 0 : merger.recordCount - droppedCount });
    return {
      byteLength,
      tally,
      inputChecksum: merger.checksum,
      outputCrc: checksumBuilder?.checksums[0],
      index: indexBuilder?.getIndex(keyStorage !== KEY_STORAGE.none),
    };
  } catch (error) {
    const problem = getRecordProblem(error);
    const run = problem?.position.inputIndex;
    if (run === undefined || !runs[run]!.position) throw error;
    throw createRecordError(
      problem!,
      await findLineNumber(context, format, runs[run]!, bounds![run]![0].previousOffset),
    );
  }
}
