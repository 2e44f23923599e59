export { type InMemoryOptions, multiwayMerge, sortRecords } from './in-memory.ts';
export { type MergeInput, Merger } from './merger.ts';
