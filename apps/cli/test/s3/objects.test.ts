import { gunzipSync, gzipSync, zstdCompressSync, zstdDecompressSync } from 'node:zlib';
import { generate } from '@ts/gensort';
import { merge, sort } from '@ts/sort';
import { validate } from '@ts/valsort';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  computeSha256,
  createChunkStream,
  createTestDirectory,
  getRunCount,
  settings,
} from '../../../../tools/testing/index.ts';
import { useS3Server } from '../../../../tools/testing/s3.ts';

const s3 = useS3Server();
const RECORD_FORMAT = { recordSize: 100, by: '0:10' };

function createCsv(rowCount) {
  const rows = Array.from({ length: rowCount }, (_, index) => `${(index * 7919) % 1009},"row\n${index}"\n`);
  return Buffer.from(`id,text\n${rows.join('')}`);
}

test('gensort, the pipelines, check and valsort read and write objects and prefixes', async () => {
  const directory = createTestDirectory();
  const prefix = s3.createPrefix();
  const { status, stderr } = directory.bash(`set -e
    gensort 600000 local && tsort indy --no-sync local -o expected
    gensort 600000 ${prefix}in
    gensort --parts 3 600000 ${prefix}parts
    tsort indy ${prefix}in -o ${prefix}indy --stats ${prefix}stats.json
    tsort daytona ${prefix}parts -o ${prefix}daytona/ --parts 4 --verify --memory 256M
    tsort demsort ${prefix}parts/ -o ${prefix}demsort --memory 200M
    tsort merge --record-size 100 --by 0:10 ${prefix}daytona -o merged && cmp merged expected
    tsort check -q --record-size 100 --by 0:10 ${prefix}demsort
    valsort ${prefix}daytona/`);
  expect({ status, stderr }).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/Records: 600000.*SUCCESS/s),
  });
  const expectedHash = computeSha256(directory.read('expected'));
  expect(computeSha256(await s3.read(`${prefix}indy`))).toBe(expectedHash);
  expect(computeSha256(await s3.read(`${prefix}demsort`))).toBe(expectedHash);
  expect((await s3.readParts(`${prefix}daytona/`)).map(({ length }) => length)).toEqual(Array(4).fill(15e6));
  expect(JSON.parse(await s3.read(`${prefix}stats.json`)).traffic.bytesWritten).toBeGreaterThanOrEqual(60e6);
  expect(await s3.listUploads(prefix)).toEqual([]);
});

test('S3 gives the bytes that files give, with any settings', async () => {
  const directory = createTestDirectory();
  const property = fc.asyncProperty(
    settings,
    fc.nat(400),
    fc.boolean(),
    async ({ tuning, threads, pipeline, to, parts }, rowCount, unique) => {
      const prefix = s3.createPrefix();
      const data = createCsv(rowCount);
      const options = {
        by: 'id',
        unique,
        tuning,
        threads,
        pipeline,
        tempDir: directory.path(),
        parts: to === 'parts' ? parts : undefined,
      };
      const output = directory.path(`out-${prefix.split('/').at(-2)}`);
      await sort({ ...options, input: [data, data], output });
      await sort({
        ...options,
        input: [await s3.write(`${prefix}in`, data), `${prefix}in`],
        output: `${prefix}out`,
      });
      const name = output.slice(directory.path().length + 1);
      if (to !== 'parts') return void expect(await s3.read(`${prefix}out`)).toEqual(directory.read(name));
      const partNames = directory.list(name).filter((each) => each.startsWith('part-'));
      expect(await s3.readParts(`${prefix}out/`)).toEqual(
        partNames.map((each) => directory.read(`${name}/${each}`)),
      );
    },
  );
  await fc.assert(property, getRunCount(15));
});

test.for([
  ['fewer buffers than tasks need', { threads: 6, memory: 290 << 20 }],
  ['large merge ranges', { threads: 4, memory: 400 << 20, pipeline: { splitters: 'exact' } }],
  ['an output of unknown length', { threads: 3, unique: true }],
])('tasks assemble the chunks of one object with %s', async ([, options]) => {
  const directory = createTestDirectory();
  const output = `${s3.createPrefix()}out`;
  const { checksum } = await generate({ count: 700_000, output: directory.path('in'), checksum: true });
  await sort({ ...RECORD_FORMAT, ...options, input: directory.path('in'), output });
  expect(await validate({ input: output })).toMatchObject({ records: 700_000n, unordered: 0n, checksum });
});

test('compressed objects are recognized by name or content, and written by name or option', async () => {
  const prefix = s3.createPrefix();
  const lines = Array.from({ length: 300_000 }, (_, index) => `${(index * 7919) % 300_007}\n`);
  await s3.write(`${prefix}in/a.gz`, gzipSync(lines.slice(0, 200_000).join('')));
  await s3.write(`${prefix}in/b`, zstdCompressSync(lines.slice(200_000).join('')));
  const expected = lines.toSorted().join('');
  await sort({ input: `${prefix}in/`, output: `${prefix}out.zst` });
  await sort({ input: `${prefix}in/`, output: `${prefix}out/`, parts: 2, compress: 'gzip', verify: true });
  await merge({ input: [`${prefix}out.zst`, createChunkStream(Buffer.alloc(0))], output: `${prefix}merged` });
  expect(gunzipSync(Buffer.concat(await s3.readParts(`${prefix}out/`))).toString() === expected).toBe(true);
  expect((await s3.read(`${prefix}merged`)).toString() === expected).toBe(true);
  expect(expected.startsWith(zstdDecompressSync(await s3.read(`${prefix}out.zst`)).toString())).toBe(true);
});

test('a prefix stands for its data objects at any depth, in natural order, over several pages', async () => {
  const prefix = s3.createPrefix();
  const names = Array.from({ length: 1100 }, (_, index) => `day ${Math.floor(index / 100)}/é+%20&${index}`);
  for (let index = 0; index < names.length; index += 50)
    await Promise.all(
      names.slice(index, index + 50).map((name) => s3.write(`${prefix}in/${name}`, `k ${name}\n`)),
    );
  for (const name of ['_SUCCESS', '.hidden', '.staging/x', 'day 1/_SUCCESS'])
    await s3.write(`${prefix}in/${name}`, 'marker\n');
  await sort({ input: `${prefix}in`, output: `${prefix}out`, keys: ['1,1'], stable: true });
  expect((await s3.read(`${prefix}out`)).toString()).toBe(names.map((name) => `k ${name}\n`).join(''));
});

test('a prefix gets as many parts as their size needs', async () => {
  const output = s3.createPrefix();
  await sort({ input: Buffer.from('c\nb\nb\na\n'), output, count: true, partSize: 10, verify: true });
  expect((await s3.readParts(output)).map(String)).toEqual(['      1 a\n', '      2 b\n', '      1 c\n']);
});

test('an empty input gives an empty object, and an object or prefix may replace its input', async () => {
  const prefix = s3.createPrefix();
  await sort({ input: await s3.write(`${prefix}empty`, ''), output: `${prefix}out` });
  expect(await s3.read(`${prefix}out`)).toHaveLength(0);
  const url = await s3.write(`${prefix}text`, 'b\nc\na\n');
  await expect(sort({ input: url, output: url, keepInput: true })).rejects.toMatchObject({
    code: 'OUTPUT_REFUSED',
  });
  await sort({ input: url, output: url });
  await sort({ input: url, output: `${prefix}parts/`, parts: 3 });
  await sort({ input: `${prefix}parts/`, output: `${prefix}parts/`, reverse: true });
  expect(await s3.list(`${prefix}parts/`)).toEqual(['_tsort.json', expect.stringMatching(/^part-00000-/)]);
  expect((await s3.readParts(`${prefix}parts/`)).join('')).toBe('c\nb\na\n');
});

test('a prefix is read as its manifest lists it', async () => {
  const prefix = s3.createPrefix();
  const sortPrefix = (name) => sort({ input: `${prefix}${name}/`, output: `${prefix}out` });
  const orphanName = 'part-00000-tsort0123456789ab';
  await sort({ input: Buffer.from('b\na\n'), output: `${prefix}whole/`, parts: 2 });
  await s3.write(`${prefix}whole/${orphanName}`, 'orphan\n');
  await sortPrefix('whole');
  expect((await s3.read(`${prefix}out`)).toString()).toBe('a\nb\n');
  await s3.write(`${prefix}unfinished/${orphanName}`, 'orphan\n');
  await expect(sortPrefix('unfinished')).rejects.toThrow(/unfinished output/);
  await sort({ input: Buffer.from('c\n'), output: `${prefix}unfinished/` });
  expect((await s3.readParts(`${prefix}unfinished/`)).join('')).toBe('c\n');
  await s3.write(`${prefix}whole/notes`, 'x\n');
  await expect(sortPrefix('whole')).rejects.toThrow(/notes is not listed in the manifest/);
  await expect(sort({ input: Buffer.from('c\n'), output: `${prefix}whole/` })).rejects.toThrow(
    /contains notes, which tsort did not write/,
  );
});

test.for([
  [
    'sort s3://tsort-test/missing',
    /cannot open s3:\/\/tsort-test\/missing: no such bucket, object or prefix/,
  ],
  ['sort s3://tsort-test/missing/', /no object has this prefix/],
  ['sort in -o s3://no-such-bucket/out', /cannot write s3:\/\/no-such-bucket\/out: NoSuchBucket/],
  [
    'sort s3://id:secret@tsort-test/in',
    /^tsort: an S3 URL must be s3:\/\/bucket\/key or s3:\/\/bucket\/prefix\/; credentials belong in the AWS configuration\n$/,
  ],
  ['sort in -o s3://tsort-test/refused --verify', /must be a file, a directory of parts or an S3 prefix/],
  ['sort in -o s3://tsort-test/refused --stats s3://tsort-test/refused', /would replace the records/],
  ['sort in -o s3://tsort-test/refused --memory 128M', /pass --memory 200M or more/],
  ['demsort --in-place s3://tsort-test/in', /one file on a file system/],
])('tsort %s is refused', async ([command, expectedMessage]) => {
  const directory = createTestDirectory();
  directory.write('in', 'a\n');
  expect(directory.run('tsort', command.split(' '))).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(expectedMessage),
  });
  expect(await s3.listUploads('s3://tsort-test/refused')).toEqual([]);
});

test('missing and wrong credentials are named without their values', () => {
  const directory = createTestDirectory();
  const run = (env) => directory.run('tsort', ['sort', 's3://tsort-test/in/'], { env }).stderr;
  expect(run({ AWS_ACCESS_KEY_ID: '', AWS_SECRET_ACCESS_KEY: '' })).toMatch(
    /cannot list s3:\/\/tsort-test\/in\/: .*set AWS_ACCESS_KEY_ID/,
  );
  const message = run({ AWS_SECRET_ACCESS_KEY: 'wrong-secret-key' });
  expect(message).toMatch(/SignatureDoesNotMatch/);
  expect(message).not.toMatch(/wrong-secret-key|test-access-key/);
});
