import { closeSync, openSync, writeFileSync } from 'node:fs';

/** Returns a uniformly distributed number in [0, 1). */
export type Random = () => number;

/** Creates a deterministic generator (SplitMix32), so that every machine times the same inputs. */
export function createRandom(seed: number): Random {
  let state = seed;
  return () => {
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32;
  };
}

/** Returns a uniformly distributed integer in [0, `count`). */
export function sampleUniform(random: Random, count: number): number {
  return Math.floor(random() * count);
}

/** Returns an integer in [0, `count`) whose probability is roughly inversely proportional to its rank. */
export function sampleZipf(random: Random, count: number): number {
  return Math.floor((count + 1) ** random()) - 1;
}

export function writeChunks(path: string, chunks: Iterable<string | Uint8Array>): void {
  const fd = openSync(path, 'w');
  for (const chunk of chunks) writeFileSync(fd, chunk);
  closeSync(fd);
}
