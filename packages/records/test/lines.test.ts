import { keyEndsWithLine, linesFormat } from '@ts/records/engine';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { getRunCount } from '../../../tools/testing/index.ts';
import { compareValues } from './field-models.ts';
import {
  arbitraryString,
  compareSequences,
  encodeKeys,
  expectKeyOrder,
  parseScaledDecimal,
} from './key-order.ts';

const terminateLines = (lines) => lines.map((line) => `${line}\n`);
const arbitraryLines = (tokens, maxLength) =>
  fc.array(arbitraryString(tokens, maxLength), { maxLength: 25, size: 'max' });
const compareNumbers = (a, b) =>
  compareValues(parseScaledDecimal(a.trimStart()), parseScaledDecimal(b.trimStart()));

function compareHumanSizes(a, b) {
  const getUnitRank = (text) => {
    const unit = /^ *-?\d*\.?\d*(.?)/.exec(text)[1].replace('k', 'K');
    return compareNumbers(text, '0') * ([...'KMGTPEZY'].indexOf(unit) + 1);
  };
  return getUnitRank(a) - getUnitRank(b) || compareNumbers(a, b);
}

/** Compares alternating text and numbers, as the Debian policy for version numbers specifies. */
function compareVersionParts(a, b) {
  const getRank = (char) => (char === '~' ? -1 : char.charCodeAt(0) + (/[A-Za-z]/.test(char) ? 0 : 256));
  const [partsA, partsB] = [a, b].map((name) => [...name.matchAll(/(\D*)(\d*)/g)]);
  for (let index = 0; index < Math.max(partsA.length, partsB.length); index++) {
    const [sequenceA, sequenceB] = [partsA, partsB].map((parts) => {
      const [, text = '', digits = ''] = parts[index] ?? [];
      return [...[...text].map(getRank), 0, BigInt(digits)];
    });
    const order = compareSequences(sequenceA, sequenceB);
    if (order !== 0) return order;
  }
  return 0;
}

function compareVersions(a, b) {
  const getCategory = (name) =>
    [name === '', name === '.', name === '..', name[0] === '.', true].indexOf(true);
  const removeSuffixes = (name) => name.replace(/(?<!^)(\.[A-Za-z~][A-Za-z0-9~]*)*$/, '');
  return (
    getCategory(a) - getCategory(b) ||
    compareVersionParts(removeSuffixes(a), removeSuffixes(b)) ||
    compareVersionParts(a, b)
  );
}

test.for([
  ['text', [...'ab\0\x01\t\x0b\xff', 'a'.repeat(15)], compareValues],
  ['numeric', [...'00159..- x', '0000000', '1234567'], compareNumbers],
  ['human', [...'0019.- kKMGYm'], compareHumanSizes],
  ['version', [...'0019..~aZ-\0\xff', '255', '256', '99999999', '0000000000', '.gz'], compareVersions],
])(
  '%s keys agree with a model, with and without the last-resort comparison',
  async ([ordering, tokens, compareModel]) => {
    const property = fc.property(
      arbitraryLines(tokens, 6),
      fc.record({ reverse: fc.boolean(), stable: fc.boolean(), keys: fc.constantFrom([], ['1,1']) }),
      (lines, options) => {
        const format = linesFormat({ ...options, ordering, fieldSeparator: '|' });
        expectKeyOrder(format, terminateLines(lines), (first, second) => {
          const [a, b] = options.reverse ? [lines[second], lines[first]] : [lines[first], lines[second]];
          return compareModel(a, b) || (options.stable ? 0 : compareValues(a, b));
        });
      },
    );
    await fc.assert(property, getRunCount(200));
  },
);

test('a key selects the fields that a regular expression selects', async () => {
  const property = fc.property(
    arbitraryLines([...'ab \t,', 'x'.repeat(14), ' '.repeat(15)], 20),
    fc.integer({ min: 1, max: 6 }),
    fc.constantFrom(undefined, ','),
    (lines, fieldNumber, fieldSeparator) => {
      const format = linesFormat({ keys: [`${fieldNumber},${fieldNumber}`], fieldSeparator, stable: true });
      const splitFields = (line) =>
        fieldSeparator ? line.split(fieldSeparator) : line.match(/[ \t]*[^ \t]*/g);
      expect(encodeKeys(format, terminateLines(lines)).map(String)).toEqual(
        lines.map((line) => splitFields(line)[fieldNumber - 1] ?? ''),
      );
    },
  );
  await fc.assert(property, getRunCount(200));
});

test.for([
  [{}, true],
  [{ unique: true }, true],
  [{ ordering: 'numeric' }, true],
  [{ ordering: 'general', ignoreLeadingBlanks: true }, true],
  [{ ignoreCase: true }, true],
  [{ keys: ['1,1V', '2,2nr'] }, true],
  [{ keys: ['2,2', '1'], stable: true }, true],
  [{ keys: ['1', '2,2n'], unique: true }, true],
  [{ reverse: true }, false],
  [{ keys: ['2,2n'], reverse: true }, false],
  [{ ordering: 'numeric', stable: true }, false],
  [{ ignoreCase: true, unique: true }, false],
  [{ keys: ['2'], stable: true }, false],
])('keyEndsWithLine of %j is %s', ([options, expected]) => {
  const format = linesFormat(options);
  const lines = [' b 10\x01 x', 'a1 -2.5', '\0', ''];
  const keys = encodeKeys(format, terminateLines(lines));
  expect(keyEndsWithLine(format)).toBe(expected);
  expect(keys.every((key, index) => key.toString('latin1').endsWith(lines[index]))).toBe(expected);
});
