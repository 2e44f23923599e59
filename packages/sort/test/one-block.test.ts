// A small input is sorted as one block, unless it turns out to have too many records for that.
import { explainPlan, sort } from '@ts/sort';
import { expect, test } from 'vitest';
import { createTestDirectory } from '../../../tools/testing/index.ts';

async function sortLines(lines, options) {
  const directory = createTestDirectory();
  const job = {
    input: directory.write('input', lines.join('\n')),
    output: directory.path('output'),
    ...options,
  };
  const { passes } = await explainPlan(job);
  const stats = await sort(job);
  expect(directory.read('output').toString() === `${lines.toSorted().join('\n')}\n`).toBe(true);
  expect(stats.inputRecords).toBe(lines.length);
  return { passes, stageNames: stats.stages.map(({ name }) => name), runCount: stats.runs };
}

const LONG_LINES = Array.from({ length: 6000 }, (_, index) => `${(index * 7919) % 6007}`.repeat(125));

test('a few megabytes need no splitters', async () => {
  expect(await sortLines(LONG_LINES)).toEqual({
    passes: '1',
    stageNames: ['partition', 'merge', 'sync'],
    runCount: 1,
  });
});

test('an input whose later lines are much shorter than its first is partitioned, and counted once', async () => {
  const shortLines = Array.from({ length: 1_000_000 }, (_, index) => `${index % 10}`);
  const { passes, stageNames } = await sortLines([...LONG_LINES, ...shortLines], { memory: '64M' });
  expect(passes).toBe('1');
  expect(stageNames).toContain('splitters');
});
