// The flags that change which records the output has.
import type { OperationOptions } from '@ts/records/engine';
import { type Command, Option } from 'commander';
import { appendValue, parseCount, parseInteger } from './parsers.ts';

export const OPERATIONS_HEADING = 'What to keep:';

export function addOperationFlags(command: Command): Command {
  return command
    .optionsGroup(OPERATIONS_HEADING)
    .option('--count', 'one record for each key, with its count')
    .option(
      '--unique-by <key>',
      'one record for each value of this leading sort key; repeat it for more',
      appendValue,
    )
    .addOption(
      new Option('--keep <which>', 'the record that -u and --unique-by keep (default: first)').choices([
        'first',
        'last',
      ]),
    )
    .option('--duplicates', 'every record whose key occurs more than once')
    .option('--limit <n>', 'only the first N records of the result', parseInteger);
}

export function addShuffleFlags(command: Command): Command {
  return command
    .option('--shuffle', 'all records, in random order')
    .option('--seed <n>', 'make --shuffle repeatable', parseCount);
}

export function getOperationOptions({
  count,
  uniqueBy,
  keep,
  duplicates,
  limit,
  shuffle,
  seed,
}: OperationOptions): OperationOptions {
  return { count, uniqueBy, keep, duplicates, limit, shuffle, seed };
}
