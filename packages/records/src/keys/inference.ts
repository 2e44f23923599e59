// Infers the type and formats of each key from its sampled fields, by the rules in docs/keys-and-formats.md. The kernel
// then rejects any field that conflicts with the result, or that remains ambiguous.
import { TsortError } from '@ts/runtime';
import type { KernelContext } from '../layout.ts';
import {
  CALENDAR_MONTHS,
  type DateRules,
  getMonthsAround,
  inferCenturyPivot,
  parseFirstMonth,
} from './date-rules.ts';
import type { KeyEncoder } from './encoder.ts';
import { type ColumnTraits, collectTraits, type FieldIterator, TRAITS } from './field-traits.ts';
import type { FieldKey } from './key-spec.ts';
import { formatByFlag } from './key-spec.ts';

const MIN_IDENTIFIER_BYTES = 4;
/** Numbers of four digits are years if the column has a date for every so many of them. */
const MAX_YEARS_PER_DATE = 10;

export interface FieldOptions {
  /** The spellings of a missing value in a column of numbers or dates, in place of the default ones. */
  nullValues?: readonly string[];
  /** YYYY-MM: dates without a year are in the twelve months from this one. */
  firstMonth?: string;
  reverse?: boolean;
  unique?: boolean;
}

export interface InferenceOptions extends FieldOptions {
  inputName: string;
  /** The decimal mark of a column in which no field determines it. */
  defaultNumberFormat: KeyEncoder['numberFormat'];
}

/** Two readings of a key's fields, between which the sample does not decide. */
export type Doubt = [Partial<KeyEncoder>, Partial<KeyEncoder>];

export interface InferredKey<Key extends FieldKey> {
  key: Key;
  doubt?: Doubt;
}

interface Inference {
  encoder: Partial<KeyEncoder>;
  doubt?: Doubt;
}

function isMajority(column: ColumnTraits, fieldCount: number): boolean {
  return 2 * fieldCount > column.count();
}

/** Identifiers such as 00a1f3 and 12e345 are text, also those that happen to be numbers. */
function holdsIdentifiers(column: ColumnTraits): boolean {
  const [byteLength = 0, otherLength] = column.byteLengths;
  const hasOneLength = otherLength === undefined && byteLength >= MIN_IDENTIFIER_BYTES;
  return hasOneLength && column.count(0, TRAITS.hexadecimal) === 0 && column.count(0, TRAITS.number) > 0;
}

function inferNumbers(key: FieldKey, column: ColumnTraits, options: InferenceOptions): Inference {
  const mark = column.findDecisiveTrait(TRAITS.validWithPoint, TRAITS.validWithComma);
  const numberFormat =
    key.numberFormat ??
    (mark ? (mark === TRAITS.validWithPoint ? 'point' : 'comma') : options.defaultNumberFormat);
  const encoder: Partial<KeyEncoder> = { numberFormat };
  // Equal amounts in two currencies have equal keys, so deduplication would drop one of them.
  if (options.unique && key.type === 'num')
    encoder.currencySymbol = column.currencySymbol ? String.fromCodePoint(column.currencySymbol) : '';
  const isAmbiguous = numberFormat === 'unknown' && column.count(TRAITS.validWithPoint) > 0;
  return { encoder, doubt: isAmbiguous ? [{ numberFormat: 'point' }, { numberFormat: 'comma' }] : undefined };
}

function inferDurations(key: FieldKey, column: ColumnTraits): Inference {
  const pairCount = column.count(TRAITS.durationPair);
  const createResult = (durationFormat: KeyEncoder['durationFormat'], doubt?: Doubt): Inference => ({
    encoder: { type: 'duration', isInferred: key.type === 'auto', durationFormat },
    doubt,
  });
  if (key.durationFormat) return createResult(key.durationFormat);
  if (column.count(TRAITS.timeOfDay) > 0) return createResult('hm');
  if (column.count(TRAITS.minutesSeconds) > 0) return createResult('ms');
  if (pairCount === 0) return createResult('unknown');
  const doubt: Doubt = [{ durationFormat: 'hm' }, { durationFormat: 'ms' }];
  return createResult(pairCount === column.count(TRAITS.duration) ? 'pairs' : 'unknown', doubt);
}

function holdsDates(column: ColumnTraits, yearCount: number): boolean {
  const { date, isoDate, weakDate, startsWithYear, zone } = TRAITS;
  if (column.count() === 0 || column.count(date, isoDate | weakDate) > 0) return true;
  // Text order is right for ISO dates without zones, also for those that are not valid.
  const sortsAsText = column.count(date, startsWithYear) === 0 && column.count(zone) === 0;
  if (sortsAsText && column.count(startsWithYear, date) > 0) return false;
  return column.count(date) > 0 && isMajority(column, column.count(date) + yearCount);
}

function inferDateRules(column: ColumnTraits, options: InferenceOptions): DateRules {
  const { date, noYear, time, monthAndNumber, twoDigitYear } = TRAITS;
  const { firstMonthIndex } = column;
  // Time stamps without a year may pass from December to January. Days without one, such as birthdays, do not.
  const yearlessMonths =
    column.count(noYear | time) > 0 ? getMonthsAround(firstMonthIndex!) : CALENDAR_MONTHS;
  const lacksYears = firstMonthIndex !== undefined && column.count(date, noYear) === 0;
  const endsInDays = column.count(noYear, monthAndNumber) > 0;
  return {
    partialDates: 'all',
    trailingNumber: endsInDays ? 'day' : column.count(twoDigitYear) > 0 ? 'year' : 'unknown',
    centuryPivot: inferCenturyPivot(column.twoDigitYears),
    months: parseFirstMonth(options.firstMonth) ?? (lacksYears ? yearlessMonths : undefined),
  };
}

function inferDates(key: FieldKey, column: ColumnTraits, options: InferenceOptions): Inference {
  const order = column.findDecisiveTrait(TRAITS.validDayFirst, TRAITS.validMonthFirst);
  const defaultFormat = column.dateOrVersionText ? 'dmy' : 'unknown';
  const dateFormat =
    key.dateFormat ?? (order ? (order === TRAITS.validDayFirst ? 'dmy' : 'mdy') : defaultFormat);
  const dateRules = inferDateRules(column, options);
  const encoder = { dateFormat, dateRules };
  if (dateFormat === 'unknown' && column.count(TRAITS.validDayFirst) > 0)
    return { encoder, doubt: [{ dateFormat: 'dmy' }, { dateFormat: 'mdy' }] };
  if (dateRules.trailingNumber !== 'unknown' || column.count(TRAITS.monthAndNumber) === 0) return { encoder };
  const asYears = { ...dateRules, trailingNumber: 'year', months: undefined } as const;
  return { encoder, doubt: [{ dateRules: { ...dateRules, trailingNumber: 'day' } }, { dateRules: asYears }] };
}

/** An untyped key gets the type of most of its fields. A mixture stays `auto`: numbers, then dates, then text. */
function inferUntyped(key: FieldKey, column: ColumnTraits, options: InferenceOptions): Inference {
  if (!key.numberFormat && holdsIdentifiers(column)) return { encoder: { type: 'text', holdsValues: false } };
  if (isMajority(column, column.count(TRAITS.ipAddress)))
    return { encoder: { type: 'ip', isInferred: true } };
  if (isMajority(column, column.count(TRAITS.duration))) return inferDurations(key, column);

  const dateCount = column.count(TRAITS.date);
  const fourDigitCount = column.count(TRAITS.fourDigits);
  const yearCount = fourDigitCount <= MAX_YEARS_PER_DATE * dateCount ? fourDigitCount : 0;
  const hasDates = key.dateFormat !== undefined || holdsDates(column, yearCount);
  const { startsWithDigit, date, dateOrVersion, number, fourDigits } = TRAITS;
  if (!hasDates && column.dateOrVersionText && column.count(startsWithDigit, date | dateOrVersion) === 0) {
    const hint = `pass ${formatByFlag(key.name, 'date')} or ${formatByFlag(key.name, 'text')}`;
    throw new TsortError(
      'INVALID_KEY',
      `${options.inputName}: "${column.dateOrVersionText}" in column ${key.name} could be a date or a version number; ${hint}`,
    );
  }
  const dates: Inference = hasDates ? inferDates(key, column, options) : { encoder: { dateFormat: 'text' } };
  const hasOnlyYears = column.count(number, fourDigits) === 0 && yearCount === fourDigitCount;
  if (hasDates && hasOnlyYears && isMajority(column, dateCount + yearCount))
    return { ...dates, encoder: { ...dates.encoder, type: 'date', isInferred: true } };
  const numbers = inferNumbers(key, column, options);
  const holdsValues = 2 * (column.count(number) + (hasDates ? dateCount : 0)) >= column.count();
  return {
    encoder: { ...numbers.encoder, ...dates.encoder, holdsValues },
    doubt: numbers.doubt ?? dates.doubt,
  };
}

function inferKey(key: FieldKey, column: ColumnTraits, options: InferenceOptions): Inference {
  switch (key.type) {
    case 'auto':
      return inferUntyped(key, column, options);
    case 'num':
    case 'size':
      return inferNumbers(key, column, options);
    case 'date':
      return inferDates(key, column, options);
    case 'duration':
      return inferDurations(key, column);
    default:
      return { encoder: { holdsValues: key.type !== 'text' && key.type !== 'natural' } };
  }
}

/** Returns `keys` with all that the user did not specify, and in the direction that `options.reverse` gives. */
export function inferKeys<Key extends FieldKey>(
  context: KernelContext,
  forEachField: FieldIterator,
  keys: readonly Key[],
  options: InferenceOptions,
): InferredKey<Key>[] {
  let columns = collectTraits(context, forEachField, keys, 'english', options.nullValues);
  if (columns.some((column) => column.count(TRAITS.weakDate, TRAITS.startsWithYear) > 0))
    columns = collectTraits(context, forEachField, keys, 'all', options.nullValues);
  return keys.map((key, index) => {
    const { encoder, doubt } = inferKey(key, columns[index]!, options);
    const isDescending = key.isDescending !== Boolean(options.reverse);
    return { key: { ...key, holdsValues: true, ...encoder, isDescending }, doubt };
  });
}
