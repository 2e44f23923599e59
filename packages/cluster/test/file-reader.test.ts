import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createTestDirectory, getRunCount } from '../../../tools/testing/index.ts';
import { FileReader } from '../src/transfer/file-reader.ts';

test('concurrent direct reads return any range of a file, and fail past its end', async () => {
  const content = randomBytes(3e6 + 1);
  const path = createTestDirectory().write('run', content);
  await using file = await fs.promises.open(path);
  await using directFile = await fs.promises.open(path, fs.constants.O_RDONLY | fs.constants.O_DIRECT);
  const descriptors = { fd: file.fd, directFd: directFile.fd };
  const reader = new FileReader();
  const arbitraryOffset = fc.oneof(fc.nat(content.length), fc.constantFrom(0, 2 ** 20, content.length));
  const property = fc.asyncProperty(fc.array(fc.tuple(arbitraryOffset, arbitraryOffset)), async (ranges) => {
    const reads = ranges.map(async (range) => {
      const [start, end] = range.toSorted((a, b) => a - b);
      const target = Buffer.alloc(end - start);
      await reader.read(descriptors, start, target);
      expect(target.equals(content.subarray(start, end))).toBe(true);
    });
    await Promise.all(reads);
  });
  await fc.assert(property, getRunCount(30));
  await expect(reader.read(descriptors, 2.9e6, Buffer.alloc(2e5))).rejects.toThrow();
});
