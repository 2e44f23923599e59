// The descriptors of a merge sort's runs, and their sparse indexes.
import type { RunProducer } from '@ts/merge/engine';
import type { SortedRun, SparseIndex } from '@ts/partition/engine';
import type { RecordPosition } from '@ts/records/engine';
import type { Producer, StreamInput } from '@ts/runtime';

/** A sorted run of ours, or a user's sorted input. */
export interface MergeSource extends SortedRun {
  /** The length of its records without their stored keys. Unknown for a pipe or stream. */
  recordBytes: number | undefined;
  /** No record is longer, with its stored key. Unknown for a user's text. */
  maxRecordBytes: number | undefined;
  /** Set for a user's input, whose order is checked: the position of its first record, after any header. */
  getPosition?(): Promise<RecordPosition>;
  /** The rest of a user's input, after the extents. */
  stream?: StreamInput;
  isStream?: boolean;
}

/** Every thread reads the index, so it is in shared memory. */
function toSharedArray(values: readonly number[]): Float64Array {
  const array = new Float64Array(new SharedArrayBuffer(values.length * Float64Array.BYTES_PER_ELEMENT));
  array.set(values);
  return array;
}

export function createSparseIndex(
  offsets: readonly number[],
  recordOffsets?: readonly number[],
): SparseIndex {
  return { offsets: toSharedArray(offsets), recordOffsets: recordOffsets && toSharedArray(recordOffsets) };
}

/** Returns the index of consecutive parts of a run. */
export function concatenateIndexes(indexes: readonly SparseIndex[]): SparseIndex {
  const concatenate = (lists: readonly Float64Array[]): number[] => {
    const joined = [0];
    for (const list of lists) {
      const base = joined.at(-1)!;
      for (const offset of list.subarray(1)) joined.push(base + offset);
    }
    return joined;
  };
  const hasStoredKeys = indexes[0]?.recordOffsets !== undefined;
  return createSparseIndex(
    concatenate(indexes.map(({ offsets }) => offsets)),
    hasStoredKeys ? concatenate(indexes.map(({ recordOffsets }) => recordOffsets!)) : undefined,
  );
}

/** Passes on a run's bytes, and notes a record boundary about every `intervalBytes`. */
export class SparseIndexBuilder implements Producer {
  private readonly offsets = [0];
  private readonly recordOffsets = [0];
  private producedBytes = 0;

  constructor(
    private readonly source: RunProducer,
    private readonly intervalBytes: number,
  ) {}

  async produce(address: number, capacity: number): Promise<number> {
    const { source, offsets } = this;
    let length = 0;
    for (let isEnded = false; length < capacity && !isEnded;) {
      const requestedBytes = Math.min(capacity - length, this.intervalBytes);
      const byteLength = await source.produce(address + length, requestedBytes);
      isEnded = byteLength < requestedBytes;
      length += byteLength;
      const boundary = this.producedBytes + length + source.getPendingBytes();
      if (boundary === offsets.at(-1)) continue;
      offsets.push(boundary);
      this.recordOffsets.push(source.getKeyedRecordBytes());
    }
    this.producedBytes += length;
    return length;
  }

  getPendingBytes(): number {
    return this.source.getPendingBytes();
  }

  getIndex(hasStoredKeys: boolean): SparseIndex {
    return createSparseIndex(this.offsets, hasStoredKeys ? this.recordOffsets : undefined);
  }
}
