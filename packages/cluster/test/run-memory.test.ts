import { MiB } from '@ts/runtime';
import { expect, test } from 'vitest';
import { getStepMemory, reserveRunMemory } from '../src/activities/run-memory.ts';

/** Returns the contexts of two jobs on one node. */
function createContexts(memory) {
  const jobs = new Map(['first', 'second'].map((id) => [id, { runMemoryBytes: 0 }]));
  return [...jobs.values()].map((job) => ({ job, jobs, limits: { memory } }));
}

test("the runs of all jobs take at most half of a node's memory, and its steps get the rest", () => {
  const [first, second] = createContexts(1000 * MiB);
  expect(reserveRunMemory(first, undefined, 400 * MiB, 1)).toMatchObject({ limitBytes: 400 * MiB });
  expect(reserveRunMemory(second, undefined, 101 * MiB, 1)).toBeUndefined();
  expect(getStepMemory(second, undefined)).toBe(600 * MiB);
  first.jobs.delete('first');
  expect(getStepMemory(second, undefined)).toBe(1000 * MiB);
});

test("a job's own budget counts only its own runs, and leaves other jobs half of the node's", () => {
  const [first, second] = createContexts(1000 * MiB);
  expect(reserveRunMemory(first, 4000 * MiB, 2000 * MiB, 1)).toBeDefined();
  expect(getStepMemory(first, 4000 * MiB)).toBe(2000 * MiB);
  expect(getStepMemory(second, undefined)).toBe(500 * MiB);
  expect(getStepMemory(second, 200 * MiB)).toBe(200 * MiB);
});

test('runs leave a step the memory that it needs for S3', () => {
  const [context] = createContexts(150 * MiB);
  expect(reserveRunMemory(context, undefined, 23 * MiB, 1)).toBeUndefined();
  expect(reserveRunMemory(context, undefined, 22 * MiB, 1)).toBeDefined();
});

test('without a limit, the pool yields to other processes, and nodes on one machine divide its memory', () => {
  const [context] = createContexts(undefined);
  expect(reserveRunMemory(context, undefined, MiB, 1e6)).toBeUndefined();
  expect(reserveRunMemory(context, undefined, MiB, 1).minAvailableBytes).toBeGreaterThan(0);
  expect(getStepMemory(context, undefined)).toBeUndefined();
});
