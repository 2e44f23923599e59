/** A copy of the first, the last or the first unordered record of a sequence. */
export interface RecordSnapshot {
  record: Uint8Array;
  key: Uint8Array;
  /** The input's name and the 1-based record or line number in it. Summary files do not store this field. */
  position?: { name: string; number: number };
}

/** The validation result of a sequence of records. Summaries of consecutive sequences can be combined. */
export interface Summary {
  records: bigint;
  /** The sum of the records' CRC-32s, modulo 2^128. */
  checksum: bigint;
  /** The number of records whose key equals the previous key. */
  duplicates: bigint;
  /** The number of records whose key is less than the previous key. */
  unordered: bigint;
  /** The 0-based index of the first unordered record, or 0 if there is none. */
  firstUnordered: bigint;
  disorder?: RecordSnapshot;
  /** `first` and `last` are undefined if the sequence is empty. */
  first?: RecordSnapshot;
  last?: RecordSnapshot;
}

export const EMPTY_SUMMARY: Summary = {
  records: 0n,
  checksum: 0n,
  duplicates: 0n,
  unordered: 0n,
  firstUnordered: 0n,
};

/** Returns the summary of `a` followed by `b`. If `strict` is set, a duplicate key also counts as unordered. */
export function combineSummaries(a: Summary, b: Summary, strict = false): Summary {
  if (!a.last || !b.first) return a.last ? a : b;
  const order = Buffer.compare(b.first.key, a.last.key);
  const isBoundaryUnordered = order < 0 || (strict && order === 0);
  let firstDisorder = { firstUnordered: a.firstUnordered, disorder: a.disorder };
  if (a.unordered === 0n && isBoundaryUnordered)
    firstDisorder = { firstUnordered: a.records, disorder: b.first };
  else if (a.unordered === 0n && b.unordered > 0n)
    firstDisorder = { firstUnordered: a.records + b.firstUnordered, disorder: b.disorder };
  return {
    records: a.records + b.records,
    checksum: BigInt.asUintN(128, a.checksum + b.checksum),
    duplicates: a.duplicates + b.duplicates + BigInt(order === 0),
    unordered: a.unordered + b.unordered + BigInt(isBoundaryUnordered),
    ...firstDisorder,
    first: a.first,
    last: b.last,
  };
}

/** Returns the lines that valsort prints. */
export function formatReport({
  records,
  checksum,
  duplicates,
  unordered,
  firstUnordered,
}: Summary): string[] {
  const totals = [`Records: ${records}`, `Checksum: ${checksum.toString(16)}`];
  if (unordered === 0n)
    return [...totals, `Duplicate keys: ${duplicates}`, 'SUCCESS - all records are in order'];
  return [
    `First unordered record is record ${firstUnordered}`,
    ...totals,
    `ERROR - there are ${unordered} unordered records`,
  ];
}
