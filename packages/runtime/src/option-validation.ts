// Validates the options object of a library call, so that a misspelled or mistyped option is never ignored.
import { TsortError, tryOrUndefined } from './errors.ts';
import { parseByteSize } from './numbers.ts';
import type { JobOptions } from './progress.ts';

export interface OptionType {
  /** Completes the sentence "the option must be ...". */
  description: string;
  isRequired?: boolean;
  accepts(value: unknown): boolean;
  /** Converts a size or a file URL before it is checked, and returns any other value unchanged. */
  normalize?(value: unknown): unknown;
}

type WithUrls<Value> = Value extends readonly (infer Item)[] ? readonly (Item | URL)[] : Value | URL;

/** The options as a caller may give them: with sizes such as '256M', and file URLs for paths. */
export type UserOptions<Options> = {
  [Name in keyof Options]: Name extends 'memory' | 'partSize'
    ? Options[Name] | string
    : Name extends 'input' | 'output' | 'path' | 'tempDir'
      ? WithUrls<Options[Name]>
      : Options[Name];
};

/** Maps every option name to its type. The compiler reports an option that the schema omits. */
export type OptionSchema<Options> = { readonly [Name in keyof Required<Options>]: OptionType };

function isObject(value: unknown): value is Record<PropertyKey, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function createPrimitiveType(name: 'boolean' | 'number' | 'bigint' | 'string' | 'function'): OptionType {
  return { description: `a ${name}`, accepts: (value) => typeof value === name };
}

function normalizePath(value: unknown): unknown {
  const isFileUrl = value instanceof URL || (typeof value === 'string' && value.startsWith('file://'));
  return (
    (isFileUrl && tryOrUndefined(() => process.getBuiltinModule('node:url').fileURLToPath(value))) || value
  );
}

/** The types and combinators from which schemas are built. */
export const optionTypes = {
  boolean: createPrimitiveType('boolean'),
  number: createPrimitiveType('number'),
  bigint: createPrimitiveType('bigint'),
  string: createPrimitiveType('string'),
  function: createPrimitiveType('function'),
  path: { ...createPrimitiveType('string'), normalize: normalizePath },
  size: {
    description: "a number of bytes, or a size such as '256M'",
    accepts: (value) => typeof value === 'number',
    normalize: (value) => (typeof value === 'string' ? (parseByteSize(value) ?? value) : value),
  } as OptionType,
  object: { description: 'an object', accepts: isObject } as OptionType,
  oneOf: (...values: readonly string[]): OptionType => ({
    description: `one of ${values.join(', ')}`,
    accepts: (value) => values.includes(value as string),
  }),
  union: (...types: readonly OptionType[]): OptionType => ({
    description: types.map((type) => type.description).join(' or '),
    accepts: (value) => types.some((type) => type.accepts(value)),
  }),
  arrayOf: (type: OptionType): OptionType => ({
    description: `an array in which each element is ${type.description}`,
    accepts: (value) => Array.isArray(value) && value.every(type.accepts),
  }),
  oneOrMany: (type: OptionType): OptionType => ({
    description: `${type.description}, or an array of those`,
    accepts: (value) => [value].flat().every(type.accepts),
    normalize:
      type.normalize &&
      ((value) => (Array.isArray(value) ? value.map(type.normalize!) : type.normalize!(value))),
  }),
  withMethods: (description: string, ...names: readonly string[]): OptionType => ({
    description,
    accepts: (value) => isObject(value) && names.every((name) => typeof value[name] === 'function'),
  }),
  required: (type: OptionType): OptionType => ({ ...type, isRequired: true }),
};

export const JOB_OPTION_SCHEMA: OptionSchema<JobOptions> = {
  useCallingThread: optionTypes.boolean,
  threads: optionTypes.number,
  signal: optionTypes.withMethods('an AbortSignal', 'throwIfAborted', 'addEventListener'),
  onProgress: optionTypes.function,
};

export const IO_MODE_TYPE = optionTypes.oneOf('direct', 'buffered');

export const INPUT_TYPE = optionTypes.oneOrMany({
  description: 'a path, a stream, bytes or { fd }',
  normalize: normalizePath,
  accepts: (value) =>
    typeof value === 'string' ||
    value instanceof Uint8Array ||
    (isObject(value) &&
      (Symbol.asyncIterator in value || value.bytes instanceof Uint8Array || Number.isInteger(value.fd))),
});

export const OUTPUT_TYPE: OptionType = {
  description: 'a path, a writable stream or { fd }',
  normalize: normalizePath,
  accepts: (value) =>
    typeof value === 'string' || (isObject(value) && ('write' in value || Number.isInteger(value.fd))),
};

function formatValue(value: unknown): string {
  if (typeof value === 'function') return 'a function';
  const { inspect } = process.getBuiltinModule('node:util');
  return inspect(value, { depth: 0, breakLength: Infinity, maxArrayLength: 5, maxStringLength: 60 });
}

/**
 * Throws INVALID_OPTION if `options` is not an object, has an option that `schema` does not list, lacks a required
 * option, or has a value of the wrong type. An option whose value is undefined counts as absent. Returns them normalized.
 */
export function validateOptions<Options>(
  functionName: string,
  userOptions: UserOptions<Options>,
  schema: Readonly<Record<string, OptionType>>,
): Options {
  const options: unknown = userOptions;
  const createError = (reason: string): TsortError =>
    new TsortError('INVALID_OPTION', `${functionName}: ${reason}`);
  if (!isObject(options)) throw createError(`options must be an object, got ${formatValue(options)}`);
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined || Object.hasOwn(schema, name)) continue;
    throw createError(`unknown option '${name}'; valid options are ${Object.keys(schema).sort().join(', ')}`);
  }
  const normalized = { ...options };
  for (const [name, type] of Object.entries(schema)) {
    const value = type.normalize ? type.normalize(options[name]) : options[name];
    if (value !== undefined) normalized[name] = value;
    if (value === undefined ? !type.isRequired : type.accepts(value)) continue;
    throw createError(`option '${name}' must be ${type.description}, got ${formatValue(value)}`);
  }
  return normalized as Options;
}
