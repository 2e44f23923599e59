// Settles what dates leave unsaid: the century of a two-digit year, and the year of a date that has none.
import { TsortError } from '@ts/runtime';

/** The consecutive months in which a date without a year may be. Months are numbered 12 * year + month - 1. */
export interface MonthWindow {
  firstIndex: number;
  count: number;
  /** The year is arbitrary, so dates with a year cannot be compared with the others. */
  isYearUnknown: boolean;
}

/** ../../assembly/keys/dates/rules.ts describes each field. */
export interface DateRules {
  partialDates?: (typeof PARTIAL_DATES)[number];
  trailingNumber?: (typeof TRAILING_NUMBERS)[number];
  centuryPivot?: number;
  months?: MonthWindow;
}

// These are in the order of the kernel's enums.
const PARTIAL_DATES = ['none', 'english', 'all'] as const;
const TRAILING_NUMBERS = ['unknown', 'day', 'year'] as const;

/** As in spreadsheets, two-digit years are 1930 to 2029. */
const DEFAULT_CENTURY_PIVOT = 30;
/** Two-digit years that are at most this far apart belong to one century. */
const MAX_YEAR_GAP = 10;
const LEAP_YEAR = 2000;
const MONTHS_PER_YEAR = 12;
/** The months around the first time stamp. A longer log reaches one of the three other months, which is an error. */
const EARLIER_MONTH_COUNT = 3;
const LATER_MONTH_COUNT = 5;

/** January to December of one year. */
export const CALENDAR_MONTHS: MonthWindow = {
  firstIndex: LEAP_YEAR * MONTHS_PER_YEAR,
  count: MONTHS_PER_YEAR,
  isYearUnknown: true,
};

/** Returns the fields of the kernel's DateRules struct. */
export function getDateRuleFields({
  partialDates = 'none',
  trailingNumber = 'unknown',
  centuryPivot = DEFAULT_CENTURY_PIVOT,
  months,
}: DateRules = {}): (number | boolean)[] {
  return [
    PARTIAL_DATES.indexOf(partialDates),
    TRAILING_NUMBERS.indexOf(trailingNumber),
    centuryPivot,
    months?.firstIndex ?? 0,
    months?.count ?? 0,
    months?.isYearUnknown ?? false,
  ];
}

/** Moves the pivot past a series of two-digit years that continues from the 2020s, unless later years contradict that. */
export function inferCenturyPivot(twoDigitYears: ReadonlySet<number>): number {
  const years = [...twoDigitYears].sort((a, b) => a - b);
  let pivot = DEFAULT_CENTURY_PIVOT;
  for (const year of years) if (year < pivot) pivot = Math.max(pivot, year + MAX_YEAR_GAP + 1);
  return years.at(-1)! >= pivot || pivot > 70 ? DEFAULT_CENTURY_PIVOT : pivot;
}

/** Returns the months around a time stamp's. `monthIndex` is below 12 if the stamp has no year. */
export function getMonthsAround(monthIndex: number): MonthWindow {
  const isYearUnknown = monthIndex < MONTHS_PER_YEAR;
  let firstIndex = monthIndex - EARLIER_MONTH_COUNT;
  // The year is chosen so that February has 29 days.
  if (isYearUnknown) firstIndex += (firstIndex > 1 ? LEAP_YEAR - 1 : LEAP_YEAR) * MONTHS_PER_YEAR;
  return { firstIndex, count: EARLIER_MONTH_COUNT + 1 + LATER_MONTH_COUNT, isYearUnknown };
}

/** Returns the twelve months from the one that the option `firstMonth` names. */
export function parseFirstMonth(text: string | undefined): MonthWindow | undefined {
  if (text === undefined) return undefined;
  const [, year, month] = /^(\d{4})-(0[1-9]|1[0-2])$/.exec(text) ?? [];
  if (!year) throw new TsortError('INVALID_OPTION', `--first-month must be YYYY-MM, not '${text}'`);
  const firstIndex = Number(year) * MONTHS_PER_YEAR + Number(month) - 1;
  return { firstIndex, count: MONTHS_PER_YEAR, isYearUnknown: false };
}
