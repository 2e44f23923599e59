// Sorts whose input and output are in a directory that all nodes share, or in S3.
import fs from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync, zstdCompressSync } from 'node:zlib';
import * as clusterPackage from '@ts/cluster';
import { sort } from '@ts/sort';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startTestCluster } from '../../../tools/testing/cluster.ts';
import { computeSha256, createCollectingStream, createTestDirectory } from '../../../tools/testing/index.ts';
import { useS3Server } from '../../../tools/testing/s3.ts';

const s3 = useS3Server();
let testCluster;
let sharedRoot;
let jobCount = 0;

function startNode(name) {
  return testCluster.startNode(name, {
    flags: ['--allow-path', sharedRoot, '--allow-path', 's3://tsort-test/'],
  });
}

beforeAll(async () => {
  testCluster = await startTestCluster(clusterPackage, { durable: false });
  sharedRoot = join(fs.realpathSync(testCluster.root), 'shared');
  fs.mkdirSync(sharedRoot);
  await Promise.all(['a', 'b', 'c'].map(startNode));
}, 600_000);
afterAll(() => testCluster?.stop());

const STORAGES = {
  'a shared path': {
    createPrefix: () => `${fs.mkdtempSync(join(sharedRoot, `job-${jobCount++}-`))}/`,
    write(path, data) {
      fs.mkdirSync(join(path, '..'), { recursive: true });
      fs.writeFileSync(path, data);
      return path;
    },
    list: (prefix) =>
      fs
        .readdirSync(prefix, { recursive: true })
        .filter((name) => !/^(in|out)$/.test(name))
        .sort(),
    readParts: (prefix) =>
      fs
        .readdirSync(prefix)
        .filter((name) => name.startsWith('part-'))
        .map((name) => fs.readFileSync(prefix + name)),
    listUploads: () => [],
  },
  S3: s3,
};

function createText(count, formatRecord) {
  return Array.from({ length: count }, (_, index) => formatRecord((index * 7919) % 9973, index)).join('');
}

const FORMATS = {
  records: {
    options: { recordSize: 20, by: '0:5' },
    body: createText(30_000, (n, id) => `${n}`.padStart(5) + `${id}`.padStart(15)),
  },
  lines: { options: { keys: ['1,1n'] }, body: createText(30_000, (n, id) => `${n} ${id}\n`) },
  CSV: {
    options: { by: 'n:desc' },
    header: 'n,note\n',
    body: createText(30_000, (n, id) => `${n},"row\n${id},x"\n`),
  },
  'JSON Lines': {
    options: { by: 'user.n' },
    body: createText(30_000, (n, id) => `{"id":${id},"user":{"n":${n}}}\n`),
  },
};

async function sortLocally(options) {
  const output = createCollectingStream();
  await sort({ ...options, output });
  return output.bytes().toString();
}

function joinParts(parts, header = '') {
  for (const part of parts) expect(`${part}`.slice(0, header.length)).toBe(header);
  return header + parts.map((part) => `${part}`.slice(header.length)).join('');
}

test.for([
  ['a shared path', 'records', 'formRuns'],
  ['a shared path', 'lines', 'mergePart'],
  ['a shared path', 'CSV', 'publishOutput'],
  ['a shared path', 'JSON Lines', 'mergePart'],
  ['S3', 'records', 'mergePart'],
  ['S3', 'lines', 'formRuns'],
  ['S3', 'CSV', 'mergePart'],
  ['S3', 'JSON Lines', 'publishOutput'],
])(
  'in %s, %s sort as on one machine although a node is killed at %s',
  async ([storageName, formatName, step]) => {
    const storage = STORAGES[storageName];
    const { options, header = '', body } = FORMATS[formatName];
    const prefix = storage.createPrefix();
    for (const name of ['1', '2']) await storage.write(`${prefix}in/${name}`, header + body);
    const failedNode = step === 'publishOutput' ? 'a' : 'b';
    const killed = testCluster.signalAtStep(failedNode, step);
    const lostNodes = [];
    const job = {
      ...options,
      input: `${prefix}in/`,
      output: `${prefix}out/`,
      verify: true,
      onNodeLost: (name) => lostNodes.push(name),
    };
    const stats = await testCluster.cluster.sort(job);
    await killed;
    await startNode(failedNode);
    expect({ lostNodes, partCount: stats.parts.length }).toEqual({ lostNodes: [failedNode], partCount: 3 });
    const expected = await sortLocally({ ...options, input: `${prefix}in/` });
    expect(computeSha256(joinParts(await storage.readParts(`${prefix}out/`), header))).toBe(
      computeSha256(expected),
    );
    expect(computeSha256(await sortLocally({ ...options, input: `${prefix}out/` }))).toBe(
      computeSha256(expected),
    );
    expect(await storage.list(prefix)).toHaveLength(2 + 3 + 1);
    expect(await storage.listUploads(prefix)).toEqual([]);
  },
);

test.for(Object.keys(STORAGES))(
  'in %s, compressed and plain files are counted, shuffled and written compressed',
  async (storageName) => {
    const storage = STORAGES[storageName];
    const { header, body } = FORMATS.CSV;
    const prefix = storage.createPrefix();
    const files = {
      '1.csv.gz': gzipSync(header + body.repeat(3)),
      '2.csv': header + body,
      '3.csv.zst': zstdCompressSync(header + body),
      '4.csv': header,
    };
    const input = await Promise.all(
      Object.entries(files).map(([name, data]) => storage.write(`${prefix}in/${name}`, data)),
    );
    for (const options of [{ by: 'n' }, { by: 'n', count: true }, { shuffle: true, seed: 1 }]) {
      await testCluster.cluster.sort({
        ...options,
        input,
        output: `${prefix}out`,
        compress: 'gzip',
        parts: 2,
        verify: true,
      });
      const expected = await sortLocally({ ...options, input });
      const parts = (await storage.readParts(`${prefix}out/`)).map((part) => gunzipSync(part));
      expect([parts.length, computeSha256(joinParts(parts, expected.match(/.*\n/)[0]))]).toEqual([
        2,
        computeSha256(expected),
      ]);
    }
  },
);

test('a share that seems to start inside a quoted cell is read again from the end of that cell', async () => {
  const storage = STORAGES['a shared path'];
  const prefix = storage.createPrefix();
  const rows = createText(500, (n, id) => `${n},${id}\n`);
  const input = storage.write(
    `${prefix}in.csv`,
    `n,note\n${rows}7,"${createText(40_000, (n) => `x${n},y\n`)}"\n${rows}`,
  );
  await testCluster.cluster.sort({ by: 'n:num', input, output: `${prefix}out` });
  expect(computeSha256(joinParts(storage.readParts(`${prefix}out/`), 'n,note\n'))).toBe(
    computeSha256(await sortLocally({ by: 'n:num', input })),
  );
});

test('a shared path is sorted into a data set and back, with whole keys in parts of a given size', async () => {
  const storage = STORAGES['a shared path'];
  const prefix = storage.createPrefix();
  const input = storage.write(
    `${prefix}in`,
    createText(20_000, (n, id) => `${n % 7} ${id}\n`),
  );
  const options = { keys: ['1,1'], stable: true };
  await testCluster.cluster.sort({ ...options, input, output: 'middle' });
  for (const splitters of ['sampled', 'exact']) {
    await testCluster.cluster.sort({
      ...options,
      pipeline: { splitters },
      input: 'middle',
      output: `${prefix}out`,
      partSize: 40_000,
      groupParts: true,
    });
    const parts = storage.readParts(`${prefix}out/`);
    expect([parts.length, parts.join('')]).toEqual([4, await sortLocally({ ...options, input })]);
    expect(parts.flatMap((part) => [...new Set(`${part}`.match(/^\d/gm))]).join('')).toBe('0123456');
  }
});

test('a failed sort keeps the old output, and leaves nothing else', async () => {
  for (const storage of Object.values(STORAGES)) {
    const prefix = storage.createPrefix();
    const input = await storage.write(`${prefix}in/1`, `n\n${createText(5000, (n) => `${n}\n`)}x\n`);
    await testCluster.cluster.sort({ input, output: `${prefix}out/` });
    const names = await storage.list(prefix);
    await expect(
      testCluster.cluster.sort({ input, output: `${prefix}out/`, by: 'n:num' }),
    ).rejects.toMatchObject({ code: 'INVALID_KEY' });
    await expect(
      testCluster.cluster.sort({ input: `${prefix}out/`, output: `${prefix}out/` }),
    ).rejects.toThrow('cannot replace the input');
    await expect(testCluster.cluster.sort({ input, output: `${prefix}in/` })).rejects.toThrow(
      'which tsort did not write',
    );
    expect(await storage.list(prefix)).toEqual(names);
  }
});

test('a node reaches only what --allow-path grants, whatever the links and dots in a request', async () => {
  const outside = createTestDirectory();
  const secretPath = outside.write('secret', 'private\n');
  const prefix = STORAGES['a shared path'].createPrefix();
  const input = STORAGES['a shared path'].write(`${prefix}in`, 'a\n');
  fs.mkdirSync(`${prefix}links`);
  fs.symlinkSync(secretPath, `${prefix}links/file`);
  fs.symlinkSync(outside.path(), `${prefix}directory`);
  fs.symlinkSync(outside.path('missing'), `${prefix}dangling`);
  fs.mkdirSync(`${sharedRoot}-sibling`);
  const inputs = [
    secretPath,
    `${prefix}../../cluster.json`,
    `${prefix}links/file`,
    `${prefix}links`,
    `${prefix}directory/secret`,
    `${sharedRoot}-sibling`,
    outside.path('missing'),
    's3://tsort-test-2/key',
    's3://tsort-test/../other/key',
  ];
  const outputs = [
    outside.path('out'),
    `${prefix}directory/out`,
    `${prefix}dangling`,
    sharedRoot,
    's3://other/out/',
  ];
  for (const job of [
    ...inputs.map((each) => ({ input: each, output: `${prefix}out` })),
    ...outputs.map((output) => ({ input, output })),
  ])
    await expect(testCluster.cluster.sort(job), JSON.stringify(job)).rejects.toMatchObject({
      code: 'EACCES',
      message: expect.stringContaining('--allow-path'),
    });
  expect(outside.list()).toEqual(['secret']);
});

test('bench cloudsort counts the requests, prices them, and leaves nothing', async () => {
  const prefix = s3.createPrefix();
  const args = `bench cloudsort --size 2MB --runs 1 --ascii --json --s3 ${prefix} --get-price 1000 --put-price 2000`;
  for (const [nodeCount, flags] of [
    [1, []],
    [3, ['--cluster', testCluster.file]],
  ]) {
    const { stdout, stderr } = await createTestDirectory().runAsync('tsort', [...args.split(' '), ...flags]);
    expect(stderr).toBe('');
    const { ok, s3Requests, cost, hardware, unmetRules } = JSON.parse(stdout);
    expect([ok, hardware.nodes, unmetRules[0]]).toEqual([true, nodeCount, 'the records must be binary']);
    expect(Math.min(s3Requests.get, s3Requests.put)).toBeGreaterThanOrEqual(nodeCount);
    expect(cost.total).toBeCloseTo(s3Requests.get + 2 * s3Requests.put);
  }
  expect(await s3.list(prefix)).toEqual([]);
});
