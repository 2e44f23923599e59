// Binds a CSV format to the kernel functions in ../../../assembly/formats/csv.ts.
import { createFieldEncoder, FIELD_BYTES, getBlockCost, getKeyAreaCost } from '../../keys/field.ts';
import type { KernelContext, Layout, MemoryCost } from '../../layout.ts';
import { createRowScan, storeDialect } from './dialect.ts';
import type { CsvFormat } from './format.ts';
import { createRepeatCombiner } from './repeats.ts';

/** A byte of a row is encoded once, unless several keys name its column. */
function getRowKeyCost({ keys }: CsvFormat): MemoryCost {
  return getKeyAreaCost(keys, 1 + keys.length - new Set(keys.map((key) => key.columnIndex)).size);
}

export function getCsvCost(format: CsvFormat): MemoryCost {
  return getBlockCost(getRowKeyCost(format));
}

export function createCsvLayout(format: CsvFormat, context: KernelContext): Layout {
  const { arena, kernel } = context;
  const { keys } = format;
  const dialect = storeDialect(arena, format);
  const cellCount = keys.reduce((maximum, key) => Math.max(maximum, key.columnIndex + 1), 0);
  const cells = arena.allocate(cellCount * FIELD_BYTES);
  const { extendsToRowEnd } = keys.at(-1)!;
  const encodeKeys = createFieldEncoder(arena, format, {
    keyAreaCost: getRowKeyCost(format),
    fields: keys.map((key) => cells + key.columnIndex * FIELD_BYTES),
    fieldNoun: 'column',
    encode: (...args) => kernel.encodeRows(...args, dialect, cells, cellCount, extendsToRowEnd),
    findFields: (block, index) =>
      kernel.splitRow(block.getRecordAddress(index), block.getRecordEnd(index), dialect, cells, cellCount),
  });
  return {
    scan: createRowScan(context, format, dialect),
    encodeKeys,
    combineRepeats: createRepeatCombiner(format, context, { dialect, cells, cellCount }, encodeKeys),
  };
}
