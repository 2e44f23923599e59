// Writes the results of a stage's tasks to one destination, in index order.
//
// Tasks take turns on a cursor in shared memory. A task whose length is known only advances the cursor in its turn,
// and then writes at its own position, in parallel with the others. A task of unknown length first produces into a
// buffer to learn it. The turn is held during the write only for a pipe or stream, or if that buffer overflows.
import { TsortError } from '../errors.ts';
import { READ_ALIGNMENT } from '../storage/location.ts';
import { createSharedCell, incrementAndNotify, waitForTicket } from '../workers/synchronization.ts';
import type { TaskContext } from '../workers/task.ts';
import { BufferedWriter, type Producer, type WriteSizes } from './buffered-writer.ts';
import {
  type Destination,
  isSeekableDestination,
  isSplitAtRecords,
  locateExtent,
  type OutputPosition,
} from './destination.ts';

/** The output as the tasks of one stage receive it. */
export interface StageOutput extends WriteSizes {
  destination: Destination;
  turn: Int32Array;
  /** The fields of an OutputPosition. Only the task whose turn it is accesses them. */
  cursor: Float64Array;
}

/** The calling thread's side of an output, which may be written by several stages in succession. */
export class OutputSequence {
  private readonly cursor = new Float64Array(new SharedArrayBuffer(3 * Float64Array.BYTES_PER_ELEMENT));

  constructor(
    readonly destination: Destination,
    private readonly sizes: WriteSizes,
  ) {}

  /** The number of bytes that the completed stages have written. */
  get byteLength(): number {
    return this.cursor[0]!;
  }

  startStage(): StageOutput {
    const { bufferedWriteBytes, directWriteBytes } = this.sizes;
    const { destination, cursor } = this;
    return { destination, cursor, turn: createSharedCell(), bufferedWriteBytes, directWriteBytes };
  }
}

/** Throws unless a count of bytes is the expected one. `action` is a past participle, such as 'written'. */
export function requireByteCount(action: string, actualBytes: number, expectedBytes: number): void {
  if (actualBytes === expectedBytes) return;
  const message = `${actualBytes} bytes were ${action}, but ${expectedBytes} were expected; the output is discarded`;
  throw new TsortError('INTERNAL', message);
}

/** A task's position in the output, and whether it must pass the turn on after writing. */
interface OutputClaim {
  cursor: OutputPosition;
  holdsTurn: boolean;
}

export interface TaskOutput {
  output: StageOutput;
  taskIndex: number;
  /** The exact length of the task's result, if that is known before it is produced. */
  expectedBytes: number | undefined;
  /** How much the task may produce before its turn. It is not allocated if the task can write in parallel. */
  aheadBytes: number;
}

function passTurn(output: StageOutput, { position, partIndex, partStart }: OutputPosition): void {
  output.cursor.set([position, partIndex, partStart]);
  incrementAndNotify(output.turn);
}

async function claimOutput(
  context: TaskContext,
  { output, taskIndex }: TaskOutput,
  byteLength: number,
): Promise<OutputClaim> {
  const { destination } = output;
  await waitForTicket(context.waitForChange, output.turn, taskIndex);
  const [position = 0, partIndex = 0, partStart = 0] = output.cursor;
  const cursor: OutputPosition = { position, partIndex, partStart };
  const endsPart = isSplitAtRecords(destination) && locateExtent(destination, cursor).length < byteLength;
  const holdsTurn = !isSeekableDestination(destination) || byteLength === Infinity || endsPart;
  if (!holdsTurn) passTurn(output, { ...cursor, position: position + byteLength });
  return { cursor, holdsTurn };
}

/**
 * Writes the result of one task, and returns its length. `createProducer` may use all of the arena above its top.
 */
export async function writeTaskOutput(
  context: TaskContext,
  task: TaskOutput,
  createProducer: () => Promise<Producer>,
): Promise<number> {
  const { output, expectedBytes } = task;
  const { destination } = output;
  const splitsAtRecords = isSplitAtRecords(destination);
  const isPositional = expectedBytes !== undefined && isSeekableDestination(destination) && !splitsAtRecords;
  const earlyClaim = isPositional ? await claimOutput(context, task, expectedBytes) : undefined;

  // Record boundaries are not known inside bytes that were produced ahead.
  const aheadBytes = isPositional || splitsAtRecords ? 0 : task.aheadBytes;
  const writer = new BufferedWriter(context, output);
  const aheadAddress = context.arena.allocate(aheadBytes && aheadBytes + READ_ALIGNMENT);
  const producer = await createProducer();
  writer.start(producer);
  const producedBytes = aheadBytes > 0 ? await writer.produceAhead(aheadAddress, aheadBytes) : undefined;
  const byteLength = expectedBytes ?? producedBytes ?? Infinity;
  const { cursor, holdsTurn } = earlyClaim ?? (await claimOutput(context, task, byteLength));

  const start = cursor.position;
  while (cursor.position - start < byteLength && !writer.isDrained) {
    const extent = locateExtent(destination, cursor);
    const length = Math.min(extent.length, start + byteLength - cursor.position);
    cursor.position += await writer.fill({ ...extent, length }, context.reportProgress);
    if (!splitsAtRecords) continue;
    const recordTail = { ...extent, offset: extent.offset + length, length: producer.getPendingBytes() };
    cursor.position += await writer.fill(recordTail, context.reportProgress);
  }
  const writtenBytes = cursor.position - start;
  if (expectedBytes !== undefined)
    requireByteCount('written', writtenBytes + Number(await writer.hasExcessBytes()), expectedBytes);
  if (holdsTurn) passTurn(output, cursor);
  return writtenBytes;
}
