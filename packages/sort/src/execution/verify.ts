import fs from 'node:fs';
import { keepsOneRecord, preservesSize } from '@ts/merge/engine';
import { createSource, type Dataset, type Source } from '@ts/records/engine';
import {
  getFinalOutput,
  getPartLocation,
  type JobOptions,
  type ObjectLocation,
  type Output,
  openCompressedFile,
  type StorageLocation,
  sum,
  sumLengths,
  TsortError,
} from '@ts/runtime';
import { type Summary, summarize } from '@ts/valsort';
import type { Engine } from './engine.ts';

export function requireRereadable(output: Output): void {
  const target = getFinalOutput(output);
  if (target.kind === 'stream' ? target.listWrittenObjects : target.directory !== undefined) return;
  throw new TsortError(
    'INVALID_OPTION',
    '--verify reads the output back before it is published, so that must be a file, a directory of parts or an S3 prefix',
  );
}

async function listWrittenFiles(
  output: Output,
): Promise<(ObjectLocation | (StorageLocation & { path: string }))[]> {
  if (output.kind === 'stream') return output.listWrittenObjects!();
  if (output.kind === 'parts')
    return Array.from({ length: output.parts.count }, (_, index) => getPartLocation(output.parts, index));
  return output.kind === 'file' ? [{ ...output.location, path: output.partialPath }] : [];
}

async function listOutputSources(
  { scope, plan }: Engine,
  output: Output,
  headerBytes: number,
): Promise<Source[]> {
  const compression = output.kind === 'stream' ? output.compressor?.compression : undefined;
  return (await listWrittenFiles(getFinalOutput(output))).map((location): Source => {
    const { name } = location;
    if (!compression) {
      const { size } = 'path' in location ? fs.statSync(location.path) : location;
      return createSource(name, [{ location, offset: headerBytes, length: size - headerBytes }]);
    }
    const stream = openCompressedFile(scope, location, compression, {
      threads: plan.threadCount,
      memory: plan.memoryBytes,
    });
    async function skipHeader(): Promise<number> {
      await stream.peek(headerBytes);
      stream.take(headerBytes);
      return 1;
    }
    return { name, extents: [], stream, start: skipHeader };
  });
}

function findProblem({ plan, recorder }: Engine, summary: Summary, isShuffled: boolean): string | undefined {
  const { outputCount } = recorder.tally;
  const expectedChecksum = BigInt.asUintN(128, recorder.inputChecksum);
  if (summary.unordered > 0n && !isShuffled) return `record ${summary.firstUnordered + 1n} is out of order`;
  if (preservesSize(plan) && summary.checksum !== expectedChecksum)
    return `its checksum is ${summary.checksum.toString(16)}, but the input's is ${expectedChecksum.toString(16)}`;
  return summary.records === BigInt(outputCount)
    ? undefined
    : `it has ${summary.records} records, but ${outputCount} were written`;
}

/** Reads back the unpublished output, and checks its order, its number of records and, if it has all of the input's, their checksum. */
export async function verifyOutput(
  engine: Engine,
  input: Dataset,
  output: Output,
  { signal, onProgress }: JobOptions,
): Promise<void> {
  const { plan, recorder } = engine;
  const sources = await listOutputSources(engine, output, input.header.length);
  const byteLength = sources.some(({ stream }) => stream)
    ? undefined
    : sum(sources, ({ extents }) => sumLengths(extents));
  const isShuffled = input.format.layout === 'shuffled';
  const summary = await recorder.timeStage('verify', (countBytes) => {
    countBytes(byteLength ?? recorder.inputBytes);
    return summarize(
      { format: isShuffled ? input.format : input.resultFormat, sources, byteLength },
      { signal, onProgress, unique: keepsOneRecord(plan.combiner), threads: plan.threadCount },
    );
  });
  const problem = findProblem(engine, summary, isShuffled);
  if (problem)
    throw new TsortError('DATA_DAMAGED', `the output failed verification and is discarded: ${problem}`);
}
