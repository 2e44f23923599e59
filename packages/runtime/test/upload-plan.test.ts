import { GiB, MiB, planUpload } from '@ts/runtime';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';

const URL = 's3://bucket/key';

test("chunks respect S3's limits and half of the budget, or the upload is refused with the reason", async () => {
  const byteLength = fc.double({ min: 0, max: 47, noNaN: true }).map((exponent) => Math.floor(2 ** exponent));
  const memory = fc.integer({ min: 64, max: 100_000 }).map((count) => count * MiB);
  await fc.assert(
    fc.property(byteLength, memory, fc.integer({ min: 1, max: 128 }), (maxBytes, memory, threads) => {
      if (maxBytes / 9800 > Math.min(memory / 2 - MiB, 5 * GiB)) {
        if (maxBytes / 10_000 > Math.min(memory / 2, 5 * GiB))
          expect(() => planUpload(URL, maxBytes, { memory, threads })).toThrow(/--parts/);
        return;
      }
      const { chunkBytes, bufferCount } = planUpload(URL, maxBytes, { memory, threads });
      expect(chunkBytes).toBeGreaterThanOrEqual(Math.max(5 * MiB, maxBytes / 10_000));
      expect(chunkBytes).toBeLessThanOrEqual(5 * GiB);
      expect(bufferCount).toBeGreaterThanOrEqual(1);
      expect(chunkBytes * bufferCount).toBeLessThanOrEqual(memory / 2);
    }),
  );
});
