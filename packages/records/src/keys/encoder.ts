// The key types that all text formats share. ../../assembly/keys/encoder.ts has their encoders.
import type { Arena } from '@ts/runtime';
import { storeFields } from '../kernel.ts';
import type { MemoryCost } from '../layout.ts';
import { type DateRules, getDateRuleFields } from './date-rules.ts';
import { getPowersOfTen } from './general-number.ts';
import { createNullTable, DEFAULT_NULL_VALUES } from './null-values.ts';
import { getNaturalRanks, getVersionRanks } from './version.ts';

interface KeyTypeTraits {
  /** The maximum size of a field's key. The field's length includes one byte for its terminator or delimiter. */
  cost: MemoryCost;
  /** Returns the encoder's lookup table, pattern or seed. */
  getTable?(encoder: KeyEncoder): Uint8Array;
}

/** The cost of a field that is encoded as a value or as escaped text. Mirrored in formatted-value.ts of the kernel. */
export const FIELD_COST: MemoryCost = { perByte: 2, perRecord: 11 };

/** The entries are in the order of the kernel's KeyType enum. */
const KEY_TYPES = {
  text: { cost: { perByte: 1, perRecord: 0 } },
  numeric: { cost: { perByte: 0.5, perRecord: 6 } },
  general: { cost: { perByte: 0, perRecord: 10 }, getTable: getPowersOfTen },
  human: { cost: { perByte: 0.5, perRecord: 7 } },
  version: { cost: { perByte: 3, perRecord: 3 }, getTable: ({ foldsCase }) => getVersionRanks(foldsCase) },
  month: { cost: { perByte: 0, perRecord: 1 } },
  random: { cost: { perByte: 1, perRecord: 8 }, getTable: ({ seed }) => Uint8Array.fromHex(seed!) },
  natural: { cost: { perByte: 5, perRecord: 4 }, getTable: getNaturalRanks },
  auto: { cost: FIELD_COST },
  num: { cost: FIELD_COST },
  ip: { cost: { perByte: 2, perRecord: 20 } },
  size: { cost: FIELD_COST },
  date: { cost: FIELD_COST },
  pattern: { cost: FIELD_COST, getTable: ({ pattern }) => Buffer.from(`${pattern}\0`) },
  duration: { cost: FIELD_COST },
} satisfies Record<string, KeyTypeTraits>;
const KEY_TYPE_NAMES = Object.keys(KEY_TYPES);

// These are in the order of the kernel's NumberFormat, DateFormat and DurationFormat enums, which describe each value.
const NUMBER_FORMATS = ['unknown', 'plain', 'point', 'comma'] as const;
const DATE_FORMATS = ['text', 'unknown', 'dmy', 'mdy'] as const;
const DURATION_FORMATS = ['unknown', 'pairs', 'hm', 'ms'] as const;
const ANY_CURRENCY = -1;

export type KeyType = keyof typeof KEY_TYPES;

/** Describes, as plain data, how a field becomes bytes that compare in the requested order. */
export interface KeyEncoder {
  type: KeyType;
  foldsCase: boolean;
  isDescending: boolean;
  /** The decimal mark, for the types `auto`, `num` and `size`. */
  numberFormat?: (typeof NUMBER_FORMATS)[number];
  /** The order of day and month, for the types `auto` and `date`. */
  dateFormat?: (typeof DATE_FORMATS)[number];
  dateRules?: DateRules;
  durationFormat?: (typeof DURATION_FORMATS)[number];
  /** For the type `pattern`: a result of `compileDatePattern`. */
  pattern?: string;
  /** For the type `random`: 16 bytes in hexadecimal. */
  seed?: string;
  /** The only currency symbol that is allowed, or '' to allow none. If it is undefined, any symbol is allowed. */
  currencySymbol?: string;
  /** The type was inferred, so a field of another type sorts as text, as it does with `auto`. */
  isInferred?: boolean;
  /** The column holds values and not text, so NA is a missing value, and Inf is a number. */
  holdsValues?: boolean;
}

export function getKeyCost({ type }: KeyEncoder): MemoryCost {
  return KEY_TYPES[type].cost;
}

export function allowsText({ type, isInferred = false }: KeyEncoder): boolean {
  return type === 'auto' || isInferred;
}

/**
 * Returns a function that gives the fields of the kernel's KeyEncoder struct. It copies the encoder's tables into the
 * arena, once for all encoders that share them.
 */
export function createEncoderStore(
  arena: Arena,
  nullValues: readonly string[] = DEFAULT_NULL_VALUES,
): (encoder: KeyEncoder) => (number | boolean)[] {
  const addresses = new Map<string, number>();
  return (encoder) => {
    const { type, numberFormat = 'unknown', dateFormat = 'text', durationFormat = 'unknown' } = encoder;
    const { getTable }: KeyTypeTraits = KEY_TYPES[type];
    const ruleFields = getDateRuleFields(encoder.dateRules);
    return [
      KEY_TYPE_NAMES.indexOf(type),
      encoder.foldsCase,
      encoder.isDescending,
      getTable ? arena.store(getTable(encoder)) : 0,
      NUMBER_FORMATS.indexOf(numberFormat),
      DATE_FORMATS.indexOf(dateFormat),
      addresses.getOrInsertComputed(ruleFields.join(), () => storeFields(arena, ruleFields)),
      DURATION_FORMATS.indexOf(durationFormat),
      encoder.currencySymbol === undefined ? ANY_CURRENCY : (encoder.currencySymbol.codePointAt(0) ?? 0),
      allowsText(encoder),
      encoder.holdsValues
        ? addresses.getOrInsertComputed('nulls', () => arena.store(createNullTable(nullValues)))
        : 0,
    ];
  };
}
