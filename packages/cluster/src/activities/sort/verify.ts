// Reads back one part of a sort's output, before that is published.
import { keepsOneRecord } from '@ts/merge/engine';
import { createSource, type Source } from '@ts/records/engine';
import { isSeekable, openInputs, type Scope, TsortError } from '@ts/runtime';
import { summarize } from '@ts/valsort';
import type { PartSummary } from '../../protocol.ts';
import type { StepContext } from '../context.ts';
import type { ClusterPlan } from './engine.ts';

/** Bounds the job's history. Keys that agree this far are taken to be in order across two parts. */
const MAX_KEY_BYTES = 256;

export async function verifyWrittenPart(
  scope: Scope,
  { signal, limits }: StepContext,
  plan: ClusterPlan,
  path: string,
  headerBytes: number,
): Promise<PartSummary> {
  const [input] = await openInputs(scope, path, limits);
  let source: Source;
  if (isSeekable(input!))
    source = createSource(path, [
      { ...input.extent, offset: headerBytes, length: input.extent.length - headerBytes },
    ]);
  else {
    await input!.peek(headerBytes);
    input!.take(headerBytes);
    source = { ...createSource(path, []), stream: input };
  }
  const isShuffled = plan.format.layout === 'shuffled';
  const records = {
    format: isShuffled ? plan.format : plan.resultFormat,
    sources: [source],
    byteLength: source.extents[0]?.length,
  };
  const summary = await summarize(records, {
    signal,
    threads: limits.threads,
    unique: keepsOneRecord(plan.reduction.combiner),
  });
  if (summary.unordered > 0n && !isShuffled)
    throw new TsortError(
      'DATA_DAMAGED',
      `the output failed verification and is discarded: record ${summary.firstUnordered + 1n} of ${path} is out of order`,
    );
  const [firstKey, lastKey] = [summary.first, summary.last].map((record) =>
    isShuffled ? undefined : record?.key.subarray(0, MAX_KEY_BYTES).toHex(),
  );
  return { recordCount: Number(summary.records), checksum: `${summary.checksum}`, firstKey, lastKey };
}
