import { crc32 } from 'node:zlib';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { getRunCount } from '../../../tools/testing/index.ts';
import { addToFileDigest, createFileDigest, readFileDigest } from '../src/storage/file-digest.ts';

test("writes in any order give the file's CRC-32", async () => {
  const arbitraryWrite = fc.record({ bytes: fc.uint8Array({ maxLength: 300, size: 'max' }), time: fc.nat() });
  const property = fc.property(fc.array(arbitraryWrite), (writes) => {
    let length = 0;
    const located = writes.map((write) => {
      length += write.bytes.length;
      return { ...write, offset: length - write.bytes.length };
    });
    const digest = createFileDigest();
    for (const { offset, bytes } of located.toSorted((a, b) => a.time - b.time))
      addToFileDigest(digest, offset, bytes.length, crc32(bytes));
    const file = Buffer.concat(writes.map(({ bytes }) => bytes));
    expect(readFileDigest(digest)).toEqual({ bytes: length, crc32: length && crc32(file) });
  });
  await fc.assert(property, getRunCount(200));
});

test('a file of over 4 GiB gets its CRC-32', () => {
  const chunk = Buffer.alloc(2 ** 26 + 1, 'tsort');
  const digest = createFileDigest();
  let expected = 0;
  for (let index = 64; index >= 0; index--) {
    addToFileDigest(digest, index * chunk.length, chunk.length, crc32(chunk));
    expected = crc32(chunk, expected);
  }
  expect(readFileDigest(digest)).toEqual({ bytes: 65 * chunk.length, crc32: expected });
});
