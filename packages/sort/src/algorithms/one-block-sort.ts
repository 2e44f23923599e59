// Sorts a small input as one block, which needs neither splitters nor runs.
import { addTally } from '../execution/accounting.ts';
import type { Engine } from '../execution/engine.ts';
import { readInput, type SortInput, type SortOutput } from '../execution/sort-io.ts';
import { planOneBlock } from '../planning/one-block-plan.ts';
import { getReduction } from '../planning/reduction.ts';
import type { WholeInput } from '../tasks/whole-input.ts';

/** Returns false, and has then counted and written nothing, if the input does not fit in one block. */
export async function trySortAsOneBlock(
  engine: Engine,
  input: SortInput,
  output: SortOutput,
): Promise<boolean> {
  const { plan, pool, recorder, remainingCount, sumsChecksums } = engine;
  const blockLimits = planOneBlock(plan, input, input.sources.length);
  if (!blockLimits || input.estimatedBytes) return false;
  const common = { format: input.format, reduction: getReduction(plan) };
  let block: WholeInput['block'];
  await readInput<WholeInput>(engine, input, {
    stageName: 'partition',
    splitBytes: blockLimits.targetBytes,
    runStage: (splits, { taskCount, onResult }) =>
      pool.runStage(
        'readWholeInput',
        { ...common, splits, sumsChecksums, blockLimits },
        { taskCount, onResult: (result, index) => result && onResult!(result, index) },
      ),
    onSplit(value) {
      block = value.block;
    },
  });
  if (!block) return false;
  recorder.runCount++;
  const byteLength = recorder.inputBytes;
  const sequence = await output.open(byteLength);
  const task = { ...common, remainingCount, block, byteLength, output: sequence.startStage() };
  await recorder.timeStage('merge', async (countBytes) => {
    const [result] = await pool.collectResults('sortWholeInput', task, 1, output.onProgress);
    addTally(recorder.tally, result!.tally);
    countBytes(result!.byteLength);
    recorder.rangeBytes.push(result!.byteLength);
  });
  return true;
}
