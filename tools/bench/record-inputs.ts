// Declares the inputs of fixed-length records. Each function returns the file's name in the workspace.
import { readFileSync, writeFileSync } from 'node:fs';
import { GENSORT, TSORT } from '../shell.ts';
import { createRandom, type Random, writeChunks } from './random.ts';
import type { Workspace } from './workspace.ts';

/** The format and key of Sort Benchmark records. */
export const STANDARD_FLAGS = '--record-size 100 --by 0:10';
const RECORD_BYTES = 100;
export const RECORDS_PER_GIGABYTE = 1e7;
/** A multiple of every record size that is benchmarked: 8, 16, 37 and 1,000 bytes. */
const RANDOM_CHUNK_BYTES = 74_000;
const RANDOM_CHUNK_COUNT = 13_500;

export function declareGensortInput(workspace: Workspace, flags = '', gigabytes = 1): string {
  const recordCount = workspace.scaleCount(gigabytes * RECORDS_PER_GIGABYTE);
  return workspace.declareFile(
    `gensort${flags}-${gigabytes}GB.dat`,
    `${GENSORT} ${flags} ${recordCount} "$OUT"`,
  );
}

export function declareSortedInput(workspace: Workspace, flags = ''): string {
  const command = `${TSORT} sort ${STANDARD_FLAGS} ${flags} ${declareGensortInput(workspace)} -o "$OUT"`;
  return workspace.declareFile(`sorted${flags}.dat`, command);
}

/**
 * Declares gensort's records with the first `prefixBytes` of each replaced by those of another record. `sampleIndex`
 * chooses that record among the first `candidateCount`.
 */
export function declareRekeyedInput(
  workspace: Workspace,
  name: string,
  prefixBytes: number,
  sampleIndex: (random: Random, candidateCount: number) => number,
): string {
  const source = declareGensortInput(workspace);
  return workspace.declareFile(name, (path) => {
    const records = readFileSync(workspace.ensureFile(source));
    const candidateCount = workspace.scaleCount(1e6);
    const candidates = Buffer.from(records.subarray(0, candidateCount * RECORD_BYTES));
    const random = createRandom(1);
    for (let offset = 0; offset < records.length; offset += RECORD_BYTES) {
      const sourceOffset = RECORD_BYTES * sampleIndex(random, candidateCount);
      candidates.copy(records, offset, sourceOffset, sourceOffset + prefixBytes);
    }
    writeFileSync(path, records);
  });
}

/** Declares about 1 GB of random bytes. */
export function declareRandomBytes(workspace: Workspace): string {
  function* generateChunks(): Generator<Uint8Array> {
    const random = createRandom(2);
    for (let index = 0; index < workspace.scaleCount(RANDOM_CHUNK_COUNT); index++)
      yield new Uint8Array(new Uint32Array(RANDOM_CHUNK_BYTES / 4).map(() => random() * 2 ** 32).buffer);
  }
  return workspace.declareFile('random.dat', (path) => writeChunks(path, generateChunks()));
}
