import { type OptionSchema, optionTypes } from '@ts/runtime';
import { ORDERINGS } from './formats/lines/format.ts';
import type { FormatOptions } from './options.ts';

const { arrayOf, boolean, number, oneOf, oneOrMany, string, union } = optionTypes;

export const FORMAT_OPTION_SCHEMA: OptionSchema<FormatOptions> = {
  format: string,
  recordSize: number,
  by: oneOrMany(union(string, number)),
  reverse: boolean,
  unique: boolean,
  detectCompression: boolean,
  header: boolean,
  headerLine: number,
  headerLines: number,
  comment: string,
  delimiter: string,
  quote: oneOf('double', 'backslash', 'none'),
  nullValues: arrayOf(string),
  firstMonth: string,
  keys: arrayOf(string),
  fieldSeparator: string,
  ordering: oneOrMany(oneOf(...ORDERINGS)),
  randomSeed: string,
  dictionaryOrder: boolean,
  ignoreNonprinting: boolean,
  ignoreLeadingBlanks: boolean,
  ignoreCase: boolean,
  stable: boolean,
  zeroTerminated: boolean,
};
