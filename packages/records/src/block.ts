import type { Arena } from '@ts/runtime';
import { storeFields } from './kernel.ts';

/** The Block struct of ../assembly/block.ts, which describes each field. */
export interface BlockFields {
  count: number;
  records: number;
  recordSize: number;
  keys: number;
  keyStride: number;
  keyLength: number;
  /** By default, records are adjacent. */
  recordEnds?: number;
  ranks?: number;
}

/** Indexes of a block's records, in the order to write them. It is a view of the arena, so kernels can read it. */
export type Order = Uint32Array;

/** Records in an arena, with their keys. It is valid until that part of the arena is reused. */
export class Block {
  /** The address of the struct, which kernels take. */
  readonly address: number;
  readonly count: number;
  readonly fields: Required<BlockFields>;
  /** A format clears this if it has seen text in every record, which saves searching them. */
  mayHaveEmptyRows = true;
  private keyTable: Uint32Array | undefined;

  constructor(
    private readonly arena: Arena,
    fields: BlockFields,
  ) {
    const {
      count,
      records,
      recordSize,
      keys,
      keyStride,
      keyLength,
      recordEnds = records + 4,
      ranks = 0,
    } = fields;
    this.address = storeFields(arena, [
      count,
      records,
      recordSize,
      keys,
      keyStride,
      keyLength,
      recordEnds,
      ranks,
    ]);
    this.count = count;
    this.fields = { ...fields, recordEnds, ranks };
  }

  /** For adjacent records, `index` may be `count`, which gives the end of the last one. */
  getRecordAddress(index: number): number {
    const { records, recordSize } = this.fields;
    return recordSize ? records + index * recordSize : this.arena.bytes.readUInt32LE(records + 4 * index);
  }

  getRecordEnd(index: number): number {
    const { recordSize, recordEnds } = this.fields;
    return recordSize
      ? this.getRecordAddress(index + 1)
      : this.arena.bytes.readUInt32LE(recordEnds + 4 * index);
  }

  record(index: number): Buffer {
    return this.arena.bytes.subarray(this.getRecordAddress(index), this.getRecordEnd(index));
  }

  getKeyAddress(index: number): number {
    const { keys, keyStride } = this.fields;
    return keyStride ? keys + index * keyStride : this.getKeyTable()[2 * index]!;
  }

  getKeyLength(index: number): number {
    const { keyStride, keyLength } = this.fields;
    return keyStride ? keyLength : this.getKeyTable()[2 * index + 1]!;
  }

  /** Returns bytes that compare with `Buffer.compare` in the order of the records, cut to `maxLength`. */
  key(index: number, maxLength = Infinity): Buffer {
    return this.arena.view(this.getKeyAddress(index), Math.min(this.getKeyLength(index), maxLength));
  }

  private getKeyTable(): Uint32Array {
    this.keyTable ??= this.arena.words(this.fields.keys, 2 * this.count);
    return this.keyTable;
  }
}
