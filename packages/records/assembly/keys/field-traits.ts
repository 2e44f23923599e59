// Tells which types a field could have, for the inference in ../../src/keys/inference.ts.
//
// Memory: fields are only read. `scratch` must have twice the bytes of the longest one, and 128 more.
import { getHexDigitValue, isDigit, isLetter, MINUS, peekByte, SPACE, skipDigits } from '../chars';
import { findSizeNumberEnd } from './byte-size';
import { DateSyntax, hasTwoDigitYear, isWeakMatch, month, NO_YEAR, year } from './dates/calendar-date';
import { hasTime, hasZone, parseDate } from './dates/date';
import { DateRules } from './dates/rules';
import { DurationFormat, DurationSyntax, parseDuration } from './duration';
import { Field, FieldKind, unescapeField } from './field';
import { convertFullWidth, currencySymbol, findDecimalMarks, isNumber } from './formatted-number';
import { isInfinity } from './formatted-value';
import { writeIpAddressKey } from './ip-address';
import { isNullValue } from './null-values';

/** The bits of the result. TRAITS in ../../src/keys/field-traits.ts mirrors and describes them. */
enum Trait {
  ValidWithPoint = 1 << 0,
  ValidWithComma = 1 << 1,
  Null = 1 << 2,
  Number = 1 << 3,
  FourDigits = 1 << 4,
  Hexadecimal = 1 << 5,
  StartsWithDigit = 1 << 6,
  StartsWithYear = 1 << 7,
  IpAddress = 1 << 8,
  Date = 1 << 9,
  IsoDate = 1 << 10,
  WeakDate = 1 << 11,
  DateOrVersion = 1 << 12,
  ValidDayFirst = 1 << 13,
  ValidMonthFirst = 1 << 14,
  MonthAndNumber = 1 << 15,
  TwoDigitYear = 1 << 16,
  NoYear = 1 << 17,
  Time = 1 << 18,
  Zone = 1 << 19,
  Duration = 1 << 20,
  DurationPair = 1 << 21,
  TimeOfDay = 1 << 22,
  MinutesSeconds = 1 << 23,
}

/** These say how to read the digits of a cell or a string, which is settled for a JSON number. */
const TEXT_NUMBER_TRAITS = Trait.ValidWithPoint | Trait.ValidWithComma | Trait.FourDigits | Trait.Hexadecimal;

/** Adjacent fields that agree in the first four members. Mirrored in ../../src/keys/field-traits.ts. */
@unmanaged
class TraitGroup {
  traits: i32;
  /** Of hexadecimal text, and otherwise 0. */
  byteLength: i32;
  /** The code point of a number's symbol, or 0. */
  currencySymbol: i32;
  /** Of a date with a two-digit year or none, and otherwise 0. */
  monthIndex: i32;
  fieldCount: i32;
  firstField: usize;
}

function getDateTraits(start: usize, end: usize, rules: DateRules): i32 {
  let traits = 0;
  let syntax = parseDate(start, end, rules, true, false);
  if (syntax === DateSyntax.NumericDayMonth) traits = Trait.ValidDayFirst;
  if (syntax === DateSyntax.NumericDayMonth || (syntax === DateSyntax.Invalid && isDigit(load<u8>(start)))) {
    const monthFirstSyntax = parseDate(start, end, rules, false, false);
    if (monthFirstSyntax === DateSyntax.Invalid) syntax = parseDate(start, end, rules, true, false);
    else {
      syntax = monthFirstSyntax;
      traits |= Trait.ValidMonthFirst;
    }
  }
  if (syntax === DateSyntax.Invalid) return 0;
  if (syntax === DateSyntax.DateOrVersion) return Trait.DateOrVersion;
  // A column with such a cell can still sort as text.
  if (syntax === DateSyntax.UnsupportedTime && load<u8>(start, 4) === MINUS) return 0;
  if (syntax === DateSyntax.Iso) traits |= Trait.IsoDate;
  if (syntax === DateSyntax.MonthAndNumber) traits |= Trait.MonthAndNumber;
  if (isWeakMatch) traits |= Trait.WeakDate;
  if (hasTwoDigitYear) traits |= Trait.TwoDigitYear;
  if (year === NO_YEAR) traits |= Trait.NoYear;
  return traits | Trait.Date | (hasTime ? Trait.Time : 0) | (hasZone ? Trait.Zone : 0);
}

function getDurationTraits(start: usize, end: usize): i32 {
  const syntax = parseDuration(start, end, DurationFormat.HoursMinutes);
  if (syntax <= DurationSyntax.Number) return 0;
  if (syntax === DurationSyntax.Pair) return Trait.Duration | Trait.DurationPair;
  if (syntax === DurationSyntax.TimeOfDay) return Trait.Duration | Trait.TimeOfDay;
  return Trait.Duration | (syntax === DurationSyntax.MinutesSeconds ? Trait.MinutesSeconds : 0);
}

/** The text is trimmed and not empty. The parsers keep their results. */
function getTextTraits(
  textStart: usize,
  textEnd: usize,
  nullValues: usize,
  rules: DateRules,
  scratch: usize,
): i32 {
  if (isNullValue(textStart, textEnd, nullValues)) return Trait.Null;
  if (isInfinity(textStart, textEnd)) return Trait.Number;
  const start = scratch + 32;
  const end = convertFullWidth(textStart, textEnd, start);
  const digitsEnd = skipDigits(start, end);
  let hexEnd = digitsEnd;
  while (getHexDigitValue(peekByte(hexEnd, end)) >= 0) hexEnd++;
  let traits = (hexEnd === end ? Trait.Hexadecimal : 0) | (digitsEnd > start ? Trait.StartsWithDigit : 0);
  if (digitsEnd === start + 4 && digitsEnd === end) traits |= Trait.FourDigits;
  if (digitsEnd === start + 4 && peekByte(digitsEnd, end) === MINUS) traits |= Trait.StartsWithYear;
  let wordsEnd = start;
  while (wordsEnd < end && (isLetter(load<u8>(wordsEnd)) || i32(load<u8>(wordsEnd)) === SPACE)) wordsEnd++;
  // The parsers below accept no text that has only words, so such a column need not compile them.
  if (wordsEnd === end) return traits;
  if (writeIpAddressKey(start, end, scratch) !== 0) return traits | Trait.IpAddress;
  if (!isLetter(load<u8>(start))) {
    traits |= findDecimalMarks(start, end);
    if (isNumber(start, end)) return traits | Trait.Number;
  }
  return traits | getDurationTraits(start, end) | getDateTraits(start, end, rules);
}

/** Returns 12 * year + month - 1 for the last date, with 0 for a year that it lacks. */
export function getMonthIndex(): i32 {
  return 12 * max(year, 0) + month - 1;
}

/**
 * Describes `count` Field structs, `stride` bytes apart, except for those that are empty or missing values. With `isSize`, a
 * unit is ignored. Returns the end of the array of TraitGroup that it writes at `groups`.
 */
export function listTraitGroups(
  fields: usize,
  count: i32,
  stride: i32,
  isSize: bool,
  nullValues: usize,
  rules: DateRules,
  groups: usize,
  scratch: usize,
): usize {
  let groupsEnd = groups;
  for (let index = 0; index < count; index++) {
    const field = changetype<Field>(fields + index * stride);
    const isEscaped = field.kind === FieldKind.EscapedJsonString;
    let start = isEscaped ? scratch : field.start;
    let end = isEscaped ? unescapeField(field, scratch) : field.end;
    const freeScratch = isEscaped ? end + 64 : scratch;
    while (start < end && i32(load<u8>(start)) <= SPACE) start++;
    while (start < end && i32(load<u8>(end - 1)) <= SPACE) end--;
    if (isSize && start < end) end = findSizeNumberEnd(start, end);
    if (start === end) continue;
    let traits = getTextTraits(start, end, nullValues, rules, freeScratch);
    if (traits === Trait.Null) continue;
    if (field.kind === FieldKind.JsonNumber) traits &= ~TEXT_NUMBER_TRAITS;
    const group = changetype<TraitGroup>(groupsEnd);
    group.traits = traits;
    group.byteLength = (traits & Trait.Hexadecimal) !== 0 ? i32(end - start) : 0;
    group.currencySymbol = (traits & Trait.Number) !== 0 ? currencySymbol : 0;
    group.monthIndex = (traits & (Trait.TwoDigitYear | Trait.NoYear)) !== 0 ? getMonthIndex() : 0;
    group.fieldCount = 1;
    group.firstField = changetype<usize>(field);
    const previous = groupsEnd - offsetof<TraitGroup>();
    if (groupsEnd > groups && !v128.any_true(v128.xor(v128.load(previous), v128.load(groupsEnd))))
      changetype<TraitGroup>(previous).fieldCount++;
    else groupsEnd += offsetof<TraitGroup>();
  }
  return groupsEnd;
}
