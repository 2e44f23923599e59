// Everything that the other packages of tsort use. Not a stable interface.
export { Block, type BlockFields, type Order } from './block.ts';
export { BLOCK_OVERHEAD_BYTES, Codec } from './codec.ts';
export { storeCrcTables } from './crc.ts';
export {
  createPartialRecordError,
  createSource,
  type Dataset,
  openDataset,
  requireValidFormat,
  type Source,
} from './dataset.ts';
export { describeFormat } from './describe-format.ts';
export {
  type BaseFormat,
  canSample,
  type Format,
  getFormatTraits,
  getKeyedFormat,
  getKeyStorage,
} from './format.ts';
export type { CountStyle } from './formats/counted.ts';
export { describeFixed, type FixedFormat, fixedFormat, mayHaveInvalidKeys } from './formats/fixed/format.ts';
export { FRAME_HEADER_BYTES } from './formats/frames.ts';
export { KEY_STORAGE, type KeyStorage } from './formats/keyed.ts';
export { keyEndsWithLine, linesFormat, type Ordering } from './formats/lines/format.ts';
export { needsLongerHead } from './formats/preamble.ts';
export { HEAD_BYTES, readHead } from './head.ts';
export { measureKeyedExpansion } from './key-size.ts';
export { getFootprint, type MemoryCost, type Origin } from './layout.ts';
export { OPERATION_OPTION_SCHEMA, type OperationOptions } from './operations/options.ts';
export { FORMAT_OPTION_SCHEMA } from './option-schema.ts';
export { FORMAT_NAMES, type FormatOptions } from './options.ts';
export { readChunks, readRecords } from './read-records.ts';
export {
  type BlockLimits,
  BlockReader,
  BOUNDARY_TABLE_SHARE,
  MAX_RECORD_BYTES,
  READER_OVERHEAD_BYTES,
  type RetainedRecords,
} from './reading/block-reader.ts';
export { readSplit, type SplitResult, type Splits } from './reading/read-split.ts';
export { runSplits } from './reading/run-splits.ts';
export { type Segment, SegmentReader } from './reading/segment-reader.ts';
export { findSplitStart } from './reading/split-start.ts';
export { createRecordError, getRecordProblem, type RecordPosition, resolvePosition } from './record-error.ts';
export { KEY_BYTES, RECORD_BYTES } from './standard-record.ts';
