import { fixedFormat, linesFormat } from '@ts/records/engine';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { getRunCount } from '../../../tools/testing/index.ts';
import { divideBudget } from '../src/planning/budget.ts';
import { getMemoryExpansion } from '../src/planning/data-shape.ts';
import { planDistribution } from '../src/planning/distribution-plan.ts';
import { groupRuns, planSortedBlock } from '../src/planning/merge-plan.ts';
import { planRuns } from '../src/planning/sort-plan.ts';
import { TUNING } from '../src/planning/tuning.ts';

const createFixedShape = (recordSize) => ({ format: fixedFormat(recordSize), meanRecordBytes: recordSize });
const SHAPES = [
  createFixedShape(100),
  createFixedShape(8),
  { format: linesFormat({ keys: ['1,1', '2,2g', '3,3n'], stable: true }), meanRecordBytes: 60 },
];

function createPlan(input, memoryBytes, coreCount) {
  const demand = {
    input,
    inputCount: 1,
    runBytes: input.byteLength,
    memoryBytes,
    coreCount,
    maxWorkerCount: Infinity,
    waitsForDisk: true,
  };
  return {
    ...divideBudget(demand, TUNING),
    tuning: TUNING,
    memoryBytes,
    cacheBytes: 0,
    tempFreeBytes: Infinity,
  };
}

const planPartition = (plan, input) =>
  planDistribution(plan, input, planRuns(plan, input, plan.runMemoryBytes));

test('from 1 GB of memory, a hundred times as much takes two passes on any number of cores', async () => {
  const property = fc.property(
    fc.constantFrom(...SHAPES),
    fc.integer({ min: 950, max: 64_000 }),
    fc.integer({ min: 1, max: 256 }),
    (shape, megabytes, coreCount) => {
      const memoryBytes = megabytes * 1e6;
      const input = { ...shape, byteLength: 105 * memoryBytes };
      const plan = createPlan(input, memoryBytes, coreCount);
      expect(planPartition(plan, input).needsMorePasses).toBe(false);
      const { targetBytes } = planSortedBlock(plan, input, input.byteLength, TUNING.mergeReadBytes);
      const runs = Array(Math.ceil(input.byteLength / targetBytes)).fill({ maxRecordBytes: 100 });
      expect(groupRuns(plan, input, runs)).toHaveLength(1);
      expect(plan.threadCount * plan.taskBytes + plan.runMemoryBytes).toBeLessThan(memoryBytes);
    },
  );
  await fc.assert(property, getRunCount(200));
});

test('another pass is planned once reads would be too small', () => {
  const input = { ...SHAPES[0], byteLength: 1e12 };
  expect(planPartition(createPlan(input, 2 ** 26, 2), input).needsMorePasses).toBe(true);
});

test('runs fill most of a task, whatever the budget and however small the records', async () => {
  const property = fc.property(
    fc.integer({ min: 64, max: 600 }),
    fc.integer({ min: 1, max: 200 }),
    fc.integer({ min: 1, max: 8 }),
    (mebibytes, recordSize, coreCount) => {
      const input = { ...createFixedShape(recordSize), byteLength: 1e13 };
      const plan = createPlan(input, mebibytes * 2 ** 20, coreCount);
      const sortedBlock = planSortedBlock(plan, input, input.byteLength, TUNING.mergeReadBytes);
      const runBytes = [
        planPartition(plan, input).splitBytes,
        sortedBlock.targetBytes * getMemoryExpansion(input),
      ];
      for (const byteLength of runBytes) {
        expect(byteLength / plan.taskBytes).toBeGreaterThan(0.6);
        expect(byteLength / plan.taskBytes).toBeLessThan(1 + 1e-9);
      }
    },
  );
  await fc.assert(property, getRunCount(300));
});
