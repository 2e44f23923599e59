/** glibc puts a large allocation 16 bytes into a page, so with this offset a buffer starts on the next cache line. */
const OFFSET_BYTES = 48;

/**
 * Allocates an uninitialized buffer that receives whole pages, as in a sequential read of a file. On AMD's Zen 3 and 4, a
 * copy is eight times as slow if its target is 1 to 31 bytes further into a page than its source.
 */
export function allocateCopyBuffer(byteLength: number): Buffer {
  return Buffer.allocUnsafeSlow(OFFSET_BYTES + byteLength).subarray(OFFSET_BYTES);
}
