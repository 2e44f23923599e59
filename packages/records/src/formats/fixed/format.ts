import { MiB, requireInteger, TsortError } from '@ts/runtime';

export const MAX_RECORD_SIZE = MiB;

/** The entries are in the order of FieldType in ../../../assembly/formats/fixed.ts. */
export const FIELD_TYPES = [
  'bytes',
  'fold',
  'uint',
  'int',
  'float',
  'uint-le',
  'int-le',
  'float-le',
  'num',
  'packed',
  'zoned',
] as const;

export interface Field {
  offset: number;
  length: number;
  type: (typeof FIELD_TYPES)[number];
  descending: boolean;
}

/** The journal of an in-place sort stores this as JSON, so its property names are a stored format. */
export interface FixedFormat {
  layout: 'fixed';
  recordSize: number;
  fields: Field[];
}

function parseField(spec: string, recordSize: number): Field {
  const throwInvalidKey = (reason: string): never => {
    throw new TsortError('INVALID_OPTION', `key '${spec}': ${reason}`);
  };
  const [, offset, length, typeName = 'bytes', direction] =
    /^(\d+):(\d+)(?::(?!asc$|desc$)([^:]+))?(?::(asc|desc))?$/.exec(spec.toLowerCase()) ??
    throwInvalidKey('expected OFFSET:LENGTH[:TYPE][:desc], as in 0:10 or 8:4:int-le:desc');
  const type =
    FIELD_TYPES.find((name) => name === typeName) ??
    throwInvalidKey(`the types are ${FIELD_TYPES.join(', ')}`);
  const field = { offset: Number(offset), length: Number(length), type, descending: direction === 'desc' };
  if (field.length === 0) throwInvalidKey('the length must be at least 1');
  if (field.offset + field.length > recordSize) {
    throwInvalidKey(`the field ends past the ${recordSize}-byte record; offsets start at 0`);
  }
  if (type.startsWith('float') && field.length !== 4 && field.length !== 8)
    throwInvalidKey(`the length of a float must be 4 or 8, not ${field.length}`);
  return field;
}

/** `by` holds keys as OFFSET:LENGTH[:TYPE][:desc]. If it is empty, the whole record is the key. */
export function fixedFormat(recordSize: number, by: readonly string[] = [], reverse = false): FixedFormat {
  requireInteger('the record size', recordSize, 1, MAX_RECORD_SIZE);
  const fields = (by.length > 0 ? by : [`0:${recordSize}`])
    .map((spec) => parseField(spec, recordSize))
    .map((field) => ({ ...field, descending: field.descending !== reverse }));
  return { layout: 'fixed', recordSize, fields };
}

/** Returns the command-line flags that select this format. */
export function describeFixed({ recordSize, fields }: FixedFormat): string {
  const keys = fields.map(
    ({ offset, length, type, descending }) => `--by ${offset}:${length}:${type}${descending ? ':desc' : ''}`,
  );
  return [`--record-size ${recordSize}`, ...keys].join(' ');
}

export function isDecimal({ type }: Field): boolean {
  return type === 'num' || type === 'packed' || type === 'zoned';
}

/** Only a decimal field can be invalid. Every bit pattern is a value of the other types. */
export function mayHaveInvalidKeys({ fields }: FixedFormat): boolean {
  return fields.some(isDecimal);
}
