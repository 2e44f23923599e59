import { copyBytes } from '@ts/records/assembly/bytes';

/**
 * Copies fixed-length records to another size. A record that grows ends in `suffix`, low byte first.
 * It writes up to 32 bytes past the last record.
 */
export function resizeRecords(
  source: usize,
  sourceSize: i32,
  target: usize,
  targetSize: i32,
  count: i32,
  suffix: i32,
): void {
  const keptLength = min(sourceSize, targetSize);
  for (let index = 0; index < count; index++, source += sourceSize, target += targetSize) {
    copyBytes(target, source, keptLength);
    store<u16>(target + keptLength, u16(suffix));
  }
}
