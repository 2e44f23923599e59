// Text formats give the same bytes on a cluster as on one machine, and data sets keep the order that they were stored in.
import fs from 'node:fs';
import * as clusterPackage from '@ts/cluster';
import { sort } from '@ts/sort';
import * as fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startTestCluster } from '../../../tools/testing/cluster.ts';
import {
  computeSha256,
  createCollectingStream,
  getRunCount,
  runProgram,
} from '../../../tools/testing/index.ts';
import { describeJob, jobs } from '../../../tools/testing/operations.ts';

let testCluster;

beforeAll(async () => {
  testCluster = await startTestCluster(clusterPackage, { durable: false });
  fs.cpSync(new URL('fixtures/data-set-v2', import.meta.url), testCluster.root, { recursive: true });
  const archive = `${import.meta.dirname}/fixtures/data-set-v4.tar.zst`;
  runProgram('tar', ['-xf', archive, '--no-same-owner', '-C', testCluster.root]);
  await Promise.all(['a', 'b'].map((name) => testCluster.startNode(name)));
}, 600_000);
afterAll(() => testCluster?.stop());

async function collectOutput(job) {
  const output = createCollectingStream();
  await job(output);
  return output.bytes();
}

const createText = (count, createRecord) =>
  Array.from({ length: count }, (_, index) => createRecord((index * 7919) % 997, index)).join('');

test.for([
  ['JSON Lines', { by: 'user.n:desc' }, createText(5000, (n, id) => `{"id":${id},"user":{"n":${n}}}\n`)],
  [
    'a log',
    { format: 'log' },
    createText(5000, (n, id) => `${new Date(1e12 + n).toISOString()} ${id}\n${'at 10:20\n'.repeat(id % 4)}`),
  ],
  [
    'a VCF with comments of over a MiB',
    { by: ['#CHROM:natural', 'POS'] },
    `${createText(50_000, (_, id) => `##contig=<ID=chr${id},length=9>\n`)}#CHROM\tPOS\n${createText(200_000, (n, id) => `chr${n}\t${id % 89}\n`)}`,
  ],
  ['missing values', { by: 'v:desc' }, `v,id\n${createText(5000, (n, id) => `${n % 9 ? n : 'NA'},${id}\n`)}`],
  [
    'a shuffled CSV',
    { format: 'csv', shuffle: true, seed: 5 },
    `v,id\n${createText(50_000, (n, id) => `"${n}\n",${id}\n`)}`,
  ],
  [
    'a sample of records',
    { recordSize: 8, shuffle: true, seed: 2n ** 70n, limit: 9 },
    createText(5000, (_, id) => `${id}`.padStart(8)),
  ],
  ['-R', { ordering: 'random', randomSeed: 'seed' }, createText(5000, (n) => `${n}\n`)],
])('%s sorts as on one machine', async ([, options, text]) => {
  const { cluster } = testCluster;
  const input = Buffer.from(text);
  await cluster.put(input, 'in', { overwrite: true });
  await cluster.sort({ ...options, input: 'in', output: 'out', overwrite: true });
  expect(computeSha256(await collectOutput((output) => cluster.get('out', output)))).toBe(
    computeSha256(await collectOutput((output) => sort({ ...options, input, output }))),
  );
  expect((await cluster.validate('out')).unordered > 0n).toBe(options.shuffle ?? false);
});

test('counts, one record for each key, duplicates and limits give the result of the model', async () => {
  const { cluster } = testCluster;
  const property = fc.asyncProperty(jobs, fc.constantFrom('sampled', 'exact'), async (job, splitters) => {
    const { options, formatInput, header, records } = describeJob(job);
    await cluster.put(formatInput(job.rows), 'in', { overwrite: true, replicas: 1 });
    const tuning = { blockBytes: 2000, rangeBytes: 700 };
    await cluster.sort({
      ...options,
      pipeline: { splitters },
      tuning,
      input: 'in',
      output: 'result',
      overwrite: true,
      replicas: 1,
    });
    expect(`${await collectOutput((output) => cluster.get('result', output))}`).toBe(
      header + records.map(({ text }) => text).join(''),
    );
    expect(await cluster.validate('result')).toMatchObject({
      unordered: 0n,
      records: BigInt(records.length),
    });
  });
  await fc.assert(property, { ...getRunCount(14), endOnFailure: true });
});

test('a version 2 data set opens, and is in order by the rules that sorted it', async () => {
  const { cluster } = testCluster;
  expect(await cluster.validate('version-2')).toMatchObject({ records: 4n, unordered: 0n });
  const text = `${await collectOutput((output) => cluster.get('version-2', output))}`;
  expect(text.match(/[^,\n]+$/gm)).toEqual(['note', 'c', 'e', 'd', '"a" b']);
});

test('a version 4 data set, whose node was killed in the exchange with a version 2 journal, can be finished', async () => {
  const { cluster } = testCluster;
  expect(await cluster.list()).toContainEqual(
    expect.objectContaining({ name: 'unfinished', unfinished: true }),
  );
  await cluster.sortInPlace({ name: 'unfinished', format: 'fixed', recordSize: 100, by: '0:8' });
  expect(computeSha256(await collectOutput((output) => cluster.get('unfinished', output)))).toBe(
    computeSha256(createText(20_000, (_, id) => `${id}`.padStart(8).padEnd(100))),
  );
});
