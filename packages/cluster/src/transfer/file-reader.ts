// The reads with which a transfer thread serves a file. They are asynchronous, so that a slow disk does not stop its connections.
import fs from 'node:fs';
import { promisify } from 'node:util';
import { Arena, KiB, MiB, READ_ALIGNMENT, roundDown, roundUp, TsortError } from '@ts/runtime';
import { Semaphore } from '@ts/shuffle';

/** Shorter reads are the probes of a selection, which repeat and so gain from the page cache. */
const MIN_DIRECT_READ_BYTES = 64 * KiB;
/** One for each of libuv's threads. */
const SLOT_COUNT = 4;
const SLOT_BYTES = MiB;

const read = promisify(fs.read);

/** Reads at least `minLength` bytes, and fills `target` if the file is long enough. */
export async function readAtLeast(
  fd: number,
  offset: number,
  target: Uint8Array,
  minLength: number,
): Promise<void> {
  for (let done = 0; done < minLength;) {
    const { bytesRead } = await read(fd, target, done, target.length - done, offset + done);
    if (bytesRead === 0)
      throw new TsortError(
        'INPUT_CHANGED',
        `short read: expected ${minLength} bytes at offset ${offset}, got ${done}`,
      );
    done += bytesRead;
  }
}

function allocateSlots(): Buffer[] {
  // Unlike a Buffer, an arena starts at a known alignment.
  const arena = new Arena((SLOT_COUNT + 1) * SLOT_BYTES);
  return Array.from({ length: SLOT_COUNT }, () =>
    arena.view(arena.allocate(SLOT_BYTES, READ_ALIGNMENT), SLOT_BYTES),
  );
}

export class FileReader {
  private readonly semaphore = new Semaphore(SLOT_COUNT);
  private freeSlots: Buffer[] | undefined;

  /** Fills `target`. A run that was written with `directFd` is read with it, which keeps it out of the page cache. */
  read(
    { fd, directFd }: { fd: number; directFd?: number },
    offset: number,
    target: Uint8Array,
  ): Promise<void> {
    return directFd === undefined || target.length < MIN_DIRECT_READ_BYTES
      ? readAtLeast(fd, offset, target, target.length)
      : this.semaphore.run(1, () => this.readDirectly(directFd, offset, target));
  }

  private async readDirectly(fd: number, offset: number, target: Uint8Array): Promise<void> {
    this.freeSlots ??= allocateSlots();
    const slot = this.freeSlots.pop()!;
    try {
      for (let done = 0; done < target.length;) {
        const start = roundDown(offset + done, READ_ALIGNMENT);
        const length = Math.min(offset + target.length - start, SLOT_BYTES);
        await readAtLeast(fd, start, slot.subarray(0, roundUp(length, READ_ALIGNMENT)), length);
        done += slot.copy(target, done, offset + done - start, length);
      }
    } finally {
      this.freeSlots.push(slot);
    }
  }
}
