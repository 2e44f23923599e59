// Merges a user's sorted inputs. They are treated as runs, whose order is checked while they are merged.
import { getFormatTraits, readHead, runSplits, type Source, type SplitResult } from '@ts/records/engine';
import { copyToSharedMemory, type Extent, forEachYielding, sum, sumLengths } from '@ts/runtime';
import type { Engine } from '../execution/engine.ts';
import type { SortInput, SortOutput } from '../execution/sort-io.ts';
import { getSparseIndexInterval, planSortedBlock } from '../planning/merge-plan.ts';
import { createSparseIndex, type MergeSource } from '../spill/sorted-runs.ts';
import type { ScannedSplit } from '../tasks/scan-split.ts';
import { mergeRuns } from './merge-phase.ts';

/** Scanning the inputs first gains nothing unless their mean size is this many of the least reads. */
const MIN_SCANNED_READS = 8;

/** Returns the extents of a text input, with the line end that its last line may lack. */
async function terminateLastLine(
  { name, extents }: Source,
  ending: Extent,
  terminator: number,
): Promise<Extent[]> {
  const last = extents.at(-1);
  if (!last || last.length === 0) return extents;
  using tail = await readHead(
    { name, extent: { ...last, offset: last.offset + last.length - 1, length: 1 } },
    1,
  );
  return tail.bytes[0] === terminator ? extents : [...extents, ending];
}

/**
 * Finds record boundaries about every `intervalBytes`, on all threads. `onSplit` receives each split in order, with the
 * number of the line after it.
 */
export async function scanBoundaries(
  { plan, pool, feeder, recorder }: Engine,
  input: SortInput,
  source: Source,
  { splitBytes, intervalBytes }: { splitBytes: number; intervalBytes: number },
  onSplit: (split: SplitResult<ScannedSplit>, nextNumber: number) => void,
): Promise<void> {
  const task = { format: input.format, blockLimits: planSortedBlock(plan, input, 0, 0), intervalBytes };
  await recorder.timeStage('select', () =>
    runSplits<ScannedSplit>([source], {
      splitBytes: Math.max(Math.ceil(splitBytes), 1),
      capacity: plan.taskBytes,
      feeder,
      runStage: (splits, options) => pool.runStage('scanSplit', { ...task, splits }, options),
      onSplit(_, split, precedingLineCount) {
        onSplit(split, split.nextNumber + (split.isNextNumberRelative ? precedingLineCount : 0));
      },
    }),
  );
}

/** A record of several lines cannot be found from an arbitrary offset, so cutting such an input needs an index of verified boundaries. */
async function indexRows(engine: Engine, input: SortInput, source: Source): Promise<Partial<MergeSource>> {
  const offsets = [0];
  let maxRecordBytes = 0;
  const { plan } = engine;
  const byteLength = sumLengths(source.extents);
  const intervalBytes = getSparseIndexInterval(plan, input, byteLength)!;
  const splitBytes = Math.min(byteLength / (2 * plan.threadCount), 2 * plan.tuning.blockBytes);
  await scanBoundaries(engine, input, source, { splitBytes, intervalBytes }, ({ value, startOffset }) => {
    for (const offset of value!.offsets) offsets.push(startOffset + offset);
    maxRecordBytes = Math.max(maxRecordBytes, value!.maxRecordBytes);
  });
  return { index: createSparseIndex(offsets), maxRecordBytes };
}

export async function mergeInputs(engine: Engine, input: SortInput, output: SortOutput): Promise<void> {
  const { plan, scope, recorder } = engine;
  const { recordSize, terminator, ending, hasOneLinePerRecord } = getFormatTraits(input.format);
  const endingExtent = ending && copyToSharedMemory('a line end', ending);
  const meanInputBytes = (input.byteLength ?? 0) / input.sources.length;
  const indexesRows =
    hasOneLinePerRecord === false &&
    plan.threadCount > 1 &&
    meanInputBytes >= MIN_SCANNED_READS * plan.tuning.minReadBytes;

  const runs: MergeSource[] = [];
  await forEachYielding(input.sources, scope.signal, async (source) => {
    const { name, stream } = source;
    const extents =
      endingExtent && !stream ? await terminateLastLine(source, endingExtent, terminator!) : source.extents;
    runs.push({
      extents,
      stream,
      isStream: stream !== undefined,
      recordBytes: stream ? undefined : sumLengths(extents),
      maxRecordBytes: recordSize,
      getPosition: async () => ({ name, number: await source.start() }),
      ...(indexesRows && (await indexRows(engine, input, { ...source, extents }))),
    });
  });
  const byteLength = input.byteLength === undefined ? undefined : sum(runs, (run) => run.recordBytes!);
  const sequence = await output.open(byteLength);
  await mergeRuns(engine, input, runs, { sequence, onProgress: output.onProgress });
  recorder.inputBytes = byteLength ?? sequence.byteLength;
}
