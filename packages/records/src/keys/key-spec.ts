// Parses key specifications of the form NAME[:TYPE][:desc], for CSV and JSON Lines.
import { compileDatePattern } from './date-pattern.ts';
import type { KeyEncoder } from './encoder.ts';

/** The encoder that each TYPE selects. Any format that it leaves undefined is inferred later. */
const FIELD_TYPES: Record<string, Pick<KeyEncoder, 'type'> & Partial<KeyEncoder>> = {
  text: { type: 'text' },
  fold: { type: 'text', foldsCase: true },
  natural: { type: 'natural' },
  num: { type: 'num' },
  'num=point': { type: 'num', numberFormat: 'point' },
  'num=comma': { type: 'num', numberFormat: 'comma' },
  size: { type: 'size' },
  'size=point': { type: 'size', numberFormat: 'point' },
  'size=comma': { type: 'size', numberFormat: 'comma' },
  ip: { type: 'ip' },
  date: { type: 'date' },
  'date=dmy': { type: 'date', dateFormat: 'dmy' },
  'date=mdy': { type: 'date', dateFormat: 'mdy' },
  duration: { type: 'duration' },
  'duration=hm': { type: 'duration', durationFormat: 'hm' },
  'duration=ms': { type: 'duration', durationFormat: 'ms' },
  auto: { type: 'auto' },
  'auto=point': { type: 'auto', numberFormat: 'point' },
  'auto=comma': { type: 'auto', numberFormat: 'comma' },
  'auto=dmy': { type: 'auto', dateFormat: 'dmy' },
  'auto=mdy': { type: 'auto', dateFormat: 'mdy' },
};
const TYPE_NAMES = Object.keys(FIELD_TYPES);
const PATTERN_PREFIX = 'date=';
const KEY_SPEC_PATTERN = new RegExp(
  `^(.*?)(?::(${TYPE_NAMES.join('|')}|${PATTERN_PREFIX}[^%]*%.*?))?(?::(asc|desc))?$`,
  'is',
);

export const TYPES_HINT = `the types are ${TYPE_NAMES.join(', ')} and ${PATTERN_PREFIX}PATTERN`;

export interface FieldKey extends KeyEncoder {
  /** The name, number or path by which error messages refer to the field. */
  name: string;
}

export interface KeySpec {
  name: string;
  /** Undefined if the specification has no type. */
  typeName?: string;
  isDescending: boolean;
}

/** A suffix such as ":desc" is part of the name if `hasField` says that the input has a field of that name. */
export function splitKeySpec(spec: string, hasField: (name: string) => boolean): KeySpec {
  if (hasField(spec)) return { name: spec, isDescending: false };
  const [, name = '', typeName, direction] = KEY_SPEC_PATTERN.exec(spec)!;
  const isDescending = direction?.toLowerCase() === 'desc';
  return typeName && hasField(`${name}:${typeName}`)
    ? { name: `${name}:${typeName}`, isDescending }
    : { name, typeName, isDescending };
}

/** Splits `a,b:desc` into two specifications. A comma in a date pattern or a quoted name is no separator. */
export function splitKeyList(spec: string): string[] {
  return /[%"]/.test(spec) ? [spec] : spec.split(',');
}

export function createFieldKey({ name, typeName = 'auto', isDescending }: KeySpec): FieldKey {
  const encoder = FIELD_TYPES[typeName.toLowerCase()] ?? {
    type: 'pattern',
    pattern: compileDatePattern(typeName.slice(PATTERN_PREFIX.length)),
  };
  return { name, isDescending, foldsCase: false, ...encoder };
}

/** Formats a --by flag for an error message, with shell quoting if it needs that. */
export function formatByFlag(name: string, typeName: string): string {
  const spec = `${name}:${typeName}`;
  return `--by ${/^[\w.:=-]+$/.test(spec) ? spec : `'${spec.replaceAll("'", String.raw`'\''`)}'`}`;
}
