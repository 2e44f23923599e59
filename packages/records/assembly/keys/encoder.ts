// The key types that all text formats share. To add one, write its file in this directory, and add it to
// KeyType and writeValueKey here and to KEY_TYPES in ../../src/keys/encoder.ts.
//
// Memory: a KeyEncoder struct describes one key. A format extends the struct with the field's position.
// Contract: keys compare as unsigned bytes, and no key is a prefix of another key of the same encoder, so
// keys can be concatenated, and inverted for descending order. An encoder writes at most the number of bytes
// that KEY_TYPES declares, and may overwrite 32 bytes after them.
import { skipBlanks } from '../chars';
import { writeByteSizeKey } from './byte-size';
import { findEnglishMonth } from './dates/calendar';
import { DateFormat } from './dates/date';
import { writePatternDateKey } from './dates/pattern';
import { DateRules } from './dates/rules';
import { DurationFormat, writeDurationKey } from './duration';
import { NumberFormat } from './formatted-number';
import { VALUE_TAG, writeAnyValueKey, writeShortNumberKey } from './formatted-value';
import { writeGeneralNumberKey } from './general-number';
import { writeHumanSizeKey } from './human-size';
import { writeIpAddressKey } from './ip-address';
import { writeNumericKey } from './numeric';
import { writeRandomKey } from './random';
import { writeVersionKey } from './version';

/** Mirrored by KEY_TYPES in ../../src/keys/encoder.ts. */
export enum KeyType {
  /** The format writes this key with a function of text.ts, since the escaping depends on the format. */
  Text,
  // GNU sort's orderings.
  Numeric,
  GeneralNumber,
  HumanSize,
  Version,
  Month,
  Random,
  // The types of fields.
  Natural,
  /** A formatted number or a date, if the field is one. */
  Auto,
  FormattedNumber,
  IpAddress,
  ByteSize,
  // The types with a fraction of a second.
  Date,
  PatternDate,
  Duration,
}

/** Mirrored by getEncoderFields in ../../src/keys/encoder.ts. */
@unmanaged
export class KeyEncoder {
  type: KeyType;
  foldsCase: i32;
  isDescending: i32;
  /** The address of the type's lookup table, pattern or seed, or 0 if it has none. */
  table: usize;
  numberFormat: NumberFormat;
  dateFormat: DateFormat;
  dateRules: DateRules;
  durationFormat: DurationFormat;
  /** The code point of the only currency symbol that is allowed, 0 to allow none, or -1 to allow any. */
  currencySymbol: i32;
  /** Nonzero if a field that is not of the type sorts as text, and is not an error. */
  allowsText: i32;
  /** The table of null-values.ts, or 0 if the column holds text, in which NA is a word. */
  nullValues: usize;
}

/** Writes the ascending key of [start, end) for a type from Numeric to Random, and returns the key's end. */
// @inline
export function writeOrderingKey(
  encoder: KeyEncoder,
  start: usize,
  end: usize,
  output: usize,
  terminator: i32,
): usize {
  const type = encoder.type;
  if (type === KeyType.Numeric) return writeNumericKey(start, end, output);
  if (type === KeyType.Version) return writeVersionKey(start, end, output, encoder.table);
  if (type === KeyType.GeneralNumber) return writeGeneralNumberKey(start, end, output, encoder.table);
  if (type === KeyType.HumanSize) return writeHumanSizeKey(start, end, output, encoder.foldsCase !== 0);
  if (type === KeyType.Random)
    return writeRandomKey(start, end, output, encoder.table, encoder.foldsCase !== 0, terminator);
  store<u8>(output, findEnglishMonth(skipBlanks(start, end), end));
  return output + 1;
}

function writeTaggedKey(
  encoder: KeyEncoder,
  start: usize,
  end: usize,
  output: usize,
  numberFormat: NumberFormat,
): usize {
  const type = encoder.type;
  store<u8>(output, VALUE_TAG);
  if (type === KeyType.IpAddress) return writeIpAddressKey(start, end, output + 1);
  if (type === KeyType.ByteSize) return writeByteSizeKey(start, end, output + 1, numberFormat);
  if (type === KeyType.PatternDate) return writePatternDateKey(start, end, output + 1, encoder.table);
  return writeDurationKey(start, end, output + 1, encoder.durationFormat);
}

/**
 * Writes the ascending key of a trimmed, non-empty field for a type from Auto on. Returns the key's end, or 0 if the
 * field is not a value of the type.
 */
// @inline
export function writeValueKey(
  encoder: KeyEncoder,
  start: usize,
  end: usize,
  output: usize,
  numberFormat: NumberFormat,
): usize {
  const type = encoder.type;
  if (type > KeyType.FormattedNumber && type !== KeyType.Date)
    return writeTaggedKey(encoder, start, end, output, numberFormat);
  const format = type === KeyType.Date ? NumberFormat.None : numberFormat;
  const keyEnd = writeShortNumberKey(start, end, output, format, false);
  if (keyEnd !== 0) return keyEnd;
  const dateFormat = type === KeyType.FormattedNumber ? DateFormat.None : encoder.dateFormat;
  const allowsInfinity = encoder.nullValues !== 0;
  return writeAnyValueKey(
    start,
    end,
    output,
    format,
    dateFormat,
    encoder.dateRules,
    encoder.currencySymbol,
    allowsInfinity,
  );
}
