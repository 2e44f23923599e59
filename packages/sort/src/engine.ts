// The engine's phases one by one, for @ts/cluster, which runs them on many machines. Not a stable interface.
export { sortInput } from './algorithms/distribution-sort.ts';
export { cutSources, mergeRuns } from './algorithms/merge-phase.ts';
export { generateSortedRuns } from './algorithms/merge-sort.ts';
export { chooseSplitters, partitionInput } from './algorithms/partition-phase.ts';
export { sortPartitionedRuns } from './algorithms/range-phase.ts';
export { addTally, createTally, type JobTally } from './execution/accounting.ts';
export { createPlan, DEFAULT_MEMORY_SHARE, type Workload } from './execution/create-plan.ts';
export { createWorkerCache, type Engine, type RemoteAccess, startEngine } from './execution/engine.ts';
export { describeOutput, requireValidOutputOptions } from './execution/job.ts';
export { countParts, JobOutput } from './execution/job-output.ts';
export type { SortInput } from './execution/sort-io.ts';
export { getPartSuffix } from './guards/part-suffix.ts';
export { InPlaceShare, type ShareInput, type ShareOptions, type ShareProgress } from './in-place/share.ts';
export { MIN_S3_MEMORY_BYTES } from './planning/budget.ts';
export { type DistributionPlan, planDistribution } from './planning/distribution-plan.ts';
export { createReduction } from './planning/reduction.ts';
export { estimateRequiredExpansion, getRunMemoryNeed, planRuns } from './planning/sort-plan.ts';
export {
  addRangeEnds,
  createRangeTotals,
  getSliceExtent,
  getSliceStart,
  type PartitionedRuns,
  type RunDescriptor,
  shareRuns,
} from './spill/partitioned-runs.ts';
export { allocateInFiles, getPlacedExtent } from './spill/run-allocator.ts';
export { RunStore } from './spill/run-store.ts';
export type { MergeSource } from './spill/sorted-runs.ts';
