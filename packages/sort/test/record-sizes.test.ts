import { sort } from '@ts/sort';
import { expect, test } from 'vitest';
import { createTestDirectory, split } from '../../../tools/testing/index.ts';

test('records of every size up to 100 bytes are copied whole', async () => {
  const { path, read } = createTestDirectory();
  const tuning = { blockBytes: 2000, rangeBytes: 700, memoryReadBytes: 4, bufferedWriteBytes: 1000 };
  for (let recordSize = 1; recordSize <= 100; recordSize++) {
    const input = Buffer.from(
      Array.from({ length: 503 * recordSize }, (_, index) => (index ** 2 % 65_521) % 251),
    );
    await sort({ input, output: path(`${recordSize}`), recordSize, by: `0:${recordSize}`, tuning });
    const expected = Buffer.concat(split(input, recordSize).sort(Buffer.compare));
    expect(read(`${recordSize}`).equals(expected), `${recordSize} bytes`).toBe(true);
  }
});
