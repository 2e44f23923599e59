// Everything that the other packages of tsort use. Not a stable interface.
export { cutRuns, type RunCut } from './cut-runs.ts';
export { multiwaySelect, type SortedSequence } from './multiway-selection.ts';
export { getPackedKey, type PackedKeys, packKeys, storePackedKeys } from './packed-keys.ts';
export { Partitioner, type RangeEnds } from './partitioner.ts';
export type { SortedRun, SparseIndex } from './run-pages.ts';
export { type SampleOptions, sampleKeys } from './sampler.ts';
export {
  checkSkew,
  findBlockEnd,
  getIntervalFootprint,
  getIntervalTotal,
  type RangeBatch,
  type RangeInterval,
  type RangeTotals,
  type SkewLimits,
} from './skew.ts';
export {
  divideKeySpace,
  MAX_RANGES,
  type Splitters,
  sampledSplitters,
  uniformSplitters,
} from './splitters.ts';
