// The threads that encrypt, checksum and copy a node's bytes, so that its main thread is free for Temporal.
import { addAbortListener, once } from 'node:events';
import net from 'node:net';
import { Worker } from 'node:worker_threads';
import { clamp, getErrorMessage, TsortError, wrapSystemError } from '@ts/runtime';
import { formatAddress, parseAddress, type ServerOptions } from '@ts/shuffle';
import { DONE_BYTES, IS_CANCELLED, type MainMethods, type ThreadMethods } from './messages.ts';
import { connectRpc, type RemoteCall } from './rpc.ts';
import threadScript from './thread-entry.ts?worker';

const CORES_PER_THREAD = 4;
/** A thread encrypts more than 1 GB/s. */
const MAX_THREADS = 12;
const PROGRESS_INTERVAL_MS = 200;

export class TransferThreads {
  /** Rejects if a thread dies. */
  readonly failed: Promise<never>;
  private readonly workers: Worker[];
  private readonly calls: RemoteCall<ThreadMethods>[];
  private callCount = 0;

  constructor(coreCount: number, methods: MainMethods) {
    // Only Linux divides the connections of one port among several listeners.
    const maxCount = process.platform === 'linux' ? MAX_THREADS : 1;
    this.workers = Array.from(
      { length: clamp(Math.floor(coreCount / CORES_PER_THREAD), 1, maxCount) },
      () => new Worker(threadScript, { eval: true, execArgv: [], stdout: true, stderr: true }),
    );
    this.failed = new Promise((_, reject) => {
      const fail = (cause: unknown): void =>
        reject(new TsortError('WORKER_DIED', `a transfer thread died: ${getErrorMessage(cause)}`));
      for (const worker of this.workers) worker.on('error', fail);
    });
    this.calls = this.workers.map((worker) => connectRpc(worker, methods, this.failed));
  }

  async listen({
    listen = '127.0.0.1:0',
    ...options
  }: Omit<ServerOptions, 'resources'>): Promise<{ host: string; port: number }> {
    const endpoint = parseAddress(listen);
    const reusePort = this.calls.length > 1;
    if (reusePort) {
      // Without this exclusive bind, another node's port would be shared instead of refused.
      await using probe = net.createServer().listen(endpoint);
      await once(probe, 'listening').catch((error) =>
        Promise.reject(wrapSystemError(error, `listen on ${listen}`)),
      );
      endpoint.port = (probe.address() as net.AddressInfo).port;
    }
    const [port] = await Promise.all(
      this.calls.map((call) => call('listen', { ...options, reusePort, listen: formatAddress(endpoint) })),
    );
    return { ...endpoint, port: port! };
  }

  /** Runs a method on the next thread. It settles only after the thread has stopped, also if `signal` aborts. */
  async run<Name extends 'computeDigest' | 'copyResource'>(
    method: Name,
    input: Omit<Parameters<ThreadMethods[Name]>[0], 'state'>,
    signal: AbortSignal,
    onProgress?: (doneBytes: number) => void,
  ): Promise<Awaited<ReturnType<ThreadMethods[Name]>>> {
    signal.throwIfAborted();
    const state = new Float64Array(new SharedArrayBuffer(16));
    using _timer = setInterval(() => onProgress?.(state[DONE_BYTES]!), PROGRESS_INTERVAL_MS);
    using _listener = addAbortListener(signal, () => state.set([1], IS_CANCELLED));
    return await this.calls[this.callCount++ % this.calls.length]!(method, { ...input, state } as never);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await Promise.all(this.workers.map((worker) => worker.terminate()));
  }
}
