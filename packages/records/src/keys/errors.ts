// Messages for the records that the kernel reports as invalid.
import { allowsText } from './encoder.ts';
import type { FieldKey } from './key-spec.ts';
import { formatByFlag } from './key-spec.ts';

/** Mirrored in ../../assembly/formats/json-paths.ts. */
const MAX_JSON_DEPTH = 1000;
const FIRST_MONTH_HINT = 'pass --first-month YYYY-MM with the month of the earliest one';

const TYPE_DESCRIPTIONS: Partial<Record<FieldKey['type'], string>> = {
  num: 'a number',
  date: 'a date',
  ip: 'an IP address',
  size: 'a size',
  duration: 'a duration',
};

/** The invalid field, as far as a message needs it. */
export interface InvalidField {
  key: FieldKey;
  /** Quotes the field and says where it is. */
  subject: string;
}

function suggestTypes({ name }: FieldKey, ...typeNames: string[]): string {
  return `pass ${typeNames.map((typeName) => formatByFlag(name, typeName)).join(' or ')}`;
}

function suggestFormats(key: FieldKey, ...formats: string[]): string {
  const typeNames = formats.map((format) => `${allowsText(key) ? 'auto' : key.type}=${format}`);
  return `${suggestTypes(key, ...typeNames)}, or sort it as text with ${formatByFlag(key.name, 'text')}`;
}

function describeWrongType(key: FieldKey): string {
  const problem =
    key.type === 'pattern'
      ? `does not match the pattern ${key.pattern}`
      : `is not ${TYPE_DESCRIPTIONS[key.type]}`;
  const hint =
    key.type === 'num' || key.type === 'date' ? `, or to sort text last, ${suggestTypes(key, 'auto')}` : '';
  return `${problem}; if it is a missing value, list it in --null${hint}`;
}

function describeCurrencyConflict({ currencySymbol }: FieldKey): string {
  return currencySymbol
    ? `is not in ${currencySymbol}, so the column has two currencies`
    : 'has a currency symbol, but no cell in the first MiB has one, so the column may have two currencies';
}

/** The entries are in the order of KeyError in ../../assembly/keys/errors.ts, after None. */
const KEY_ERRORS: ((field: InvalidField) => string)[] = [
  ({ subject, key }) => `${subject} ${describeWrongType(key)}`,
  ({ subject, key }) =>
    `${subject} could have a decimal point or a decimal comma; ${suggestFormats(key, 'point', 'comma')}`,
  ({ subject, key }) =>
    `${subject} does not match the column's decimal ${key.numberFormat === 'comma' ? 'comma' : 'point'}; correct the cell, or ${suggestFormats(key, 'point', 'comma')}`,
  ({ subject, key }) =>
    `${subject} could have the day or the month first; ${suggestFormats(key, 'dmy', 'mdy')}`,
  ({ subject, key }) =>
    `${subject} does not match the column's ${key.dateFormat === 'dmy' ? 'day' : 'month'}-first dates; correct the cell, or ${suggestFormats(key, 'dmy', 'mdy')}`,
  ({ subject, key }) =>
    `${subject} has a time in an unsupported format; ${suggestTypes(key, 'date=PATTERN', 'text')}`,
  ({ subject, key }) =>
    `${subject} is a date in a format that the column's first MiB does not have; ${suggestTypes(key, 'date', 'text')}`,
  ({ subject, key }) =>
    `${subject} ${describeCurrencyConflict(key)}, and -u would treat equal amounts in them as duplicates; to keep cells whose text differs, ${suggestTypes(key, 'auto')}`,
  ({ subject, key }) =>
    `${subject} could end in a day or a year; ${suggestTypes(key, 'date=%b %d', 'date=%b %y')}`,
  ({ subject }) =>
    `${subject} has no year, and the other dates do not tell which year it is in; ${FIRST_MONTH_HINT}`,
  ({ subject }) => `${subject} has a year, but the first dates have none; for those, ${FIRST_MONTH_HINT}`,
  ({ subject, key }) =>
    `${subject} cannot be compared, since a duration such as 4:05 could be hours and minutes, or minutes and seconds; ${suggestTypes(key, 'duration=hm', 'duration=ms')}`,
  ({ subject }) => `${subject} is an object or an array; name one of its members, as in a.b or a[0]`,
  () => 'this row seems to use quoting, but the first MiB has none; pass --quote double or --quote none',
  () =>
    `it is not one JSON value of at most ${MAX_JSON_DEPTH} levels; JSON Lines has a whole value on each line, which ends in LF or CRLF, and comments need --comment`,
  () => 'its time stamp is not a valid date and time',
];

export function describeKeyError(keyError: number, field: InvalidField): string {
  return KEY_ERRORS[keyError - 1]!(field);
}
