import { expect, test } from 'vitest';
import { allocateInFiles, TOTAL_COUNT } from '../src/spill/run-allocator.ts';

test('runs are spilled to each temporary directory in proportion to its free space', () => {
  const allocator = {
    lock: new Int32Array(new SharedArrayBuffer(4)),
    totals: new Float64Array(TOTAL_COUNT),
    groupCursors: new Float64Array(2),
    directoryWeights: [1e9, 3e9],
    directoryBytes: new Float64Array(2),
    fileEnds: new Float64Array(4),
    maxBufferedBytes: Infinity,
  };
  const runCounts = [0, 0];
  for (let run = 0; run < 100; run++) {
    const { locationIndexes } = allocateInFiles(allocator, [400, 600]);
    runCounts[Math.floor((locationIndexes[0] - 1) / 2)]++;
  }
  expect(runCounts).toEqual([25, 75]);
});
