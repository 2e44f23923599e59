// Reads manifests of versions 1 and 2, whose `order.format` describes lines and CSV in other terms.
import type { BaseFormat } from '@ts/records/engine';
import type { Manifest } from './manifest.ts';

type LinesFormat = Extract<BaseFormat, { layout: 'lines' }>;
type CsvFormat = Extract<BaseFormat, { layout: 'csv' }>;
type LineKey = LinesFormat['keys'][number];
type ColumnKey = CsvFormat['keys'][number];

interface Version1LineKey extends Pick<LineKey, 'startSkipsBlanks' | 'endSkipsBlanks'> {
  startFields: number;
  startChars: number;
  endFields: number;
  endChars: number;
  ordering: 'text' | 'numeric' | 'general' | 'human' | 'version';
  fold: boolean;
  reverse: boolean;
}

interface Version1ColumnKey {
  column: number;
  name: string;
  type: 'auto' | 'text' | 'fold' | 'num' | 'date' | 'rest';
  numbers: 'open' | 'plain' | 'point' | 'comma';
  dates: 'text' | 'open' | 'dmy' | 'mdy';
  descending: boolean;
}

type Version2CsvFormat = Omit<CsvFormat, 'delimiter' | 'quoting'> & { delimiter: number };
type Version2Format = Extract<BaseFormat, { layout: 'fixed' }> | LinesFormat | Version2CsvFormat;

type Version1Format =
  | Extract<BaseFormat, { layout: 'fixed' }>
  | (Omit<LinesFormat, 'keys'> & { keys: Version1LineKey[] })
  | (Pick<Version2CsvFormat, 'layout' | 'delimiter' | 'lineEnd'> & {
      keys: Version1ColumnKey[];
      exact: boolean;
    });

function upgradeLineKey(key: Version1LineKey): LineKey {
  return {
    type: key.ordering,
    foldsCase: key.fold,
    isDescending: key.reverse,
    startFieldIndex: key.startFields,
    startOffset: key.startChars,
    startSkipsBlanks: key.startSkipsBlanks,
    endFieldIndex: key.endFields,
    endOffset: key.endChars,
    endSkipsBlanks: key.endSkipsBlanks,
  };
}

function upgradeColumnKey({ column, name, type, numbers, dates, descending }: Version1ColumnKey): ColumnKey {
  return {
    type: type === 'fold' || type === 'rest' ? 'text' : type,
    foldsCase: type === 'fold',
    isDescending: descending,
    numberFormat: numbers === 'open' ? 'unknown' : numbers,
    dateFormat: dates === 'open' ? 'unknown' : dates,
    columnIndex: column,
    name,
    extendsToRowEnd: type === 'rest',
  };
}

function upgradeToVersion2(format: Version1Format): Version2Format {
  if (format.layout === 'fixed') return format;
  if (format.layout === 'lines') return { ...format, keys: format.keys.map(upgradeLineKey) };
  const { exact, keys, ...dialect } = format;
  return { ...dialect, keys: keys.map(upgradeColumnKey), hasTieBreaks: exact };
}

/** Keys without `holdsValues` or `dateRules` keep the order that they had. */
function upgradeToVersion3(format: Version2Format): BaseFormat {
  if (format.layout !== 'csv') return format;
  return { ...format, delimiter: String.fromCharCode(format.delimiter), quoting: 'lenient' };
}

/** Converts a manifest to version 3. The parts of version 1 still have no checksums. */
export function upgradeManifest({ order, ...manifest }: Manifest): Manifest {
  const upgradeFormat = (format: unknown): BaseFormat =>
    upgradeToVersion3(
      manifest.version === 1 ? upgradeToVersion2(format as Version1Format) : (format as Version2Format),
    );
  return { ...manifest, version: 3, order: order && { ...order, format: upgradeFormat(order.format) } };
}
