// Collects which types the sampled fields of each key could have.
import { sum } from '@ts/runtime';
import { storeFields } from '../kernel.ts';
import type { KernelContext } from '../layout.ts';
import { CALENDAR_MONTHS, type DateRules, getDateRuleFields } from './date-rules.ts';
import { readFieldText } from './field.ts';
import type { FieldKey } from './key-spec.ts';
import { createNullTable, DEFAULT_NULL_VALUES } from './null-values.ts';

/** The Trait enum of ../../assembly/keys/field-traits.ts. */
export const TRAITS = {
  // A number with a point or a comma, which is valid if that is its decimal mark.
  validWithPoint: 1 << 0,
  validWithComma: 1 << 1,
  null: 1 << 2,
  number: 1 << 3,
  fourDigits: 1 << 4,
  hexadecimal: 1 << 5,
  startsWithDigit: 1 << 6,
  /** It starts with four digits and a hyphen. */
  startsWithYear: 1 << 7,
  ipAddress: 1 << 8,
  date: 1 << 9,
  isoDate: 1 << 10,
  /** A date that could also be other text, such as 10.11.12 or "May 5". */
  weakDate: 1 << 11,
  dateOrVersion: 1 << 12,
  // A date that starts with a numeric day and month, which is valid in this order.
  validDayFirst: 1 << 13,
  validMonthFirst: 1 << 14,
  monthAndNumber: 1 << 15,
  twoDigitYear: 1 << 16,
  noYear: 1 << 17,
  time: 1 << 18,
  zone: 1 << 19,
  duration: 1 << 20,
  // A duration with one colon: alone, with AM, PM or a zone, or with a fraction.
  durationPair: 1 << 21,
  timeOfDay: 1 << 22,
  minutesSeconds: 1 << 23,
} as const;

/** The 32-bit members of the kernel's TraitGroup struct. */
const GROUP_WORD_COUNT = 6;
/** Amounts in these currencies have a decimal point. */
const POINT_CURRENCIES = ['$', '£'].map((symbol) => symbol.codePointAt(0));

export const MAX_VISITED_FIELD_COUNT = 1024;

/** Visits each key's fields in the order of the sampled records: `count` Field structs at a time, `stride` bytes apart. */
export type FieldIterator = (
  visitFields: (keyIndex: number, fields: number, count: number, stride: number) => void,
) => void;

/** The sampled fields of one key that are neither empty nor missing values. */
export class ColumnTraits {
  /** The number of fields with each set of traits, in the order of their first occurrence. */
  readonly counts = new Map<number, number>();
  readonly byteLengths = new Set<number>();
  readonly twoDigitYears = new Set<number>();
  /** The code point of the first currency symbol, or 0. */
  currencySymbol = 0;
  /** The month, from 0, of the first date without a year. */
  firstMonthIndex: number | undefined;
  dateOrVersionText: string | undefined;

  /** Returns the number of fields that have all `required` traits and none of the `excluded` ones. */
  count(required = 0, excluded = 0): number {
    return sum([...this.counts], ([traits, count]) =>
      (traits & (required | excluded)) === required ? count : 0,
    );
  }

  /** Returns which one of two traits the first field that has just one of them has. */
  findDecisiveTrait(first: number, second: number): number | undefined {
    return this.counts
      .keys()
      .map((traits) => traits & (first | second))
      .find((traits) => traits === first || traits === second);
  }
}

/** It uses the arena above its top, which must have twice the space of the longest field. */
export function collectTraits(
  context: KernelContext,
  forEachField: FieldIterator,
  keys: readonly FieldKey[],
  partialDates: DateRules['partialDates'],
  nullValues: readonly string[] = DEFAULT_NULL_VALUES,
): ColumnTraits[] {
  const { arena, kernel } = context;
  const nullTable = arena.store(createNullTable(nullValues));
  const rules = storeFields(arena, getDateRuleFields({ partialDates, months: CALENDAR_MONTHS }));
  const wordCount = GROUP_WORD_COUNT * MAX_VISITED_FIELD_COUNT;
  const groups = arena.words(arena.allocate(4 * wordCount), wordCount);
  const columns = keys.map(() => new ColumnTraits());
  forEachField((keyIndex, fields, count, stride) => {
    const { type } = keys[keyIndex]!;
    if (type === 'text' || type === 'natural') return;
    const column = columns[keyIndex]!;
    const start = groups.byteOffset;
    const end = kernel.listTraitGroups(
      fields,
      count,
      stride,
      type === 'size',
      nullTable,
      rules,
      start,
      arena.top,
    );
    for (let word = 0; word < (end - start) / 4; word += GROUP_WORD_COUNT) {
      let traits = groups[word]!;
      const currencySymbol = groups[word + 2]!;
      const monthIndex = groups[word + 3]!;
      column.currencySymbol ||= currencySymbol;
      if (currencySymbol && traits & TRAITS.validWithPoint && POINT_CURRENCIES.includes(currencySymbol))
        traits &= ~TRAITS.validWithComma;
      if (traits & TRAITS.hexadecimal) column.byteLengths.add(groups[word + 1]!);
      if (traits & TRAITS.twoDigitYear) column.twoDigitYears.add(Math.floor(monthIndex / 12) % 100);
      if (traits & TRAITS.noYear) column.firstMonthIndex ??= monthIndex;
      if (traits & TRAITS.dateOrVersion)
        column.dateOrVersionText ??= readFieldText(context, groups[word + 5]!).trim();
      column.counts.set(traits, (column.counts.get(traits) ?? 0) + groups[word + 4]!);
    }
  });
  return columns;
}
