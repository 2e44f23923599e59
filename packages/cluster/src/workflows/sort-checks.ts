// The checks that a sort makes before it publishes its output.
import type { Manifest } from '../datasets/manifest.ts';
import type { PartSummary, StepStats } from '../protocol.ts';
import { createFailure } from './node-scheduler.ts';

type TallyField = keyof StepStats['records'];

function getTotal(steps: readonly StepStats[], field: TallyField): number {
  return steps.reduce((total, { records }) => total + records[field], 0);
}

/** A data set that `put` concatenated from several text files may have a header among its rows, or two lines joined. */
export function requireSeparateRecords(
  { name, source }: Manifest,
  { format, headerBytes }: NonNullable<Manifest['order']>,
): void {
  if (format.layout === 'fixed') return;
  const problem =
    (source?.unterminatedFile && `${source.unterminatedFile} has no final line terminator`) ||
    (headerBytes > 0 && source?.repeatedHeaderFile && `${source.repeatedHeaderFile} repeats the header`);
  if (!problem) return;
  throw createFailure(
    'INVALID_INPUT',
    `cannot sort '${name}' as text: it was concatenated from several files, and ${problem}; combine them into one file and put that`,
  );
}

/**
 * Throws unless every record that `readers` have read was written by `writers` or dropped, or the output has reached `limit`. How
 * many are dropped before the shuffle depends on the node, so with `hasRepeatedSteps` only outputs that drop none are checked.
 */
export function requireAllAccounted(
  readers: readonly StepStats[],
  writers: readonly StepStats[],
  limit: number | undefined,
  hasRepeatedSteps: boolean,
): void {
  const [inputCount, outputCount] = [getTotal(readers, 'inputCount'), getTotal(writers, 'outputCount')];
  const droppedCount = getTotal([...readers, ...writers], 'droppedCount');
  if (
    outputCount === limit ||
    outputCount + droppedCount === inputCount ||
    (hasRepeatedSteps && droppedCount > 0)
  )
    return;
  throw createFailure(
    'INTERNAL',
    `${outputCount} records were written and ${droppedCount} were dropped, but ${inputCount} were read; the output is discarded`,
  );
}

function sumChecksums(checksums: readonly string[]): bigint {
  return BigInt.asUintN(
    128,
    checksums.reduce((total, checksum) => total + BigInt(checksum), 0n),
  );
}

function findVerificationProblem(
  readers: readonly StepStats[],
  writers: readonly StepStats[],
  summaries: readonly PartSummary[],
): string | undefined {
  const recordCount = summaries.reduce((total, summary) => total + summary.recordCount, 0);
  if (recordCount !== getTotal(writers, 'outputCount'))
    return `it has ${recordCount} records, but ${getTotal(writers, 'outputCount')} were written`;
  const keyed = summaries.filter(({ firstKey }) => firstKey !== undefined);
  if (keyed.some(({ firstKey }, index) => index > 0 && firstKey! < keyed[index - 1]!.lastKey!))
    return 'its parts are out of order';
  if (!writers.every((step) => step.preservesRecords)) return undefined;
  const isSame =
    sumChecksums(summaries.map(({ checksum }) => checksum)) ===
    sumChecksums(readers.map(({ inputChecksum }) => inputChecksum));
  return isSame ? undefined : "its checksum differs from the input's";
}

export function requireVerified(
  readers: readonly StepStats[],
  writers: readonly StepStats[],
  summaries: readonly PartSummary[],
): void {
  const problem = findVerificationProblem(readers, writers, summaries);
  if (problem)
    throw createFailure('DATA_DAMAGED', `the output failed verification and is discarded: ${problem}`);
}
