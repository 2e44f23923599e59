import type { Format } from '@ts/records/engine';

/** Returns the file name extension of output parts, by which they are read back in the same format. */
export function getPartSuffix(format: Format): string {
  if (format.layout === 'jsonl') return '.jsonl';
  if (format.layout !== 'csv') return '';
  return format.delimiter === '\t' ? '.tsv' : '.csv';
}
