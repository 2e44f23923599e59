// The package on its own: records in, records out, synchronously on the calling thread.
import {
  type Block,
  Codec,
  type Format,
  getFootprint,
  getFormatTraits,
  KEY_STORAGE,
} from '@ts/records/engine';
import { Arena, KiB, MAX_ARENA_BYTES, MiB, optionTypes, sum, TsortError, validateOptions } from '@ts/runtime';
import { gatherRecords } from './gather.ts';
import { getKernel } from './kernel.ts';
import { requireOrder } from './merger.ts';
import { SORT_BYTES_PER_RECORD, sortBlock } from './sort-block.ts';

export interface InMemoryOptions {
  /** Keeps the first record of each key. */
  unique?: boolean;
}

const IN_MEMORY_OPTION_SCHEMA = { unique: optionTypes.boolean };

/** The arena is sized for the worst case, which is one-byte records. Only what is used costs memory. */
function createCodec(format: Format, byteLength: number, blockCount: number): Codec {
  const { cost } = getFormatTraits(format);
  const arenaBytes =
    4 * getFootprint(cost, byteLength, byteLength) +
    (SORT_BYTES_PER_RECORD + 1) * byteLength +
    blockCount * KiB +
    MiB;
  return new Codec(new Arena(Math.min(arenaBytes, MAX_ARENA_BYTES)), format);
}

function parseRecords(codec: Codec, records: Uint8Array, name: string): Block {
  const span = codec.findRecords(codec.arena.store(records), records.length);
  if (span.bytes < records.length)
    throw new TsortError('PARTIAL_RECORD', `the last record of ${name} is incomplete`);
  return codec.indexRecords(span, [{ name, number: 1, address: span.address }]);
}

/** Sorts whole records, stably. */
export function sortRecords(records: Uint8Array, format: Format, options: InMemoryOptions = {}): Uint8Array {
  validateOptions('sortRecords', options, IN_MEMORY_OPTION_SCHEMA);
  const codec = createCodec(format, records.length, 1);
  const { arena } = codec;
  const block = parseRecords(codec, records, 'the input');
  const producer = gatherRecords(arena, block, sortBlock(arena, block, options.unique ? 'first' : 'none'));
  const output = arena.allocate(records.length);
  return arena.copy(output, producer.produce(output, records.length) as number);
}

/** Merges sorted runs of records. Equal keys keep the order of their runs, and a run out of order is an error. */
export function multiwayMerge(
  runs: readonly Uint8Array[],
  format: Format,
  options: InMemoryOptions = {},
): Uint8Array {
  validateOptions('multiwayMerge', options, IN_MEMORY_OPTION_SCHEMA);
  const { terminator, ending } = getFormatTraits(format);
  const terminatedRuns = runs.map((run) =>
    ending && run.length > 0 && run.at(-1) !== terminator ? Buffer.concat([run, ending]) : run,
  );
  const byteLength = sum(terminatedRuns, (run) => run.length);
  const codec = createCodec(format, byteLength, runs.length);
  const { arena } = codec;
  const kernel = getKernel(arena);
  kernel.startEmitting(KEY_STORAGE.none, 0);
  kernel.startMerge(
    runs.length,
    arena.allocate(runs.length * kernel.TREE_BYTES_PER_RUN.value),
    options.unique ?? false,
  );
  const blocks = terminatedRuns.map((run, index) => {
    const name = `run ${index}`;
    const block = parseRecords(codec, run, name);
    requireOrder(codec, block, [{ name, number: 1, address: block.getRecordAddress(0) }]);
    kernel.setWindow(index, block.address, 0);
    return block;
  });
  const output = arena.allocate(byteLength + 1);
  let end = output;
  for (let run = 0; byteLength > 0 && run >= 0;) {
    end = kernel.mergeRecords(end, output + byteLength + 1);
    run = kernel.getExhaustedRun();
    if (run >= 0) kernel.setWindow(run, blocks[run]!.address, blocks[run]!.count);
  }
  return arena.copy(output, end - output);
}
