// Uploads a data set from this machine to the nodes, and downloads one.
import { RECORD_BYTES, readChunks } from '@ts/records/engine';
import {
  computeCrc32,
  getErrorCode,
  getShareStart,
  getTotalSize,
  type Input,
  type InputSource,
  isSeekable,
  MiB,
  type OutputTarget,
  openInputs,
  openOutput,
  requireFreeSpace,
  requireUnchanged,
  Scope,
  sum,
  trackProgress,
  writeChunk,
} from '@ts/runtime';
import { ShuffleClient } from '@ts/shuffle';
import { requireDigest } from '../activities/checksum.ts';
import type { ClusterConfig } from '../config.ts';
import { formatPartFileName, type Part, type SourceInfo } from '../datasets/manifest.ts';
import { SourceDescriber } from '../datasets/source-info.ts';
import type { WriteRequest } from '../job-messages.ts';
import { getPartResource } from '../node/shuffle-resources.ts';
import type { LiveNode, PartLocation } from '../protocol.ts';
import type { Controls } from './temporal.ts';

const CHUNK_BYTES = 8 * MiB;
const FIRST_STREAM_PART_BYTES = 80_000 * RECORD_BYTES;
const STREAM_PARTS_PER_DOUBLING = 2;

function withShuffle<Result>(
  config: ClusterConfig,
  { signal }: Controls,
  work: (scope: Scope, shuffle: ShuffleClient) => Promise<Result>,
): Promise<Result> {
  return Scope.run(signal, (scope) => {
    const shuffle = new ShuffleClient(config);
    scope.onRollback(() => shuffle.close());
    return work(scope, shuffle);
  });
}

/** Sort Benchmark records are split at record boundaries. Without a total, parts grow, so that they stay few and even. */
function getPartBytes(totalBytes: number | undefined, nodeCount: number, part: number): number {
  if (totalBytes === undefined)
    return FIRST_STREAM_PART_BYTES * 2 ** Math.floor(part / (STREAM_PARTS_PER_DOUBLING * nodeCount));
  const unit = totalBytes % RECORD_BYTES === 0 ? RECORD_BYTES : 1;
  return (
    unit *
    (getShareStart(totalBytes / unit, nodeCount, part + 1) -
      getShareStart(totalBytes / unit, nodeCount, part))
  );
}

async function* readInputs(inputs: readonly Input[], describer: SourceDescriber): AsyncGenerator<Uint8Array> {
  for (const input of inputs)
    yield* describer.describeFile(
      input.name,
      isSeekable(input) ? readChunks([input], Infinity, CHUNK_BYTES) : input.readChunks(),
    );
}

/** Uploads one part of equal size to each node or, if the input's size is not known, parts to the nodes in turn. */
export function uploadParts(
  config: ClusterConfig,
  sources: InputSource | readonly InputSource[],
  { setName, generation }: WriteRequest,
  job: string,
  nodes: readonly LiveNode[],
  controls: Controls,
): Promise<{ parts: Part[]; source: SourceInfo }> {
  return withShuffle(config, controls, async (scope, shuffle) => {
    // The records of a named file may begin with any bytes, so only its name shows that it is compressed.
    const detectsCompression = [sources]
      .flat()
      .every((source) => typeof source !== 'string' && !(source instanceof Uint8Array));
    const inputs = await openInputs(scope, sources, { io: 'buffered', detectsCompression });
    const totalBytes = getTotalSize(inputs);
    const advance = trackProgress(controls, 'put', totalBytes);
    const describer = new SourceDescriber();
    const chunks = readInputs(inputs, describer);
    let unsent: Uint8Array = new Uint8Array();
    const hasMore = async (): Promise<boolean> => {
      for (let isEnded = false; unsent.length === 0 && !isEnded;) {
        const { value, done = false } = await chunks.next();
        [unsent, isEnded] = [value ?? unsent, done];
      }
      return unsent.length > 0;
    };
    const parts: Part[] = [];
    while (
      (await hasMore())
        ? totalBytes === undefined || parts.length < nodes.length
        : parts.length < (totalBytes === undefined ? 1 : nodes.length)
    ) {
      const { name, address } = nodes[parts.length % nodes.length]!;
      const file = formatPartFileName(parts.length, generation, job, 0);
      const resource = getPartResource({ setName, file });
      const maxBytes = getPartBytes(totalBytes, nodes.length, parts.length);
      const part = { bytes: 0, crc32: 0, copies: [{ node: name, file }] };
      await scope.race(shuffle.write(address, resource, 0, new Uint8Array()));
      while (part.bytes < maxBytes && (await hasMore())) {
        const chunk = unsent.subarray(0, maxBytes - part.bytes);
        await scope.race(shuffle.write(address, resource, part.bytes, chunk));
        part.crc32 = computeCrc32(chunk, part.crc32);
        part.bytes += chunk.length;
        unsent = unsent.subarray(chunk.length);
        advance(chunk.length);
      }
      parts.push(part);
    }
    await requireUnchanged(inputs);
    return { parts, source: describer.source };
  });
}

/** Writes the parts to `target` in order. If a node fails during a part, the download resumes from another copy. */
export function downloadParts(
  config: ClusterConfig,
  setName: string,
  parts: readonly PartLocation[][],
  target: OutputTarget,
  controls: Controls,
): Promise<void> {
  return withShuffle(config, controls, async (scope, shuffle) => {
    const total = sum(parts, ([copy]) => copy!.bytes);
    const output = await openOutput(scope, target, { io: 'buffered' });
    if (output.kind === 'file') requireFreeSpace([{ directory: output.directory, bytes: total }]);
    const advance = trackProgress(controls, 'get', total);
    for (const [partIndex, copies] of parts.entries()) {
      let done = 0;
      let crc32 = 0;
      for (const [index, { address, file, bytes }] of copies.entries()) {
        const chunks = shuffle.stream(address, getPartResource({ setName, file }), bytes, CHUNK_BYTES, done);
        while (done < bytes) {
          const next = await scope.race(chunks.next()).catch((error) => {
            if (index + 1 === copies.length || controls.signal?.aborted || !getErrorCode(error)) throw error;
          });
          if (!next) break;
          const [, chunk] = next.value as [number, Uint8Array];
          crc32 = computeCrc32(chunk, crc32);
          await scope.race(writeChunk(output, chunk));
          done += chunk.length;
          advance(chunk.length);
        }
      }
      requireDigest(`part ${partIndex} of '${setName}'`, copies[0]!, { bytes: done, crc32 });
    }
    await output.commit();
  });
}
