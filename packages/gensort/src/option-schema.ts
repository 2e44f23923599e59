import { IO_MODE_TYPE, JOB_OPTION_SCHEMA, OUTPUT_TYPE, optionTypes } from '@ts/runtime';

const { bigint, boolean, number, oneOf, required, union } = optionTypes;

export const GENERATE_OPTION_SCHEMA = {
  ...JOB_OPTION_SCHEMA,
  count: required(union(number, bigint)),
  start: union(number, bigint),
  kind: oneOf('binary', 'ascii', 'teragen'),
  skewed: boolean,
  checksum: boolean,
  output: OUTPUT_TYPE,
  parts: number,
  sync: boolean,
  io: IO_MODE_TYPE,
  requestBytes: number,
};
