// Multiway selection over sorted runs of records, reading only the pages that it probes. A run is a sequence with one
// element for each record if they have a fixed length, and otherwise one for each byte, whose key is its record's.
import type { Codec } from '@ts/records/engine';
import { type BlockIo, findFirstIndex } from '@ts/runtime';
import { selectByProbing } from './multiway-selection.ts';
import { type Page, RunPages, type SortedRun } from './run-pages.ts';

/** A record boundary in one run. */
export interface RunCut {
  offset: number;
  /** The bytes of the records alone before it. */
  recordOffset: number;
  /** With `findsPrevious`, the start of the record before it. Otherwise the same as `offset`. */
  previousOffset: number;
}

export interface CutOptions {
  /** No cut separates equal keys. */
  keepsKeysTogether?: boolean;
  findsPrevious?: boolean;
}

/** Before each step size, this many of each remote run's next probes are requested together. */
const PREFETCHED_STEPS = [0, 1, 2];

/** Comparing keys of this length may take longer than looking up the result. */
const MIN_MEMOIZED_KEY_BYTES = 4096;

class LineTooLongError extends Error {}

/** Selection compares two long records again at every smaller step inside them. A cursor has one key object for each visit to a record. */
function createKeyComparator(): (a: Buffer, b: Buffer) => number {
  const orders = new WeakMap<Buffer, WeakMap<Buffer, number>>();
  return (a, b) =>
    Math.min(a.length, b.length) < MIN_MEMOIZED_KEY_BYTES
      ? Buffer.compare(a, b)
      : orders.getOrInsertComputed(a, () => new WeakMap()).getOrInsertComputed(b, () => Buffer.compare(a, b));
}

/** The record of one run that was probed last. Its key is a copy, so it outlasts the page. */
class RunCursor {
  start = 0;
  end = 0;
  key: Buffer = Buffer.alloc(0);
  private keyBuffer = this.key;

  constructor(
    private readonly pages: RunPages,
    private readonly run: number,
  ) {}

  async moveTo(offset: number): Promise<this> {
    // The last steps of a selection all land in one record, which may be very long.
    if (offset >= this.start && offset < this.end) return this;
    const { page, index } = await this.locate(offset);
    const shift = page.start - page.address;
    this.start = index === 0 ? page.start : page.block.getRecordEnd(index - 1) + shift;
    this.end = page.block.getRecordEnd(index) + shift;
    const key = page.block.key(index);
    if (key.length > this.keyBuffer.length)
      this.keyBuffer = Buffer.allocUnsafeSlow(Math.ceil(1.5 * key.length));
    this.key = this.keyBuffer.subarray(0, key.copy(this.keyBuffer));
    return this;
  }

  /** Returns the bytes of the records alone before the record boundary `offset`, which is not 0. */
  async getRecordOffset(offset: number): Promise<number> {
    const { page, index: lastIndex } = await this.locate(offset - 1);
    let { recordOffset } = page;
    for (let index = 0; index <= lastIndex; index++)
      recordOffset += page.block.getRecordEnd(index) - page.block.getRecordAddress(index);
    return recordOffset;
  }

  private async locate(offset: number): Promise<{ page: Page; index: number }> {
    const page = await this.pages.getPage(this.run, offset);
    if (!page) throw new LineTooLongError();
    const address = page.address + offset - page.start;
    return {
      page,
      index: findFirstIndex(0, page.block.count, (index) => page.block.getRecordEnd(index) > address),
    };
  }
}

/** Moves the cuts past every record that has the greatest key before them. */
async function moveCutsPastKey(
  cursors: readonly RunCursor[],
  lengths: readonly number[],
  cuts: number[],
): Promise<void> {
  let lastKey: Buffer | undefined;
  for (const [run, cursor] of cursors.entries()) {
    if (cuts[run] === 0) continue;
    const { key } = await cursor.moveTo(cuts[run]! - 1);
    if (!lastKey || key.compare(lastKey) > 0) lastKey = key;
  }
  if (!lastKey) return;
  lastKey = Buffer.from(lastKey);
  for (const [run, cursor] of cursors.entries()) {
    // An exponential search, and then a binary search. Both bounds are record boundaries.
    let [low, high] = [cuts[run]!, lengths[run]!];
    for (let distance = 1; low < high; distance *= 2) {
      await cursor.moveTo(low + Math.min(distance - 1, Math.floor((high - low) / 2)));
      if (cursor.key.compare(lastKey) <= 0) low = cursor.end;
      else high = cursor.start;
    }
    cuts[run] = low;
  }
}

/**
 * For each of the ascending byte `offsets` in the merged runs, returns where each run is cut so that the records before
 * the cuts are the smallest. Returns undefined if a line is too long to probe. It uses the arena above its top.
 */
export async function cutRuns(
  codec: Codec,
  io: BlockIo,
  runs: readonly SortedRun[],
  offsets: readonly number[],
  { keepsKeysTogether, findsPrevious }: CutOptions = {},
): Promise<RunCut[][] | undefined> {
  const pages = new RunPages(codec, io, runs);
  const cursors = runs.map((_, run) => new RunCursor(pages, run));
  const elementBytes = codec.traits.recordSize ?? 1;
  const byteLengths = pages.runData.map(({ length }) => length);
  const lengths = byteLengths.map((byteLength) => byteLength / elementBytes);
  const remoteRuns = runs.flatMap(({ extents }, run) =>
    extents.some(({ location }) => location.kind === 'remote' || location.kind === 'object') ? run : [],
  );
  const ranks = runs.map(() => 0);
  const compareKeys = createKeyComparator();

  const prefetchStep = (step: number): Promise<void> =>
    pages.prefetch(
      remoteRuns
        .flatMap((run) =>
          PREFETCHED_STEPS.map((steps) => ({
            run,
            offset: (ranks[run]! + (steps + 1) * step - 1) * elementBytes,
          })),
        )
        .filter(({ run, offset }) => offset < byteLengths[run]!),
    );
  async function selectCuts(offset: number): Promise<number[]> {
    const selection = selectByProbing<Buffer>(lengths, Math.floor(offset / elementBytes), compareKeys, ranks);
    for (let probe = selection.next(), prefetchedStep = 0; !probe.done;) {
      const { run, index, step } = probe.value;
      if (remoteRuns.length > 0 && step !== prefetchedStep) await prefetchStep(step);
      prefetchedStep = step;
      probe = selection.next((await cursors[run]!.moveTo(index * elementBytes)).key);
    }
    const cuts = ranks.map((rank) => rank * elementBytes);
    for (const [run, cut] of cuts.entries())
      if (!codec.traits.recordSize && cut < byteLengths[run]!)
        cuts[run] = (await cursors[run]!.moveTo(cut)).start;
    if (keepsKeysTogether) await moveCutsPastKey(cursors, byteLengths, cuts);
    return cuts;
  }
  async function describeCut(run: number, offset: number): Promise<RunCut> {
    const cursor = cursors[run]!;
    const hasStoredKeys = offset > 0 && runs[run]!.index?.recordOffsets !== undefined;
    return {
      offset,
      recordOffset: hasStoredKeys ? await cursor.getRecordOffset(offset) : offset,
      previousOffset: findsPrevious && offset > 0 ? (await cursor.moveTo(offset - 1)).start : offset,
    };
  }

  const results: RunCut[][] = [];
  try {
    for (const offset of offsets)
      results.push(await Array.fromAsync(await selectCuts(offset), (cut, run) => describeCut(run, cut)));
  } catch (error) {
    if (error instanceof LineTooLongError) return undefined;
    throw error;
  }
  return results;
}
