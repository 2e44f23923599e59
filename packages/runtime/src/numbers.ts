export const KiB = 2 ** 10;
export const MiB = 2 ** 20;
export const GiB = 2 ** 30;

export function roundDown(value: number, unit: number): number {
  return value - (value % unit);
}

export function roundUp(value: number, unit: number): number {
  return roundDown(value + unit - 1, unit);
}

/** Returns `max` if it is less than `min`. */
export function clamp(value: number, min: number, max: number): number {
  return Math.min(Math.max(value, min), max);
}

export function sum<T>(items: Iterable<T>, measure: (item: T) => number): number {
  let total = 0;
  for (const item of items) total += measure(item);
  return total;
}

/** Returns the start of share `index` when `total` items are divided into `count` shares that differ by at most one. */
export function getShareStart(total: number, count: number, index: number): number {
  return Number((BigInt(total) * BigInt(index)) / BigInt(count));
}

export function formatBytes(bytes: number): string {
  const power = clamp(Math.floor(Math.log10(bytes) / 3), 0, 5);
  return `${Number((bytes / 1000 ** power).toPrecision(3))} ${['B', 'kB', 'MB', 'GB', 'TB', 'PB'][power]}`;
}

/** Returns the first index from `from` up to `to` for which the monotonic `predicate` is true, or `to`. */
export function findFirstIndex(from: number, to: number, predicate: (index: number) => boolean): number {
  let low = from;
  for (let high = to; low < high;) {
    const middle = Math.floor((low + high) / 2);
    if (predicate(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Returns undefined if `text` is not a size. The suffixes K, M, G, T and P are powers of `base`; without one, the unit is `defaultUnitBytes`. */
export function parseByteSize(text: string, base = 1024, defaultUnitBytes = 1): number | undefined {
  const [, number, unit, binary] = /^(\d+(?:\.\d+)?) ?(?:([bkmgtp])(?:(i)?b)?)?$/i.exec(text) ?? [];
  if (number === undefined) return undefined;
  return Math.floor(
    Number(number) *
      (unit ? (binary ? 1024 : base) ** 'bkmgtp'.indexOf(unit.toLowerCase()) : defaultUnitBytes),
  );
}
