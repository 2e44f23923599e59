import { FORMAT_OPTION_SCHEMA } from '@ts/records/engine';
import { INPUT_TYPE, IO_MODE_TYPE, JOB_OPTION_SCHEMA, optionTypes } from '@ts/runtime';

const { boolean, number, required } = optionTypes;

const READ_OPTION_SCHEMA = {
  ...JOB_OPTION_SCHEMA,
  input: required(INPUT_TYPE),
  io: IO_MODE_TYPE,
  requestBytes: number,
};

export const CHECK_OPTION_SCHEMA = { ...READ_OPTION_SCHEMA, ...FORMAT_OPTION_SCHEMA, orderOnly: boolean };

export const VALIDATE_OPTION_SCHEMA = { ...READ_OPTION_SCHEMA, ignoreCase: boolean };
