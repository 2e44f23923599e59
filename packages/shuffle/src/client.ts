import { setTimeout as sleep } from 'node:timers/promises';
import { type ErrorCode, getErrorCode, getErrorMessage, KiB, MiB, sum, TsortError } from '@ts/runtime';
import { Connection, type ConnectionOptions } from './connection.ts';
import { type Frame, MAX_BODY_BYTES, type Slice } from './frames.ts';
import { Semaphore } from './semaphore.ts';

/** The limit for all requests of one client: enough to saturate a link, with bounded memory. */
const MAX_BYTES_IN_FLIGHT = 16 * MiB;
/** The minimum weight of a request, which limits a client to 64 concurrent requests. */
const MIN_REQUEST_WEIGHT = 256 * KiB;
const MAX_CONNECTIONS_PER_PEER = 4;
const MAX_SLICES = 2048;
/**
 * A peer counts as lost after this many timeouts. Errors that occur immediately are retried up to MAX_ATTEMPTS times.
 */
const MAX_TIMEOUTS = 2;
const MAX_ATTEMPTS = 4;
const BASE_RETRY_DELAY_MS = 25;
const EMPTY_BODY = new Uint8Array();

interface Peer {
  idle: Connection[];
  slots: Semaphore;
  /** Increases when the peer is declared lost, which fails the requests that were queued before. */
  lossCount: number;
}

export interface ClientOptions extends ConnectionOptions {
  /** Is called when a request has failed and is sent again, and when its peer counts as lost. */
  onFailure?(address: string, reason: string, isLost: boolean): void;
}

/** Reads and writes other nodes' resources. Transfers run concurrently on one thread, with checksums and retries. */
export class ShuffleClient {
  /** The total size of the frame bodies sent and received. */
  bytesTransferred = 0;
  private readonly peers = new Map<string, Peer>();
  private readonly connections = new Set<Connection>();
  private readonly inFlight = new Semaphore(MAX_BYTES_IN_FLIGHT);
  private closed = false;

  constructor(private readonly options: ClientOptions) {}

  /**
   * Reads the slices contiguously into one target, or each into its own. No target is modified after the promise
   * settles.
   */
  async read(
    address: string,
    slices: readonly Slice[],
    target: Uint8Array | readonly Uint8Array[],
  ): Promise<void> {
    const requests: Promise<void>[] = [];
    let batch = { slices: [] as Slice[], targets: [] as Uint8Array[], byteLength: 0 };
    const sendBatch = (): void => {
      if (batch.byteLength > 0)
        requests.push(
          this.sendRequest(
            address,
            { kind: 'read', metadata: batch.slices, body: EMPTY_BODY },
            batch.targets,
          ),
        );
      batch = { slices: [], targets: [], byteLength: 0 };
    };
    let position = 0;
    for (const [index, [resource, offset, length]] of slices.entries()) {
      const sliceTarget = ArrayBuffer.isView(target) ? target.subarray(position) : target[index]!;
      position += length;
      for (let done = 0; done < length;) {
        const count = Math.min(length - done, MAX_BODY_BYTES - batch.byteLength);
        batch.slices.push([resource, offset + done, count]);
        batch.targets.push(sliceTarget.subarray(done, done + count));
        batch.byteLength += count;
        done += count;
        if (batch.byteLength === MAX_BODY_BYTES || batch.slices.length === MAX_SLICES) sendBatch();
      }
    }
    sendBatch();
    await settleAll(requests);
  }

  /**
   * Yields a resource's chunks with their offsets, reading one chunk ahead. A chunk is valid until the next is
   * requested.
   */
  async *stream(
    address: string,
    resource: string,
    length: number,
    chunkBytes: number,
    start = 0,
  ): AsyncGenerator<[number, Uint8Array]> {
    const buffers = [0, 1].map(() => Buffer.allocUnsafeSlow(Math.min(chunkBytes, length)));
    const readChunk = (offset: number): Promise<Uint8Array> => {
      const target = buffers.reverse()[0]!.subarray(0, Math.max(Math.min(chunkBytes, length - offset), 0));
      const reading = this.read(address, [[resource, offset, target.length]], target).then(() => target);
      reading.catch(() => {}); // The rejection is handled later, unless the caller stops iterating.
      return reading;
    };
    for (let offset = start, next = readChunk(start); offset < length; offset += chunkBytes) {
      const bytes = await next;
      next = readChunk(offset + chunkBytes);
      yield [offset, bytes];
    }
  }

  async write(address: string, resource: string, offset: number, bytes: Uint8Array): Promise<void> {
    const requests = Array.from(
      { length: Math.max(Math.ceil(bytes.length / MAX_BODY_BYTES), 1) },
      (_, index) => {
        const body = bytes.subarray(index * MAX_BODY_BYTES, (index + 1) * MAX_BODY_BYTES);
        return this.sendRequest(
          address,
          { kind: 'write', metadata: [[resource, offset + index * MAX_BODY_BYTES, body.length]], body },
          [],
        );
      },
    );
    await settleAll(requests);
  }

  close(): void {
    this.closed = true;
    for (const connection of this.connections)
      connection.close(new TsortError('ECANCELED', 'the shuffle client is closed'));
  }

  private sendRequest(address: string, frame: Frame, targets: Uint8Array[]): Promise<void> {
    const peer = this.peers.get(address) ?? {
      idle: [],
      slots: new Semaphore(MAX_CONNECTIONS_PER_PEER),
      lossCount: 0,
    };
    this.peers.set(address, peer);
    const { lossCount } = peer;
    const bytes = sum([frame.body, ...targets], (part) => part.length);
    const transferFrame = async (): Promise<void> => {
      const { kind, metadata } = await this.requestWithRetries(address, peer, lossCount, frame, targets);
      if (kind === 'error')
        throw new TsortError(
          (metadata as [ErrorCode, string])[0],
          `${address}: ${(metadata as string[])[1]}`,
        );
      this.bytesTransferred += bytes;
    };
    return peer.slots.run(1, () => this.inFlight.run(Math.max(bytes, MIN_REQUEST_WEIGHT), transferFrame));
  }

  private async requestWithRetries(
    address: string,
    peer: Peer,
    lossCount: number,
    frame: Frame,
    targets: Uint8Array[],
  ): Promise<Frame> {
    let cause: unknown = 'it stopped responding';
    for (
      let attempt = 0, timeouts = 0;
      attempt < MAX_ATTEMPTS && timeouts < MAX_TIMEOUTS && peer.lossCount === lossCount;
      attempt++
    ) {
      if (attempt > 0) await sleep(BASE_RETRY_DELAY_MS * 2 ** attempt);
      if (this.closed) throw new TsortError('ECANCELED', 'the shuffle client is closed');
      if (attempt > 0) this.options.onFailure?.(address, getErrorMessage(cause), false);
      const connection = this.acquireConnection(address, peer);
      try {
        const reply = await connection.request(frame, targets);
        if (connection.isExpired) connection.close(new TsortError('ECANCELED', 'the connection is renewed'));
        else peer.idle.push(connection);
        return reply;
      } catch (error) {
        if (getErrorCode(error) === 'EACCES')
          throw new TsortError('EACCES', `${address}: ${getErrorMessage(error)}`);
        if (getErrorCode(error) === 'ETIMEDOUT') timeouts++;
        cause = error;
      }
    }
    if (peer.lossCount === lossCount) this.options.onFailure?.(address, getErrorMessage(cause), true);
    peer.lossCount = Math.max(peer.lossCount, lossCount + 1);
    throw new TsortError('NODE_LOST', `cannot reach ${address}: ${getErrorMessage(cause)}`, { cause });
  }

  private acquireConnection(address: string, peer: Peer): Connection {
    peer.idle = peer.idle.filter((connection) => !connection.isClosed);
    const idle = peer.idle.pop();
    if (idle) return idle;
    for (const old of this.connections) if (old.isClosed) this.connections.delete(old);
    const connection = new Connection(address, this.options);
    this.connections.add(connection);
    return connection;
  }
}

/** Like Promise.all, but rejects only after every promise has settled. */
export async function settleAll<Result>(work: readonly Promise<Result>[]): Promise<Result[]> {
  await Promise.allSettled(work);
  return Promise.all(work);
}
