import { findRange } from '@ts/partition';
import { Partitioner, packKeys, sampledSplitters, storePackedKeys } from '@ts/partition/engine';
import { Block, Codec, linesFormat } from '@ts/records/engine';
import { Arena } from '@ts/runtime';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { getRunCount } from '../../../tools/testing/index.ts';

test('a record goes to the range of the splitters that it reaches, in input order', async () => {
  const arena = new Arena(2 ** 23);
  const codec = new Codec(arena, linesFormat());
  const { top } = arena;
  const fragment = fc.constantFrom('\0', 'a', 'b', '\xff', '\xff'.repeat(8), 'prefix-of-many-bytes/');
  const keys = fc.array(
    fc.array(fragment, { maxLength: 5 }).map((fragments) => fragments.join('')),
    { maxLength: 300, size: 'max' },
  );
  const property = fc.property(
    keys,
    keys,
    fc.constantFrom('', 'a', 'prefix-of-many-bytes/'),
    (lines, splitterKeys, prefix) => {
      const splitters = [...new Set(splitterKeys.map((key) => prefix + key))].sort();
      arena.top = top;
      const partitioner = new Partitioner(
        arena,
        packKeys(splitters.map((key) => Buffer.from(key, 'latin1'))),
      );
      const block = codec.parse(Buffer.from(lines.map((line) => `${line}\n`).join(''), 'latin1'));
      const byteLength = partitioner.classify(block);
      const target = arena.allocate(byteLength);
      partitioner.scatter(block, target, arena.allocate(4 * (splitters.length + 2)));
      const ends = partitioner.blockEnds;
      const ranges = lines.map((line) => splitters.filter((splitter) => splitter <= line).length);
      const order = lines.map((_, index) => index).sort((a, b) => ranges[a] - ranges[b]);
      expect(arena.view(target, byteLength).toString('latin1')).toBe(
        order.map((index) => `${lines[index]}\n`).join(''),
      );
      const getLinesUpTo = (range) => lines.filter((_, index) => ranges[index] <= range);
      expect([...ends.recordCounts]).toEqual([...splitters, 0].map((_, range) => getLinesUpTo(range).length));
      expect([...ends.recordBytes]).toEqual(
        [...splitters, 0].map((_, range) => getLinesUpTo(range).join('').length + getLinesUpTo(range).length),
      );
    },
  );
  await fc.assert(property, getRunCount(150));
});

test('keys at and beside splitters that start a cell of the lookup table go to their ranges', async () => {
  const arena = new Arena(2 ** 23);
  const { top } = arena;
  const key = fc.array(fc.constantFrom(0, 0, 1, 0x40, 0x7f, 0x80, 0xc0, 0xff), { maxLength: 6 });
  const property = fc.property(
    fc.array(key, { maxLength: 200, size: 'max' }),
    fc.array(key, { minLength: 1, maxLength: 20 }),
    fc.constantFrom('', 'ab'),
    (otherKeys, splitterKeys, prefix) => {
      const toHex = (bytes) => prefix + Buffer.from(bytes).toString('hex');
      const pack = (hexKeys) => packKeys(hexKeys.map((hex) => Buffer.from(hex, 'hex')));
      const splitters = [...new Set(splitterKeys.map(toHex))].sort();
      const neighbors = splitters.flatMap((hex) => [hex, `${hex}00`, hex.slice(0, -2)]);
      const keys = [...otherKeys.map(toHex), ...neighbors];
      arena.top = top;
      const partitioner = new Partitioner(arena, pack(splitters));
      const block = storePackedKeys(arena, [pack(keys)]);
      partitioner.classify(new Block(arena, { ...block.fields, recordSize: 1 }));
      expect([...partitioner.blockEnds.recordCounts]).toEqual([
        ...splitters.map((splitter) => keys.filter((hex) => hex < splitter).length),
        keys.length,
      ]);
    },
  );
  await fc.assert(property, getRunCount(1000));
});

test('rounded splitters divide a sample within a quarter of a range of its quantiles', async () => {
  const arena = new Arena(2 ** 23);
  const { top } = arena;
  const property = fc.property(
    fc.uniqueArray(fc.uint8Array({ maxLength: 4 }), {
      minLength: 480,
      maxLength: 480,
      selector: (key) => key.toHex(),
    }),
    (keys) => {
      keys.sort(Buffer.compare);
      arena.top = top;
      const splitters = sampledSplitters(
        10,
        storePackedKeys(arena, [packKeys(keys)]),
        Uint32Array.from(keys.keys()),
      );
      const ranges = keys.map((key) => findRange(splitters, key));
      for (let range = 1; range < 10; range++)
        expect(Math.abs(ranges.indexOf(range) - 48 * range)).toBeLessThanOrEqual(12);
    },
  );
  await fc.assert(property, getRunCount(20));
});
