import {
  type Destination,
  getFileCount,
  getFileLocation,
  MiB,
  preallocateFile,
  type TaskContext,
} from '@ts/runtime';

/** A header with its comments may be larger than a task's memory. */
const CHUNK_BYTES = MiB;

export interface PrepareOutputInput {
  destination: Destination;
  header: Uint8Array;
  /** The length of the records, if the output is one file that should be allocated before it is written. */
  preallocatedBytes: number | undefined;
}

/** Writes the header at the start of every file. */
export async function prepareOutput(
  { arena, io, checkpoint }: TaskContext,
  { destination, header, preallocatedBytes }: PrepareOutputInput,
): Promise<void> {
  const first = getFileLocation(destination, 0);
  if (preallocatedBytes && first.kind === 'open')
    preallocateFile(first.fd, destination.offset, preallocatedBytes);
  for (let offset = 0; offset < header.length; offset += CHUNK_BYTES) {
    const chunk = header.subarray(offset, offset + CHUNK_BYTES);
    arena.reset();
    const address = arena.store(chunk);
    for (let index = 0; index < getFileCount(destination); index++) {
      await io.write(
        { location: getFileLocation(destination, index), offset, length: chunk.length },
        address,
      );
      await checkpoint();
    }
  }
}
