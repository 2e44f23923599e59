import { NamespaceNotFoundError } from '@temporalio/common';
import { expect, test } from 'vitest';
import { discoverNodes, formatIdentity } from '../src/client/discovery.ts';

const CONFIG = { namespace: 'default', secret: Buffer.alloc(32) };

/** Returns a Temporal client with one node, whose first `failureCount` listings fail. */
function createClient(failureCount) {
  const identity = formatIdentity('a');
  const typeInfo = { pollers: [{ identity }] };
  let listingCount = 0;
  return {
    options: CONFIG,
    workflow: {
      async *list() {
        if (listingCount++ < failureCount) throw new NamespaceNotFoundError(CONFIG.namespace);
        yield { memo: { identity } };
      },
    },
    workflowService: {
      describeTaskQueue: async () => ({ versionsInfo: { '': { typesInfo: { 1: typeInfo, 2: typeInfo } } } }),
    },
  };
}

test('discovery succeeds although the server fails once to find its namespace', async () => {
  expect(await discoverNodes(createClient(1), CONFIG)).toMatchObject([{ name: 'a' }]);
});

test('a namespace that does not exist is an error', async () => {
  await expect(discoverNodes(createClient(Infinity), CONFIG)).rejects.toThrow(NamespaceNotFoundError);
});
