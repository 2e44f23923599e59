import { combineBlock, combinesBlocks, type Reduction } from '@ts/merge/engine';
import type { Block, BlockReader, Codec, Format, Splits } from '@ts/records/engine';
import type { WriteSizes } from '@ts/runtime';
import type { RunAllocator } from '../spill/run-allocator.ts';

/** What every task that reads a split of the input receives. */
export interface InputTask {
  splits: Splits;
  format: Format;
  reduction: Reduction;
  sumsChecksums: boolean;
}

/** What every task that turns a split into runs receives. */
export interface RunTaskInput extends InputTask {
  runFormat: Format;
  allocator: RunAllocator;
  writeSizes: WriteSizes;
}

export interface SplitSummary {
  /** The sum of the CRC-32s of the split's records, if that was requested. */
  checksum: bigint;
  /** The number of records in its runs. */
  storedCount: number;
}

/** Returns the reader's block as `combineBlock` leaves it, and the checksum of all its records or 0. */
export function reduceInputBlock(
  codec: Codec,
  reader: BlockReader,
  { reduction, sumsChecksums }: InputTask,
  filters: Parameters<typeof combineBlock>[3],
): { block: Block; checksum: bigint } {
  const { combiner } = reduction;
  const combined =
    combinesBlocks(combiner) && !sumsChecksums ? reader.combineRepeats(combiner === 'last') : undefined;
  if (combined && combiner === 'count')
    return { block: codec.layout.createCountedBlock!(combined.block, combined.counts), checksum: 0n };
  const block = combined?.block ?? reader.indexBlock();
  const checksum = sumsChecksums ? codec.sumChecksums(block) : 0n;
  return { block: combineBlock(codec, block, reduction, filters), checksum };
}
