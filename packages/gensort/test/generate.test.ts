import { crc32 } from 'node:zlib';
import { generate } from '@ts/gensort';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  computeSha256,
  createCollectingStream,
  createTestDirectory,
  getRunCount,
  split,
  vectors,
} from '../../../tools/testing/index.ts';

async function generateRecords(options) {
  const output = createCollectingStream();
  const { checksum } = await generate({ ...options, output, checksum: true });
  return { data: output.bytes(), checksum };
}

test.for([...vectors.generated, ...vectors.validated])('gensort $flags -b$start $count', async (vector) => {
  const { flags, start, count } = vector;
  const directory = createTestDirectory();
  const options = {
    count,
    start: BigInt(start),
    kind: flags.includes('a') ? 'ascii' : 'binary',
    skewed: flags.includes('s'),
    checksum: true,
  };
  const { checksum } = await generate({ ...options, output: directory.path('out') });
  expect(computeSha256(directory.read('out'))).toBe(vector.sha256);
  expect(checksum.toString(16)).toBe(vector.checksum);
  expect((await generate(options)).checksum).toBe(checksum);
});

test("TeraGen records have Hadoop's published checksum", async () => {
  expect((await generate({ count: 1e7, kind: 'teragen', checksum: true })).checksum).toBe(0x4c49607ac53602n);
});

test('any range of records is the same for every part count, and its checksum is the sum of its CRCs', async () => {
  const directory = createTestDirectory();
  const start = fc
    .tuple(fc.bigInt(11n, 127n), fc.bigInt(0n, 2000n))
    .map(([power, distance]) => 2n ** power - distance);
  const mode = fc.constantFrom(
    {},
    { skewed: true },
    { kind: 'ascii' },
    { kind: 'ascii', skewed: true },
    { kind: 'teragen' },
  );
  const property = fc.property(
    start,
    fc.nat(3000),
    mode,
    fc.integer({ min: 1, max: 7 }),
    fc.integer({ min: 1, max: 50_000 }),
    async (start, count, mode, parts, requestBytes) => {
      const { data, checksum } = await generateRecords({ ...mode, start, count });
      expect(checksum).toBe(split(data, 100).reduce((sum, record) => sum + BigInt(crc32(record)), 0n));
      await generate({ ...mode, start, count, parts, requestBytes, output: directory.path('parts') });
      const partContents = directory
        .list('parts')
        .filter((name) => name.startsWith('part-'))
        .map((name) => directory.read(`parts/${name}`));
      expect(partContents).toHaveLength(parts);
      expect(Buffer.concat(partContents).equals(data)).toBe(true);
    },
  );
  await fc.assert(property, getRunCount(25));
});

test('the thread count does not change the records around record number 2^64', async () => {
  const options = { start: 2n ** 64n - 500_000n, count: 1_300_000, kind: 'ascii', skewed: true };
  const directory = createTestDirectory();
  await generate({ ...options, threads: 1, output: directory.path('one') });
  expect((await generateRecords({ ...options, threads: 3 })).data.equals(directory.read('one'))).toBe(true);
});

test.for([
  { count: -1 },
  { count: 1.5 },
  { count: 2 ** 53 },
  { count: 2, start: 2n ** 128n - 1n },
  { count: 1, kind: 'teragen', skewed: true },
])('rejects %o', async (options) => {
  await expect(generate(options)).rejects.toMatchObject({ code: 'INVALID_OPTION' });
});

test('rejects an output larger than the free space before writing', async () => {
  const directory = createTestDirectory();
  await expect(generate({ count: 10n ** 20n, output: directory.path('out') })).rejects.toMatchObject({
    code: 'ENOSPC',
  });
  expect(directory.list()).toEqual([]);
});
