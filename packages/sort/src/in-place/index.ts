// Sorts a file for which there is no disk space for a copy. The file moves into a state directory, is consumed from its
// end into runs, and grows again as the runs are merged and freed. It gets its name back when it is complete.
import fs from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { createPartialRecordError, describeFixed, type FormatOptions, fixedFormat } from '@ts/records/engine';
import { runSystemCall, Scope, TsortError, type UserOptions, validateOptions } from '@ts/runtime';
import type { SortStats } from '../execution/recorder.ts';
import { requireSortableInPlace } from '../guards/fixed-records.ts';
import { IN_PLACE_OPTION_SCHEMA, RESTORE_OPTION_SCHEMA } from '../option-schema.ts';
import type { ResourceOptions } from '../options.ts';
import { createJournal, getUnconsumedBytes, runSteps } from './run-steps.ts';
import { requireConsumableFile, State } from './state.ts';

export interface RestoreOptions extends Omit<ResourceOptions, 'tempDir'> {
  path: string;
}

export interface InPlaceOptions extends RestoreOptions, Pick<FormatOptions, 'by' | 'reverse' | 'unique'> {
  recordSize: number;
  /** Sorts the file even if it looks like text or compressed data. */
  format?: 'fixed';
}

/**
 * Sorts a file of fixed-length records under its own name, with little extra disk space. After any
 * interruption, the same call finishes the job.
 */
export async function sortInPlace(userOptions: UserOptions<InPlaceOptions>): Promise<SortStats> {
  const options = validateOptions<InPlaceOptions>('sortInPlace', userOptions, IN_PLACE_OPTION_SCHEMA);
  return Scope.run(options.signal, async (scope) => {
    const { recordSize, by = [], reverse, unique = false } = options;
    const format = fixedFormat(recordSize, [by].flat().map(String), reverse);
    const state = new State(scope, options.path);
    const unfinished = state.recover();
    if (!unfinished) {
      const inputBytes = requireConsumableFile(state.target, state.name);
      if (inputBytes % recordSize !== 0)
        throw createPartialRecordError(state.name, inputBytes % recordSize, recordSize);
      requireSortableInPlace(state.target, state.name, options);
      return runSteps(scope, state, createJournal(format, inputBytes, unique), state.target, options);
    }
    if (unfinished.phase === 'restoring') {
      throw new TsortError('INVALID_OPTION', `${state.name} is being restored; finish that with --restore`);
    }
    if (!isDeepStrictEqual(unfinished.format, format) || unfinished.unique !== unique) {
      const flags = describeFixed(unfinished.format) + (unfinished.unique ? ' -u' : '');
      throw new TsortError('INVALID_OPTION', `${state.name} is half sorted with other keys: ${flags}`);
    }
    return runSteps(scope, state, unfinished, undefined, options);
  });
}

/**
 * Undoes an unfinished sort. The file gets all its records back, though not in their original order.
 * Resolves to undefined if there is no unfinished sort.
 */
export async function restoreInPlace(
  userOptions: UserOptions<RestoreOptions>,
): Promise<SortStats | undefined> {
  const options = validateOptions<RestoreOptions>('restoreInPlace', userOptions, RESTORE_OPTION_SCHEMA);
  return Scope.run(options.signal, async (scope) => {
    const state = new State(scope, options.path);
    const unfinished = state.recover();
    if (!unfinished) {
      runSystemCall(`open ${state.name}`, () => fs.statSync(state.target));
      return undefined;
    }
    if (unfinished.dataBytes + getUnconsumedBytes(unfinished) < unfinished.inputBytes) {
      throw new TsortError(
        'INVALID_OPTION',
        `-u has dropped duplicates of ${state.name} already; finish the sort instead`,
      );
    }
    return runSteps(scope, state, { ...unfinished, phase: 'restoring' }, undefined, options);
  });
}
