import { type InputSource, openInputs, type Scope, type SeekableInput } from '@ts/runtime';
import { createPartialRecordError } from './dataset.ts';
import { readHead, skipBytes } from './head.ts';

const RECORDS_PER_READ = 4096;

/** Yields fixed-length records one offset a time. It reads on the calling thread, so use it only for small inputs. */
export async function* readRecords(
  scope: Scope,
  sources: InputSource | readonly InputSource[],
  recordSize: number,
): AsyncGenerator<Buffer> {
  for (const input of await openInputs(scope, sources)) {
    for (let isAtEnd = false; !isAtEnd;) {
      const head = await readHead(input, RECORDS_PER_READ * recordSize);
      const { length } = head.bytes;
      if (length % recordSize !== 0)
        throw createPartialRecordError(input.name, length % recordSize, recordSize);
      for (let offset = 0; offset < length; offset += recordSize)
        yield head.bytes.subarray(offset, offset + recordSize);
      skipBytes(input, length);
      isAtEnd = head.isEntireInput;
    }
  }
}

/** Consumes and yields the next `length` bytes of the inputs. It reads on the calling thread. */
export async function* readChunks(
  inputs: readonly SeekableInput[],
  length: number,
  chunkBytes: number,
): AsyncGenerator<Buffer> {
  let remainingBytes = length;
  for (const input of inputs) {
    while (remainingBytes > 0 && input.extent.length > 0) {
      const { bytes } = await readHead(input, Math.min(remainingBytes, chunkBytes));
      skipBytes(input, bytes.length);
      remainingBytes -= bytes.length;
      yield bytes;
    }
  }
}
