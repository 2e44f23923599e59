// The options that change which records the output has, and the combinations of them that have no meaning.
import { type OptionSchema, optionTypes, requireInteger, TsortError } from '@ts/runtime';
import { type FormatOptions, isSpecified } from '../options.ts';

export interface OperationOptions {
  /** Writes one record for each key, with the number of records that have it. */
  count?: boolean;
  /** Names the leading sort keys, and keeps one record for each of their values. */
  uniqueBy?: string | number | readonly (string | number)[];
  /** Which record of each key `unique` and `uniqueBy` keep. The default is the first. */
  keep?: 'first' | 'last';
  /** Keeps only the records whose key occurs more than once. */
  duplicates?: boolean;
  /** Keeps only the first records of the result. */
  limit?: number;
  /** Writes the records in random order. */
  shuffle?: boolean;
  /** Makes `shuffle` repeatable. */
  seed?: number | bigint;
}

const { bigint, boolean, number, oneOf, oneOrMany, string, union } = optionTypes;

export const OPERATION_OPTION_SCHEMA: OptionSchema<OperationOptions> = {
  count: boolean,
  uniqueBy: oneOrMany(union(string, number)),
  keep: oneOf('first', 'last'),
  duplicates: boolean,
  limit: number,
  shuffle: boolean,
  seed: union(number, bigint),
};

type Options = FormatOptions & OperationOptions;
type FlagTable = Partial<Record<keyof Options, string>>;

const COMBINER_FLAGS: FlagTable = {
  unique: '-u',
  uniqueBy: '--unique-by',
  count: '--count',
  duplicates: '--duplicates',
};
const ORDER_FLAGS: FlagTable = {
  by: '--by',
  keys: '-k',
  ordering: 'an ordering',
  reverse: '-r',
  ignoreCase: '-f',
  ignoreLeadingBlanks: '-b',
  dictionaryOrder: '-d',
  ignoreNonprinting: '-i',
};
const COUNTING_FLAGS: FlagTable = {
  count: '--count',
  duplicates: '--duplicates',
  limit: '--limit',
  shuffle: '--shuffle',
};

function listGivenFlags(options: Options, flags: FlagTable): string[] {
  return Object.entries(flags).flatMap(([name, flag]) =>
    isSpecified(options[name as keyof Options]) ? flag : [],
  );
}

function findConflict(options: Options): string | undefined {
  const [combinerFlag, secondFlag] = listGivenFlags(options, COMBINER_FLAGS);
  const [orderFlag = combinerFlag] = listGivenFlags(options, ORDER_FLAGS);
  const [countingFlag] = listGivenFlags(options, COUNTING_FLAGS);
  if (secondFlag)
    return `${combinerFlag} and ${secondFlag} cannot be combined: each decides what becomes of equal keys`;
  if (options.keep && !options.unique && !isSpecified(options.uniqueBy))
    return '--keep chooses one record for each key, so it needs -u or --unique-by';
  if (options.seed !== undefined && !options.shuffle) return '--seed applies only to --shuffle';
  if (options.shuffle && orderFlag)
    return `--shuffle ignores the content of records, so it cannot be combined with ${orderFlag}`;
  if (options.comment && countingFlag)
    return `${countingFlag} would take the comments among the records for records; replace --comment with --header-lines`;
  return undefined;
}

/** Throws if the options conflict. Returns them with the keys and the comparison that the operations imply. */
export function resolveOperations<Given extends Options>(options: Given): Given {
  const conflict = findConflict(options);
  if (conflict) throw new TsortError('INVALID_OPTION', conflict);
  const { limit, seed, uniqueBy, shuffle, format } = options;
  if (limit !== undefined) requireInteger('--limit', limit, 0, Number.MAX_SAFE_INTEGER);
  if (typeof seed === 'number') requireInteger('--seed', seed, 0, Number.MAX_SAFE_INTEGER);
  // JSON Lines requires a key, which shuffling does not have.
  if (shuffle) return format === 'jsonl' ? { ...options, format: 'lines' } : options;
  const resolved = { ...options, unique: listGivenFlags(options, COMBINER_FLAGS).length > 0 };
  if (!isSpecified(uniqueBy) || isSpecified(options.by) || isSpecified(options.keys) || format === 'frames')
    return resolved;
  if (options.recordSize !== undefined || !/^\d/.test(String(uniqueBy))) return { ...resolved, by: uniqueBy };
  throw new TsortError(
    'INVALID_OPTION',
    `--unique-by names the leading sort keys, so it needs --by ${uniqueBy} or -k ${uniqueBy}`,
  );
}
