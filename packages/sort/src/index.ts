export type { FormatOptions, OperationOptions } from '@ts/records/engine';
export {
  type ErrorCode,
  type InputSource,
  type OutputTarget,
  type Progress,
  TsortError,
  type UserOptions,
} from '@ts/runtime';
export { type CheckOptions, check, type Summary } from '@ts/valsort';
export type { SortStats, StageStats } from './execution/recorder.ts';
export { explainPlan } from './explain.ts';
export { type InPlaceOptions, type RestoreOptions, restoreInPlace, sortInPlace } from './in-place/index.ts';
export { inPlaceDirectory } from './in-place/state.ts';
export type { MergeOptions, Pipeline, ResourceOptions, SortOptions } from './options.ts';
export type { PlanDescription } from './planning/describe-plan.ts';
export { merge, sort } from './sort.ts';
export { type Counted, type SortValuesOptions, sortValues, type ValueCodec } from './values/index.ts';
export { descending, type SortKey } from './values/keys.ts';
