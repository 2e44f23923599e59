// How a node describes its runs to the other nodes, and how they read those descriptions.
import type { RangeInterval, SparseIndex } from '@ts/partition/engine';
import { type Extent, type StorageLocation, sumLengths } from '@ts/runtime';
import { settleAll } from '@ts/shuffle';
import {
  addRangeEnds,
  createRangeTotals,
  getSliceExtent,
  getSliceStart,
  type MergeSource,
  type PartitionedRuns,
  type RunDescriptor,
  shareRuns,
} from '@ts/sort/engine';
import type { ObjectRef } from '../../protocol.ts';
import { readObject, readRemote, type StepContext } from '../context.ts';

const TABLE_ENTRY_BYTES = Float64Array.BYTES_PER_ELEMENT;

export interface SharedRun {
  resource: string;
  offset: number;
  length: number;
  /** For a sorted run. */
  maxRecordBytes?: number;
  index?: SparseIndex;
  /** Set if it is one node's piece of a global run. */
  piece?: { round: number; part: number };
}

export interface SharedRuns {
  runs: SharedRun[];
  /** For partitioned runs: the bytes of each range. */
  rangeBytes?: Float64Array;
  /**
   * For partitioned runs: the resource of a table with a row for the start of each range, and one for the end. A row has
   * the offset in each run, and then the number of records before it and their length without stored keys. A node reads only the rows of its own ranges.
   */
  rangeTable?: string;
  /** For partitioned runs: whether none is in a file. */
  isInMemory?: boolean;
}

export function exposeExtent({ job }: StepContext, { location, offset, length }: Extent): SharedRun {
  return { resource: job.exposeResource(location), offset, length };
}

export function exposeSortedRuns(context: StepContext, runs: readonly MergeSource[]): SharedRun[] {
  return runs.map(({ extents, maxRecordBytes, index }) => ({
    ...exposeExtent(context, extents[0]!),
    maxRecordBytes,
    index,
  }));
}

/** `runs` must have one group. */
export function exposePartitionedRuns(context: StepContext, runs: PartitionedRuns): SharedRuns {
  const { runCount, rangeCount, totals } = runs;
  const table = new Float64Array((rangeCount + 1) * (runCount + 2));
  for (let range = 0, entry = 0; range <= rangeCount; range++) {
    for (let run = 0; run < runCount; run++) table[entry++] = getSliceStart(runs, run, range);
    table[entry++] = totals.recordCounts[range]!;
    table[entry++] = totals.recordBytes[range]!;
  }
  const allRanges = { firstRange: 0, endRange: rangeCount };
  const extents = Array.from({ length: runCount }, (_, run) => getSliceExtent(runs, run, allRanges));
  return {
    runs: extents.map((extent) => exposeExtent(context, extent)),
    isInMemory: extents.every(({ location }) => location.kind === 'memory'),
    rangeBytes: Float64Array.from(
      { length: rangeCount },
      (_, range) => totals.recordBytes[range + 1]! - totals.recordBytes[range]!,
    ),
    rangeTable: context.job.exposeResource(new Uint8Array(table.buffer)),
  };
}

/** Returns the extent of each of a node's runs: local storage if they are this node's own. */
function getRunExtents({ job }: StepContext, { address, node }: ObjectRef, { runs }: SharedRuns): Extent[] {
  const locations = new Map<string, StorageLocation>();
  return runs.map(({ resource, offset, length }) => {
    const local = job.resources.get(resource) as StorageLocation | undefined;
    const remote: StorageLocation = { kind: 'remote', name: `a run on ${node}`, address, resource };
    return { location: locations.getOrInsert(resource, local ?? remote), offset, length };
  });
}

/** Returns the partitioned runs of all nodes, in input order, reduced to some of their ranges. */
export async function readPartitionedRuns(
  context: StepContext,
  runsRefs: readonly ObjectRef[],
  { firstRange, endRange }: RangeInterval,
): Promise<PartitionedRuns & { isInMemory: boolean }> {
  const rangeCount = endRange - firstRange;
  const totals = createRangeTotals(rangeCount);
  const locationIndexes = new Map<StorageLocation, number>();
  let isInMemory = true;
  async function readNode(runsRef: ObjectRef): Promise<RunDescriptor[]> {
    const sharedRuns = await readObject<SharedRuns>(context, runsRef);
    if (!sharedRuns.isInMemory) isInMemory = false;
    const rowBytes = TABLE_ENTRY_BYTES * (sharedRuns.runs.length + 2);
    const rows = await readRemote(context, runsRef.address, [
      sharedRuns.rangeTable!,
      firstRange * rowBytes,
      (rangeCount + 1) * rowBytes,
    ]);
    const getEntry = (row: number, column: number): number =>
      rows.readDoubleLE(row * rowBytes + column * TABLE_ENTRY_BYTES);
    const getEnds = (column: number): number[] =>
      Array.from({ length: rangeCount }, (_, row) => getEntry(row + 1, column) - getEntry(0, column));
    addRangeEnds(totals.recordCounts, getEnds(sharedRuns.runs.length));
    addRangeEnds(totals.recordBytes, getEnds(sharedRuns.runs.length + 1));
    return getRunExtents(context, runsRef, sharedRuns).map(({ location, offset }, run) => {
      const sliceEnds = Uint32Array.from(getEnds(run));
      addRangeEnds(totals.storedBytes, sliceEnds);
      return {
        sliceEnds,
        locationIndexes: [locationIndexes.getOrInsert(location, locationIndexes.size)],
        offsets: [offset + getEntry(0, run)],
      };
    });
  }
  const runs = (await settleAll(runsRefs.map(readNode))).flat();
  return { ...shareRuns(runs, [...locationIndexes.keys()], totals, rangeCount), isInMemory };
}

/** Returns the sorted runs of all nodes, in input order. The pieces of a global run are joined. */
export async function readSortedRuns(
  context: StepContext,
  runsRefs: readonly ObjectRef[],
): Promise<MergeSource[]> {
  const readNode = async (runsRef: ObjectRef): Promise<(SharedRun & { extent: Extent })[]> => {
    const sharedRuns = await readObject<SharedRuns>(context, runsRef);
    return getRunExtents(context, runsRef, sharedRuns).map((extent, run) => ({
      ...sharedRuns.runs[run]!,
      extent,
    }));
  };
  const pieces = (await settleAll(runsRefs.map(readNode))).flat();
  const runs: MergeSource[] = [];
  for (const [position, { extent, piece, index, maxRecordBytes }] of pieces.entries()) {
    const { round, part } = piece ?? { round: position, part: 0 };
    runs[round] ??= { extents: [], index, maxRecordBytes, recordBytes: 0 };
    runs[round].extents[part] = extent;
  }
  return runs.map((run) => ({ ...run, recordBytes: sumLengths(run.extents) }));
}
