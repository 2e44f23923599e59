// Keys of fixed-length records.
//
// Memory: the key area has one key every `keyStride` bytes, and a key is the concatenation of its fields' keys.
// Contract: one call encodes one field of every record. An encoder may overwrite up to 8 bytes after its
// field's key, so the caller encodes the fields from left to right, and includes that padding in `keyStride`.
import { invertWords, writeIntegerKey, writeLowerCaseKey, writeShortIntegerKeys } from '../keys/binary';
import { writePackedDecimalKey, writeZonedDecimalKey } from '../keys/cobol-decimal';
import { writeFloatKey } from '../keys/float';
import { writePaddedDecimalKey } from '../keys/padded-decimal';

/** Mirrored by FIELD_TYPES in ../../src/formats/fixed/format.ts. */
enum FieldType {
  Bytes,
  Fold,
  Uint,
  Int,
  Float,
  UintLe,
  IntLe,
  FloatLe,
  Num,
  Packed,
  Zoned,
}

/** Returns the index of the first record whose field is invalid for its type, or `recordCount` if there is none. */
export function encodeColumn(
  type: FieldType,
  isDescending: bool,
  firstField: usize,
  fieldLength: i32,
  recordSize: i32,
  recordCount: i32,
  firstKey: usize,
  keyLength: i32,
  keyStride: i32,
): i32 {
  const isSigned = type === FieldType.Int || type === FieldType.IntLe;
  const isLittleEndian = type === FieldType.UintLe || type === FieldType.IntLe || type === FieldType.FloatLe;
  const isFloat = type === FieldType.Float || type === FieldType.FloatLe;
  const isInteger =
    isSigned || type === FieldType.Bytes || type === FieldType.Uint || type === FieldType.UintLe;
  if (isInteger && fieldLength <= 8) {
    writeShortIntegerKeys(
      firstField,
      fieldLength,
      recordSize,
      recordCount,
      firstKey,
      keyStride,
      isSigned,
      isLittleEndian,
      isDescending,
    );
    return recordCount;
  }
  let firstInvalidIndex = recordCount;
  for (let index = 0; index < recordCount; index++) {
    const field = firstField + index * recordSize;
    const key = firstKey + index * keyStride;
    let isValid = true;
    if (isFloat) writeFloatKey(field, fieldLength, key, isLittleEndian);
    else if (isInteger) writeIntegerKey(field, fieldLength, key, isSigned, isLittleEndian);
    else if (type === FieldType.Fold) writeLowerCaseKey(field, fieldLength, key);
    else if (type === FieldType.Num) isValid = writePaddedDecimalKey(field, fieldLength, key, keyLength);
    else if (type === FieldType.Packed) isValid = writePackedDecimalKey(field, fieldLength, key);
    else isValid = writeZonedDecimalKey(field, fieldLength, key);
    if (!isValid) firstInvalidIndex = min(firstInvalidIndex, index);
    if (isDescending) invertWords(key, keyLength);
  }
  return firstInvalidIndex;
}
