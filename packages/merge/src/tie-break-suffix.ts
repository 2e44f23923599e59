import { type Arena, KiB, type Producer } from '@ts/runtime';
import { getKernel } from './kernel.ts';

const BATCH_BYTES = 16 * KiB;

/** Fixed-length records gain one or two bytes at their end, which hold `suffix` in big-endian order, or lose them. */
export interface SuffixChange {
  sourceSize: number;
  targetSize: number;
  suffix?: number;
}

/** Returns the length that `byteLength` bytes of records have after the change. */
export function getChangedLength(byteLength: number, change: SuffixChange | undefined): number {
  return change ? (byteLength / change.sourceSize) * change.targetSize : byteLength;
}

/**
 * Allocates buffers, and returns a function that applies `change` to a producer's records. That producer can then be
 * created with all of the arena above its top.
 */
export function prepareSuffixChange(
  arena: Arena,
  change: SuffixChange | undefined,
): (source: Producer) => Producer {
  if (!change) return (source) => source;
  const { sourceSize, targetSize, suffix = 0 } = change;
  const kernel = getKernel(arena);
  const batchCount = Math.ceil(BATCH_BYTES / sourceSize);
  const sourceBuffer = arena.allocate(batchCount * sourceSize);
  const targetBuffer = arena.allocate(batchCount * targetSize);
  const littleEndianSuffix = targetSize - sourceSize === 2 ? (suffix >> 8) | (suffix << 8) : suffix;
  let [cursor, end] = [targetBuffer, targetBuffer];
  return (source) => ({
    async produce(address, capacity) {
      let length = 0;
      while (length < capacity) {
        if (cursor === end) {
          const count = (await source.produce(sourceBuffer, batchCount * sourceSize)) / sourceSize;
          if (count === 0) break;
          kernel.resizeRecords(sourceBuffer, sourceSize, targetBuffer, targetSize, count, littleEndianSuffix);
          [cursor, end] = [targetBuffer, targetBuffer + count * targetSize];
        }
        const byteLength = Math.min(end - cursor, capacity - length);
        arena.bytes.copyWithin(address + length, cursor, cursor + byteLength);
        cursor += byteLength;
        length += byteLength;
      }
      return length;
    },
    getPendingBytes: () => (end - cursor) % targetSize,
  });
}
