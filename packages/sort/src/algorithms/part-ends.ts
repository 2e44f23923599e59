// Finds where the parts of a spooled output end.
import { createSource, getFormatTraits } from '@ts/records/engine';
import { type Extent, getShareStart } from '@ts/runtime';
import type { Engine } from '../execution/engine.ts';
import type { DataShape } from '../planning/data-shape.ts';
import { planWindow } from '../planning/merge-plan.ts';
import { scanBoundaries } from './merge-inputs.ts';

/** Returns the last of some record boundaries before each of the ascending `targets`. */
async function findPrecedingBoundaries(
  engine: Engine,
  records: DataShape,
  spool: Extent,
  targets: Float64Array,
): Promise<Float64Array> {
  const { recordSize } = getFormatTraits(records.format);
  if (recordSize) return targets.map((target) => Math.max(target - recordSize, 0));
  const { blockBytes, sparseIndexBytes } = engine.plan.tuning;
  const starts = new Float64Array(targets.length);
  const source = createSource('the output', [spool]);
  const sizes = {
    splitBytes: 2 * blockBytes,
    intervalBytes: Math.max(sparseIndexBytes, spool.length / targets.length / 64),
  };
  let [index, boundary] = [0, 0];
  await scanBoundaries(engine, { ...records, sources: [source] }, source, sizes, ({ value, startOffset }) => {
    for (const offset of value!.offsets) {
      while (targets[index]! <= startOffset + offset) starts[index++] = boundary;
      boundary = startOffset + offset;
    }
  });
  return starts;
}

/** Returns the end of each part but the last. With `groupsKeys`, records that are equal by their format's keys share a part. */
export async function findPartEnds(
  engine: Engine,
  records: DataShape,
  spool: Extent,
  partCount: number,
  groupsKeys: boolean,
): Promise<Float64Array> {
  const { plan, pool, recorder } = engine;
  const { format } = records;
  const { recordSize } = getFormatTraits(format);
  const unitBytes = recordSize ?? 1;
  const targets = Float64Array.from(
    { length: partCount - 1 },
    (_, index) => unitBytes * getShareStart(spool.length / unitBytes, partCount, index + 1),
  );
  if (targets.length === 0 || (recordSize && !groupsKeys)) return targets;
  const starts = await findPrecedingBoundaries(engine, records, spool, targets);
  const taskCount = Math.min(plan.threadCount, targets.length);
  const search = { format, spool, targets, starts, groupsKeys, limits: planWindow(plan, records), taskCount };
  return Float64Array.from(
    (await recorder.timeStage('select', () => pool.collectResults('findPartEnds', search, taskCount))).flat(),
  );
}
