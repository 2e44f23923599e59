// Reads whole records, one block at a time, into one region of an arena:
//
//     boundary table | records | the start of the next record | key tables and scratch space
import {
  type BlockIo,
  formatBytes,
  KiB,
  MiB,
  READ_ALIGNMENT,
  READ_PADDING_BYTES,
  type TsortError,
} from '@ts/runtime';
import type { Block } from '../block.ts';
import { BLOCK_OVERHEAD_BYTES, type Codec } from '../codec.ts';
import { createPartialRecordError } from '../dataset.ts';
import type { CombinedBlock, MemoryCost, Origin, Span } from '../layout.ts';
import { Scanner } from '../scanner.ts';
import { type Segment, SegmentReader } from './segment-reader.ts';

export const MAX_RECORD_BYTES = 256 * MiB;
/** The arena space that a reader takes beyond its capacity and its boundary table. */
export const READER_OVERHEAD_BYTES = READ_PADDING_BYTES + BLOCK_OVERHEAD_BYTES;
/** The boundary table is sized for the worst case, which is at most this share of the capacity. */
export const BOUNDARY_TABLE_SHARE = 1 / 7;

/** Large enough for a disk, and small enough to be scanned while it is still in the CPU cache. */
const MAX_READ_BYTES = 4 * MiB;
/** The first read past a stop offset. Later ones double. */
const MIN_TAIL_READ_BYTES = KiB;
/** A block may exceed its target by this share, which avoids a tiny last block. */
const TARGET_TOLERANCE = 1 / 8;
/** The longest line end. */
const MAX_ENDING_BYTES = 2;

export interface BlockLimits {
  /** A block ends at about this many bytes, or earlier if its footprint would exceed `capacity`. */
  targetBytes: number;
  capacity: number;
  cost: MemoryCost;
  /** A longer record is an error. */
  maxRecordBytes: number;
}

export interface BlockReaderOptions {
  /** Starts each block with the last record of the one before, so that the two can be compared. */
  retainsLastRecord?: boolean;
  /** Allocates the region. If a record exceeds the capacity, it is called again for a larger one. */
  allocate?(byteLength: number): number;
}

/** Adjacent records of one block with which the next one starts. */
export interface RetainedRecords {
  firstIndex: number;
  count: number;
}

export class BlockReader {
  /** The inputs of the current block's records. */
  origins: Origin[] = [];
  /** The number of records at the start of the block that were part of the previous one. */
  retainedCount = 0;
  /** The reader of the current segment, and after the last block that of the last segment. */
  segment!: SegmentReader;
  isEnded = false;
  /** The bytes of the line ends that were appended to inputs. */
  addedBytes = 0;
  readonly scanner: Scanner;
  private segmentCount = 0;
  /** The scanner's line count at the last origin. */
  private originLineCount = 0;
  private boundaries = 0;
  private maxRecordCount = 0;
  private start = 0;
  private end = 0;

  constructor(
    private readonly codec: Codec,
    private readonly io: BlockIo,
    private readonly segments: readonly Segment[],
    private limits: BlockLimits,
    private readonly options: BlockReaderOptions = {},
  ) {
    this.scanner = new Scanner(codec.arena, this.allocate(Scanner.BYTE_LENGTH));
    this.allocateRegion();
    this.end = this.start;
    this.scanner.reset(this.start);
    this.isEnded = !this.openNextSegment();
  }

  /** The records of the current block. */
  get span(): Span {
    return {
      address: this.start,
      bytes: this.scanner.boundary - this.start,
      count: this.scanner.recordCount,
    };
  }

  /** The bytes that were read after the current block. */
  get unconsumedBytes(): Uint8Array {
    return this.codec.arena.bytes.subarray(this.scanner.boundary, this.end);
  }

  /** The number that the record after the current block has in its segment. */
  get nextNumber(): number {
    return this.origins.at(-1)!.number + this.scanner.lineCount - this.originLineCount;
  }

  /** Returns the address of record `index` of the current block, without encoding its keys. */
  getBoundary(index: number): number {
    const { recordSize } = this.codec.traits;
    if (recordSize) return this.start + index * recordSize;
    return this.codec.arena.bytes.readUInt32LE(this.boundaries + 4 * index);
  }

  /** Reads the next block, and finds its record boundaries. Returns false if there is no new record. */
  async readBlock(retained?: RetainedRecords): Promise<boolean> {
    if (this.isEnded) return false;
    this.discardBlock(retained);
    const { scanner } = this;
    const minCount = this.retainedCount + 1;
    for (;;) {
      const maxCount = this.scanRecords(minCount);
      const { segment } = this;
      const { targetBytes, capacity, cost } = this.limits;
      const heldBytes = this.end - this.start;
      const isAtBoundary = scanner.boundary === this.end;
      if (isAtBoundary && segment.remainingBytes === 0) {
        if (this.openNextSegment()) continue;
        this.isEnded = true;
        return scanner.recordCount >= minCount;
      }
      const tableBytes = cost.perRecord * Math.max(scanner.recordCount + 1, minCount);
      const freeBytes = (capacity - tableBytes) / cost.perByte - heldBytes;
      const isLastRead =
        this.segmentCount === this.segments.length &&
        segment.remainingBytes <= TARGET_TOLERANCE * targetBytes;
      const isFull =
        (heldBytes >= targetBytes && !isLastRead) ||
        scanner.recordCount >= maxCount ||
        freeBytes < MAX_ENDING_BYTES;
      if (isFull && scanner.recordCount >= minCount) return true;
      if (freeBytes < MAX_ENDING_BYTES) {
        this.growRegion();
        continue;
      }
      const bytesRead = await segment.read(this.end, this.chooseReadLength(freeBytes));
      this.end += bytesRead;
      if (bytesRead === 0 && !isAtBoundary) this.terminateLastRecord();
    }
  }

  /** Encodes the keys of the current block, and leaves the arena's top inside the region. */
  indexBlock(): Block {
    this.codec.arena.top = this.end;
    return this.codec.indexRecords(this.span, this.origins, this.boundaries);
  }

  /** Like `indexBlock`, for the layout's `combineRepeats`. */
  combineRepeats(keepsLast: boolean): CombinedBlock | undefined {
    this.codec.arena.top = this.end;
    return this.codec.layout.combineRepeats?.(this.span, this.boundaries, keepsLast);
  }

  private allocate(byteLength: number): number {
    return this.options.allocate?.(byteLength) ?? this.codec.arena.allocate(byteLength);
  }

  private allocateRegion(): void {
    const { capacity, targetBytes } = this.limits;
    const { arena, traits } = this.codec;
    const tableCapacity = Math.min((capacity * BOUNDARY_TABLE_SHARE) / 4, 2 * targetBytes);
    this.maxRecordCount = traits.recordSize ? Infinity : Math.max(Math.floor(tableCapacity), 2);
    this.boundaries = traits.recordSize ? 0 : this.allocate(4 * (this.maxRecordCount + 1));
    const address = this.allocate(Math.ceil(capacity) + READER_OVERHEAD_BYTES);
    // An aligned start saves a copy in direct reads, and the padding that such a read would need for it.
    this.start =
      address + ((READ_ALIGNMENT - (address % READ_ALIGNMENT)) % READ_ALIGNMENT) * Number(capacity >= MiB);
    if (!traits.recordSize) arena.bytes.writeUInt32LE(this.start, this.boundaries);
  }

  private growRegion(): void {
    const oldStart = this.start;
    this.codec.arena.top = Math.max(this.codec.arena.top, this.end);
    this.limits = { ...this.limits, capacity: 2 * this.limits.capacity };
    this.allocateRegion();
    for (const origin of this.origins) origin.address += this.start - oldStart;
    this.moveToStart(oldStart);
  }

  private moveToStart(address: number): void {
    this.codec.arena.bytes.copyWithin(this.start, address, this.end);
    this.end += this.start - address;
    this.scanner.reset(this.start);
  }

  private discardBlock(retained: RetainedRecords | undefined): void {
    const { scanner } = this;
    if (scanner.recordCount === 0) return;
    this.retainedCount = retained?.count ?? Number(this.options.retainsLastRecord ?? false);
    const firstIndex = retained?.firstIndex ?? scanner.recordCount - this.retainedCount;
    const [start, end] = [this.getBoundary(firstIndex), this.getBoundary(firstIndex + this.retainedCount)];
    const keptStart = scanner.boundary - (end - start);
    if (start !== keptStart) this.codec.arena.bytes.copyWithin(keptStart, start, end);
    const number = this.nextNumber - this.codec.countLines(keptStart, scanner.boundary);
    const origin = this.origins.at(-1)!;
    const inputOffset = (origin.inputOffset ?? 0) + keptStart - origin.address;
    this.origins = [{ ...origin, number, inputOffset, address: this.start }];
    this.originLineCount = 0;
    this.moveToStart(keptStart);
  }

  private openNextSegment(): boolean {
    const segment = this.segments[this.segmentCount];
    if (!segment) return false;
    this.segmentCount++;
    this.segment = new SegmentReader(this.io, segment);
    this.origins.push({ ...segment.position, address: this.end, inputOffset: segment.inputOffset });
    this.originLineCount = this.scanner.lineCount;
    return true;
  }

  /** Scans the bytes that were read, and returns the number of records that the block can hold. */
  private scanRecords(minCount: number): number {
    const { scanner, segment, codec } = this;
    const { capacity, cost, maxRecordBytes } = this.limits;
    const freeBytes = capacity - cost.perByte * (this.end - this.start);
    const affordableCount = Math.min(
      cost.perRecord ? freeBytes / cost.perRecord : capacity,
      this.maxRecordCount,
    );
    const maxCount = Math.max(minCount, scanner.recordCount, Math.floor(affordableCount));
    // Past the stop offset, only the record that crosses it belongs to the segment.
    const excessBytes = segment.offset - segment.stopOffset;
    const scanCount = excessBytes > 0 ? Math.min(maxCount, scanner.recordCount + 1) : maxCount;
    codec.layout.scan(scanner.address, this.end, scanCount, this.boundaries, segment.isExhausted);
    if (scanner.invalidQuote)
      throw this.createQuoteError(scanner.invalidQuote, 'has text after its closing quote');
    if (excessBytes > 0 && scanner.recordCount === scanCount && scanner.boundary >= this.end - excessBytes) {
      segment.offset -= this.end - scanner.boundary;
      segment.stopOffset = segment.offset;
      this.end = scanner.boundary;
    }
    const unfinishedBytes = scanner.recordCount < scanCount ? this.end - scanner.boundary : 0;
    if (Math.max(scanner.maxRecordLength, unfinishedBytes) > maxRecordBytes) throw this.createTooLongError();
    return maxCount;
  }

  private chooseReadLength(freeBytes: number): number {
    const { segment, codec } = this;
    const { targetBytes, capacity, cost } = this.limits;
    const heldBytes = this.end - this.start;
    const requestedBytes = Math.min(
      heldBytes < targetBytes ? targetBytes - heldBytes : targetBytes,
      segment.remainingBytes || Math.max(this.end - this.scanner.boundary, MIN_TAIL_READ_BYTES),
      // Bytes that are read but not yet scanned must leave space for the tables of their records.
      codec.traits.recordSize ? Infinity : capacity / cost.perByte / 2,
    );
    return Math.max(Math.floor(Math.min(requestedBytes, MAX_READ_BYTES, freeBytes)), 1);
  }

  /** Appends the line end that the last record of an input lacks. */
  private terminateLastRecord(): void {
    const { scanner, codec, origins } = this;
    const { ending } = codec.traits;
    if (!ending)
      throw createPartialRecordError(
        origins.at(-1)!.name,
        this.end - scanner.boundary,
        codec.traits.recordSize,
      );
    if (scanner.openQuote) throw this.createQuoteError(scanner.openQuote, 'is never closed');
    // The last entry of a log is complete once the input is known to have ended.
    if (codec.arena.bytes[this.end - 1] === ending.at(-1)) return;
    codec.arena.bytes.set(ending, this.end);
    this.end += ending.length;
    this.addedBytes += ending.length;
  }

  private createQuoteError(openingQuote: number, problem: string): TsortError {
    const reason = `a quoted cell ${problem}; correct the quotes, or pass --quote none or --quote backslash`;
    return this.codec.createError(this.origins, openingQuote, 'INVALID_INPUT', reason);
  }

  private createTooLongError(): TsortError {
    const { scanner, codec, origins } = this;
    const { maxRecordBytes } = this.limits;
    let index = 0;
    while (
      index < scanner.recordCount &&
      this.getBoundary(index + 1) - this.getBoundary(index) <= maxRecordBytes
    )
      index++;
    const limit = formatBytes(maxRecordBytes);
    if (index === scanner.recordCount && scanner.openQuote)
      return this.createQuoteError(scanner.openQuote, `is not closed within ${limit}`);
    const hint =
      maxRecordBytes < MAX_RECORD_BYTES ? 'raise --memory or lower --threads' : 'that is the limit';
    return codec.createError(
      origins,
      this.getBoundary(index),
      'RECORD_TOO_LONG',
      `it is longer than ${limit}; ${hint}`,
    );
  }
}
