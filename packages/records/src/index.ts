export { TsortError } from '@ts/runtime';
export { Block } from './block.ts';
export { Codec } from './codec.ts';
export { type Dataset, openDataset } from './dataset.ts';
export type { Format } from './format.ts';
export { type FixedFormat, fixedFormat } from './formats/fixed/format.ts';
export { linesFormat, type Ordering } from './formats/lines/format.ts';
export type { FormatOptions } from './options.ts';
export {
  compareRecords,
  compareRecordsAt,
  countRecords,
  getKey,
  getPayload,
  getRecord,
  iterateRecords,
  KEY_BYTES,
  RECORD_BYTES,
} from './standard-record.ts';
