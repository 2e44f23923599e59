// The task's side of reading an input in splits. ./run-splits.ts is the calling thread's side.
import {
  copySharedBytes,
  type Extent,
  ExtentList,
  findFirstIndex,
  incrementAndNotify,
  type MemoryLocation,
  type SequentialLocation,
  type TaskContext,
  waitForTicket,
} from '@ts/runtime';
import type { Codec } from '../codec.ts';
import { getRecordProblem, type RecordPosition, type RecordProblem } from '../record-error.ts';
import { type BlockLimits, BlockReader } from './block-reader.ts';
import type { Segment } from './segment-reader.ts';
import { findSplitStart } from './split-start.ts';

const SOURCES_PER_CHECKPOINT = 256;

/** One input, as plain data. It starts at a record boundary. */
export interface SplitSource {
  position: RecordPosition;
  extents: Extent[];
  stopOffset?: number;
  /** The byte offset of its first record in the records of all inputs. */
  inputOffset: number;
}

/** Seekable inputs, addressed as one sequence of bytes. Split n has the records that start in its `splitBytes`. */
export interface SeekableSplits {
  sources: SplitSource[];
  /** The offset of each source in the sequence, and then the length of the sequence. */
  sourceOffsets: Float64Array;
  splitBytes: number;
  /** If set, the stage has one task, which repeats this split from a verified record boundary. */
  retry?: { splitIndex: number; startOffset: number };
}

/** A pipe or stream. Tasks take turns to read one block each, and then work on their blocks in parallel. */
export interface StreamSplits extends SplitSource {
  stream: SequentialLocation;
  turn: Int32Array;
  /** The fields of StreamState. */
  state: Float64Array;
  /** Holds the bytes that one task read from the stream past the end of its block. */
  carry: MemoryLocation;
}

export type Splits = SeekableSplits | StreamSplits;

/** The offset of the next block in the extents or, if `carryLength` is not -1, in the carry buffer. */
type StreamState = [
  offset: number,
  carryLength: number,
  isStreamEnded: number,
  isEnded: number,
  totalBytes: number,
];
export const INITIAL_STREAM_STATE: StreamState = [0, -1, 0, 0, 0];

export interface SplitResult<Value> {
  /** The split's byte range in a sequence of seekable inputs. For a stream, only their difference has a meaning. */
  startOffset: number;
  endOffset: number;
  /** The bytes of its records, with any line ends that were added. */
  byteLength: number;
  recordCount: number;
  /** The number of the line after the split, and whether that is relative to the start of the split. */
  nextNumber: number;
  isNextNumberRelative: boolean;
  value?: Value;
  /** An invalid record, which is an error only if the split turns out to have started at a record boundary. */
  problem?: RecordProblem;
}

export interface SplitHandler<Value> {
  /** Whether one task reads all of a stream, and not one block. */
  readsWholeStream?: boolean;
  /** `precedingBytes` is how much of a stream was read before this split, so that blocks can grow with it. */
  getLimits(precedingBytes: number): BlockLimits;
  onBlock(reader: BlockReader): Promise<void> | void;
  finish(): Promise<Value> | Value;
}

/** Returns the segments of a split, and the offset in the sequence at which each starts. */
async function findSegments(
  { io, checkpoint }: TaskContext,
  codec: Codec,
  { sources, sourceOffsets, splitBytes, retry }: SeekableSplits,
  splitIndex: number,
  maxRecordBytes: number,
): Promise<{ segments: Segment[]; offsets: number[] }> {
  const start = retry?.startOffset ?? splitIndex * splitBytes;
  const end = (splitIndex + 1) * splitBytes;
  const segments: Segment[] = [];
  const offsets: number[] = [];
  let index = findFirstIndex(0, sources.length - 1, (source) => sourceOffsets[source + 1]! > start);
  do {
    const { position, extents, inputOffset, stopOffset = Infinity } = sources[index]!;
    const data = new ExtentList(extents);
    const sourceOffset = sourceOffsets[index]!;
    const findStart = async (offset: number): Promise<number> =>
      offset - sourceOffset >= stopOffset
        ? stopOffset
        : Math.min(await findSplitStart(codec, io, data, offset - sourceOffset, maxRecordBytes), stopOffset);
    const first = retry ? Math.max(start - sourceOffset, 0) : await findStart(start);
    offsets.push(sourceOffset + first);
    segments.push({
      position: first === 0 ? position : { name: position.name, number: 0, isRelative: true },
      extents: data.slice(first, Infinity),
      inputOffset: inputOffset + first,
      stopOffset: Math.max((await findStart(end)) - first, 0),
    });
    if (segments.length % SOURCES_PER_CHECKPOINT === 0) await checkpoint();
  } while (++index < sources.length && sourceOffsets[index]! < end);
  return { segments, offsets };
}

/** Reads one block in the task's turn, and leaves what follows it to the next task. */
async function readStreamBlock(
  context: TaskContext,
  codec: Codec,
  splits: StreamSplits,
  taskIndex: number,
  handler: SplitHandler<unknown>,
): Promise<BlockReader | undefined> {
  const { state, carry } = splits;
  await waitForTicket(context.waitForChange, splits.turn, taskIndex);
  const [offset, carryLength, isStreamEnded, isEnded, totalBytes] = [...state] as StreamState;
  let reader: BlockReader | undefined;
  if (!isEnded) {
    const extents = carryLength < 0 ? splits.extents : [{ location: carry, offset: 0, length: carryLength }];
    const segment: Segment = {
      position:
        taskIndex === 0 ? splits.position : { name: splits.position.name, number: 0, isRelative: true },
      extents: new ExtentList(extents).slice(offset, Infinity),
      inputOffset: splits.inputOffset + totalBytes,
      stream: isStreamEnded ? undefined : splits.stream,
    };
    reader = new BlockReader(codec, context.io, [segment], handler.getLimits(totalBytes));
    await reader.readBlock();
    const { unconsumedBytes, segment: source } = reader;
    const isLastTask = reader.isEnded || (handler.readsWholeStream ?? false);
    if (source.hasReadStream) copySharedBytes(Buffer.from(carry.buffer), 0, unconsumedBytes);
    state.set([
      source.hasReadStream ? 0 : offset + source.offset - unconsumedBytes.length,
      source.hasReadStream ? unconsumedBytes.length : carryLength,
      Number(!source.stream),
      Number(isLastTask),
      totalBytes + reader.span.bytes,
    ] satisfies StreamState);
    if (isLastTask) context.endStage();
  }
  incrementAndNotify(splits.turn);
  return reader;
}

/** Passes each block of one split to `handler`. The reader uses the arena above its top. */
export async function readSplit<Value>(
  context: TaskContext,
  codec: Codec,
  splits: Splits,
  taskIndex: number,
  handler: SplitHandler<Value>,
): Promise<SplitResult<Value>> {
  const result: SplitResult<Value> = {
    startOffset: 0,
    endOffset: 0,
    byteLength: 0,
    recordCount: 0,
    nextNumber: 0,
    isNextNumberRelative: true,
  };
  const handleBlock = async (reader: BlockReader): Promise<void> => {
    result.byteLength += reader.span.bytes;
    result.recordCount += reader.span.count;
    context.reportProgress(reader.span.bytes);
    await handler.onBlock(reader);
    await context.checkpoint();
  };
  try {
    let reader: BlockReader | undefined;
    if ('stream' in splits) {
      reader = await readStreamBlock(context, codec, splits, taskIndex, handler);
      if (!reader) return result;
      if (reader.span.count > 0) await handleBlock(reader);
      while (handler.readsWholeStream && (await reader.readBlock())) await handleBlock(reader);
      result.endOffset = result.byteLength - reader.addedBytes;
    } else {
      const limits = handler.getLimits(0);
      const splitIndex = splits.retry?.splitIndex ?? taskIndex;
      const { segments, offsets } = await findSegments(
        context,
        codec,
        splits,
        splitIndex,
        limits.maxRecordBytes,
      );
      result.startOffset = offsets[0]!;
      reader = new BlockReader(codec, context.io, segments, limits);
      while (await reader.readBlock()) await handleBlock(reader);
      result.endOffset = offsets.at(-1)! + reader.segment.offset;
    }
    result.nextNumber = reader.nextNumber;
    result.isNextNumberRelative = reader.origins.at(-1)!.isRelative ?? false;
    result.value = await handler.finish();
  } catch (error) {
    result.problem = getRecordProblem(error);
    if (!result.problem) throw error;
  }
  return result;
}
