// The skew check across nodes: which ranges or ranks go to each output part.
import { getChangedLength, preservesSize } from '@ts/merge/engine';
import { getPackedKey } from '@ts/partition/engine';
import { getFormatTraits } from '@ts/records/engine';
import { findFirstIndex, getShareStart, sum } from '@ts/runtime';
import { settleAll } from '@ts/shuffle';
import type { ObjectRef, StepInput, StepResult } from '../../protocol.ts';
import { readObject, type StepContext } from '../context.ts';
import type { ClusterPlan } from './engine.ts';
import { computeId } from './plan.ts';
import type { SharedRuns } from './shared-runs.ts';
import { getSuffixRemoval, withRunFormat } from './tie-break.ts';

/** The Tencent paper's bound on each node's share. */
const MAX_IMBALANCE = 1 / 4;

export interface Division {
  plan: ObjectRef;
  runs: ObjectRef[];
  sorted: boolean;
  /** The boundaries of the output parts: ranges or, for sorted runs, offsets in the output. */
  cuts: number[];
  bytes: number[];
}

/** Assigns consecutive ranges to the output parts, so that each is as close as possible to an even share. */
function cutRanges(rangeBytes: Float64Array, outputCount: number): { cuts: number[]; bytes: number[] } {
  const ends = [0];
  for (const bytes of rangeBytes) ends.push(ends.at(-1)! + bytes);
  const cuts = Array.from({ length: outputCount + 1 }, (_, output) => {
    const evenEnd = (ends.at(-1)! * output) / outputCount;
    const nextRange = findFirstIndex(0, ends.length - 1, (range) => ends[range]! >= evenEnd);
    return output === outputCount
      ? rangeBytes.length
      : nextRange > 0 && evenEnd - ends[nextRange - 1]! < ends[nextRange]! - evenEnd
        ? nextRange - 1
        : nextRange;
  });
  return { cuts, bytes: cuts.slice(1).map((cut, output) => ends[cut]! - ends[cuts[output]!]!) };
}

export async function divideRuns(
  context: StepContext,
  input: StepInput<'divideRuns'>,
): Promise<StepResult<'divideRuns'>> {
  const plan = await readObject<ClusterPlan>(context, input.plan);
  const { outputCount, splitters, format } = plan;
  const sharedRuns = await settleAll(input.runs.map((runs) => readObject<SharedRuns>(context, runs)));
  const storedBytes = sum(sharedRuns, ({ runs }) => sum(runs, (run) => run.length));
  const totalBytes = getChangedLength(storedBytes, getSuffixRemoval(plan));
  const inputId = computeId(plan.files);
  let shares: Pick<Division, 'cuts' | 'bytes'>;
  let ids: string[];
  if (input.sorted) {
    const unitBytes = getFormatTraits(withRunFormat(plan).format).recordSize
      ? getFormatTraits(format).recordSize!
      : 1;
    const cuts = Array.from(
      { length: outputCount + 1 },
      (_, output) => unitBytes * getShareStart(totalBytes / unitBytes, outputCount, output),
    );
    shares = { cuts, bytes: cuts.slice(1).map((cut, output) => cut - cuts[output]!) };
    // With duplicates dropped, what an offset means depends on how the runs were cut.
    const basis = computeId(inputId, preservesSize(plan.reduction) ? 'ranks' : input.runs);
    ids = shares.bytes.map((_, output) => computeId(basis, cuts.slice(output, output + 2)));
  } else {
    const rangeBytes = Float64Array.from({ length: splitters.ends.length + 1 }, (_, range) =>
      sum(sharedRuns, (runs) => runs.rangeBytes![range]!),
    );
    shares = cutRanges(rangeBytes, outputCount);
    const { cuts } = shares;
    const describeCut = (cut: number): string | number =>
      cut > 0 && cut <= splitters.ends.length ? getPackedKey(splitters, cut - 1).toHex() : Math.min(cut, 1);
    ids = shares.bytes.map((_, output) =>
      computeId(inputId, cuts.slice(output, output + 2).map(describeCut)),
    );
  }
  const mean = sum(shares.bytes, Number) / outputCount;
  const balanced =
    !preservesSize(plan.reduction) ||
    plan.settings.groupParts ||
    shares.bytes.every((bytes) => Math.abs(bytes - mean) <= MAX_IMBALANCE * mean);
  return { division: context.job.storeObject({ ...input, ...shares } satisfies Division), ids, balanced };
}
