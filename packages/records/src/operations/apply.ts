// Derives what the engine reads and what it writes from the detected format and the operations.
import type { BaseFormat, Format } from '../format.ts';
import { type CountStyle, getCountStyle } from '../formats/counted.ts';
import { createSeed } from '../formats/lines/format.ts';
import type { DetectedFormat } from '../head.ts';
import { isSpecified } from '../options.ts';
import { createCountHeader, getCountResultFormat, toCountedFormat } from './count.ts';
import type { OperationOptions } from './options.ts';
import { splitKeys } from './unique-by.ts';

const SPACE = 0x20;

export interface AppliedOperations {
  /** The format of the input, with the keys that the engine sorts by. */
  format: Format;
  /** Is written at the start of the output. */
  header: Uint8Array;
  /** The format of the output, with the keys that it is sorted by unless it is shuffled. */
  resultFormat: BaseFormat;
  countStyle?: CountStyle;
  /** Set if rows with only white space and this byte must not be taken for records whose keys are missing. */
  emptyRowDelimiter?: number;
}

function getEmptyRowDelimiter(format: BaseFormat): number | undefined {
  if (format.layout === 'csv') return format.delimiter.length === 1 ? format.delimiter.charCodeAt(0) : SPACE;
  return format.layout === 'jsonl' ? SPACE : undefined;
}

export function applyOperations(
  detected: Omit<DetectedFormat, 'skipHeader'>,
  options: OperationOptions,
): AppliedOperations {
  const { format, header } = detected;
  const { count, uniqueBy, duplicates, keep, shuffle, seed } = options;
  const plain = { format, header, resultFormat: format };
  if (shuffle)
    return { ...plain, format: { layout: 'shuffled', source: format, seed: createSeed(seed?.toString()) } };
  const emptyRowDelimiter = getEmptyRowDelimiter(format);
  if (count) {
    const counted = toCountedFormat(format);
    return {
      format: counted,
      header: createCountHeader(counted, detected),
      resultFormat: getCountResultFormat(counted),
      countStyle: getCountStyle(counted),
      emptyRowDelimiter,
    };
  }
  if (!isSpecified(uniqueBy)) return duplicates || keep === 'last' ? { ...plain, emptyRowDelimiter } : plain;
  const { group, rank } = splitKeys(format, [uniqueBy].flat().map(String));
  return {
    format: rank ? { layout: 'ranked', source: group, rank } : group,
    header,
    resultFormat: group,
    emptyRowDelimiter,
  };
}
