import { multiwayMerge, sortRecords } from '@ts/merge/engine';
import { fixedFormat, linesFormat } from '@ts/records/engine';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { getRunCount, sortWithModel, split } from '../../../tools/testing/index.ts';

const compareText = (a, b) => (a < b ? -1 : Number(a > b));
const byKey = (a, b) => compareText(a.split(' ')[0], b.split(' ')[0]);
const format = linesFormat({ keys: ['1,1'], fieldSeparator: ' ', stable: true });
const encode = (lines) => Buffer.from(lines.map((line) => `${line}\n`).join(''), 'latin1');
const piece = fc.constantFrom(
  '\0',
  '\0'.repeat(7),
  '\x01',
  'a',
  'b',
  '\xff',
  '\xff'.repeat(8),
  'x'.repeat(300),
);
const line = fc
  .tuple(fc.array(piece, { maxLength: 4 }), fc.nat(999))
  .map(([pieces, tag]) => `${pieces.join('')} ${tag}`);
const lines = (maxLength) => fc.array(line, { maxLength, size: 'max' });

test('sorting is stable for keys with zeros, shared prefixes and repeats', async () => {
  const property = fc.property(lines(1500), fc.boolean(), (list, unique) => {
    expect(
      encode(sortWithModel(list, byKey, unique)).equals(sortRecords(encode(list), format, { unique })),
    ).toBe(true);
  });
  await fc.assert(property, getRunCount(100));
});

test('a multiway merge equals a stable sort of its runs', async () => {
  const property = fc.property(fc.array(lines(300), { maxLength: 9 }), fc.boolean(), (lists, unique) => {
    const merged = multiwayMerge(
      lists.map((list) => encode(list.sort(byKey))),
      format,
      { unique },
    );
    expect(encode(sortWithModel(lists.flat(), byKey, unique)).equals(merged)).toBe(true);
  });
  await fc.assert(property, getRunCount(100));
});

test.for([0.05, 1, 30])('a large block of keys skewed by the power %d sorts', (power) => {
  const data = Buffer.alloc(12 * 200_000);
  for (let index = 0; index < 200_000; index++) {
    data.writeBigUInt64BE(BigInt(Math.floor(((index * 0.6180339887) % 1) ** power * 2 ** 63)), 12 * index);
    data.writeUInt32BE(index, 12 * index + 8);
  }
  expect(
    Buffer.concat(split(data, 12).sort(Buffer.compare)).equals(sortRecords(data, fixedFormat(12, ['0:8']))),
  ).toBe(true);
});

test('a run that is out of order is named', () => {
  expect(() => multiwayMerge([encode(['a']), encode(['a', 'c', 'b'])], format)).toThrow(
    'run 1, line 3: out of order',
  );
});
