import { Codec } from '@ts/records/engine';
import { Arena } from '@ts/runtime';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { getRunCount } from '../../../tools/testing/index.ts';
import { Scanner } from '../src/scanner.ts';

const arena = new Arena(2 ** 22);
const REGULAR_CELLS = ['', 'a', 'word', 'x'.repeat(70), '""', '"a"', '"a,b"', '"a""b"', '""""', '"a" '];
const IRREGULAR_CELLS = ['5" disk', '"two\nlines"', '"a"b', '"a" "b"', '"', ' "a"', '"a"\rb'];
const arbitraryCell = fc.oneof(
  { weight: 60, arbitrary: fc.constantFrom(...REGULAR_CELLS) },
  fc.constantFrom(...IRREGULAR_CELLS),
);
const arbitraryRows = fc.array(fc.array(arbitraryCell, { maxLength: 4 }), { maxLength: 150, size: 'max' });

/** Scans `text` in reads of `readBytes`, with at most `stepCount` more rows in each call. */
function scanText(format, text, readBytes, stepCount) {
  arena.reset();
  const { layout } = new Codec(arena, format);
  const scanner = new Scanner(arena);
  const start = arena.store(Buffer.from(text));
  const boundaries = arena.allocate(4 * (text.length + 1000));
  scanner.reset(start);
  for (let length = 0; length < text.length;) {
    length = Math.min(length + readBytes, text.length);
    for (let maxCount = scanner.recordCount; scanner.recordCount === maxCount;) {
      maxCount += stepCount;
      layout.scan(scanner.address, start + length, maxCount, boundaries, false);
    }
  }
  const { recordCount, lineCount, boundary, openQuote, invalidQuote, hasQuotedCell, maxRecordLength } =
    scanner;
  return {
    ends: [...arena.words(boundaries + 4, recordCount)],
    maxRecordLength: Math.max(maxRecordLength, 64),
    ...{ lineCount, boundary, openQuote, invalidQuote, hasQuotedCell },
  };
}

test('a scan of many rows at once finds the same boundaries and errors as a scan row by row', async () => {
  const property = fc.property(
    arbitraryRows,
    fc.constantFrom('\n', '\r\n'),
    fc.constantFrom('double', 'lenient'),
    fc.constantFrom(100, 333, 1e6),
    fc.constantFrom(64, 70, 900),
    (rows, lineEnd, quoting, readBytes, stepCount) => {
      const text = rows.map((cells) => cells.join(',') + lineEnd).join('');
      const format = {
        layout: 'csv',
        delimiter: ',',
        lineEnd,
        quoting,
        keys: [{ type: 'text', columnIndex: 0 }],
      };
      expect(scanText(format, text, readBytes, stepCount)).toEqual(scanText(format, text, Infinity, 1));
    },
  );
  await fc.assert(property, getRunCount(300));
});
