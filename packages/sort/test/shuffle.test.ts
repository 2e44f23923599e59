import { sort, sortValues } from '@ts/sort';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  createCollectingStream,
  createTestDirectory,
  getRunCount,
  runWithSettings,
  settings,
} from '../../../tools/testing/index.ts';
import { LAYOUTS, rows } from '../../../tools/testing/operations.ts';

async function shuffle(input, options) {
  const output = createCollectingStream();
  await sort({ input: Buffer.from(input), output, shuffle: true, ...options });
  return output.bytes().toString();
}

function computeChiSquare(counts) {
  const expected = counts.reduce((total, count) => total + count) / counts.length;
  return counts.reduce((total, count) => total + (count - expected) ** 2 / expected, 0);
}

test('a seed gives one permutation, whatever the settings and however the input is divided', async () => {
  const directory = createTestDirectory();
  const layouts = fc.constantFrom(...Object.values(LAYOUTS));
  const property = fc.asyncProperty(
    layouts,
    rows,
    settings,
    fc.nat(),
    fc.option(fc.nat(600), { nil: undefined, freq: 2 }),
    async (layout, table, engine, seed, limit) => {
      const { header = '', formatRow } = layout;
      const { format, recordSize } = layout.getOptions([]);
      const options = { format, recordSize, seed, shuffle: true };
      const texts = table.map(formatRow);
      let body = (await shuffle(header + texts.join(''), options)).slice(header.length);
      const unusedTexts = new Set(texts);
      const permutation = texts.map(() => {
        const text = unusedTexts.values().find((each) => body.startsWith(each));
        expect(unusedTexts.delete(text)).toBe(true);
        body = body.slice(text.length);
        return text;
      });
      expect(body).toBe('');
      const inputs = [texts.slice(0, 7), texts.slice(7)].map((share) => Buffer.from(header + share.join('')));
      const { pieces } = await runWithSettings(sort, directory, inputs, engine, {
        ...options,
        limit,
        verify: engine.to !== 'stream',
      });
      expect(pieces.map((piece) => piece.toString().slice(header.length)).join('')).toBe(
        permutation.slice(0, limit).join(''),
      );
    },
  );
  await fc.assert(property, getRunCount(100));
});

test('a last line without a line end does not change the order of the next input', async () => {
  const directory = createTestDirectory();
  const inputs = ['a\nb\nc', 'd\ne\nf\ng\nh\ni\n'].map((text) => Buffer.from(text));
  const engine = {
    to: 'file',
    runsOn: 'calling thread',
    tempDirectoryCount: 1,
    pipeline: { splitters: 'exact' },
  };
  const fromFiles = await runWithSettings(
    sort,
    directory,
    inputs,
    { ...engine, from: 'files' },
    { shuffle: true, seed: 1 },
  );
  const fromStreams = await runWithSettings(
    sort,
    directory,
    inputs,
    { ...engine, from: 'streams' },
    { shuffle: true, seed: 1 },
  );
  expect(fromStreams.pieces).toEqual(fromFiles.pieces);
});

test('all permutations of four lines are equally likely', async () => {
  const counts = new Map();
  for (let seed = 0; seed < 1200; seed++) {
    const output = await shuffle('a\nbb\nc\ndddd\n', { seed });
    counts.set(output, (counts.get(output) ?? 0) + 1);
  }
  expect(counts.size).toBe(24);
  // With 23 degrees of freedom, one in a thousand uniform samples exceeds this.
  expect(computeChiSquare([...counts.values()])).toBeLessThan(49.7);
});

test("a record's position is independent of its position in the input, and of its neighbor's", async () => {
  const lineCount = 200_000;
  const input = Array.from({ length: lineCount }, (_, index) => `${String(index).padStart(7)}\n`).join('');
  const deciles = (await shuffle(input, { seed: 1 }))
    .split('\n', lineCount)
    .map((line) => Math.floor((10 * line) / lineCount));
  const [byPosition, byNeighbor] = [Array(100).fill(0), Array(100).fill(0)];
  for (const [index, decile] of deciles.entries()) {
    byPosition[10 * decile + Math.floor((10 * index) / lineCount)]++;
    byNeighbor[10 * decile + deciles.at(index - 1)]++;
  }
  // Likewise with 81 degrees of freedom.
  expect(Math.max(computeChiSquare(byPosition), computeChiSquare(byNeighbor))).toBeLessThan(126.1);
});

test('without a seed the order differs each time, and sortValues shuffles values that are no keys', async () => {
  const values = Array.from({ length: 100 }, (_, index) => ({ index }));
  const [first, second] = [
    await Array.fromAsync(sortValues(values, { shuffle: true })),
    await Array.fromAsync(sortValues(values, { shuffle: true })),
  ];
  expect(first).not.toEqual(second);
  expect(first.toSorted((a, b) => a.index - b.index)).toEqual(values);
});
