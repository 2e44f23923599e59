import { Scope, type UserOptions, validateOptions } from '@ts/runtime';
import { sortInput } from './algorithms/distribution-sort.ts';
import { mergeInputs } from './algorithms/merge-inputs.ts';
import { trySortAsOneBlock } from './algorithms/one-block-sort.ts';
import { openJob } from './execution/job.ts';
import type { SortStats } from './execution/recorder.ts';
import { spoolStreams } from './execution/spool.ts';
import { SORT_OPTION_SCHEMA } from './option-schema.ts';
import type { MergeOptions, SortOptions } from './options.ts';
import { selectsTopRecords } from './planning/reduction.ts';

/** Sorts the input into the output, within a memory budget and on all cores. */
export async function sort(userOptions: UserOptions<SortOptions>): Promise<SortStats> {
  const options = validateOptions<SortOptions>('sort', userOptions, SORT_OPTION_SCHEMA);
  const method = options.pipeline?.splitters ?? 'sampled';
  return Scope.run(options.signal, async (scope) => {
    const { engine, input, output, publish } = await openJob(scope, 'sort', options);
    const usesMergeSort = method === 'exact' || selectsTopRecords(engine.plan, input);
    const records = usesMergeSort ? input : await spoolStreams(engine, input);
    if (usesMergeSort || !(await trySortAsOneBlock(engine, records, output)))
      await sortInput(engine, records, output, method);
    return publish();
  });
}

/** Merges inputs that are each sorted already. Equal keys keep the order of their inputs. */
export async function merge(userOptions: UserOptions<MergeOptions>): Promise<SortStats> {
  const options = validateOptions<MergeOptions>('merge', userOptions, SORT_OPTION_SCHEMA);
  return Scope.run(options.signal, async (scope) => {
    const { engine, input, output, publish } = await openJob(scope, 'merge', options);
    await mergeInputs(engine, input, output);
    return publish();
  });
}
