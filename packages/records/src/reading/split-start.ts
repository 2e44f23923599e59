// Finds the record boundary at which a split starts, without reading the input before it.
import { type BlockIo, type ExtentList, KiB, MiB, READ_PADDING_BYTES, roundUp } from '@ts/runtime';
import type { Codec } from '../codec.ts';

const MIN_PROBE_BYTES = 4 * KiB;
const MAX_PROBE_BYTES = MiB;

/**
 * Returns the first record boundary at or after `offset`, or the length of `data` if there is none within
 * `maxDistance`. For CSV it is speculative: it may lie inside a quoted cell. It uses the arena above its top.
 */
export async function findSplitStart(
  codec: Codec,
  io: BlockIo,
  data: ExtentList,
  offset: number,
  maxDistance: number,
): Promise<number> {
  const { arena, traits } = codec;
  if (offset <= 0) return 0;
  if (traits.recordSize) return Math.min(roundUp(offset, traits.recordSize), data.length);
  if (!traits.findRecordStart) return data.length;
  const maxProbeBytes = Math.min(MAX_PROBE_BYTES, arena.freeBytes - READ_PADDING_BYTES);
  let probeBytes = MIN_PROBE_BYTES;
  // The byte before `offset` may be a terminator.
  for (let position = offset - 1; position < Math.min(offset + maxDistance, data.length);) {
    const bytesRead = await io.readContiguous(data.slice(position, position + probeBytes), arena.top);
    const start = traits.findRecordStart(arena.view(arena.top, bytesRead));
    if (start !== undefined) return position + start;
    position += bytesRead;
    probeBytes = Math.min(4 * probeBytes, maxProbeBytes);
  }
  return data.length;
}
