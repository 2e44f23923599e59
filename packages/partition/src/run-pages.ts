// Reads the records at arbitrary positions of sorted runs, through a cache of small pages in the arena.
import { BLOCK_OVERHEAD_BYTES, type Block, type Codec, getFootprint } from '@ts/records/engine';
import {
  type BlockIo,
  type Extent,
  ExtentList,
  findFirstIndex,
  KiB,
  MiB,
  READ_PADDING_BYTES,
  roundDown,
  roundUp,
  sum,
} from '@ts/runtime';

/** Offsets in a run at which a record starts, ascending from 0 to the run's length. */
export interface SparseIndex {
  offsets: Float64Array;
  /** If the run stores keys: the bytes of the records alone before each offset. */
  recordOffsets?: Float64Array;
}

export interface SortedRun {
  extents: Extent[];
  /** Required unless the records have a fixed length, or are lines, whose boundaries can be found at any offset. */
  index?: SparseIndex;
}

/** Whole records of one run: the bytes from `start` up to `end`. */
interface PageRange {
  run: number;
  start: number;
  end: number;
  /** The bytes of the records alone before `start`. */
  recordOffset: number;
}

export interface Page extends PageRange {
  block: Block;
  /** Where `start` is in the arena. */
  address: number;
}

const PAGE_BYTES = 2 * KiB;
/** Probes seldom return to old pages, and memory that is reused is cheaper than fresh memory. */
const MIN_CACHE_BYTES = 2 * MiB;
const CACHED_PAGES_PER_RUN = 8;

export class RunPages {
  readonly runData: ExtentList[];
  private pages: Page[][];
  private pageCount = 0;
  private readonly baseAddress: number;

  /** It uses the arena above its top. */
  constructor(
    private readonly codec: Codec,
    private readonly io: BlockIo,
    private readonly runs: readonly SortedRun[],
  ) {
    this.runData = runs.map(({ extents }) => new ExtentList(extents));
    this.pages = runs.map(() => []);
    this.baseAddress = codec.arena.top;
  }

  /** Returns the page that holds a byte, valid until the next call, or undefined if its line is too long to read. */
  async getPage(run: number, offset: number): Promise<Page | undefined> {
    const cached = this.findCached(run, offset);
    if (cached) return cached;
    const range = this.getPageRange(run, offset);
    if (!range) return this.readLinesAround(run, offset);
    this.evictFor([range]);
    await this.readPages([range]);
    return this.findCached(run, offset);
  }

  /** Reads the pages of several positions in one request, unless they are too many to hold. */
  async prefetch(positions: readonly { run: number; offset: number }[]): Promise<void> {
    const ranges = positions.flatMap(({ run, offset }) => this.getPageRange(run, offset) ?? []);
    const distinctRanges = [
      ...new Map(ranges.map((range) => [`${range.run} ${range.start}`, range])).values(),
    ];
    if (this.getFootprint(distinctRanges) > (this.codec.arena.bytes.length - this.baseAddress) / 4) return;
    this.evictFor(distinctRanges);
    await this.readPages(distinctRanges.filter(({ run, start }) => !this.findCached(run, start)));
  }

  private findCached(run: number, offset: number): Page | undefined {
    return this.pages[run]!.findLast(({ start, end }) => start <= offset && offset < end);
  }

  private getPageRange(run: number, offset: number): PageRange | undefined {
    const { recordSize } = this.codec.traits;
    if (recordSize) {
      const pageBytes = roundUp(PAGE_BYTES, recordSize);
      const start = roundDown(offset, pageBytes);
      return { run, start, end: Math.min(start + pageBytes, this.runData[run]!.length), recordOffset: start };
    }
    const { index } = this.runs[run]!;
    if (!index) return undefined;
    const { offsets, recordOffsets = offsets } = index;
    const next = findFirstIndex(0, offsets.length, (entry) => offsets[entry]! > offset);
    return { run, start: offsets[next - 1]!, end: offsets[next]!, recordOffset: recordOffsets[next - 1]! };
  }

  private getFootprint(ranges: readonly Pick<PageRange, 'start' | 'end'>[]): number {
    const { cost, recordSize = 1 } = this.codec.traits;
    const getPageFootprint = (byteLength: number): number =>
      getFootprint(cost, byteLength, Math.min(byteLength / recordSize, MiB)) + BLOCK_OVERHEAD_BYTES;
    return sum(ranges, ({ start, end }) => getPageFootprint(end - start)) + READ_PADDING_BYTES;
  }

  private evictFor(ranges: readonly Pick<PageRange, 'start' | 'end'>[]): void {
    const { arena } = this.codec;
    const usedBytes = arena.top - this.baseAddress;
    const isLarge =
      usedBytes > MIN_CACHE_BYTES &&
      (this.pageCount > CACHED_PAGES_PER_RUN * this.runs.length || usedBytes > 8 * MIN_CACHE_BYTES);
    if (!isLarge && this.getFootprint(ranges) <= arena.freeBytes) return;
    this.pages = this.runs.map(() => []);
    this.pageCount = 0;
    arena.top = this.baseAddress;
  }

  private async readBytes(extents: readonly Extent[]): Promise<number> {
    const { arena } = this.codec;
    const address = arena.allocate(sum(extents, ({ length }) => length) + READ_PADDING_BYTES);
    arena.top = address + (await this.io.readContiguous(extents, address));
    return address;
  }

  private async readPages(ranges: readonly PageRange[]): Promise<void> {
    let address = await this.readBytes(
      ranges.flatMap(({ run, start, end }) => this.runData[run]!.slice(start, end)),
    );
    for (const range of ranges) {
      this.addPage(range, address);
      address += range.end - range.start;
    }
  }

  private addPage(range: PageRange, address: number): Page {
    const { codec } = this;
    const page = {
      ...range,
      address,
      block: codec.indexRecords(codec.findRecords(address, range.end - range.start)),
    };
    this.pages[range.run]!.push(page);
    this.pageCount++;
    return page;
  }

  /** Widens a window around `offset` until it holds the whole line there. */
  private async readLinesAround(run: number, offset: number): Promise<Page | undefined> {
    const { arena, traits } = this.codec;
    const data = this.runData[run]!;
    for (let radius = PAGE_BYTES / 2; ; radius *= 4) {
      const window = { start: Math.max(offset - radius, 0), end: Math.min(offset + radius, data.length) };
      this.evictFor([window]);
      if (this.getFootprint([window]) > arena.freeBytes) return undefined;
      const address = await this.readBytes(data.slice(window.start, window.end));
      const bytes = arena.view(address, window.end - window.start);
      const skippedBytes = window.start === 0 ? 0 : bytes.indexOf(traits.terminator!) + 1 || Infinity;
      const start = window.start + skippedBytes;
      const end = window.start + bytes.lastIndexOf(traits.terminator!) + 1;
      if (start <= offset && offset < end)
        return this.addPage({ run, start, end, recordOffset: start }, address + skippedBytes);
      if (bytes.length === data.length) return undefined;
      arena.top = address;
    }
  }
}
