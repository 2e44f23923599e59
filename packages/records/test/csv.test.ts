import { openDataset } from '@ts/records/engine';
import { Scope } from '@ts/runtime';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { getRunCount } from '../../../tools/testing/index.ts';
import { compareValues } from './field-models.ts';
import { arbitraryString, encodeKeys, expectKeyOrder, parseScaledDecimal } from './key-order.ts';

function openCsv(text, options) {
  return Scope.run(undefined, (scope) =>
    openDataset(scope, Buffer.from(text, 'latin1'), { format: 'csv', ...options }),
  );
}

async function getFormat(rows, options) {
  return (await openCsv(`a,b,c\n${rows.join('')}`, { delimiter: ',', headerLine: 1, ...options })).format;
}

const quoteCell = (text) => `"${text.replaceAll('"', '""')}"`;
const formatCell = (text) => (/^"|[,\n]/.test(text) ? quoteCell(text) : text);
const arbitraryText = arbitraryString([...'aAb",\n\0\x01\xff', 'x'.repeat(15)], 5);
const arbitraryDecimal = fc.stringMatching(/^-?[0159]{1,10}(\.[0159]{0,10})?$/);
const arbitraryInstant = fc.record({
  milliseconds: fc.oneof(fc.integer({ min: 0, max: 2000 }), fc.integer({ min: -(2 ** 41), max: 2 ** 42 })),
  offsetHours: fc.integer({ min: 0, max: 9 }),
});

const CELL_MODELS = {
  text: arbitraryText.map((text) => ({ text, value: text })),
  fold: arbitraryText.map((text) => ({ text, value: text.replaceAll('A', 'a') })),
  'num=point': arbitraryDecimal.map((text) => ({ text, value: parseScaledDecimal(text) })),
  date: arbitraryInstant.map(({ milliseconds, offsetHours }) => ({
    text: new Date(milliseconds + offsetHours * 3_600_000).toISOString().replace('Z', `+0${offsetHours}:00`),
    value: milliseconds,
  })),
};

test.for(Object.keys(CELL_MODELS))(
  '%s cells sort by value, with empty cells last in both directions',
  async (type) => {
    const arbitraryRow = fc.record({
      otherCells: fc.tuple(arbitraryText, arbitraryText),
      cell: fc.oneof({ weight: 9, arbitrary: CELL_MODELS[type] }, fc.constant({ text: '' })),
      isQuoted: fc.boolean(),
    });
    const property = fc.property(
      fc.array(arbitraryRow, { maxLength: 25, size: 'max' }),
      fc.nat(2),
      fc.boolean(),
      async (rows, columnIndex, reverse) => {
        const lines = rows.map(({ otherCells, cell, isQuoted }) => {
          const keyCell = isQuoted ? quoteCell(cell.text) : formatCell(cell.text);
          return `${otherCells.map(formatCell).toSpliced(columnIndex, 0, keyCell).join(',')}\n`;
        });
        const format = await getFormat(lines, { by: `${columnIndex + 1}:${type}`, reverse });
        expectKeyOrder(format, lines, (first, second) => {
          const [a, b] = [rows[first].cell, rows[second].cell];
          if (a.text === '' || b.text === '') return (a.text === '') - (b.text === '');
          return compareValues(a.value, b.value) * (reverse ? -1 : 1);
        });
      },
    );
    await fc.assert(property, getRunCount(80));
  },
);

test.for([
  ['auto', ['007', '7', '7.0', '2024/1/31', 'text', '', ' ']],
  ['date', ['2024-01-31 00:00', '2024-01-31 00:00:00.0000000001', '2024-01-31 00:00:00.0000000002']],
])('with unique, different %s cells have strictly ascending keys', async ([type, cells]) => {
  const lines = cells.map((cell) => `${cell},,\n`);
  const format = await getFormat(lines, { by: `a:${type}`, unique: true });
  expectKeyOrder(format, lines, (first, second) => first - second);
});

test('a cell of several megabytes has the same key with and without quoting', async () => {
  const text = 'some "quoted" \x01 text '.repeat(150_000);
  const lines = [`${text},,\n`, `${quoteCell(text)},,\n`, `${quoteCell(`${text}!`)},,\n`];
  const [plainKey, quotedKey, longerKey] = encodeKeys(await getFormat(lines, { by: 'a' }), lines);
  expect([Buffer.compare(plainKey, quotedKey), Buffer.compare(quotedKey, longerKey)]).toEqual([0, -1]);
});

test('the delimiter, line ending and header are detected below any title', async () => {
  const arbitraryTable = fc.record({
    delimiter: fc.constantFrom(...',;\t|'),
    lineEnd: fc.constantFrom('\n', '\r\n', '\r'),
    byteOrderMark: fc.constantFrom('', '\xef\xbb\xbf'),
    titleLines: fc.constantFrom([], [''], ['Sales report'], ['Sales report', '']),
    by: fc.constantFrom([], ['city'], [2]),
    rows: fc.array(fc.tuple(fc.nat(), fc.constantFrom('Oslo', '"Rome, Italy"', '"a;b|c"'), fc.nat()), {
      minLength: 3,
    }),
  });
  const property = fc.property(
    arbitraryTable,
    async ({ delimiter, lineEnd, byteOrderMark, titleLines, by, rows }) => {
      const joinLines = (lines) => lines.map((line) => line + lineEnd).join('');
      const header = byteOrderMark + joinLines([...titleLines, ['id', 'city', 'amount'].join(delimiter)]);
      const dataset = await openCsv(header + joinLines(rows.map((cells) => cells.join(delimiter))), { by });
      expect(dataset.format).toMatchObject({ delimiter, lineEnd });
      expect(Buffer.from(dataset.header).toString('latin1')).toBe(header);
    },
  );
  await fc.assert(property, getRunCount(100));
});

test.for([
  [['2,5', '987', '1.234']],
  [['1.234', '2.5', '1,234']],
  [['02/01/2024', '01/02/2024', '13/02/2024']],
  [['01/02/2024', '02/01/2024', '02/13/2024']],
])('one unambiguous cell determines the format of the column %j', async ([cells]) => {
  const lines = cells.map((cell) => `${cell};x\n`);
  const { format } = await openCsv(`v;w\n${lines.join('')}`, { by: 'v' });
  expectKeyOrder(format, lines, (first, second) => first - second);
});

test.for([
  ['a,b;c\n1,2;3\n', 'the delimiter is ambiguous; pass --delimiter comma or --delimiter semicolon'],
  ['name\nSmith, Zed\nJones, Bob\n', 'cannot determine whether line 2 is the header'],
  ['"a,b\n1,2\n', 'cannot find the header'],
])('detection rejects %j', async ([text, message]) => {
  await expect(openCsv(text)).rejects.toMatchObject({
    code: 'INVALID_INPUT',
    message: expect.stringContaining(message),
  });
});
