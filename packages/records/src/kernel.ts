import type { Arena } from '@ts/runtime';
import binary from '../assembly/index.ts?kernel';
import { compareWithMidpoint } from './keys/general-number.ts';
import { findLocalizedMonth } from './keys/month-names.ts';
import { findZoneOffset } from './keys/time-zones.ts';

/** The exports of ../assembly/index.ts, whose source files describe them. A boolean result is 0 or 1. */
export interface Kernel {
  scanFixed(state: number, end: number, maxRecordCount: number, recordSize: number): void;
  scanFrames(state: number, end: number, maxRecordCount: number, boundaries: number): void;
  scanKeyedRecords(state: number, end: number, maxRecordCount: number, boundaries: number): void;
  indexKeyedRecords(block: number, boundaries: number, keyStorage: number): void;
  scanLines(state: number, end: number, maxRecordCount: number, boundaries: number, terminator: number): void;
  scanRows(state: number, end: number, maxRecordCount: number, boundaries: number, dialect: number): void;
  scanLogEntries(
    state: number,
    end: number,
    maxRecordCount: number,
    boundaries: number,
    isFinal: boolean,
    format: number,
  ): void;
  encodeColumn(
    type: number,
    isDescending: boolean,
    firstField: number,
    fieldLength: number,
    recordSize: number,
    recordCount: number,
    firstKey: number,
    keyLength: number,
    keyStride: number,
  ): number;
  encodeLines(
    block: number,
    lineKeys: number,
    lineKeyCount: number,
    keyArea: number,
    keyAreaEnd: number,
    fieldEnds: number,
    maxFieldCount: number,
    terminator: number,
    separator: number,
    comments: number,
  ): void;
  encodeRows(
    block: number,
    keys: number,
    keyArea: number,
    keyAreaEnd: number,
    comments: number,
    dialect: number,
    cells: number,
    cellCount: number,
    extendsLastCell: boolean,
  ): void;
  encodeJsonLines(
    block: number,
    keys: number,
    keyArea: number,
    keyAreaEnd: number,
    comments: number,
    root: number,
  ): void;
  encodeLogEntries(block: number, keyArea: number, format: number): number;
  encodeNumericLines(
    block: number,
    keyArea: number,
    isDescending: boolean,
    hasLastResort: boolean,
    terminator: number,
  ): void;
  viewLines(block: number): void;
  viewFrames(block: number, usesSecondKey: boolean): void;
  writeShuffleKeys(
    block: number,
    keyArea: number,
    firstIndex: number,
    endIndex: number,
    shift: number,
    seed: number,
  ): void;
  countRecords(block: number, target: number, counts: number): void;
  countRows(
    block: number,
    target: number,
    counts: number,
    dialect: number,
    cells: number,
    cellCount: number,
    columns: number,
    columnsEnd: number,
    extendsLastCell: boolean,
  ): void;
  REPEAT_BATCH_BYTES: WebAssembly.Global;
  combineRepeatedRows(
    boundaries: number,
    rowCount: number,
    format: number,
    keepsLast: boolean,
    table: number,
    tableBits: number,
    batch: number,
    keptRows: number,
    counts: number,
    maxKeptCount: number,
  ): number;
  copyKeptRows(keptRows: number, count: number, area: number, areaEnd: number): number;
  countJsonLines(
    block: number,
    target: number,
    counts: number,
    root: number,
    members: number,
    lastMember: number,
  ): void;
  sumChecksums(block: number, firstIndex: number): bigint;
  checkOrder(block: number, counts: number): void;
  splitRow(row: number, boundary: number, dialect: number, cells: number, cellCount: number): number;
  splitRows(
    boundaries: number,
    rowCount: number,
    dialect: number,
    comments: number,
    cells: number,
    cellCount: number,
  ): number;
  findJsonValues(line: number, root: number, scratch: number): number;
  unescapeField(field: number, output: number): number;
  findTimeStamp(line: number, lineEnd: number, maxWordCount: number): number;
  parseTimeStamp(start: number, lineEnd: number, rules: number): number;
  countWords(start: number, end: number): number;
  getMonthIndex(): number;
  listTraitGroups(
    fields: number,
    count: number,
    stride: number,
    isSize: boolean,
    nullValues: number,
    rules: number,
    groups: number,
    scratch: number,
  ): number;
}

/** Returns the arena's instance of the kernel. */
export function loadKernel(arena: Arena): Kernel {
  const readText = (start: number, end: number): string => arena.bytes.toString('latin1', start, end);
  // These are the functions that ../assembly/host.ts declares. WebAssembly passes a u64 as a signed BigInt.
  const host = {
    compareWithMidpoint: (start: number, end: number, significand: bigint, exponent: number): number =>
      compareWithMidpoint(readText(start, end), BigInt.asUintN(64, significand), exponent),
    findLocalizedMonth: (start: number, end: number): number => findLocalizedMonth(readText(start, end)),
    findZoneOffset: (start: number, end: number): number => findZoneOffset(readText(start, end)),
  };
  return arena.loadKernel<Kernel>(binary, { host });
}

/** Copies a struct, or an array of structs, of 32-bit fields into the arena, and returns its address. */
export function storeFields(arena: Arena, fields: readonly (number | boolean)[]): number {
  const address = arena.allocate(4 * fields.length);
  arena.words(address, fields.length).set(fields.map(Number));
  return address;
}
