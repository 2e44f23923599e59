import { FORMAT_OPTION_SCHEMA, OPERATION_OPTION_SCHEMA } from '@ts/records/engine';
import {
  INPUT_TYPE,
  IO_MODE_TYPE,
  JOB_OPTION_SCHEMA,
  type OptionSchema,
  type OptionType,
  OUTPUT_TYPE,
  optionTypes,
} from '@ts/runtime';
import type { ResourceOptions, SortOptions } from './options.ts';

const { boolean, number, object, oneOf, oneOrMany, path, required, size, withMethods } = optionTypes;

const SPLITTERS_TYPE = oneOf('uniform', 'sampled', 'exact');
const PIPELINE_TYPE: OptionType = {
  description: `an object whose only property, splitters, is ${SPLITTERS_TYPE.description}`,
  accepts: (value) =>
    object.accepts(value) &&
    Object.entries(value as object).every(
      ([name, splitters]) => name === 'splitters' && SPLITTERS_TYPE.accepts(splitters),
    ),
};

const COMMON_OPTION_SCHEMA = { ...JOB_OPTION_SCHEMA, memory: size, io: IO_MODE_TYPE, tuning: object };

const RESOURCE_OPTION_SCHEMA: OptionSchema<ResourceOptions> = {
  ...COMMON_OPTION_SCHEMA,
  tempDir: oneOrMany(path),
  tempCompression: oneOf('zstd', 'none'),
};

/** `merge` accepts the same options, so that one object can serve both calls. No pipeline changes the output. */
export const SORT_OPTION_SCHEMA: OptionSchema<SortOptions> = {
  ...RESOURCE_OPTION_SCHEMA,
  ...FORMAT_OPTION_SCHEMA,
  ...OPERATION_OPTION_SCHEMA,
  input: required(INPUT_TYPE),
  output: required(OUTPUT_TYPE),
  compress: oneOf('gzip', 'zstd', 'none'),
  compressLevel: number,
  parts: number,
  partSize: size,
  groupParts: boolean,
  sync: boolean,
  verify: boolean,
  keepInput: boolean,
  pipeline: PIPELINE_TYPE,
};

export const IN_PLACE_OPTION_SCHEMA = {
  ...COMMON_OPTION_SCHEMA,
  path: required(path),
  recordSize: required(number),
  format: oneOf('fixed'),
  by: FORMAT_OPTION_SCHEMA.by,
  reverse: boolean,
  unique: boolean,
};

/** `restoreInPlace` also accepts the options of the sort that it undoes. The journal overrides their record format. */
export const RESTORE_OPTION_SCHEMA = { ...IN_PLACE_OPTION_SCHEMA, recordSize: number };

export const SORT_VALUES_OPTION_SCHEMA = {
  ...RESOURCE_OPTION_SCHEMA,
  ...OPERATION_OPTION_SCHEMA,
  key: optionTypes.function,
  uniqueBy: optionTypes.function,
  reverse: boolean,
  unique: boolean,
  codec: withMethods('an object with encode and decode methods', 'encode', 'decode'),
};
