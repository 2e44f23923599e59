// Makes sequential inputs readable by tasks. A task reads a pipe by itself, and any other stream from a ring buffer
// that the calling thread fills.
import { MiB } from '../numbers.ts';
import type { Scope } from '../scope.ts';
import { createAsyncWait } from '../workers/synchronization.ts';
import { createStreamLocation, RingBuffer } from './drivers/stream.ts';
import { copyToSharedMemory, type Extent, type SequentialLocation, type StreamLocation } from './location.ts';
import type { StreamInput } from './stream-input.ts';

/** Lets the decoder of a job's first input run two blocks ahead of the tasks, since it is their bottleneck. */
const DECODER_RING_BYTES = 4 * MiB;

/** The rest of an input: `extents`, and then `location`. Dispose of it once a task has read it to its end. */
export interface OpenStream extends Disposable {
  extents: Extent[];
  location: SequentialLocation;
}

export class StreamFeeder {
  /** Rings are reused, since shared memory is freed only when every thread has collected its garbage. */
  private readonly unusedRings: StreamLocation[] = [];

  private readonly openStreams = new Map<StreamInput, OpenStream>();

  /** `onError` receives the error of a stream, which no task sees. */
  constructor(
    private readonly scope: Scope,
    private readonly onError: (error: unknown) => void,
  ) {}

  /** If the input was opened before, it continues after its `extents`, which the caller must have read. */
  async open(input: StreamInput): Promise<OpenStream> {
    const opened = this.openStreams.get(input);
    if (opened) return { ...opened, extents: [] };
    return this.openStreams.getOrInsert(input, await this.start(input));
  }

  private async start(input: StreamInput): Promise<OpenStream> {
    const head = await input.peek(0);
    const { name, pipe } = input;
    if (pipe && !input.ended) {
      const extents = [copyToSharedMemory(name, head)];
      return { extents, location: pipe, [Symbol.dispose]: () => {} };
    }
    const ringBytes =
      this.openStreams.size === 0 && input.sequentialFileBytes ? DECODER_RING_BYTES : undefined;
    const location = { ...(this.unusedRings.pop() ?? createStreamLocation(name, ringBytes)), name };
    const ring = new RingBuffer(location, createAsyncWait(this.scope.throwIfEnded));
    ring.reset();
    const copyToRing = async (): Promise<void> => {
      for await (const chunk of input.readChunks()) await ring.write(chunk);
      ring.end();
    };
    copyToRing().catch(this.onError);
    return { extents: [], location, [Symbol.dispose]: () => void this.unusedRings.push(location) };
  }
}
