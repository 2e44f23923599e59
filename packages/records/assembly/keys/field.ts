// Keys of the fields of CSV rows and JSON Lines records.
//
// Memory: a record's key is the key of each of its FieldKey structs and then, under -u, a tie-break suffix for each.
// A field's key is the key of its value, or TEXT_TAG and its text, or MISSING_KEY, which is not inverted for
// descending order. The keys from `rankStart` on form the record's rank, which follows as ../keyed-records.ts describes.
// Contract: the format fills each key's Field, and the key area is as large as getFieldKeyCost declares. Every record
// gets a key, even if a field is invalid.
import { Block, setKey } from '../block';
import { invertBytes } from '../bytes';
import { isLetter, skipSpaces, trimTrailingSpaces } from '../chars';
import { RANK_LENGTH_BYTES } from '../keyed-records';
import { DateFormat } from './dates/date';
import { hasSubnanoseconds } from './dates/time';
import { KeyEncoder, KeyType, writeValueKey } from './encoder';
import { KeyError, keyError, setKeyError } from './errors';
import { NumberFormat } from './formatted-number';
import { FALSE_KEY, MISSING_KEY, TEXT_TAG, wasPercentage, writeShortNumberKey } from './formatted-value';
import { isNullValue } from './null-values';
import { convertKeyToLowerCase, writeEscapedTextKey } from './text';
import { unescapeCell, unescapeJsonString } from './unescape';
import { writeNaturalKey } from './version';

/** Mirrored in ../../src/keys/field.ts. The escaped kinds come last. */
export enum FieldKind {
  /** A CSV cell, which may hold any type, or a JSON value that is null or absent. */
  Cell,
  JsonNumber,
  JsonBoolean,
  JsonContainer,
  JsonString,
  EscapedJsonString,
  CellWithQuotes,
  CellWithBackslashes,
}

/** Mirrored in ../../src/keys/field.ts. */
@unmanaged
export class Field {
  /** The range of the field's text, without its enclosing quotes. */
  start: usize;
  end: usize;
  kind: FieldKind;
}

/** The suffix that keeps -u from treating different fields with equal keys as duplicates. */
enum TieBreak {
  // These two are written as a single byte, which is their value.
  Value,
  Percentage,
  /** The suffix is the field's text. */
  Text,
  /** The key already contains the field's text. This value has the bits of all others. */
  None,
}

/** The fields that need none of the decisions of writeFieldKey. */
enum CommonField {
  None,
  /** It starts with a letter, and sorts by its bytes in ascending order. */
  PlainText,
  ShortNumber,
}

/** Mirrored in ../../src/keys/field.ts. */
@unmanaged
export class FieldKey extends KeyEncoder {
  field: Field;
  /** The most bytes of key for each byte of the field. */
  expansion: i32;
  /** Scratch: the suffix that the current record's field needs. */
  tieBreak: TieBreak;
  /** Scratch: what most of the key's fields are. */
  commonField: CommonField;
}

/** Mirrored in ../../src/keys/field.ts. */
@unmanaged
export class FieldKeys {
  /** The first invalid field of a block. */
  error: KeyError;
  errorRecordIndex: i32;
  errorKeyIndex: i32;
  /** It stays 0 if the first key of each record of a block is a CommonField, which is never blank. */
  mayHaveEmptyRows: i32;
  /** An array of FieldKey. */
  start: usize;
  rankStart: usize;
  end: usize;
  hasTieBreaks: i32;
}

/** Unescaped text is this far ahead of any key byte that is written while it is read. Mirrored in field.ts there. */
const SCRATCH_GAP_BYTES = 64;
/** A bit for each FieldKind that is text without escapes. */
const PLAIN_TEXT_KINDS = (1 << FieldKind.Cell) | (1 << FieldKind.JsonString);
const LOWER_T = 116;

/** Writes the text of an escaped field to `output`, and returns its end. */
export function unescapeField(field: Field, output: usize): usize {
  return field.kind === FieldKind.EscapedJsonString
    ? unescapeJsonString(field.start, field.end, output)
    : unescapeCell(field.start, field.end, output, field.kind === FieldKind.CellWithBackslashes);
}

/** Returns the suffix for the value that writeValueKey has just encoded. */
// @inline
function getValueTieBreak(key: FieldKey): TieBreak {
  if (key.allowsText !== 0) return TieBreak.Text;
  if (key.type === KeyType.FormattedNumber) return wasPercentage ? TieBreak.Percentage : TieBreak.Value;
  return key.type >= KeyType.Date && hasSubnanoseconds ? TieBreak.Text : TieBreak.Value;
}

// @inline
function writeMissingKey(key: FieldKey, output: usize, tieBreak: TieBreak): usize {
  key.tieBreak = tieBreak;
  store<u8>(output, MISSING_KEY);
  return output + 1;
}

// @inline
function isAutoTextColumn(key: FieldKey): bool {
  return key.type === KeyType.Auto && key.nullValues === 0 && key.dateFormat === DateFormat.Text;
}

// @inline
function getNumberFormat(key: FieldKey, kind: FieldKind): NumberFormat {
  return kind === FieldKind.JsonNumber ? NumberFormat.Point : key.numberFormat;
}

function writeFieldKey(key: FieldKey, output: usize): usize {
  const type = key.type;
  const kind = key.field.kind;
  let start = key.field.start;
  let end = key.field.end;
  if (kind >= FieldKind.EscapedJsonString) {
    start = output + usize(key.expansion - 1) * (end - start) + SCRATCH_GAP_BYTES;
    end = unescapeField(key.field, start);
  }
  if (kind === FieldKind.JsonContainer) setKeyError(KeyError.Container);
  const isString = kind === FieldKind.JsonString || kind === FieldKind.EscapedJsonString;
  const isValueColumn = key.nullValues !== 0;
  const isAutoText = isAutoTextColumn(key) && kind !== FieldKind.JsonNumber;
  const isText =
    type === KeyType.Text || type === KeyType.Natural || (isAutoText && isLetter(load<u8>(start)));
  const valueStart = isText ? start : skipSpaces(start, end);
  let keyEnd: usize = 0;
  if (valueStart === end) {
    // An empty JSON string is text like any other, unless the column holds values.
    if (!isString || isValueColumn)
      return writeMissingKey(key, output, key.allowsText !== 0 ? TieBreak.Text : TieBreak.Value);
  } else if (kind === FieldKind.JsonBoolean && type === KeyType.Auto) {
    key.tieBreak = TieBreak.None;
    store<u8>(output, FALSE_KEY + i32(load<u8>(start) === LOWER_T));
    keyEnd = output + 1;
  } else if (!isText) {
    const valueEnd = trimTrailingSpaces(valueStart, end);
    if (isValueColumn && isNullValue(valueStart, valueEnd, key.nullValues))
      return writeMissingKey(key, output, TieBreak.Text);
    const numberFormat = isString && !isValueColumn ? NumberFormat.None : getNumberFormat(key, kind);
    keyEnd = writeValueKey(key, valueStart, valueEnd, output, numberFormat);
    if (keyEnd !== 0) key.tieBreak = getValueTieBreak(key);
    else if (key.allowsText === 0) setKeyError(KeyError.WrongType);
  }
  if (keyEnd === 0) {
    key.tieBreak = TieBreak.None;
    store<u8>(output, TEXT_TAG);
    const textStart =
      type === KeyType.Natural ? writeNaturalKey(start, end, output + 1, key.table) : output + 1;
    keyEnd = writeEscapedTextKey(start, end, textStart);
    if (key.foldsCase !== 0) convertKeyToLowerCase(output, keyEnd);
  }
  if (key.isDescending !== 0) invertBytes(output, keyEnd);
  return keyEnd;
}

function writeTieBreaks(keys: FieldKeys, output: usize): usize {
  let keyEnd = output;
  for (let address = keys.start; address < keys.rankStart; address += offsetof<FieldKey>()) {
    const key = changetype<FieldKey>(address);
    const field = key.field;
    if (key.tieBreak < TieBreak.Text) store<u8>(keyEnd++, key.tieBreak);
    if (key.tieBreak !== TieBreak.Text) continue;
    const scratch = keyEnd + field.end - field.start + SCRATCH_GAP_BYTES;
    keyEnd =
      field.kind >= FieldKind.EscapedJsonString
        ? writeEscapedTextKey(scratch, unescapeField(field, scratch), keyEnd)
        : writeEscapedTextKey(field.start, field.end, keyEnd);
  }
  return keyEnd;
}

/** Must be called before the first record of each block. */
export function prepareKeys(keys: FieldKeys): void {
  for (let address = keys.start; address < keys.end; address += offsetof<FieldKey>()) {
    const key = changetype<FieldKey>(address);
    const isText = key.type === KeyType.Text || isAutoTextColumn(key);
    const isNumber = key.type === KeyType.FormattedNumber || key.type === KeyType.Auto;
    key.commonField = CommonField.None;
    if (isText && key.foldsCase === 0 && key.isDescending === 0) key.commonField = CommonField.PlainText;
    else if (isNumber && key.nullValues !== 0) key.commonField = CommonField.ShortNumber;
  }
  keys.error = KeyError.None;
  keys.mayHaveEmptyRows = 0;
  setKeyError(KeyError.None);
}

/** Keeps the key error, if it is the block's first. */
// @inline
export function recordError(keys: FieldKeys, recordIndex: i32, keyIndex: i32): void {
  if (keyError === KeyError.None || keys.error !== KeyError.None) return;
  keys.error = keyError;
  keys.errorRecordIndex = recordIndex;
  keys.errorKeyIndex = keyIndex;
}

// @inline
function writeCheckedKey(keys: FieldKeys, address: usize, recordIndex: i32, output: usize): usize {
  const key = changetype<FieldKey>(address);
  const field = key.field;
  const start = field.start;
  const end = field.end;
  const kind = field.kind;
  if (key.commonField === CommonField.PlainText) {
    if (((PLAIN_TEXT_KINDS >> kind) & i32(start < end) & i32(isLetter(load<u8>(start)))) !== 0) {
      key.tieBreak = TieBreak.None;
      store<u8>(output, TEXT_TAG);
      return writeEscapedTextKey(start, end, output + 1);
    }
  } else if (key.commonField === CommonField.ShortNumber && kind <= FieldKind.JsonNumber && start < end) {
    if (!isNullValue(start, end, key.nullValues)) {
      const numberEnd = writeShortNumberKey(
        start,
        end,
        output,
        getNumberFormat(key, kind),
        key.isDescending !== 0,
      );
      key.tieBreak = select(TieBreak.Text, TieBreak.Value, key.allowsText);
      if (numberEnd !== 0) return numberEnd;
    }
  }
  const keyEnd = writeFieldKey(key, output);
  if (address === keys.start) keys.mayHaveEmptyRows = 1;
  if (keyError !== KeyError.None)
    recordError(keys, recordIndex, i32((address - keys.start) / offsetof<FieldKey>()));
  return keyEnd;
}

/** Writes the key of the record whose fields were filled last, and returns its end. */
// @inline
export function writeRecordKey(keys: FieldKeys, recordIndex: i32, output: usize): usize {
  let keyEnd = output;
  let tieBreaks = TieBreak.None;
  for (let address = keys.start; address < keys.rankStart; address += offsetof<FieldKey>()) {
    keyEnd = writeCheckedKey(keys, address, recordIndex, keyEnd);
    tieBreaks &= changetype<FieldKey>(address).tieBreak;
  }
  if (tieBreaks === TieBreak.None) return keyEnd;
  return keys.hasTieBreaks !== 0 ? writeTieBreaks(keys, keyEnd) : keyEnd;
}

/** Writes a record's rank after its key, which ends at `output`, and returns the end. A record without fields has an empty rank. */
// @inline
export function writeRank(
  ranks: Block,
  keys: FieldKeys,
  recordIndex: i32,
  hasFields: bool,
  output: usize,
): usize {
  const rank = output + RANK_LENGTH_BYTES;
  let rankEnd = rank;
  for (let address = keys.rankStart; hasFields && address < keys.end; address += offsetof<FieldKey>())
    rankEnd = writeCheckedKey(keys, address, recordIndex, rankEnd);
  store<usize>(output, rankEnd - rank);
  store<usize>(rankEnd, rankEnd - rank);
  setKey(ranks, recordIndex, rank, rankEnd - rank);
  return rankEnd + RANK_LENGTH_BYTES;
}
