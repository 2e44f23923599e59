import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { NodeScheduler } from '../src/workflows/node-scheduler.ts';

const activities = vi.hoisted(() => ({ pendingCount: 0, maxPendingCount: 0, startTimeouts: [] }));

// A real server takes almost a minute for this many activities.
vi.mock('@temporalio/workflow', () => ({
  workflowInfo: () => ({ workflowId: 'workflow', runId: 'run' }),
  async condition(isMet) {
    while (!isMet()) await yieldToEventLoop();
  },
  proxyActivities: ({ scheduleToStartTimeout }) => ({
    async step({ input }) {
      activities.startTimeouts.push(scheduleToStartTimeout);
      activities.maxPendingCount = Math.max(activities.maxPendingCount, ++activities.pendingCount);
      await yieldToEventLoop();
      activities.pendingCount--;
      return input;
    },
  }),
}));

function runSteps(stepCount) {
  activities.startTimeouts.length = 0;
  const node = { name: 'a', queue: 'a' };
  const scheduler = new NodeScheduler({ job: 'job', candidates: [node] }, []);
  return Promise.all(
    Array.from({ length: stepCount }, (_, index) => scheduler.runStep(node, 'copyPart', index)),
  );
}

test("5,000 concurrent steps stay within Temporal's limit of 2,000 pending activities", async () => {
  expect(await runSteps(5000)).toEqual([...Array(5000).keys()]);
  expect(activities.maxPendingCount).toBeLessThanOrEqual(2000);
});

test('every step of a batch may wait for the backlog of the whole batch', async () => {
  await runSteps(1);
  const [singleTimeout] = activities.startTimeouts;
  await runSteps(1000);
  expect(new Set(activities.startTimeouts).size).toBe(1);
  expect(activities.startTimeouts[0]).toBeGreaterThan(singleTimeout + 20_000);
});
