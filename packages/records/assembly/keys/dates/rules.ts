// What a column's dates leave unsaid, as inference or the user settled it.
//
// Memory: a DateRules struct, which getDateRuleFields in ../../../src/keys/encoder.ts mirrors.

/** Which dates without a day or a year are recognized, such as "Apr 2023" and "Jan 9". */
export enum PartialDates {
  None,
  /** Looking up a word in the other languages is slow, so inference starts with this. */
  English,
  All,
}

/** The meaning of the number in a date such as "Apr 23". */
export enum TrailingNumber {
  Unknown,
  Day,
  Year,
}

@unmanaged
export class DateRules {
  partialDates: PartialDates;
  trailingNumber: TrailingNumber;
  /** A two-digit year below this is in the 2000s, and any other in the 1900s. */
  centuryPivot: i32;
  /** A date without a year is in one of the `monthCount` months from this one, which is 12 * year + month - 1. */
  firstMonthIndex: i32;
  monthCount: i32;
  /** Nonzero if the year of `firstMonthIndex` is arbitrary, so that dates with a year cannot be compared. */
  isYearUnknown: i32;
}

// @inline
export function expandYear(rules: DateRules, twoDigitYear: i32): i32 {
  return twoDigitYear + (twoDigitYear < rules.centuryPivot ? 2000 : 1900);
}

/** Returns the year of a date that has none, or -1 if its month is outside of the rules' months. */
export function findYearOfMonth(rules: DateRules, month: i32): i32 {
  const offset = (month + 11 - (rules.firstMonthIndex % 12)) % 12;
  return offset < rules.monthCount ? (rules.firstMonthIndex + offset) / 12 : -1;
}
