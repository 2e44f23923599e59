// Reads from other nodes. Each worker has its own connections, and receives the bytes directly into its arena.
import { type ErrorCode, getErrorCode, getErrorMessage, TsortError } from '../../errors.ts';
import { getShareStart, MiB } from '../../numbers.ts';
import { evaluateScript } from '../../workers/evaluate-script.ts';
import { ExtentList, type RemoteLocation, sumLengths } from '../location.ts';
import type { DriverContext, StorageDriver, Transfer } from './driver.ts';

/** The code, heap and socket buffers of the client on one thread. */
export const REMOTE_CLIENT_BYTES = 8 * MiB;
/** A read is divided into batches of this size, each of which has a share from every node. */
const BATCH_BYTES = 8 * MiB;

export interface RemoteFailure {
  address: string;
  reason: string;
  isLost: boolean;
}

/** What the script of `RemoteClientSettings` exports. */
export interface RemoteClientModule {
  createClient(
    options: never,
    onFailure: (failure: RemoteFailure) => void,
  ): {
    /** It queues requests in the order of the calls, and has several in flight. */
    read(address: string, slices: [string, number, number][], targets: Uint8Array[]): Promise<void>;
    close(): void;
  };
}

const modulesByScript = new Map<string, RemoteClientModule>();

export class RemoteDriver implements StorageDriver<RemoteLocation> {
  private readonly client: ReturnType<RemoteClientModule['createClient']>;

  constructor(private readonly context: DriverContext) {
    const { script, options } = context.remoteClient!;
    const { parentPort } = process.getBuiltinModule('node:worker_threads');
    this.client = modulesByScript
      .getOrInsertComputed(script, evaluateScript<RemoteClientModule>)
      .createClient(options as never, (failure) => parentPort!.postMessage(failure));
  }

  disconnect(): void {
    this.client.close();
  }

  /** All batches are requested ahead. Reading node by node, or from the same node first, would queue all readers at one link. */
  async read(transfers: readonly Transfer<RemoteLocation>[]): Promise<void> {
    const { arena, counters } = this.context;
    const startTime = process.uptime();
    const nodes = Array.from(
      Map.groupBy(transfers, ({ location }) => location.address),
      ([address, group]) => ({
        address,
        sources: new ExtentList(group),
        targets: new ExtentList(group.map((transfer) => ({ ...transfer, offset: transfer.address }))),
      }),
    );
    nodes.push(...nodes.splice(0, Math.floor(Math.random() * nodes.length)));
    const batchCount = Math.ceil(sumLengths(transfers) / BATCH_BYTES);
    const reads = Array.from({ length: batchCount }, (_, batch) =>
      nodes.map(({ address, sources, targets }) => {
        const start = getShareStart(sources.length, batchCount, batch);
        const end = getShareStart(sources.length, batchCount, batch + 1);
        return this.client.read(
          address,
          sources
            .slice(start, end)
            .map(({ location, offset, length }) => [(location as RemoteLocation).resource, offset, length]),
          targets.slice(start, end).map(({ offset, length }) => arena.view(offset, length)),
        );
      }),
    ).flat();
    // The arena is reused, so every read must have ended, also after a failure.
    const failure = (await Promise.allSettled(reads)).find((read) => read.status === 'rejected');
    // The client's bundle has its own TsortError class.
    if (failure)
      throw new TsortError(
        (getErrorCode(failure.reason) ?? 'INTERNAL') as ErrorCode,
        getErrorMessage(failure.reason),
      );
    counters.bytesFetched += sumLengths(transfers);
    counters.fetchSeconds += process.uptime() - startTime;
  }
}
