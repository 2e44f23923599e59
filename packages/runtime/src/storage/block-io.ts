import type { Arena } from '../memory/arena.ts';
import { roundUp } from '../numbers.ts';
import { ObjectDriver } from '../s3/read-driver.ts';
import { UploadDriver } from '../s3/upload-driver.ts';
import { waitBlocking } from '../workers/synchronization.ts';
import { CompressedDriver } from './drivers/compressed.ts';
import {
  createIoCounters,
  type DriverContext,
  type IoCounters,
  type IoHost,
  type StorageDriver,
  type Transfer,
} from './drivers/driver.ts';
import { FileDriver } from './drivers/file.ts';
import { MemoryDriver } from './drivers/memory.ts';
import { PipeDriver } from './drivers/pipe.ts';
import { RemoteDriver } from './drivers/remote.ts';
import { createStreamDriver } from './drivers/stream.ts';
import {
  type Extent,
  isDirect,
  READ_ALIGNMENT,
  type SequentialLocation,
  type StorageLocation,
} from './location.ts';

/** A direct read needs this much arena space beyond the bytes that were requested. */
export const READ_PADDING_BYTES = 3 * READ_ALIGNMENT;

/** Opening thousands of small files takes too long for the calling thread's event loop. */
const FILES_PER_CHECKPOINT = 128;

type DriverFactory = (context: DriverContext) => StorageDriver<never>;

const createFileDriver: DriverFactory = (context) => new FileDriver(context);

/** The registry of storage drivers. */
const DRIVER_FACTORIES: Record<StorageLocation['kind'], DriverFactory> = {
  path: createFileDriver,
  open: createFileDriver,
  compressed: (context) => new CompressedDriver(context),
  memory: (context) => new MemoryDriver(context),
  pipe: (context) => new PipeDriver(context),
  stream: createStreamDriver,
  remote: (context) => new RemoteDriver(context),
  object: (context) => new ObjectDriver(context),
  upload: (context) => new UploadDriver(context),
};

const BLOCKING_HOST: IoHost = {
  mayBlock: true,
  isLargeJob: false,
  waitForChange: waitBlocking,
  checkpoint: async () => {},
};

/** Returns the lowest address from `address` on at which the extent can be read without overwriting earlier bytes. */
function getReadAddress({ location, offset }: Extent, address: number): number {
  return isDirect(location) ? roundUp(address, READ_ALIGNMENT) + (offset % READ_ALIGNMENT) : address;
}

/** Moves bytes between one thread's arena and any storage, at any alignment. Disposing of it closes its files. */
export class BlockIo implements Disposable {
  private readonly context: DriverContext;
  private readonly drivers = new Map<StorageLocation['kind'], StorageDriver>();

  constructor(arena: Arena, host = BLOCKING_HOST) {
    this.context = { ...host, arena, counters: createIoCounters() };
  }

  /** Reads the extents back to back, and returns their length. It may overwrite READ_PADDING_BYTES after them. */
  async readContiguous(extents: readonly Extent[], address: number): Promise<number> {
    const transfers: Transfer[] = [];
    const memory = this.getDriver('memory') as MemoryDriver;
    let end = address;
    for (let index = 0; index < extents.length; index++) {
      const extent = extents[index]!;
      const { location, offset, length } = extent;
      // A range has a short slice in each of hundreds of runs, and memory gains nothing from batching them.
      if (location.kind === 'memory') memory.readExtent(location, offset, length, end);
      else if (isDirect(location)) {
        // This overwrites the space of the following extents, so those that are not direct are read afterwards.
        const readAddress = getReadAddress(extent, end);
        await this.readTransfers([{ location, offset, length, address: readAddress }]);
        if (readAddress !== end) this.context.arena.bytes.copyWithin(end, readAddress, readAddress + length);
      } else {
        transfers.push({ location, offset, length, address: end, followingBytes: extent.followingBytes });
      }
      end += length;
    }
    await this.readTransfers(transfers);
    return end - address;
  }

  /** Reads each extent to a new allocation that suits its alignment, which saves a copy. Returns their addresses. */
  async readScattered(extents: readonly Extent[]): Promise<number[]> {
    const { arena } = this.context;
    const transfers = extents.map((extent): Transfer => {
      const { location, offset, length } = extent;
      const address = getReadAddress(extent, arena.top);
      const end = isDirect(location) ? roundUp(address + length, READ_ALIGNMENT) : address + length;
      arena.allocate(end - arena.top, 1);
      return { location, offset, length, address };
    });
    await this.readTransfers(transfers);
    return transfers.map(({ address }) => address);
  }

  /** Reads the next `length` bytes of a pipe or stream, or fewer if it ends first. */
  readNext(location: SequentialLocation, address: number, length: number): Promise<number> {
    return this.getDriver(location.kind).readNext!(location, address, length);
  }

  /** Direct I/O is used only if `address` and the extent's offset are congruent modulo READ_ALIGNMENT. */
  write({ location, offset, length }: Extent, address: number): Promise<void> | void {
    return this.getDriver(location.kind).write!({ location, offset, length, address });
  }

  /** Returns the counters since the last call. */
  takeCounters(): IoCounters {
    const { counters } = this.context;
    this.context.counters = createIoCounters();
    return counters;
  }

  /** Closes the connections, which unlike files outlast a task. */
  disconnect(): void {
    for (const driver of this.drivers.values()) driver.disconnect?.();
  }

  [Symbol.dispose](): void {
    for (const driver of this.drivers.values()) driver.close?.();
  }

  private async readTransfers(transfers: readonly Transfer[]): Promise<void> {
    const kind = transfers[0]?.location.kind;
    if (kind === undefined) return;
    if (kind === 'path' && transfers.length > FILES_PER_CHECKPOINT) {
      for (let index = 0; index < transfers.length; index += FILES_PER_CHECKPOINT) {
        await this.readTransfers(transfers.slice(index, index + FILES_PER_CHECKPOINT));
        await this.context.checkpoint();
      }
      return;
    }
    if (transfers.every(({ location }) => location.kind === kind))
      return this.getDriver(kind).read!(transfers);
    for (const group of Map.groupBy(transfers, ({ location }) => location.kind).values())
      await this.readTransfers(group);
  }

  private getDriver(kind: StorageLocation['kind']): StorageDriver {
    return this.drivers.getOrInsertComputed(
      kind,
      () => DRIVER_FACTORIES[kind](this.context) as StorageDriver,
    );
  }
}
