// The reason that a field could not be encoded.
//
// Memory: one global variable.
// Contract: an encoder sets the error and still lets its caller write a key, so that every record has one.
// The format's loop clears the error before a block, and reports the first record that set it.

/** Mirrored by KEY_ERRORS in ../../src/keys/errors.ts. */
export enum KeyError {
  None,
  WrongType,
  AmbiguousDecimalMark,
  ConflictingDecimalMark,
  AmbiguousDateOrder,
  ConflictingDateOrder,
  UnsupportedTime,
  UnexpectedDate,
  ConflictingCurrency,
  AmbiguousTrailingNumber,
  AmbiguousYear,
  UnexpectedYear,
  AmbiguousDuration,
  Container,
  UnexpectedQuote,
  InvalidJson,
  InvalidTimeStamp,
}

export let keyError = KeyError.None;

// @inline
export function setKeyError(error: KeyError): void {
  keyError = error;
}
