// The interface between BlockIo and one kind of storage.
import type { Arena } from '../../memory/arena.ts';
import type { WaitForChange } from '../../workers/synchronization.ts';
import type { StorageLocation } from '../location.ts';

/** The I/O on files, pipes and other nodes. Its fields are part of the `--stats` JSON. */
export interface IoCounters {
  bytesRead: number;
  bytesWritten: number;
  /** The part of `bytesRead` and `bytesWritten` that bypassed the page cache. */
  directBytesRead: number;
  directBytesWritten: number;
  readSeconds: number;
  writeSeconds: number;
  /** Bytes that were read from other nodes. */
  bytesFetched: number;
  fetchSeconds: number;
}

export function createIoCounters(): IoCounters {
  return {
    bytesRead: 0,
    bytesWritten: 0,
    directBytesRead: 0,
    directBytesWritten: 0,
    readSeconds: 0,
    writeSeconds: 0,
    bytesFetched: 0,
    fetchSeconds: 0,
  };
}

/** How a worker reaches other nodes: a bundled client, and the options of its `createClient`. */
export interface RemoteClientSettings {
  script: string;
  options: unknown;
}

/** How the thread that does the I/O may wait. */
export interface IoHost {
  /** False on the calling thread, where a pipe must not block the event loop. */
  mayBlock: boolean;
  isLargeJob: boolean;
  remoteClient?: RemoteClientSettings;
  waitForChange: WaitForChange;
  checkpoint(): Promise<void>;
}

export interface DriverContext extends IoHost {
  arena: Arena;
  counters: IoCounters;
}

/** One copy between `length` bytes at `offset` of a location, and `address` in the arena. */
export interface Transfer<Location extends StorageLocation = StorageLocation> {
  location: Location;
  offset: number;
  length: number;
  address: number;
  /** As in Extent. */
  followingBytes?: number;
}

/** Moves bytes between one thread's arena and one kind of storage. It implements the operations that apply. */
export interface StorageDriver<Location extends StorageLocation = StorageLocation> {
  /** Completes all transfers. They arrive together, so that a driver can batch or overlap them. */
  read?(transfers: readonly Transfer<Location>[]): Promise<void> | void;
  /** Reads the next bytes of a sequential location. Returns fewer than `length` only at its end. */
  readNext?(location: Location, address: number, length: number): Promise<number>;
  write?(transfer: Transfer<Location>): Promise<void> | void;
  /** Called at the end of each task. */
  close?(): void;
  /** Called after a job's last task, on a thread that outlasts the job. */
  disconnect?(): void;
}
