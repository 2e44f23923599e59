import { Arena, clamp, KiB } from '@ts/runtime';
import { HEAD_BYTES } from '../../head.ts';
import { loadKernel } from '../../kernel.ts';
import { FIELD_BYTES, readFieldText } from '../../keys/field.ts';
import { type FieldIterator, MAX_VISITED_FIELD_COUNT } from '../../keys/field-traits.ts';
import type { KernelContext } from '../../layout.ts';
import { Scanner } from '../../scanner.ts';
import { storeComments } from '../comments.ts';
import { createRowScan, type Dialect, storeDialect } from './dialect.ts';

/** This is four times the column limit of a spreadsheet. */
export const MAX_COLUMNS = 65_536;
const MAX_LINE_END_BYTES = 2;

export interface Row {
  cells: string[];
  /** The byte offsets in the sample at which the row starts and ends. */
  startOffset: number;
  endOffset: number;
  /** The number of the row's last line in the input, from 1. */
  lineNumber: number;
}

/** The first rows of a CSV input, parsed by the same kernel that parses the rest. */
export class CsvSample {
  /** The arena has free space for a copy of the whole sample, which callers may use as scratch. */
  readonly context: KernelContext;
  /** A view of the arena. */
  bytes: Buffer = Buffer.alloc(0);
  private readonly cells: number;
  private readonly scanner: Scanner;
  private readonly address: number;
  private readonly baseTop: number;
  private precedingLineCount = 0;

  constructor() {
    const arena = new Arena(3 * HEAD_BYTES + MAX_COLUMNS * FIELD_BYTES + 128 * KiB);
    this.context = { arena, kernel: loadKernel(arena) };
    this.cells = arena.allocate(MAX_COLUMNS * FIELD_BYTES);
    this.scanner = new Scanner(arena);
    this.address = arena.allocate(HEAD_BYTES + MAX_LINE_END_BYTES);
    this.baseTop = arena.top;
  }

  /** Takes as many of `bytes` as fit. */
  setBytes(bytes: Buffer, precedingLineCount: number): void {
    const { arena } = this.context;
    this.bytes = arena.view(this.address, Math.min(bytes.length, HEAD_BYTES + MAX_LINE_END_BYTES));
    bytes.copy(this.bytes);
    this.precedingLineCount = precedingLineCount;
    arena.top = this.baseTop;
  }

  /** Returns the first complete rows from byte `offset` on, at most `maxRowCount` of them. */
  readRows(dialect: Dialect, maxRowCount: number, offset = 0): Row[] {
    const rows: Row[] = [];
    for (const cellCount of this.splitRows(dialect, offset)) {
      rows.push({
        cells: Array.from({ length: cellCount }, (_, index) =>
          readFieldText(this.context, this.cells + index * FIELD_BYTES),
        ),
        startOffset: rows.at(-1)?.endOffset ?? offset,
        endOffset: this.scanner.boundary - this.address,
        lineNumber: this.precedingLineCount + this.scanner.lineCount,
      });
      if (rows.length === maxRowCount) break;
    }
    return rows;
  }

  /** Scans the whole sample. The result is valid until the next call of any method. */
  scanRows(dialect: Dialect): Scanner {
    const { context, scanner, address, bytes } = this;
    scanner.reset(address);
    const scan = createRowScan(context, dialect, storeDialect(context.arena, dialect));
    scan(scanner.address, address + bytes.length, bytes.length, 0, false);
    return scanner;
  }

  /** Returns the first row that has several lines, if there is one. */
  findMultilineRow(dialect: Dialect): Buffer | undefined {
    const { scanner, address } = this;
    let start = address;
    for (const _ of this.splitRows(dialect, 0, 1)) {
      if (scanner.lineCount > scanner.recordCount)
        return this.bytes.subarray(start - address, scanner.boundary - address);
      start = scanner.boundary;
    }
    return undefined;
  }

  /** Returns an iterator over the given columns of the rows from byte `offset` on, except for comments. */
  iterateCells(
    dialect: Dialect,
    offset: number,
    columnIndexes: readonly number[],
    comment: string | undefined,
  ): FieldIterator {
    const { scanner, context, cells } = this;
    const { arena, kernel } = context;
    const cellCount = columnIndexes.reduce((maximum, index) => Math.max(maximum, index + 1), 0);
    const maxRowCount = clamp(Math.floor(MAX_COLUMNS / cellCount), 1, MAX_VISITED_FIELD_COUNT);
    const boundaries = arena.allocate(4 * (maxRowCount + 1));
    const dialectAddress = storeDialect(arena, dialect);
    const comments = storeComments(arena, { comment }, false);
    const scan = createRowScan(context, dialect, dialectAddress);
    return (visitFields) => {
      for (let row = this.address + offset; ; row = scanner.boundary) {
        scanner.reset(row);
        arena.bytes.writeUInt32LE(row, boundaries);
        scan(scanner.address, this.address + this.bytes.length, maxRowCount, boundaries, false);
        if (scanner.recordCount === 0) return;
        const rowCount = kernel.splitRows(
          boundaries,
          scanner.recordCount,
          dialectAddress,
          comments,
          cells,
          cellCount,
        );
        for (const [index, columnIndex] of columnIndexes.entries())
          visitFields(index, cells + columnIndex * FIELD_BYTES, rowCount, cellCount * FIELD_BYTES);
      }
    };
  }

  /** Splits each row into `this.cells`, and yields its cell count. With `cellCount`, rows are cut or padded to it. */
  private *splitRows(dialect: Dialect, offset: number, cellCount?: number): Generator<number> {
    const { scanner, context } = this;
    const dialectAddress = storeDialect(context.arena, dialect);
    const scan = createRowScan(context, dialect, dialectAddress);
    const end = this.address + this.bytes.length;
    scanner.reset(this.address + offset);
    for (let row = scanner.boundary; ; row = scanner.boundary) {
      scan(scanner.address, end, scanner.recordCount + 1, 0, false);
      if (scanner.boundary === row) return;
      const maxCellCount = cellCount ?? Math.min(MAX_COLUMNS, scanner.boundary - row);
      yield context.kernel.splitRow(row, scanner.boundary, dialectAddress, this.cells, maxCellCount);
    }
  }
}
