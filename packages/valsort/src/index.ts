export { TsortError } from '@ts/runtime';
export {
  combineSummaries,
  EMPTY_SUMMARY,
  formatReport,
  type RecordSnapshot,
  type Summary,
} from './summary.ts';
export { encodeSummary, validateSummaries } from './summary-file.ts';
export {
  type CheckOptions,
  check,
  getStandardFormat,
  summarize,
  type ValidateOptions,
  validate,
} from './validate.ts';
