// Parsers for the values of flags.
import { parseByteSize } from '@ts/runtime';
import { InvalidArgumentError } from 'commander';

/** Parses a non-negative integer exactly. It may be written as 1000, 1,000, 1_000 or 1e3. */
export function parseCount(text: string): bigint {
  const [, integerPart, fraction = '', exponent = '0'] =
    /^(\d+(?:_\d+)*|\d{1,3}(?:,\d{3})+)(?:(?:\.(\d+))?e\+?(\d{1,2}))?$/i.exec(text) ?? [];
  const zeroCount = Number(exponent) - fraction.replace(/0+$/, '').length;
  if (integerPart === undefined || zeroCount < 0)
    throw new InvalidArgumentError('It must be a non-negative integer.');
  return BigInt(integerPart.replace(/[_,]/g, '') + fraction.replace(/0+$/, '')) * 10n ** BigInt(zeroCount);
}

export function parseInteger(text: string): number {
  return Number(parseCount(text));
}

export function parseSize(text: string, base?: number, defaultUnitBytes?: number): number {
  const bytes = parseByteSize(text, base, defaultUnitBytes);
  if (bytes === undefined) throw new InvalidArgumentError('It must be a size, such as 512M or 4G.');
  return bytes;
}

/** Accepts a repeated flag only if it has the same value, as GNU sort does. */
export function parseSingleValue(value: string, previousValue: string | undefined): string {
  if (previousValue === undefined || previousValue === value) return value;
  throw new InvalidArgumentError(`It conflicts with the earlier value '${previousValue}'.`);
}

/** Accumulates the values of a repeatable flag. */
export function appendValue(value: string, previousValues: string[] = []): string[] {
  return [...previousValues, value];
}

/** Parses a duration to seconds. The suffix is s (the default), m or h. */
export function parseDuration(text: string): number {
  const [, number, unit = 's'] = /^(\d+(?:\.\d+)?)([smh])?$/.exec(text) ?? [];
  if (!Number(number)) throw new InvalidArgumentError('It must be a duration, such as 90s, 10m or 1h.');
  return Number(number) * 60 ** 'smh'.indexOf(unit);
}
