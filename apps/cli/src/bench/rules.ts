// The rules of sortbenchmark.org that a measurement's flags and size can break.
import { RECORD_BYTES } from '@ts/records/engine';
import type { RunSeries } from './measure.ts';
import type { BenchFlags, BenchmarkName } from './target.ts';

const MIN_INPUT_BYTES = 100e12;

export function listUnmetRules(
  benchmark: BenchmarkName,
  flags: BenchFlags,
  { records, runs }: RunSeries,
): string[] {
  const isTimed = benchmark === 'minutesort';
  const rules: [boolean | undefined, string][] = [
    [flags.ascii, 'the records must be binary'],
    [flags.skewed, 'the result is that of uniform keys, and skewed keys are only a further check'],
    [!isTimed && records * RECORD_BYTES < MIN_INPUT_BYTES, 'the input must be at least 100 TB'],
    [isTimed && flags.seconds! > 60, 'the time limit is 60 s'],
    [isTimed && runs.length < 15, 'the result is the median of 15 runs'],
    [benchmark === 'cloudsort' && runs.length < 3, 'the result needs three runs'],
    [flags.duration !== undefined, "each run's time must include the launch of the sort"],
    [runs.some((run) => !run.cold), 'the input must not be cached'],
  ];
  return rules.filter(([isBroken]) => isBroken).map(([, rule]) => rule);
}
