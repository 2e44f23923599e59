// WebAssembly has no prefetch instruction, so kernels load the cache lines that they are about to need.
// Independent loads overlap their cache misses, which a loop that copies or compares records does only in part.

export const CACHE_LINE_BYTES = 64;
/** More than this would leave the CPU cache again before it is used. */
export const MAX_PREFETCH_BYTES: usize = 4 << 20;

/** A kernel that prefetches must export this, or the compiler removes the loads. */
export let prefetchSum = 0;

/** Uses the sum of loaded bytes that are otherwise not needed. */
// @inline
export function keepLoads(sum: i32): void {
  prefetchSum += sum;
}

// @inline
export function prefetchBytes(start: usize, end: usize): void {
  let sum = 0;
  for (let cursor = start; cursor < end; cursor += CACHE_LINE_BYTES) sum += load<u8>(cursor);
  keepLoads(sum);
}
