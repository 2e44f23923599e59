import { once } from 'node:events';
import { generate } from '@ts/gensort';
import { sort } from '@ts/sort';
import { expect, test } from 'vitest';
import { computeSha256, createTestDirectory, waitUntil } from '../../../../tools/testing/index.ts';
import { useS3Server } from '../../../../tools/testing/s3.ts';

const s3 = useS3Server();
const OUTPUT_KINDS = [
  ['an object', 'out', []],
  ['a prefix', 'out/', ['--parts', '3']],
];

/** Writes an input that is large enough for workers and several chunks, and an old output. */
async function createJob(outputName, flags) {
  const directory = createTestDirectory();
  const prefix = s3.createPrefix();
  const output = prefix + outputName;
  await generate({ count: 450_000, output: directory.path('in') });
  await sort({
    input: directory.path('in'),
    output: directory.path('expected'),
    recordSize: 100,
    by: '0:10',
  });
  await s3.write(`${prefix}in`, directory.read('in'));
  await sort({ input: Buffer.from('old\n'), output });
  const readOutput = async () =>
    output.endsWith('/') ? Buffer.concat(await s3.readParts(output)) : s3.read(output);
  return {
    directory,
    prefix,
    output,
    args: ['daytona', `${prefix}in`, '-o', output, ...flags],
    async expectOutput(expected = directory.read('expected')) {
      expect(computeSha256(await readOutput())).toBe(computeSha256(expected));
      expect(await s3.listUploads(prefix)).toEqual([]);
    },
  };
}

test.for(
  OUTPUT_KINDS.flatMap((kind) =>
    ['throttle', 'serverError', 'dropRequest', 'dropResponse', 'cutBody'].map((fault) => [fault, ...kind]),
  ),
)(
  '%s at the first request of each kind still gives the exact output in %s',
  async ([fault, , outputName, flags]) => {
    const job = await createJob(outputName, flags);
    const seenRequests = new Set();
    const { env } = await s3.startProxy((operation, { headers }) => {
      const [start, end] = headers.range?.match(/\d+/g) ?? [0, 0];
      const kind = `${operation} ${end - start > 1e6}`;
      return !seenRequests.has(kind) && seenRequests.add(kind) && fault;
    });
    expect(await job.directory.runAsync('tsort', job.args, { env })).toMatchObject({ status: 0, stderr: '' });
    await job.expectOutput();
  },
);

test.for([
  ...OUTPUT_KINDS.flatMap((kind) => [
    ['deny', 'get', ...kind],
    ['dropRequest', 'uploadPart', ...kind],
    ['corruptBody', 'uploadPart', ...kind],
    ['serverError', 'complete', ...kind],
  ]),
  ['dropResponse', 'create', ...OUTPUT_KINDS[0]],
])(
  'lasting %s in %s keeps the old output of %s, and leaves no upload',
  async ([fault, faultyOperation, , outputName, flags]) => {
    const job = await createJob(outputName, flags);
    let requestCount = 0;
    const skippedCount =
      faultyOperation === 'create' || (faultyOperation === 'complete' && flags.length === 0) ? 0 : 1;
    const { env } = await s3.startProxy(
      (operation) => operation === faultyOperation && ++requestCount > skippedCount && fault,
    );
    const { status, stderr } = await job.directory.runAsync('tsort', job.args, {
      env: { ...env, AWS_MAX_ATTEMPTS: '2' },
    });
    expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining(` ${job.prefix}`) });
    expect(stderr).not.toMatch(/test-(access|secret)-key/);
    await job.expectOutput('old\n');
  },
);

test.for(OUTPUT_KINDS)('an interrupted sort aborts its upload to %s', async ([, outputName, flags]) => {
  const job = await createJob(outputName, flags);
  const { env, operations } = await s3.startProxy((operation) => operation === 'uploadPart' && 'hang');
  const child = job.directory.start('tsort', job.args, { env });
  await waitUntil(() => operations.includes('uploadPart'));
  expect(await s3.listUploads(job.prefix)).not.toEqual([]);
  child.kill('SIGINT');
  expect(await once(child, 'exit')).toEqual([null, 'SIGINT']);
  await job.expectOutput('old\n');
});

test('an input that is replaced while it is read is an error', async () => {
  const job = await createJob('out', []);
  let readCount = 0;
  const { env } = await s3.startProxy(async (operation) => {
    if (operation === 'get' && ++readCount === 5) await s3.write(`${job.prefix}in`, Buffer.alloc(45e6));
  });
  const { stderr } = await job.directory.runAsync('tsort', job.args, { env });
  expect(stderr).toBe(`tsort: ${job.prefix}in changed while it was being read\n`);
  await job.expectOutput('old\n');
});

test('of two sorts into one prefix, the later one fails and removes its parts', async () => {
  const job = await createJob('out/', ['--parts', '3']);
  let otherSort;
  const { env } = await s3.startProxy(async (operation) => {
    if (operation === 'uploadPart') otherSort ??= sort({ input: Buffer.from('other\n'), output: job.output });
    await otherSort;
  });
  const { stderr } = await job.directory.runAsync('tsort', job.args, { env });
  expect(stderr).toMatch(/another job has written it meanwhile/);
  await job.expectOutput('other\n');
});

test('the manifest is written after every part, and old parts are deleted after it', async () => {
  const job = await createJob('out/', ['--parts', '3']);
  const { env, operations } = await s3.startProxy(() => {});
  await job.directory.runAsync('tsort', job.args, { env });
  expect(operations.slice(-5)).toEqual(['complete', 'complete', 'complete', 'put', 'delete']);
});
