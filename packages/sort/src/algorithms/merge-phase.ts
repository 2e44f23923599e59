// Merges sorted runs or inputs: in parallel ranges where they can be cut, and in several passes if they are too many.
import { preservesSize, type SuffixChange } from '@ts/merge/engine';
import type { RunCut } from '@ts/partition/engine';
import { type Format, getFormatTraits } from '@ts/records/engine';
import {
  getShareStart,
  hasHighLatency,
  isSeekableDestination,
  isSplitAtRecords,
  OutputSequence,
  sum,
  sumLengths,
} from '@ts/runtime';
import { addTally } from '../execution/accounting.ts';
import type { Engine } from '../execution/engine.ts';
import type { DataShape } from '../planning/data-shape.ts';
import { getSparseIndexInterval, groupRuns, planMerge } from '../planning/merge-plan.ts';
import { getReduction } from '../planning/reduction.ts';
import { allocateInFiles, extendFileRun, getPlacedExtent } from '../spill/run-allocator.ts';
import { RunStore } from '../spill/run-store.ts';
import { concatenateIndexes, type MergeSource } from '../spill/sorted-runs.ts';
import { CUT_FIELDS, type MergedRange, type MergeRangeInput, type MergeRun } from '../tasks/merge-range.ts';

type RecordShape = Omit<DataShape, 'byteLength'>;

export interface MergeTarget extends Pick<MergeRangeInput, 'outputRun' | 'computesOutputCrc'> {
  sequence: OutputSequence;
  onProgress?(byteLength: number): void;
  suffixChange?: SuffixChange;
}

/** Returns the length of the runs as they are stored, unless one is a stream. */
function getStoredBytes(runs: readonly MergeSource[]): number | undefined {
  return runs.some(({ stream }) => stream) ? undefined : sum(runs, ({ extents }) => sumLengths(extents));
}

/** Merges the runs into the target, and then disposes of `store`, which holds them. */
export async function mergeRuns(
  engine: Engine,
  records: RecordShape,
  runs: readonly MergeSource[],
  target: MergeTarget,
  store?: RunStore,
): Promise<void> {
  const groups = groupRuns(engine.plan, records, runs);
  if (groups.length > 1) {
    const nextStore = new RunStore(engine, { expectedBytes: getStoredBytes(runs), usesMemory: false });
    const mergedRuns: MergeSource[] = [];
    for (const group of groups) mergedRuns.push(await mergeToRun(engine, records, group, nextStore));
    await store?.dispose();
    return mergeRuns(engine, records, mergedRuns, target, nextStore);
  }
  if (runs.length > 0) {
    const ranges = await mergeInRanges(engine, records, runs, target);
    for (const { byteLength } of ranges) engine.recorder.rangeBytes.push(byteLength);
  }
  await store?.dispose();
}

/** Appends the merge of `runs` to a temporary file, as one run. */
async function mergeToRun(
  engine: Engine,
  records: RecordShape,
  runs: readonly MergeSource[],
  { allocator }: RunStore,
): Promise<MergeSource> {
  const placement = allocateInFiles(allocator, [0]);
  const sequence = new OutputSequence(getPlacedExtent(allocator, placement, 0, 0), engine.plan.tuning);
  const indexInterval = getSparseIndexInterval(engine.plan, records, getStoredBytes(runs));
  const ranges = await mergeInRanges(engine, records, runs, { sequence, outputRun: { indexInterval } });
  extendFileRun(allocator, placement, sequence.byteLength);
  const index =
    indexInterval === undefined ? undefined : concatenateIndexes(ranges.map((range) => range.index!));
  const maxLengths = runs.map(({ maxRecordBytes }) => maxRecordBytes);
  return {
    extents: [getPlacedExtent(allocator, placement, 0, sequence.byteLength)],
    index,
    recordBytes: index?.recordOffsets?.at(-1) ?? sequence.byteLength,
    maxRecordBytes: maxLengths.includes(undefined) ? undefined : Math.max(...(maxLengths as number[])),
  };
}

/** Returns the cuts at `offsets` of the merged runs, or undefined if a line is too long to probe. */
export async function cutSources(
  { plan, pool, recorder }: Engine,
  format: Format,
  sources: readonly MergeSource[],
  offsets: number[],
  keepsKeysTogether = plan.combiner !== 'none',
): Promise<RunCut[][] | undefined> {
  const taskCount = Math.min(plan.threadCount, offsets.length);
  const runs = sources.map(({ extents, index }) => ({ extents, index }));
  const checksOrder = sources.some(({ getPosition }) => getPosition);
  const shares = await recorder.timeStage('select', () =>
    pool.collectResults(
      'selectCuts',
      { format, runs, offsets, taskCount, keepsKeysTogether, checksOrder },
      taskCount,
    ),
  );
  if (shares.includes(undefined)) return undefined;
  const cuts = (shares as RunCut[][][]).flat();
  // An input that is out of order can give cuts that cross. Merging the ranges then finds the error.
  for (let row = 1; row < cuts.length; row++)
    cuts[row] = cuts[row]!.map((cut, run) =>
      cut.offset < cuts[row - 1]![run]!.offset ? cuts[row - 1]![run]! : cut,
    );
  return cuts;
}

function canCut(format: Format, { stream, index }: MergeSource): boolean {
  const { hasOneLinePerRecord = false, recordSize } = getFormatTraits(format);
  return !stream && (index !== undefined || hasOneLinePerRecord || recordSize !== undefined);
}

async function mergeInRanges(
  engine: Engine,
  records: RecordShape,
  runs: readonly MergeSource[],
  target: MergeTarget,
): Promise<MergedRange[]> {
  const { plan } = engine;
  const { destination } = target.sequence;
  const storedBytes = getStoredBytes(runs);
  const isOrdered = !preservesSize(plan) || !isSeekableDestination(destination);
  const isCuttable =
    runs.every((run) => canCut(records.format, run)) && !(isOrdered && isSplitAtRecords(destination));
  const { rangeCount, ...sizes } = planMerge(plan, records, runs, {
    byteLength: isCuttable ? storedBytes : undefined,
    hasHighLatency: hasHighLatencyRun(runs),
    isOrdered,
  });
  const offsets = Array.from({ length: rangeCount - 1 }, (_, range) =>
    getShareStart(storedBytes!, rangeCount, range + 1),
  );
  const innerCuts = (rangeCount > 1 && (await cutSources(engine, records.format, runs, offsets))) || [];
  const endCuts = runs.map(({ extents, recordBytes }): RunCut => {
    const offset = sumLengths(extents);
    return { offset, recordOffset: recordBytes!, previousOffset: offset };
  });
  return mergeBetweenCuts(
    engine,
    records.format,
    runs,
    storedBytes === undefined ? undefined : [...innerCuts, endCuts],
    sizes,
    target,
  );
}

export function hasHighLatencyRun(runs: readonly MergeSource[]): boolean {
  return runs.some(({ extents }) => extents.some(({ location }) => hasHighLatency(location)));
}

/** Merges one range up to each row of `cuts`, starting at the runs' starts. Without cuts, one task merges everything. */
export async function mergeBetweenCuts(
  engine: Engine,
  format: Format,
  sources: readonly MergeSource[],
  cutRows: RunCut[][] | undefined,
  { windows, aheadBytes, reducerLimits }: Omit<ReturnType<typeof planMerge>, 'rangeCount'>,
  { sequence, onProgress, ...target }: MergeTarget,
): Promise<MergedRange[]> {
  const { plan, pool, feeder, recorder } = engine;
  using streams = new DisposableStack();
  const runs: MergeRun[] = [];
  for (const [index, { extents, stream, getPosition }] of sources.entries()) {
    const position = await getPosition?.();
    const opened = stream && streams.use(await feeder.open(stream));
    runs.push({
      extents: opened?.extents ?? extents,
      stream: opened?.location,
      position,
      window: windows[index]!,
    });
  }
  const rowLength = sources.length * CUT_FIELDS.length;
  const cuts = cutRows && new Float64Array(new SharedArrayBuffer(8 * (cutRows.length + 1) * rowLength));
  for (const [row, rowCuts] of cutRows?.entries() ?? [])
    cuts!.set(
      rowCuts.flatMap((cut) => CUT_FIELDS.map((field) => cut[field])),
      (row + 1) * rowLength,
    );

  const task = {
    ...target,
    format,
    runs,
    cuts,
    reduction: getReduction(plan),
    reducerLimits,
    remainingCount: engine.remainingCount,
    output: sequence.startStage(),
    aheadBytes,
    sumsInputChecksums: engine.sumsChecksums,
  };
  const ranges = await recorder.timeStage(target.outputRun ? 'merge runs' : 'merge', (countBytes) =>
    pool.collectResults('mergeRange', task, cutRows?.length ?? 1, (byteLength) => {
      countBytes(byteLength);
      onProgress?.(byteLength);
    }),
  );
  for (const { inputChecksum, tally } of ranges) {
    recorder.inputChecksum += inputChecksum;
    addTally(recorder.tally, tally);
  }
  return ranges;
}
