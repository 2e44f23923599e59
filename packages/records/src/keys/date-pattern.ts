// Reduces a strptime pattern to the directives of ../../assembly/keys/dates/pattern.ts.
import { TsortError } from '@ts/runtime';

const KERNEL_DIRECTIVES = '%CHMSUWYabdfjmpsuyz';
/** Each other directive, in terms of those. The composite ones are those of the C locale. */
const EQUIVALENTS: Readonly<Record<string, string>> = {
  A: '%a',
  B: '%b',
  c: '%a %b %d %H:%M:%S %Y',
  D: '%m/%d/%y',
  e: '%d',
  F: '%Y-%m-%d',
  G: '%Y',
  g: '%y',
  h: '%b',
  I: '%H',
  k: '%H',
  l: '%H',
  N: '%f',
  n: ' ',
  P: '%p',
  R: '%H:%M',
  r: '%H:%M:%S %p',
  T: '%H:%M:%S',
  t: ' ',
  V: '%W',
  w: '%u',
  X: '%H:%M:%S',
  x: '%m/%d/%y',
  Z: '%z',
};

export function compileDatePattern(pattern: string): string {
  // Flags for padding and alternative numerals do not affect parsing.
  return pattern.trim().replaceAll(/%[-_0^:EO]*(.?)|\0/gs, (directive, letter = '') => {
    const equivalent = letter && KERNEL_DIRECTIVES.includes(letter) ? `%${letter}` : EQUIVALENTS[letter];
    if (equivalent) return equivalent;
    throw new TsortError(
      'INVALID_OPTION',
      `the date pattern '${pattern}' has the unknown directive '${directive}'`,
    );
  });
}
