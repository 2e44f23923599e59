// Everything that the other packages of tsort use. Not a stable interface.
export { allocateSeenKeys, combineBlock, getSeenKeysBytes } from './combine-block.ts';
export {
  type Combiner,
  canPrune,
  combinesBlocks,
  keepsOneRecord,
  preservesSize,
  type Reduction,
} from './combiner.ts';
export { chainProducers, gatherRecords, gatherSlices, measureRun, type RunProducer } from './gather.ts';
export { type InMemoryOptions, multiwayMerge, sortRecords } from './in-memory.ts';
export { type MergeInput, Merger } from './merger.ts';
export { type Quota, type RecordTally, Reducer } from './reducer.ts';
export { SORT_BYTES_PER_RECORD, sortBlock } from './sort-block.ts';
export { getChangedLength, prepareSuffixChange, type SuffixChange } from './tie-break-suffix.ts';
export { TopRecords } from './top-records.ts';
