// The tasks that choose a distribution sort's splitters.
import { sortBlock } from '@ts/merge/engine';
import {
  type PackedKeys,
  type SampleOptions,
  type Splitters,
  sampledSplitters,
  sampleKeys,
  storePackedKeys,
  uniformSplitters,
} from '@ts/partition/engine';
import { Codec, type Format } from '@ts/records/engine';
import { type Extent, getShareStart, type TaskContext } from '@ts/runtime';

export interface SampleInput {
  format: Format;
  extents: Extent[];
  options: SampleOptions;
  taskCount: number;
}

/** Reads one share of the probes. */
export function sampleInput(
  { arena, io }: TaskContext,
  { format, extents, options, taskCount }: SampleInput,
  taskIndex: number,
): Promise<PackedKeys> {
  const getProbe = (share: number): number => getShareStart(options.probeCount, taskCount, share);
  return sampleKeys(new Codec(arena, format), io, extents, options, [
    getProbe(taskIndex),
    getProbe(taskIndex + 1),
  ]);
}

export interface SplitterInput {
  samples: PackedKeys[];
  rangeCount: number;
  isUniform: boolean;
}

export async function computeSplitters(
  { arena }: TaskContext,
  { samples, rangeCount, isUniform }: SplitterInput,
): Promise<Splitters> {
  const sample = storePackedKeys(arena, samples);
  return isUniform
    ? uniformSplitters(rangeCount, sample)
    : sampledSplitters(rangeCount, sample, sortBlock(arena, sample));
}
