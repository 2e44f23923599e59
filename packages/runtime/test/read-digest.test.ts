import { crc32 } from 'node:zlib';
import {
  Arena,
  addToReadDigest,
  createReadDigest,
  KiB,
  listUnreadRanges,
  MiB,
  readFileDigest,
} from '@ts/runtime';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { getRunCount } from '../../../tools/testing/index.ts';

const MAX_FILE_BYTES = 600 * KiB;
const arena = new Arena(MiB);
const fileAddress = arena.store(
  Uint8Array.from({ length: MAX_FILE_BYTES }, (_, index) => (index * index) >> 7),
);
const offsets = fc.oneof(
  fc.nat(MAX_FILE_BYTES),
  fc.nat(8).map((chunk) => chunk * 64 * KiB),
);

function addRead(digest, { offset, length }) {
  addToReadDigest(digest, arena, { offset, length, address: fileAddress + offset });
}

test("any reads, and then those of the unread ranges, give the file's CRC-32", async () => {
  const property = fc.property(offsets, fc.array(fc.tuple(offsets, offsets)), (fileBytes, reads) => {
    const digest = createReadDigest(fileBytes);
    for (const ends of reads) {
      const [start, end] = ends.map((offset) => Math.min(offset, fileBytes)).sort((a, b) => a - b);
      addRead(digest, { offset: start, length: end - start });
    }
    for (const range of listUnreadRanges(digest, 128 * KiB)) {
      expect(range.length).toBeLessThanOrEqual(128 * KiB);
      addRead(digest, range);
    }
    const expectedCrc = fileBytes && crc32(arena.view(fileAddress, fileBytes));
    expect(readFileDigest(digest.fileDigest)).toEqual({ bytes: fileBytes, crc32: expectedCrc });
  });
  await fc.assert(property, getRunCount(200));
});

test('only the chunk in which two reads meet is read again', () => {
  const digest = createReadDigest(500_000);
  addRead(digest, { offset: 0, length: 200_000 });
  addRead(digest, { offset: 200_000, length: 300_000 });
  expect([...listUnreadRanges(digest, MiB)]).toEqual([{ offset: 192 * KiB, length: 64 * KiB }]);
});
