import { crc32 } from 'node:zlib';
import { Codec, fixedFormat } from '@ts/records/engine';
import { Arena, MiB } from '@ts/runtime';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { getRunCount, split } from '../../../tools/testing/index.ts';

const blocks = fc
  .record({ recordSize: fc.integer({ min: 1, max: 200 }), count: fc.integer({ min: 1, max: 70 }) })
  .chain(({ recordSize, count }) =>
    fc.record({
      recordSize: fc.constant(recordSize),
      firstIndex: fc.nat(count),
      bytes: fc.uint8Array({ minLength: recordSize * count, maxLength: recordSize * count }),
    }),
  );

test("the checksum of fixed-length records is the sum of zlib's CRC-32s, at any size and count", async () => {
  const arena = new Arena(MiB);
  const property = fc.property(blocks, ({ recordSize, firstIndex, bytes }) => {
    arena.reset();
    const codec = new Codec(arena, fixedFormat(recordSize));
    const records = split(bytes, recordSize).slice(firstIndex);
    expect(codec.sumChecksums(codec.parse(bytes), firstIndex)).toBe(
      records.reduce((total, record) => total + BigInt(crc32(record)), 0n),
    );
  });
  await fc.assert(property, getRunCount(200));
});
