import { findFirstIndex } from '@ts/runtime';

/** A sorted sequence that can be read at any index. An array is one. */
export interface SortedSequence<Key> {
  readonly length: number;
  at(index: number): Key | undefined;
}

/** A request for the element at `index` of a run. That run's next probes are at multiples of `step` from it. */
export interface Probe {
  run: number;
  index: number;
  step: number;
}

interface Candidate<Key> {
  run: number;
  key: Key;
}

/**
 * Multiway selection, as a generator that yields the probes that it needs and receives their keys. A key must stay
 * valid until the next probe of its run. `cuts` starts as zeros or as the result for a lower rank, and is updated.
 *
 * It advances in steps that halve. Among the runs' next steps, the one that ends in the smallest key lies entirely
 * below `rank` if that leaves enough elements for all but one of every other run's step. Each step size reads about two
 * elements of each run, so it takes O(runs * log(rank / runs)) probes.
 */
export function* selectByProbing<Key>(
  lengths: readonly number[],
  rank: number,
  compare: (a: Key, b: Key) => number,
  cuts: number[],
): Generator<Probe, void, Key> {
  let missingCount = rank - cuts.reduce((total, cut) => total + cut, 0);
  const remainingCount = lengths.reduce((total, length, run) => total + length - cuts[run]!, 0);
  if (!Number.isInteger(rank) || missingCount < 0 || missingCount > remainingCount)
    throw new RangeError(`no element has rank ${rank}`);

  const compareCandidates = (a: Candidate<Key>, b: Candidate<Key>): number =>
    compare(a.key, b.key) || a.run - b.run;
  for (let step = 2 ** Math.ceil(Math.log2(missingCount / lengths.length + 1)); step >= 1; step /= 2) {
    const openRunCount = lengths.filter((length, run) => cuts[run]! < length).length;
    const reservedCount = step + (openRunCount - 1) * (step - 1);
    if (missingCount < reservedCount) continue;
    // The candidates are in descending order, so that the smallest is last.
    const queue: Candidate<Key>[] = [];
    for (const [run, length] of lengths.entries())
      if (cuts[run]! + step <= length)
        queue.push({ run, key: yield { run, index: cuts[run]! + step - 1, step } });
    queue.sort((a, b) => compareCandidates(b, a));
    while (missingCount >= reservedCount && queue.length > 0) {
      const { run } = queue.pop()!;
      cuts[run]! += step;
      missingCount -= step;
      if (missingCount < reservedCount || cuts[run]! + step > lengths[run]!) continue;
      const next = { run, key: yield { run, index: cuts[run]! + step - 1, step } };
      queue.splice(
        findFirstIndex(0, queue.length, (index) => compareCandidates(queue[index]!, next) < 0),
        0,
        next,
      );
    }
  }
}

/**
 * Returns how many elements each run contributes to the `rank` smallest of them all. Equal elements go to earlier runs
 * first, as in a stable merge. `lowerCuts` may hold the result for a lower rank.
 */
export function multiwaySelect<Key>(
  runs: readonly SortedSequence<Key>[],
  rank: number,
  compare: (a: Key, b: Key) => number,
  lowerCuts?: readonly number[],
): number[] {
  const cuts = runs.map((_, run) => lowerCuts?.[run] ?? 0);
  const selection = selectByProbing(
    runs.map(({ length }) => length),
    rank,
    compare,
    cuts,
  );
  for (let probe = selection.next(); !probe.done;)
    probe = selection.next(runs[probe.value.run]!.at(probe.value.index)!);
  return cuts;
}
