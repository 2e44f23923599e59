// Divides a format's keys into those that --unique-by names, and the rest.
import { TsortError } from '@ts/runtime';
import type { BaseFormat } from '../format.ts';
import { type FixedFormat, fixedFormat } from '../formats/fixed/format.ts';
import { type LineKey, linesFormat } from '../formats/lines/format.ts';
import { splitKeyList, splitKeySpec } from '../keys/key-spec.ts';

function describePosition({ startFieldIndex, startOffset, endFieldIndex, endOffset }: LineKey): string {
  return [startFieldIndex, startOffset, endFieldIndex, endOffset].join();
}

function listFieldPositions({ fields }: FixedFormat): string[] {
  return fields.map(({ offset, length }) => `${offset}:${length}`);
}

/** Returns the fields of the format's keys, and those that `specs` name. Types and directions do not matter. */
function listFields(format: BaseFormat, specs: readonly string[]): [sorted: string[], named: string[]] {
  switch (format.layout) {
    case 'fixed':
      return [listFieldPositions(format), listFieldPositions(fixedFormat(format.recordSize, specs))];
    case 'lines':
      return [
        format.keys.map(describePosition),
        linesFormat({ keys: specs, stable: true }).keys.map(describePosition),
      ];
    case 'csv':
    case 'jsonl': {
      const normalize = (name: string): string =>
        format.layout === 'csv' ? name.trim().toLowerCase() : name;
      const names = format.keys.map((key) => normalize(key.name));
      const hasField = (name: string): boolean => names.includes(normalize(name));
      const getName = (spec: string): string => normalize(splitKeySpec(spec, hasField).name);
      return [
        names,
        specs.flatMap((spec) => (hasField(getName(spec)) ? spec : splitKeyList(spec))).map(getName),
      ];
    }
    default:
      throw new TsortError(
        'INVALID_OPTION',
        '--unique-by does not apply to logs, whose only key is the time stamp; pass -u',
      );
  }
}

/** Keys after the first decide between records of one group, so they need none of the checks and tie-breaks of those. */
function sliceKeys(format: BaseFormat, start: number, end?: number): BaseFormat {
  const isRank = start > 0;
  switch (format.layout) {
    case 'fixed':
      return { ...format, fields: format.fields.slice(start, end) };
    case 'lines':
      return {
        ...format,
        keys: format.keys.slice(start, end),
        csvDelimiter: isRank ? undefined : format.csvDelimiter,
      };
    case 'csv':
      return { ...format, keys: format.keys.slice(start, end), hasTieBreaks: !isRank };
    case 'jsonl':
      return { ...format, keys: format.keys.slice(start, end), hasTieBreaks: !isRank };
    default:
      return format;
  }
}

/** `rank` is undefined if `specs` name all keys. */
export function splitKeys(
  format: BaseFormat,
  specs: readonly string[],
): { group: BaseFormat; rank?: BaseFormat } {
  if (format.layout === 'frames') return { group: format, rank: { layout: 'frames', usesSecondKey: true } };
  const [sorted, named] = listFields(format, specs);
  const namedFields = new Set(named);
  // A CSV without rows has no keys that could be named.
  if (format.layout === 'csv' && format.keys.at(-1)!.extendsToRowEnd) return { group: format };
  if (new Set(sorted.slice(0, namedFields.size)).symmetricDifference(namedFields).size > 0) {
    const flag = format.layout === 'lines' ? '-k' : '--by';
    const example = specs.map((spec) => `${flag} ${spec}`).join(' ');
    throw new TsortError(
      'INVALID_OPTION',
      `--unique-by must name the leading sort keys; start those with ${example}`,
    );
  }
  if (namedFields.size === sorted.length) return { group: format };
  return { group: sliceKeys(format, 0, namedFields.size), rank: sliceKeys(format, namedFields.size) };
}
