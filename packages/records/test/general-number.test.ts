// Keys for -g must round as strtold does for an 80-bit long double: to nearest, with ties to even.
import { linesFormat } from '@ts/records/engine';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { getRunCount } from '../../../tools/testing/index.ts';
import { compareValues } from './field-models.ts';
import { encodeKeys, expectKeyOrder } from './key-order.ts';

const FORMAT = linesFormat({ ordering: 'general', stable: true });
const MIN_EXPONENT = -16445;
const MAX_EXPONENT = 16320;
/** The model represents a long double as an integer multiple of 2^MIN_EXPONENT. */
const INFINITY = 1n << BigInt(MAX_EXPONENT + 64 - MIN_EXPONENT);

function roundToLongDouble(digits, decimalExponent) {
  const numerator = (digits * 10n ** BigInt(Math.max(decimalExponent, 0))) << BigInt(-MIN_EXPONENT);
  const divisor = 10n ** BigInt(Math.max(-decimalExponent, 0));
  const shift = BigInt(Math.max((numerator / divisor).toString(2).length - 64, 0));
  const unit = divisor << shift;
  const floor = numerator / unit;
  const roundsUp = 2n * (numerator % unit) + (floor & 1n) > unit;
  const value = (floor + BigInt(roundsUp)) << shift;
  return value < INFINITY ? value : INFINITY;
}

/** Returns integer * 2^binaryExponent exactly, as digits and a decimal exponent. */
function convertToDecimal(integer, binaryExponent) {
  return binaryExponent < 0
    ? [integer * 5n ** BigInt(-binaryExponent), binaryExponent]
    : [integer << BigInt(binaryExponent), 0];
}

const arbitrarySignificand = fc.oneof(
  fc.bigInt({ min: 2n ** 63n, max: 2n ** 64n - 1n }),
  fc.constantFrom(0n, 1n, 2n ** 63n - 1n, 2n ** 63n, 2n ** 64n - 1n),
);
const arbitraryExponent = fc.oneof(
  { weight: 3, arbitrary: fc.integer({ min: -130, max: 130 }) },
  fc.integer({ min: -4, max: 8 }),
  fc.integer({ min: MIN_EXPONENT, max: MAX_EXPONENT }),
  fc.constantFrom(MIN_EXPONENT, MAX_EXPONENT),
);

test('numbers at and near a midpoint round to the same long double as in a BigInt model', async () => {
  const property = fc.property(
    arbitrarySignificand,
    arbitraryExponent,
    fc.boolean(),
    (significand, exponent, isNegative) => {
      const [digits, decimalExponent] = convertToDecimal(2n * significand + 1n, exponent - 1);
      const nearMidpoint = [18, 19, 21, 37, 38, 39, 60].flatMap((precision) => {
        const droppedCount = Math.max(String(digits).length - precision, 0);
        const truncated = digits / 10n ** BigInt(droppedCount);
        return [truncated, truncated + 1n].map((each) => [each, decimalExponent + droppedCount]);
      });
      const decimals = [
        convertToDecimal(significand, exponent),
        convertToDecimal(significand + 1n, exponent),
        [digits, decimalExponent],
        [digits * 1000n + 1n, decimalExponent - 3],
        [digits * 1000n - 1n, decimalExponent - 3],
        ...nearMidpoint,
      ];
      const sign = isNegative ? '-' : '';
      const lines = decimals.map(([integer, power]) => {
        const text = String(integer);
        return `${sign}${text[0]}.${text.slice(1)}e${power + text.length - 1}\n`;
      });
      const values = decimals.map((decimal) => roundToLongDouble(...decimal));
      // The midpoint and a number just above it, in hexadecimal.
      const hexadecimal = `${sign}0x${(2n * significand + 1n).toString(16)}`;
      lines.push(`${hexadecimal}p${exponent - 1}\n`, `${hexadecimal}.${'0'.repeat(40)}1p${exponent - 1}\n`);
      const aboveMidpoint = convertToDecimal(((2n * significand + 1n) << 164n) + 1n, exponent - 165);
      values.push(values[2], roundToLongDouble(...aboveMidpoint));
      expectKeyOrder(
        FORMAT,
        lines,
        (first, second) => compareValues(values[first], values[second]) * (isNegative ? -1 : 1),
      );
    },
  );
  await fc.assert(property, getRunCount(250));
});

test('doubles in exponential notation sort by value', async () => {
  const property = fc.property(fc.array(fc.double({ noNaN: true }), { maxLength: 30 }), (values) => {
    const lines = values.map((value) => `${value.toExponential(18)}\n`);
    expectKeyOrder(FORMAT, lines, (first, second) => compareValues(values[first], values[second]));
  });
  await fc.assert(property, getRunCount(100));
});

test('special values, overflow and underflow sort in groups of equal keys', () => {
  const groups = [
    ['', 'x', '.', '-', 'e5'],
    ['nan', 'NAN'],
    ['-nan'],
    ['-inf', '-1e4933', '-0x1p16384'],
    ['-1e-4950'],
    ['0', '-0', '0x', '0xg', '1e-4952', '-1e-99999999999999999999', '0x1p-16446', '0e99999'],
    ['4e-4951', '0x1p-16445'],
    [
      '1',
      ' +1.',
      '1e',
      '1e+',
      '1.0.5',
      '0x.8p1',
      `0.${'0'.repeat(6000)}1e6001`,
      `1${'0'.repeat(6000)}e-6000`,
    ],
    ['1e4932'],
    ['Infinity', '1e99999999999999999999'],
  ];
  const ranks = groups.flatMap((group, rank) => group.map(() => rank));
  const lines = groups.flat().map((line) => `${line}\n`);
  expectKeyOrder(FORMAT, lines, (first, second) => ranks[first] - ranks[second]);
});

test('a digit far beyond a midpoint breaks the tie', () => {
  const midpoint = `${2n ** 64n + 1n}.${'0'.repeat(20_000)}`;
  const lines = [2n ** 64n, midpoint, `${midpoint}1`, 2n ** 64n + 2n].map((line) => `${line}\n`);
  const [lowerKey, tieKey, aboveTieKey, upperKey] = encodeKeys(FORMAT, lines);
  expect([tieKey, aboveTieKey]).toEqual([lowerKey, upperKey]);
  expect(Buffer.compare(lowerKey, upperKey)).toBe(-1);
});
