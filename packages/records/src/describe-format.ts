// Describes a format and its keys in words, for `--explain`.
import type { Format } from './format.ts';
import { hasQuoting } from './formats/csv/dialect.ts';
import type { LineKey } from './formats/lines/format.ts';
import type { KeyEncoder } from './keys/encoder.ts';

export interface FormatDescription {
  layout: string;
  keys: string[];
}

function quoteByte(byte: number): string {
  return JSON.stringify(String.fromCharCode(byte));
}

function describeEncoder(encoder: KeyEncoder): string {
  const { type, foldsCase, isDescending, numberFormat, dateFormat, pattern, isInferred } = encoder;
  const traits = [
    pattern ? `dates as ${pattern}` : type,
    isInferred && 'inferred',
    (numberFormat === 'point' || numberFormat === 'comma') && `decimal ${numberFormat}`,
    (dateFormat === 'dmy' || dateFormat === 'mdy') && `${dateFormat} dates`,
    foldsCase && 'ignoring case',
    isDescending && 'descending',
  ];
  return traits.filter(Boolean).join(', ');
}

function describeLineKey({ startFieldIndex, startOffset, endFieldIndex, endOffset }: LineKey): string {
  if (startFieldIndex === 0 && startOffset === 0 && endFieldIndex < 0) return 'the whole line';
  const start = `field ${startFieldIndex + 1}${startOffset > 0 ? `.${startOffset + 1}` : ''}`;
  const end =
    endFieldIndex < 0
      ? 'the end of the line'
      : `field ${endFieldIndex + 1}${endOffset > 0 ? `.${endOffset}` : ''}`;
  return start === end ? start : `${start} to ${end}`;
}

export function describeFormat(format: Format): FormatDescription {
  switch (format.layout) {
    case 'fixed':
      return {
        layout: `fixed-length records of ${format.recordSize} bytes`,
        keys: format.fields.map(
          ({ offset, length, type, descending }) =>
            `${length} bytes at offset ${offset} (${type}${descending ? ', descending' : ''})`,
        ),
      };
    case 'lines':
      return {
        layout: `lines that end in ${quoteByte(format.terminator)}`,
        keys: format.keys.map((key) => `${describeLineKey(key)} (${describeEncoder(key)})`),
      };
    case 'csv':
      return {
        layout: `CSV with the delimiter ${JSON.stringify(Buffer.from(format.delimiter, 'latin1').toString())}, the line end ${JSON.stringify(format.lineEnd)} and ${hasQuoting(format) ? format.quoting : 'no'} quoting`,
        keys: format.keys.map((key) =>
          key.extendsToRowEnd ? 'any further columns (text)' : `column ${key.name} (${describeEncoder(key)})`,
        ),
      };
    case 'jsonl':
      return {
        layout: 'JSON Lines',
        keys: format.keys.map((key) => `${key.name} (${describeEncoder(key)})`),
      };
    case 'log':
      return { layout: 'log entries', keys: [`the time stamp${format.isDescending ? ' (descending)' : ''}`] };
    case 'counted':
      return describeFormat(format.source);
    case 'ranked': {
      const { layout, keys } = describeFormat(format.source);
      return {
        layout,
        keys: [...keys, ...describeFormat(format.rank).keys.map((key) => `${key}, to choose a record`)],
      };
    }
    case 'shuffled':
      return { ...describeFormat(format.source), keys: ['a random number'] };
    default:
      return { layout: 'records that contain their encoded keys', keys: [] };
  }
}
