// The records of --count. ../../assembly/formats/counted.ts has their layout.
import { sum } from '@ts/runtime';
import { Block } from '../block.ts';
import { storeFields } from '../kernel.ts';
import { FIELD_BYTES } from '../keys/field.ts';
import { getFootprint, type KernelContext, type Layout, type MemoryCost } from '../layout.ts';
import { storeDialect } from './csv/dialect.ts';
import type { CsvFormat } from './csv/format.ts';
import type { FramesFormat } from './frames.ts';
import type { JsonLinesFormat, PathKey } from './jsonl/format.ts';
import { storePathTree } from './jsonl/paths.ts';
import type { LinesFormat } from './lines/format.ts';

/** The input of --count, whose blocks can be converted to counted records. */
export interface CountedFormat {
  layout: 'counted';
  source: LinesFormat | CsvFormat | JsonLinesFormat | FramesFormat;
}

/** How a group's total is written: padded before the record's text, or after it. `suffix` follows the digits. */
export interface CountStyle {
  isPrefix: boolean;
  suffix: string;
}

const MAX_VARINT_BYTES = 5;
/** A boundary, a count, and an entry of the table that combining leaves. */
const TABLE_BYTES = 12;

/** Returns `count`, with as many underscores as it takes to differ from the keys' names. */
export function chooseCountName(names: readonly string[]): string {
  let name = 'count';
  while (names.some((each) => each.trim().toLowerCase() === name)) name += '_';
  return name;
}

export function listCountedColumns({ keys }: CsvFormat): number[] {
  return [...new Set(keys.map((key) => key.columnIndex))];
}

/** Returns the first key of each path, by the path's JSON. */
export function listCountedMembers({ keys }: JsonLinesFormat): Map<string, PathKey> {
  const members = new Map<string, PathKey>();
  for (const key of keys) members.getOrInsert(JSON.stringify(key.path), key);
  return members;
}

function listMemberPrefixes(format: JsonLinesFormat): Buffer[] {
  const names = [...listCountedMembers(format).values()].map((key) => key.name);
  return [...names, chooseCountName(names)].map((name, index) =>
    Buffer.from(`${index === 0 ? '{' : ','}${JSON.stringify(name)}:`),
  );
}

export function getCountStyle({ source }: CountedFormat): CountStyle {
  if (source.layout === 'csv') return { isPrefix: false, suffix: source.lineEnd };
  return source.layout === 'jsonl'
    ? { isPrefix: false, suffix: `}${source.lineEnd}` }
    : { isPrefix: true, suffix: ' ' };
}

function getAreaCost({ source }: CountedFormat): MemoryCost {
  let addedBytes = 0;
  if (source.layout === 'csv') addedBytes = source.keys.length * source.delimiter.length;
  if (source.layout === 'jsonl')
    addedBytes = sum(listMemberPrefixes(source), ({ length }) => length + 'null'.length);
  return { perByte: 1, perRecord: MAX_VARINT_BYTES + addedBytes };
}

/** Returns the memory that counting adds to that of the source format. */
export function getCountedCost(format: CountedFormat): MemoryCost {
  const { perByte, perRecord } = getAreaCost(format);
  return { perByte, perRecord: perRecord + TABLE_BYTES };
}

function bindKernel(
  { source }: CountedFormat,
  { arena, kernel }: KernelContext,
): (block: number, target: number, counts: number) => void {
  if (source.layout === 'csv') {
    const dialect = storeDialect(arena, source);
    const columnIndexes = listCountedColumns(source);
    const cellCount = columnIndexes.reduce((maximum, index) => Math.max(maximum, index + 1), 0);
    const cells = arena.allocate(cellCount * FIELD_BYTES);
    const columns = storeFields(arena, columnIndexes);
    const { extendsToRowEnd } = source.keys.at(-1)!;
    return (...args) =>
      kernel.countRows(
        ...args,
        dialect,
        cells,
        cellCount,
        columns,
        columns + 4 * columnIndexes.length,
        extendsToRowEnd,
      );
  }
  if (source.layout !== 'jsonl') return kernel.countRecords;
  const { root, fields } = storePathTree(
    arena,
    [...listCountedMembers(source).values()].map((key) => key.path),
  );
  const memberFields = listMemberPrefixes(source).map((prefix, index) => [
    arena.store(prefix),
    prefix.length,
    fields[index] ?? 0,
  ]);
  const members = storeFields(arena, memberFields.flat());
  return (...args) =>
    kernel.countJsonLines(...args, root, members, members + 4 * memberFields.slice(1).flat().length);
}

export function createCountedLayout(
  format: CountedFormat,
  sourceLayout: Layout,
  context: KernelContext,
): Layout {
  const { arena } = context;
  const writeRecords = bindKernel(format, context);
  const areaCost = getAreaCost(format);

  function createCountedBlock(block: Block, counts: number): Block {
    const { count } = block;
    const records = arena.allocate(4 * (count + 1));
    const target = new Block(arena, { ...block.fields, records, recordEnds: records + 4 });
    const spanBytes = count > 0 ? block.getRecordEnd(count - 1) - block.getRecordAddress(0) : 0;
    arena.bytes.writeUInt32LE(arena.allocate(getFootprint(areaCost, spanBytes, count)), records);
    writeRecords(block.address, target.address, counts);
    return target;
  }
  return { ...sourceLayout, createCountedBlock };
}
