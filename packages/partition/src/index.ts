export { cutRuns, type RunCut } from './cut-runs.ts';
export { multiwaySelect, type SortedSequence } from './multiway-selection.ts';
export { getPackedKey, type PackedKeys, packKeys } from './packed-keys.ts';
export { Partitioner } from './partitioner.ts';
export { checkSkew } from './skew.ts';
export { findRange, type Splitters, sampledSplitters, uniformSplitters } from './splitters.ts';
