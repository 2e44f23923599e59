// The options that each method of `Cluster` accepts.
import { FORMAT_OPTION_SCHEMA, OPERATION_OPTION_SCHEMA } from '@ts/records/engine';
import { IO_MODE_TYPE, JOB_OPTION_SCHEMA, optionTypes } from '@ts/runtime';

const { bigint, boolean, number, object, oneOf, required, size, string, union } = optionTypes;
const { signal, onProgress, threads } = JOB_OPTION_SCHEMA;
const splitters = oneOf('uniform', 'sampled', 'exact');

export const CONTROLS_SCHEMA = { signal, onProgress, onNodeLost: optionTypes.function };

export const WRITE_OPTION_SCHEMA = {
  ...CONTROLS_SCHEMA,
  replicas: number,
  defaultReplicas: number,
  overwrite: boolean,
};

export const GENERATE_OPTION_SCHEMA = {
  ...WRITE_OPTION_SCHEMA,
  count: required(union(number, bigint)),
  start: union(number, bigint),
  kind: oneOf('binary', 'ascii', 'teragen'),
  skewed: boolean,
};

export const SORT_OPTION_SCHEMA = {
  ...WRITE_OPTION_SCHEMA,
  input: required(optionTypes.oneOrMany(optionTypes.path)),
  verify: boolean,
  parts: number,
  partSize: size,
  groupParts: boolean,
  compress: oneOf('gzip', 'zstd', 'none'),
  compressLevel: number,
  output: required(optionTypes.path),
  pipeline: {
    description: `an object whose splitters is ${splitters.description}`,
    accepts: (value: unknown) => splitters.accepts(Object(value).splitters),
  },
  sync: boolean,
  threads,
  memory: size,
  io: IO_MODE_TYPE,
  tuning: object,
  ...FORMAT_OPTION_SCHEMA,
  ...OPERATION_OPTION_SCHEMA,
};

export const IN_PLACE_OPTION_SCHEMA = {
  ...CONTROLS_SCHEMA,
  name: required(string),
  recordSize: required(number),
  by: FORMAT_OPTION_SCHEMA.by,
  reverse: boolean,
  format: oneOf('fixed'),
  replicas: number,
  threads,
  memory: size,
  io: IO_MODE_TYPE,
  tuning: object,
};
