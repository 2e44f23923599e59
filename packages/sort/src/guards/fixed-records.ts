// Refuses to overwrite a text or compressed file with its own bytes sorted as fixed-length records, which would
// destroy it. The option `format: 'fixed'` skips the checks that could reject real records.
import fs from 'node:fs';
import type { FormatOptions } from '@ts/records/engine';
import {
  findFormatByContent,
  findFormatByName,
  KiB,
  removeCompressionExtension,
  requireReplaceable,
  runSystemCall,
  TsortError,
} from '@ts/runtime';

export const SNIFFED_PREFIX_BYTES = 64 * KiB;

const TEXT_EXTENSION_PATTERN = /\.(csv|tsv|json|jsonl|ndjson)$/i;

/** Text whose lines are each exactly one record, such as the output of `gensort -a`, is valid as records. */
function hasLinesOfOtherLength(prefix: Buffer, recordSize: number): boolean {
  const text = prefix.toString('latin1');
  if (/[^\t\n\r -~\x80-\xff]/.test(text)) return false;
  const lines = text.split('\n').slice(0, -1);
  return lines.length > 1 && lines.some((line) => line.length + 1 !== recordSize);
}

function findEvidenceOfOtherFormat(name: string, prefix: Buffer, recordSize: number): string | undefined {
  if (TEXT_EXTENSION_PATTERN.test(removeCompressionExtension(name)))
    return 'has the extension of a text format';
  const format = findFormatByContent(prefix);
  if (format) return `starts with the ${format} magic number`;
  return hasLinesOfOtherLength(prefix, recordSize)
    ? `is text whose lines are not ${recordSize} bytes long`
    : undefined;
}

/** Throws INVALID_INPUT if the name or the first bytes of a file show that it does not contain fixed-length records. */
export function requireFixedRecords(
  name: string,
  prefix: Buffer,
  { format, recordSize }: FormatOptions,
): void {
  const evidence = format === 'fixed' ? undefined : findEvidenceOfOtherFormat(name, prefix, recordSize!);
  if (evidence === undefined) return;
  const reason = `${name} ${evidence}, so sorting it as ${recordSize}-byte records would destroy it`;
  throw new TsortError('INVALID_INPUT', `${reason}; to do that anyway, pass --format fixed`);
}

/** Checks the regular file at the resolved `path` before a new in-place sort modifies it. */
export function requireSortableInPlace(path: string, name: string, options: FormatOptions): void {
  const format = findFormatByName(name) ?? findFormatByName(path);
  if (format) throw new TsortError('INVALID_INPUT', `cannot sort ${name} in place: it is a ${format} file`);
  requireReplaceable(path, name);
  const prefix = Buffer.alloc(SNIFFED_PREFIX_BYTES);
  const fd = runSystemCall(`open ${name}`, () => fs.openSync(path, 'r'));
  try {
    const bytesRead = runSystemCall(`read ${name}`, () => fs.readvSync(fd, [prefix], 0));
    requireFixedRecords(name, prefix.subarray(0, bytesRead), options);
  } finally {
    fs.closeSync(fd);
  }
}
