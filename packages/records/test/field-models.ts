// For each field type of fixed-length records: an arbitrary of field bytes, with the value that they sort by.
import * as fc from 'fast-check';

const arbitraryBytes = (length) =>
  fc
    .oneof(
      fc.uint8Array({ minLength: length, maxLength: length }),
      fc.array(fc.constantFrom(0, 0x41, 0x5f, 0x61, 0x80, 0xff), { minLength: length, maxLength: length }),
    )
    .map((bytes) => Buffer.from(bytes));

function arbitraryInteger(length, isSigned, isLittleEndian) {
  return arbitraryBytes(length).map((bytes) => {
    const value = BigInt(`0x${bytes.toString('hex')}`);
    return {
      bytes: isLittleEndian ? Buffer.from(bytes).reverse() : bytes,
      value: isSigned ? BigInt.asIntN(8 * length, value) : value,
    };
  });
}

function arbitraryFloat(length, isLittleEndian) {
  const specialValues = fc.constantFrom(0, -0, Infinity, -Infinity, Number.NaN, 1.5).map((value) => {
    const bytes = Buffer.alloc(length);
    bytes[length === 4 ? 'writeFloatBE' : 'writeDoubleBE'](value);
    return bytes;
  });
  return fc.oneof(specialValues, arbitraryBytes(length)).map((bytes) => ({
    value: length === 4 ? bytes.readFloatBE() : bytes.readDoubleBE(),
    bytes: isLittleEndian ? Buffer.from(bytes).reverse() : bytes,
  }));
}

const arbitraryDigits = (digitCount) =>
  fc
    .array(fc.oneof(fc.constant(0), fc.nat(9)), { minLength: digitCount, maxLength: digitCount })
    .map((digits) => digits.join(''));
const parseSigned = (digits, isNegative) => (isNegative ? -BigInt(digits) : BigInt(digits));

const arbitraryDecimalText = (length) =>
  fc
    .tuple(fc.constantFrom('', '-', '+', ' ', ' -'), arbitraryDigits(length), fc.nat(length), fc.nat(length))
    .map(([sign, digits, integerLength, fractionLength]) => {
      const maxDigitCount = length + 1 - sign.length;
      const integer = digits.slice(0, Math.max(Math.min(integerLength, maxDigitCount), 1));
      const fraction = digits
        .slice(integer.length)
        .slice(0, Math.min(fractionLength, maxDigitCount - integer.length));
      const bytes = Buffer.from(`${sign}${integer}${fraction && '.'}${fraction}`.padEnd(length + 2));
      return { bytes, value: parseSigned(integer + fraction.padEnd(length, '0'), sign.includes('-')) };
    });

const arbitraryPackedDecimal = (length) =>
  fc.tuple(arbitraryDigits(2 * length - 1), fc.constantFrom(...'abcdef')).map(([digits, sign]) => ({
    bytes: Buffer.from(digits + sign, 'hex'),
    value: parseSigned(digits, 'bd'.includes(sign)),
  }));

const OVERPUNCHES = [
  ['0123456789', false],
  ['{ABCDEFGHI', false],
  ['}JKLMNOPQR', true],
  ['pqrstuvwxy', true],
];
const arbitraryZonedDecimal = (length) =>
  fc.oneof(
    fc
      .tuple(arbitraryDigits(length), fc.constantFrom(...OVERPUNCHES))
      .map(([digits, [letters, isNegative]]) => ({
        bytes: Buffer.from(digits.slice(0, -1) + letters[digits.at(-1)]),
        value: parseSigned(digits, isNegative),
      })),
    fc.tuple(arbitraryDigits(length), fc.constantFrom(...'cdf')).map(([digits, zone]) => ({
      bytes: Buffer.from(
        [...digits].map((digit, index) => (index === length - 1 ? zone : 'f') + digit).join(''),
        'hex',
      ),
      value: parseSigned(digits, zone === 'd'),
    })),
  );

const arbitraryText = (length, foldsCase) =>
  arbitraryBytes(length).map((bytes) => ({
    bytes,
    value: bytes
      .toString('latin1')
      .replace(/[A-Z]/g, (letter) => (foldsCase ? letter.toLowerCase() : letter)),
  }));

export const FIELD_MODELS = {
  bytes: (length) => arbitraryText(length, false),
  fold: (length) => arbitraryText(length, true),
  uint: (length) => arbitraryInteger(length, false, false),
  int: (length) => arbitraryInteger(length, true, false),
  'uint-le': (length) => arbitraryInteger(length, false, true),
  'int-le': (length) => arbitraryInteger(length, true, true),
  float: (length) => arbitraryFloat(length % 2 ? 4 : 8, false),
  'float-le': (length) => arbitraryFloat(length % 2 ? 4 : 8, true),
  num: arbitraryDecimalText,
  packed: arbitraryPackedDecimal,
  zoned: arbitraryZonedDecimal,
};

export function compareValues(a, b) {
  if (Number.isNaN(a) || Number.isNaN(b)) return Number(Number.isNaN(a)) - Number(Number.isNaN(b));
  return a < b ? -1 : Number(a > b);
}
