// Binds a CSV format to ../../../assembly/formats/csv-repeats.ts.
import { clamp } from '@ts/runtime';
import { storeFields } from '../../kernel.ts';
import type { KeyEncoder } from '../../keys/encoder.ts';
import { FIELD_BYTES } from '../../keys/field.ts';
import type { KernelContext, Layout } from '../../layout.ts';
import type { CsvFormat } from './format.ts';

/** Mirrors the kernel. */
const GROUP_BYTES = 32;
const MAX_TABLE_BITS = 15;
/** The table has a slot for at most this share of the rows, and their copies take at most this share of the bytes. */
const MAX_SHARE = 1 / 4;

/** The addresses of the kernel's Dialect struct, and of the Field structs into which a row is split. */
export interface RowStructs {
  dialect: number;
  cells: number;
  cellCount: number;
}

/** Returns whether each cell that looks like a number sorts as one. */
function holdsPlainNumbers(
  { type, holdsValues = false }: KeyEncoder,
  { nullValues = [] }: CsvFormat,
): boolean {
  return (type === 'auto' || type === 'num') && holdsValues && !nullValues.some((value) => /\d/.test(value));
}

/** Returns undefined unless the text of one cell determines a row's key and whether that is valid, and at most one cell its rank. */
export function createRepeatCombiner(
  format: CsvFormat,
  { arena, kernel }: KernelContext,
  { dialect, cells, cellCount }: RowStructs,
  encodeKeys: Layout['encodeKeys'],
): Layout['combineRepeats'] {
  const { keys, rankKeyCount = 0 } = format;
  const [key, rankKey] = keys;
  if (keys.length > 2 || keys.length - rankKeyCount > 1 || key!.extendsToRowEnd) return undefined;
  if (format.comment !== undefined || format.quoting === 'unknown') return undefined;
  if (rankKey && !holdsPlainNumbers(rankKey, format)) return undefined;
  const rowFormat = storeFields(arena, [
    dialect,
    cells,
    cellCount,
    cells + key!.columnIndex * FIELD_BYTES,
    rankKey ? cells + rankKey.columnIndex * FIELD_BYTES : 0,
    rankKey?.numberFormat === 'plain' || rankKey?.numberFormat === 'point',
    rankKey?.isDescending ?? false,
  ]);
  const batch = arena.allocate(kernel.REPEAT_BATCH_BYTES.value);
  // A failed attempt costs a tenth of encoding the block, and the next block would probably fail too.
  let hasFailed = false;

  return ({ bytes, count: rowCount }, rowBoundaries, keepsLast) => {
    if (hasFailed) return undefined;
    const tableBits = clamp(Math.floor(Math.log2(MAX_SHARE * rowCount)), 1, MAX_TABLE_BITS);
    const maxKeptCount = 1 << (tableBits - 1);
    const keptRows = arena.allocate(4 * (maxKeptCount + 1));
    const counts = arena.allocate(4 * maxKeptCount);
    const { top } = arena;
    const table = arena.allocate(GROUP_BYTES << tableBits);
    arena.top = top;
    arena.view(table, GROUP_BYTES << tableBits).fill(0);
    const count = kernel.combineRepeatedRows(
      rowBoundaries,
      rowCount,
      rowFormat,
      keepsLast,
      table,
      tableBits,
      batch,
      keptRows,
      counts,
      maxKeptCount,
    );
    // Rows with different texts can have equal keys, and then their order matters. That of counted rows is already ascending.
    if (rankKey || keepsLast) arena.words(keptRows, count).sort();
    const areaBytes = Math.floor(MAX_SHARE * bytes);
    const address = arena.allocate(areaBytes);
    const end = count > 0 ? kernel.copyKeptRows(keptRows, count, address, address + areaBytes) : 0;
    hasFailed = end === 0;
    if (hasFailed) return undefined;
    const { block, invalid } = encodeKeys({ address, bytes: end - address, count }, keptRows, []);
    // The position of an invalid key is known only in the original span.
    return invalid ? undefined : { block, counts };
  };
}
