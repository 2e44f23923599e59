import type { Arena } from '@ts/runtime';

// The fields of the Scan struct in ../assembly/scan.ts.
const BOUNDARY = 0;
const POSITION = 1;
const RECORD_COUNT = 2;
const MAX_RECORD_LENGTH = 3;
const CONTINUATION_LINE_COUNT = 4;
const OPEN_QUOTE = 6;
const INVALID_QUOTE = 8;
const HAS_QUOTED_CELL = 11;
const FIELD_COUNT = 12;

/** The state of a search for record boundaries. */
export class Scanner {
  static readonly BYTE_LENGTH = 4 * FIELD_COUNT;
  private readonly fields: Uint32Array;

  constructor(
    arena: Arena,
    readonly address = arena.allocate(Scanner.BYTE_LENGTH),
  ) {
    this.fields = arena.words(address, FIELD_COUNT);
  }

  reset(start: number): void {
    this.fields.fill(0).fill(start, BOUNDARY, POSITION + 1);
  }

  /** The end of the last whole record. */
  get boundary(): number {
    return this.fields[BOUNDARY]!;
  }

  get recordCount(): number {
    return this.fields[RECORD_COUNT]!;
  }

  get maxRecordLength(): number {
    return this.fields[MAX_RECORD_LENGTH]!;
  }

  /** The lines in the whole records. A CSV row or a log entry may have several. */
  get lineCount(): number {
    return this.recordCount + this.fields[CONTINUATION_LINE_COUNT]!;
  }

  /** The address of the quote that the unfinished record has left open, or 0. */
  get openQuote(): number {
    return this.fields[OPEN_QUOTE]!;
  }

  /** The address of the opening quote of the first cell that has text after its closing quote, or 0. */
  get invalidQuote(): number {
    return this.fields[INVALID_QUOTE]!;
  }

  get hasQuotedCell(): boolean {
    return this.fields[HAS_QUOTED_CELL] !== 0;
  }
}
