import { multiwaySelect } from '@ts/partition/engine';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { getRunCount } from '../../../tools/testing/index.ts';

const subtract = (a, b) => a - b;
const runs = fc.constantFrom(0, 2, 1000).chain((most) =>
  fc.array(
    fc.array(fc.nat(most), { maxLength: 70, size: 'max' }).map((run) => run.sort(subtract)),
    { maxLength: 9 },
  ),
);

function naive(runs, rank) {
  const merged = runs
    .flatMap((run, index) => run.map((key) => ({ key, index })))
    .sort((a, b) => a.key - b.key);
  return runs.map((_, index) => merged.slice(0, rank).filter((element) => element.index === index).length);
}

test('selection agrees with a naive rank, also when it starts from a lower one', async () => {
  const property = fc.property(runs, fc.nat(), fc.nat(), (runs, a, b) => {
    const [low, high] = [a, b].map((rank) => rank % (runs.flat().length + 1)).sort(subtract);
    const cuts = multiwaySelect(runs, low, subtract);
    expect(cuts).toEqual(naive(runs, low));
    expect(multiwaySelect(runs, high, subtract, cuts)).toEqual(naive(runs, high));
  });
  await fc.assert(property, getRunCount(1000));
});

test('selection reads few elements of runs that are longer than 2^32', () => {
  let reads = 0;
  const runs = Array.from({ length: 16 }, (_, run) => ({
    length: 2 ** 40,
    at(index) {
      reads++;
      return 16 * index + run;
    },
  }));
  expect(multiwaySelect(runs, 16 * 2 ** 39 + 3, subtract)).toEqual(
    runs.map((_, run) => 2 ** 39 + Number(run < 3)),
  );
  expect(reads).toBeLessThan(16 * 40 * 3);
});

test('a rank that no element has is refused', () => {
  expect(() => multiwaySelect([[1]], 2, subtract)).toThrow(RangeError);
});
