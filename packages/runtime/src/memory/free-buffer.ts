/**
 * Frees the memory of `bytes` immediately, and detaches every view of it. V8 otherwise lets about 100 MiB of
 * unreachable buffers accumulate, which exceeds a small budget. `bytes` must not be a slice of Buffer's shared pool.
 */
export function freeBuffer(bytes: ArrayBufferView): void {
  (bytes.buffer as ArrayBuffer).transfer(0);
}
