import {
  type Block,
  type BlockLimits,
  BlockReader,
  type Codec,
  KEY_STORAGE,
  type KeyStorage,
  type Origin,
  type Segment,
} from '@ts/records/engine';
import type { BlockIo } from '@ts/runtime';
import type { RunProducer } from './gather.ts';
import { getMergeKernel, type Kernel } from './kernel.ts';

export interface MergeInput {
  segment: Segment;
  /** The limits of its window, which grows if it meets a longer record. */
  limits: BlockLimits;
  /** Set for a user's input, whose order is checked. */
  checksOrder?: boolean;
  /** The first record belongs to the range before this one, and is included only to check the order. */
  skipsFirstRecord?: boolean;
}

export interface MergerOptions {
  /** Drops all but the first record of each key. */
  keepsFirstOnly?: boolean;
  /** How the merged records are written. */
  keyStorage?: KeyStorage;
  /** Sums the CRC-32s of the records of inputs whose order is checked. */
  sumsChecksums?: boolean;
}

export function requireOrder(codec: Codec, block: Block, origins: readonly Origin[]): void {
  const { firstUnorderedIndex } = codec.checkOrder(block);
  if (firstUnorderedIndex === 0) return;
  const reason = [
    'out of order',
    'merging needs inputs that are sorted by the same keys',
    codec.traits.orderHint ?? [],
  ]
    .flat()
    .join('; ');
  throw codec.createError(origins, block.getRecordAddress(firstUnorderedIndex), 'OUT_OF_ORDER', reason);
}

/** Merges sorted inputs of any length, stably, through a window on each. It uses the arena above its top. */
export class Merger implements RunProducer {
  checksum = 0n;
  /** The records that it has read, of all inputs and of those whose order is checked. */
  recordCount = 0;
  checkedRecordCount = 0;
  /** Allocates in the arena without disturbing the windows, which may grow. */
  readonly allocate: (byteLength: number) => number;
  readonly getDroppedCount: () => number;
  readonly getPendingBytes: () => number;
  readonly getKeyedRecordBytes: () => number;
  private readonly kernel: Kernel;
  private readonly readers: BlockReader[];
  private readonly windows: (Block | undefined)[] = [];

  constructor(
    private readonly codec: Codec,
    io: BlockIo,
    private readonly inputs: readonly MergeInput[],
    private readonly options: MergerOptions = {},
  ) {
    const { arena } = codec;
    const kernel = getMergeKernel(arena);
    // A reader moves the arena's top into its own region while it encodes keys.
    let { top } = arena;
    const allocate = (byteLength: number): number => {
      arena.top = top;
      const address = arena.allocate(byteLength);
      top = arena.top;
      return address;
    };
    kernel.startEmitting(options.keyStorage ?? KEY_STORAGE.none, allocate(kernel.HEADER_BUFFER_BYTES.value));
    const tree = allocate(inputs.length * kernel.TREE_BYTES_PER_RUN.value);
    kernel.startMerge(inputs.length, tree, options.keepsFirstOnly ?? false);
    this.readers = inputs.map(
      ({ segment, limits }) =>
        new BlockReader(codec, io, [segment], limits, { retainsLastRecord: true, allocate }),
    );
    this.kernel = kernel;
    this.allocate = allocate;
    this.getDroppedCount = kernel.getDroppedCount;
    this.getPendingBytes = kernel.getPendingBytes;
    this.getKeyedRecordBytes = kernel.getKeyedRecordBytes;
  }

  async produce(address: number, capacity: number): Promise<number> {
    const { kernel, readers, windows } = this;
    while (windows.length < readers.length) await this.refillWindow(windows.length);
    let end = address;
    while (readers.length > 0) {
      end = kernel.mergeRecords(end, address + capacity);
      const run = kernel.getExhaustedRun();
      if (end === address + capacity || run < 0) break;
      await this.refillWindow(run);
    }
    return end - address;
  }

  private async refillWindow(run: number): Promise<void> {
    const { codec, windows } = this;
    const reader = this.readers[run]!;
    const { checksOrder, skipsFirstRecord } = this.inputs[run]!;
    let firstIndex = windows[run] ? 1 : Number(skipsFirstRecord ?? false);
    if (windows[run] && reader.isEnded) firstIndex = windows[run].count;
    else {
      // The first block may hold only the record to skip.
      while ((await reader.readBlock()) && reader.span.count <= firstIndex && !reader.isEnded);
      windows[run] = reader.indexBlock();
      const newRecordCount = Math.max(windows[run].count - firstIndex, 0);
      this.recordCount += newRecordCount;
      if (checksOrder) this.checkedRecordCount += newRecordCount;
      if (checksOrder) requireOrder(codec, windows[run], reader.origins);
      if (checksOrder && this.options.sumsChecksums)
        this.checksum += codec.sumChecksums(windows[run], firstIndex);
    }
    this.kernel.setWindow(run, windows[run].address, firstIndex);
  }
}
