export { prefetchSum } from '@ts/records/assembly/prefetch';
export { sortBlock } from './block-sort';
export { combineGroups } from './combine';
export { getKeyedRecordBytes, getPendingBytes, HEADER_BUFFER_BYTES, startEmitting } from './emit';
export { COUNT_BUFFER_BYTES, gatherCounts, startCountGather } from './emit-counts';
export { listRecords, removeAboveBound, removeEmptyRows } from './filter';
export { gatherRecords, gatherSlices, measureRun, startGather, startSliceGather } from './gather';
export { combineHashed, HASH_BATCH_BYTES, keepRecords } from './hash-combine';
export {
  getDroppedCount,
  getExhaustedRun,
  mergeRecords,
  setWindow,
  startMerge,
  TREE_BYTES_PER_RUN,
} from './loser-tree';
export { HISTOGRAM_BYTES } from './radix-sort';
export { resizeRecords } from './tie-break-suffix';
