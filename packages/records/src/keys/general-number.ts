// The big-integer arithmetic that ../../assembly/keys/general-number.ts needs to convert text to a long double.

/** Mirrored in the kernel. */
const MAX_TABLE_EXPONENT = 128;
/** A midpoint between two long doubles has fewer significant digits, so later digits can only break a tie. */
const MAX_SIGNIFICANT_DIGITS = 12_000;

let powersOfTen: Uint8Array | undefined;

/** Returns the fields of the kernel's PowerOfTen struct: the leading 128 bits of 10^exponent, and their scale. */
function computePowerOfTen(exponent: number): bigint[] {
  const power = 10n ** BigInt(Math.abs(exponent));
  const bitLength = BigInt(power.toString(2).length);
  const shift = exponent < 0 ? 127n + bitLength : 128n - bitLength;
  const significand = exponent < 0 ? (1n << shift) / power : power << shift;
  return [significand >> 64n, significand, 64n - shift];
}

/** Returns the table of powers of ten, which takes 6 KiB. */
export function getPowersOfTen(): Uint8Array {
  if (!powersOfTen) {
    const entries = Array.from({ length: 2 * MAX_TABLE_EXPONENT + 1 }, (_, index) =>
      computePowerOfTen(index - MAX_TABLE_EXPONENT),
    );
    powersOfTen = new Uint8Array(BigUint64Array.from(entries.flat()).buffer);
  }
  return powersOfTen;
}

/**
 * Compares the unsigned decimal number at the start of `text` with (significand + 1/2) * 2^binaryExponent.
 * Returns -1 if the number is smaller, 0 if it is equal, and 1 if it is greater.
 */
export function compareWithMidpoint(text: string, significand: bigint, binaryExponent: number): number {
  const [, integerPart = '', fraction = '', exponent = '0'] = /^(\d*)\.?(\d*)(?:e([+-]?\d+))?/i.exec(text)!;
  const allDigits = (integerPart + fraction).replace(/^0+/, '');
  const stickyDigit = /[^0]/.test(allDigits.slice(MAX_SIGNIFICANT_DIGITS)) ? '1' : '0';
  const digits = allDigits.slice(0, MAX_SIGNIFICANT_DIGITS) + stickyDigit;
  const decimalExponent = Number(exponent) - fraction.length + allDigits.length - digits.length;
  // A factor with a negative exponent moves to the other side, which keeps both sides integers.
  const getFactor = (base: bigint, power: number): bigint => base ** BigInt(Math.max(power, 0));
  const number = BigInt(digits) * getFactor(10n, decimalExponent) * getFactor(2n, 1 - binaryExponent);
  const midpoint =
    (2n * significand + 1n) * getFactor(2n, binaryExponent - 1) * getFactor(10n, -decimalExponent);
  return Number(number > midpoint) - Number(number < midpoint);
}
