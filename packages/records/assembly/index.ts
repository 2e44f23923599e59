// The entry point of the records kernel. The Kernel interface in ../src/kernel.ts mirrors these exports.
//
// keys/ has one file for each key type, and keys/encoder.ts selects among them. formats/ has the code that
// finds the fields of each record format and passes them to those encoders.
//
// Memory: the kernel has no static data. Every table and buffer is in the arena, and is passed by address.
// Contract: global variables carry results between functions, but no encoding depends on an earlier call,
// so all codecs of an arena share one instance.
export { sumChecksums } from './checksum';
export { countJsonLines, countRecords, countRows } from './formats/counted';
export { encodeRows } from './formats/csv';
export { splitRow, splitRows } from './formats/csv-cells';
export { combineRepeatedRows, copyKeptRows, REPEAT_BATCH_BYTES } from './formats/csv-repeats';
export { scanRows } from './formats/csv-scan';
export { encodeColumn } from './formats/fixed';
export { viewFrames } from './formats/frames';
export { findJsonValues } from './formats/json-paths';
export { encodeJsonLines } from './formats/jsonl';
export { encodeLines, encodeNumericLines, viewLines } from './formats/lines';
export { countWords, encodeLogEntries, findTimeStamp, parseTimeStamp, scanLogEntries } from './formats/log';
export { indexKeyedRecords, scanKeyedRecords } from './keyed-records';
export { unescapeField } from './keys/field';
export { getMonthIndex, listTraitGroups } from './keys/field-traits';
export { writeShuffleKeys } from './keys/random';
export { checkOrder } from './order';
export { scanFixed, scanFrames, scanLines } from './scan';
