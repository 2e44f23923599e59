import { cutRuns } from '@ts/partition/engine';
import { Codec, linesFormat } from '@ts/records/engine';
import { Arena, allocateSharedExtent, BlockIo, MiB } from '@ts/runtime';
import { expect, onTestFinished, test, vi } from 'vitest';

const LINE_BYTES = 2 ** 18;

function createRun(lastCharacter) {
  const extent = allocateSharedExtent('a run', LINE_BYTES);
  Buffer.from(extent.location.buffer)
    .fill('m')
    .write(`${lastCharacter}\n`, LINE_BYTES - 2);
  return { extents: [extent] };
}

test('selection compares two long lines once, and not at every step inside them', async () => {
  const arena = new Arena(64 * MiB);
  const runs = [...'dbca'].map(createRun);
  const compare = vi.spyOn(Buffer, 'compare');
  onTestFinished(() => compare.mockRestore());
  const [cuts] = await cutRuns(new Codec(arena, linesFormat({})), new BlockIo(arena), runs, [
    2.5 * LINE_BYTES,
  ]);
  expect(cuts.map(({ offset }) => offset)).toEqual([0, LINE_BYTES, 0, LINE_BYTES]);
  expect(compare.mock.calls.length).toBeGreaterThan(0);
  expect(compare.mock.calls.length).toBeLessThanOrEqual(runs.length * (runs.length - 1));
});
