// A pipe or stream that ends while it still fits in memory or the page cache can be sampled like a file, which sorts it
// about twice as fast as merging. So streams are spooled first. A longer one is read on from where spooling stopped.
// A compressed file that one thread decodes is sampled from its start instead, so that the other threads can partition it meanwhile.
import type { Source } from '@ts/records/engine';
import {
  type Extent,
  ExtentList,
  MAX_OPEN_STREAMS,
  type MemoryLocation,
  MiB,
  type OpenStream,
  releasePages,
  sum,
  sumLengths,
} from '@ts/runtime';
import { MEMORY_LOCATION_INDEX } from '../spill/run-allocator.ts';
import { RunStore } from '../spill/run-store.ts';
import type { SpoolInput } from '../tasks/spool-stream.ts';
import type { Engine } from './engine.ts';
import type { SortInput } from './sort-io.ts';

/** The spool and the runs that are made from it may exist at the same time. */
const SPOOL_SHARE = 0.45;
const MIN_SPOOL_BYTES = 8 * MiB;
/** A huge page that is partly released is split, so the spool is released in much larger steps. */
const RELEASE_STEP_BYTES = 32 * MiB;

/** Returns a function that frees the spool's memory up to an offset in the sources, so that the runs reuse its pages. */
function createSpoolRelease(sources: readonly Source[], memory: MemoryLocation): (offset: number) => void {
  // The offsets of the sources after an unfinished stream are not known yet.
  const knownCount = sources.findIndex(({ stream }) => stream) + 1 || sources.length;
  const spool = new ExtentList(sources.slice(0, knownCount).flatMap(({ extents }) => extents));
  let releasedOffset = 0;
  return (endOffset) => {
    if (endOffset - releasedOffset < RELEASE_STEP_BYTES) return;
    for (const { location, offset, length } of spool.slice(releasedOffset, endOffset))
      if (location === memory) releasePages(new Uint8Array(memory.buffer, offset, length));
    releasedOffset = endOffset;
  };
}

/** Copies streams to run storage, each by its own task, and returns them as sources that start with those copies. */
async function spoolSources(
  { pool, feeder }: Engine,
  sources: readonly Source[],
  { allocator, maxBytes }: Omit<SpoolInput, 'streams'>,
  onProgress: (byteLength: number) => void,
): Promise<Source[]> {
  const firstNumbers: number[] = [];
  const openStreams: OpenStream[] = [];
  for (const source of sources) {
    firstNumbers.push(await source.start());
    openStreams.push(await feeder.open(source.stream!));
  }
  const streams = openStreams.map(({ extents, location }) => ({ extents, stream: location }));
  const results = await pool.collectResults(
    'spoolStream',
    { streams, maxBytes, allocator },
    streams.length,
    onProgress,
  );
  return results.map(({ pieces, isEnded }, index): Source => {
    const { name, stream } = sources[index]!;
    const newExtents = pieces.map(
      ({ locationIndex, ...range }): Extent => ({ location: allocator.locations[locationIndex]!, ...range }),
    );
    const extents = [...sources[index]!.extents, ...newExtents];
    if (isEnded) openStreams[index]![Symbol.dispose]();
    return { name, extents, stream: isEnded ? undefined : stream, start: async () => firstNumbers[index]! };
  });
}

/** Returns the input with as many of its streams as possible replaced by their spooled bytes. */
export async function spoolStreams(engine: Engine, input: SortInput): Promise<SortInput> {
  const { plan, recorder } = engine;
  const cacheBytes = Math.min(plan.cacheBytes, plan.tempFreeBytes / 2);
  const maxBytes = Math.floor(SPOOL_SHARE * Math.max(plan.runMemoryBytes, cacheBytes));
  if (input.byteLength !== undefined || maxBytes < MIN_SPOOL_BYTES) return input;

  const { allocator } = new RunStore(engine, { expectedBytes: maxBytes });
  const advanceProgress = engine.startProgress('read', undefined);
  const sources = [...input.sources];
  let estimatedBytes: number | undefined;
  await recorder.timeStage('read ahead', async (countBytes) => {
    let spooledBytes = 0;
    const onProgress = (byteLength: number): void => {
      spooledBytes += byteLength;
      countBytes(byteLength);
      advanceProgress(byteLength);
    };
    if (sources.length === 1 && sources[0]!.stream!.sequentialFileBytes && plan.threadCount > 1) {
      [sources[0]] = (await spoolSources(
        engine,
        sources,
        { allocator, maxBytes: Math.min(plan.tuning.sampledStreamBytes, maxBytes) },
        onProgress,
      )) as [Source];
      const length = sources[0].stream?.estimateLength() ?? Infinity;
      if (length <= SPOOL_SHARE * plan.runMemoryBytes) {
        estimatedBytes = length;
        return;
      }
    }
    for (let index = 0; index < sources.length && spooledBytes < maxBytes; index++) {
      if (!sources[index]!.stream) continue;
      // Compressed files are read side by side. Pipes are not, since one writer may fill them in turn.
      const nextSources = sources.slice(index, index + Math.min(plan.threadCount, MAX_OPEN_STREAMS));
      const otherIndex = nextSources.findIndex(({ stream }) => !stream?.isCompressedFile);
      const batch = nextSources.slice(0, otherIndex < 0 ? undefined : Math.max(otherIndex, 1));
      const limits = { allocator, maxBytes: (maxBytes - spooledBytes) / batch.length };
      const spooled = await spoolSources(engine, batch, limits, onProgress);
      sources.splice(index, batch.length, ...spooled);
      if (spooled.some(({ stream }) => stream)) return;
    }
  });
  const byteLength = sources.some(({ stream }) => stream)
    ? undefined
    : sum(sources, ({ extents }) => sumLengths(extents));
  const onConsumed = createSpoolRelease(
    sources,
    allocator.locations[MEMORY_LOCATION_INDEX] as MemoryLocation,
  );
  return { ...input, sources, byteLength, estimatedBytes, onConsumed };
}
