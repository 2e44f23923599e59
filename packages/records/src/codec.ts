import { type Arena, type ErrorCode, TsortError } from '@ts/runtime';
import type { Block } from './block.ts';
import { storeCrcTables } from './crc.ts';
import { type Format, type FormatTraits, getFormatTraits } from './format.ts';
import { type Kernel, loadKernel, storeFields } from './kernel.ts';
import type { Layout, Origin, Span } from './layout.ts';
import { createRecordError, type RecordPosition } from './record-error.ts';
import { Scanner } from './scanner.ts';

/** The memory that a block takes beyond its MemoryCost: structs, and the padding between its tables. */
export const BLOCK_OVERHEAD_BYTES = 1024;

export interface OrderCounts {
  duplicateCount: number;
  unorderedCount: number;
  /** Indexes in the block, or 0 for none. */
  firstUnorderedIndex: number;
  firstDuplicateIndex: number;
}

const arenasWithCrcTables = new WeakSet<Arena>();

/** A format bound to one arena. It finds record boundaries, and encodes keys that compare as bytes. */
export class Codec {
  readonly traits: FormatTraits;
  readonly layout: Layout;
  private readonly kernel: Kernel;
  private readonly scanner: Scanner;
  private readonly orderCountsAddress: number;

  constructor(
    readonly arena: Arena,
    format: Format,
  ) {
    this.kernel = loadKernel(arena);
    this.traits = getFormatTraits(format);
    this.layout = this.traits.createLayout({ arena, kernel: this.kernel });
    this.scanner = new Scanner(arena);
    this.orderCountsAddress = storeFields(arena, [0, 0, 0, 0]);
  }

  /** Finds the whole records, up to `maxCount`, at the start of `byteLength` bytes. */
  findRecords(address: number, byteLength: number, maxCount = byteLength): Span {
    const { scanner } = this;
    scanner.reset(address);
    this.layout.scan(scanner.address, address + byteLength, maxCount, 0, true);
    return { address, bytes: scanner.boundary - address, count: scanner.recordCount };
  }

  /**
   * Encodes the keys of a span, into tables at the arena's top. An invalid key is an error if `origins` says where it
   * came from. `boundaries` is the table of an earlier scan, if there was one.
   */
  indexRecords(span: Span, origins: readonly Origin[] = [], boundaries?: number): Block {
    const table = this.traits.recordSize ? 0 : (boundaries ?? this.scanBoundaries(span));
    const { block, invalid } = this.layout.encodeKeys(span, table, origins);
    if (!invalid || origins.length === 0) return block;
    throw this.createError(origins, block.getRecordAddress(invalid.index), 'INVALID_KEY', invalid.reason);
  }

  /** Copies whole records into the arena, and indexes them. */
  parse(records: Uint8Array): Block {
    return this.indexRecords(this.findRecords(this.arena.store(records), records.length));
  }

  /** Returns the sum of the CRC-32s of the records from `firstIndex` on, which must be adjacent. */
  sumChecksums(block: Block, firstIndex = 0): bigint {
    if (!arenasWithCrcTables.has(this.arena)) storeCrcTables(this.arena);
    arenasWithCrcTables.add(this.arena);
    return this.kernel.sumChecksums(block.address, firstIndex);
  }

  checkOrder(block: Block): OrderCounts {
    this.kernel.checkOrder(block.address, this.orderCountsAddress);
    const [duplicateCount = 0, unorderedCount = 0, firstUnorderedIndex = 0, firstDuplicateIndex = 0] =
      this.arena.words(this.orderCountsAddress, 4);
    return { duplicateCount, unorderedCount, firstUnorderedIndex, firstDuplicateIndex };
  }

  /** Returns the number of lines between two record boundaries, or of records in a binary format. */
  countLines(start: number, end: number): number {
    const { terminator } = this.traits;
    if (terminator === undefined) return this.findRecords(start, end - start).count;
    const bytes = this.arena.view(start, end - start);
    let lineCount = 0;
    for (let index = bytes.indexOf(terminator); index >= 0; index = bytes.indexOf(terminator, index + 1))
      lineCount++;
    return lineCount;
  }

  getPosition(origins: readonly Origin[], address: number): RecordPosition {
    const {
      address: originAddress,
      inputOffset,
      ...position
    } = origins.findLast((origin) => origin.address <= address)!;
    return { ...position, number: position.number + this.countLines(originAddress, address) };
  }

  createError(origins: readonly Origin[], address: number, code: ErrorCode, reason: string): TsortError {
    const unit = this.traits.terminator === undefined ? 'record' : 'line';
    return createRecordError({ code, position: this.getPosition(origins, address), unit, reason });
  }

  private scanBoundaries({ address, bytes, count }: Span): number {
    const { scanner, arena } = this;
    const boundaries = arena.allocate(4 * (count + 1));
    arena.bytes.writeUInt32LE(address, boundaries);
    scanner.reset(address);
    this.layout.scan(scanner.address, address + bytes, count, boundaries, true);
    if (scanner.recordCount === count && scanner.boundary === address + bytes) return boundaries;
    const actual = `${scanner.recordCount} records in ${scanner.boundary - address} bytes`;
    throw new TsortError(
      'DATA_DAMAGED',
      `a run is damaged: expected ${count} records in ${bytes} bytes, got ${actual}`,
    );
  }
}
