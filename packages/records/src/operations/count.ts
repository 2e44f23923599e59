// The header and the format of the output of --count.
import { Arena, MiB, TsortError } from '@ts/runtime';
import { Codec } from '../codec.ts';
import type { BaseFormat } from '../format.ts';
import {
  type CountedFormat,
  chooseCountName,
  listCountedColumns,
  listCountedMembers,
} from '../formats/counted.ts';
import type { CsvFormat } from '../formats/csv/format.ts';
import { linesFormat } from '../formats/lines/format.ts';
import { getBomLength } from '../formats/preamble.ts';
import type { DetectedFormat } from '../head.ts';

/** A key that ends before it starts, and so is empty in every line. */
const EMPTY_LINE_KEY = '1.2,1.1';

export function toCountedFormat(source: BaseFormat): CountedFormat {
  if (source.layout !== 'fixed' && source.layout !== 'log') return { layout: 'counted', source };
  const reason =
    source.layout === 'log'
      ? 'logs; pass --format lines and -k'
      : 'fixed-length records, which have no field for a count';
  throw new TsortError('INVALID_OPTION', `--count does not apply to ${reason}`);
}

/** Returns the key columns' cells of the header, each followed by the delimiter. */
function selectHeaderCells(format: CountedFormat, row: Uint8Array): Buffer {
  const arena = new Arena(16 * (row.length + MiB));
  const codec = new Codec(arena, format);
  // The count takes one byte.
  return codec.layout.createCountedBlock!(codec.parse(row), 0).record(0).subarray(1);
}

/** Title rows and comments describe the input's columns, and so are dropped from a CSV. */
export function createCountHeader(
  format: CountedFormat,
  { header, headerRow }: Pick<DetectedFormat, 'header' | 'headerRow'>,
): Uint8Array {
  const { source } = format;
  if (source.layout !== 'csv') return header;
  const bom = header.subarray(0, getBomLength(Buffer.from(header)));
  if (!headerRow) return bom;
  const cells = selectHeaderCells(format, headerRow);
  const names = cells.toString('latin1').replaceAll('"', '').split(source.delimiter);
  return Buffer.concat([bom, cells, Buffer.from(chooseCountName(names) + source.lineEnd)]);
}

function describeCountedRows(source: CsvFormat): CsvFormat {
  const columnIndexes = listCountedColumns(source);
  const keys = source.keys
    .filter((key, index) => !key.extendsToRowEnd || index === 0)
    .map((key) => ({ ...key, columnIndex: columnIndexes.indexOf(key.columnIndex) }));
  return {
    ...source,
    keys,
    hasTieBreaks: false,
    quoting: source.quoting === 'unknown' ? 'none' : source.quoting,
  };
}

/** Returns a format by which the output is sorted, though not strictly. The keys of lines cannot be found after a count. */
export function getCountResultFormat({ source }: CountedFormat): BaseFormat {
  if (source.layout === 'csv') return describeCountedRows(source);
  if (source.layout === 'lines')
    return linesFormat({ keys: [EMPTY_LINE_KEY], stable: true, zeroTerminated: source.terminator === 0 });
  if (source.layout === 'frames') return source;
  const members = listCountedMembers(source);
  const keys = source.keys.map((key) => ({ ...key, path: [members.get(JSON.stringify(key.path))!.name] }));
  return { ...source, keys, hasTieBreaks: false };
}
