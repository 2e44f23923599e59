import { type Codec, getFootprint, type MemoryCost } from '@ts/records/engine';
import {
  type BlockIo,
  clamp,
  type Extent,
  ExtentList,
  KiB,
  READ_PADDING_BYTES,
  roundDown,
  sumLengths,
} from '@ts/runtime';
import { joinPackedKeys, type PackedKeys, packBlockKeys } from './packed-keys.ts';

const MIN_TEXT_PROBE_BYTES = 2 * KiB;
/** Probes are read together, which saves round trips to other nodes. */
const MAX_PROBES_PER_READ = 32;
const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

export interface SampleOptions {
  /** The number of evenly spaced positions in the whole input. */
  probeCount: number;
  /** A read costs far more than a record, so each probe takes up to this many adjacent records. */
  recordsPerProbe: number;
  /** Longer keys are truncated. Any byte string is a valid splitter. */
  maxKeyBytes: number;
  meanRecordBytes: number;
  capacity: number;
  cost: MemoryCost;
}

/**
 * Returns the keys at the probes from `firstProbe` up to `endProbe`. Text is entered at the next line end. In CSV that
 * may lie inside a cell, which at worst unbalances the ranges. It uses the arena above its top.
 */
export async function sampleKeys(
  codec: Codec,
  io: BlockIo,
  extents: readonly Extent[],
  options: SampleOptions,
  [firstProbe, endProbe]: [number, number],
): Promise<PackedKeys> {
  const { probeCount, recordsPerProbe, maxKeyBytes, meanRecordBytes, capacity, cost } = options;
  const { arena, traits } = codec;
  const { recordSize, terminator } = traits;
  const data = new ExtentList(extents);
  const lists: PackedKeys[] = [];
  const { top } = arena;
  const tableBytes = getFootprint(cost, 0, recordsPerProbe);
  const maxProbeBytes = Math.floor((capacity - tableBytes) / (cost.perByte + 1));
  const minProbeBytes = recordSize
    ? recordsPerProbe * recordSize
    : Math.ceil(Math.max(MIN_TEXT_PROBE_BYTES, 2 * (recordsPerProbe + 1) * meanRecordBytes));
  let probeBytes = minProbeBytes;
  for (let probe = firstProbe; probe < endProbe && maxProbeBytes > 0;) {
    probeBytes = Math.min(probeBytes, maxProbeBytes);
    const batchLimit = Math.min(MAX_PROBES_PER_READ, Math.max(Math.floor((256 * KiB) / probeBytes), 1));
    const affordableCount = Math.floor(capacity / (tableBytes + (cost.perByte + 1) * probeBytes));
    const batchSize = clamp(affordableCount, 1, Math.min(endProbe - probe, batchLimit));
    const batch = Array.from({ length: batchSize }, (_, index) => {
      // The jitter keeps the probes from aliasing with a periodic pattern in the data.
      const jitteredProbe = probe + index + (((probe + index) * GOLDEN_RATIO) % 1);
      const position = roundDown(Math.floor((jitteredProbe / probeCount) * data.length), recordSize ?? 1);
      return data.slice(position, position + probeBytes);
    });
    arena.top = top;
    const start = arena.allocate(batchSize * probeBytes + READ_PADDING_BYTES);
    await io.readContiguous(batch.flat(), start);
    // The whole records of all probes are moved together, and so are indexed in one call.
    let end = start;
    let address = start;
    for (const length of batch.map(sumLengths)) {
      const skippedBytes = terminator === undefined ? 0 : arena.view(address, length).indexOf(terminator) + 1;
      const span = codec.findRecords(address + skippedBytes, length - skippedBytes, recordsPerProbe);
      arena.bytes.copyWithin(end, span.address, span.address + span.bytes);
      end += span.bytes;
      address += length;
    }
    const block = codec.indexRecords(codec.findRecords(start, end - start, batchSize * recordsPerProbe));
    lists.push(packBlockKeys(arena, block, maxKeyBytes));
    // A probe that long records have enlarged covers the next ones, each of which would read those records again.
    probe += batchSize + Math.floor((Math.max(probeBytes - minProbeBytes, 0) * probeCount) / data.length);
    if (block.count < batchSize) probeBytes *= 2;
    else if (block.count === batchSize * recordsPerProbe)
      probeBytes = Math.max(probeBytes >> 1, minProbeBytes);
  }
  return joinPackedKeys(lists);
}
