import { crc32 } from 'node:zlib';
import { Arena, computeArenaCrc32, KiB } from '@ts/runtime';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { getRunCount } from '../../../tools/testing/index.ts';

const MAX_BYTES = 70 * KiB;

test("any bytes at any address give zlib's CRC-32, and stay unchanged", async () => {
  const arena = new Arena(2 * MAX_BYTES);
  const start = arena.allocate(MAX_BYTES + 16);
  const property = fc.property(
    fc.uint8Array({ minLength: 1, maxLength: 1000, size: 'max' }),
    fc.nat(16),
    fc.nat(MAX_BYTES),
    fc.integer({ min: 0, max: 2 ** 32 - 1 }),
    (pattern, offset, byteLength, initialCrc) => {
      const bytes = Buffer.alloc(byteLength, pattern);
      arena.bytes.set(bytes, start + offset);
      expect(computeArenaCrc32(arena, start + offset, byteLength, initialCrc)).toBe(
        byteLength === 0 ? initialCrc : crc32(bytes, initialCrc),
      );
      expect(bytes.equals(arena.view(start + offset, byteLength))).toBe(true);
    },
  );
  await fc.assert(property, getRunCount(300));
});
