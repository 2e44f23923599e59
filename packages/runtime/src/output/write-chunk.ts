// Writes to an output from the calling thread.
import { TsortError, wrapSystemError } from '../errors.ts';
import { transferAsync } from '../storage/drivers/pipe.ts';
import type { Output, PipeOutput } from './types.ts';

/** Appends `chunk` from the calling thread. The caller may reuse `chunk` afterwards. */
export async function writeChunk(
  output: Exclude<Output, PipeOutput> | Omit<PipeOutput, 'commit'>,
  chunk: Uint8Array,
  signal?: AbortSignal,
): Promise<void> {
  if (output.kind === 'parts')
    throw new TsortError('INVALID_OPTION', 'this output cannot be divided into parts');
  if (output.kind === 'stream') return output.write(chunk);
  for (let offset = 0; offset < chunk.length;) {
    signal?.throwIfAborted();
    const { fd, name } = output.location;
    const writing = transferAsync('write', fd, chunk.subarray(offset));
    offset += (await writing.catch((error) => Promise.reject(wrapSystemError(error, `write ${name}`)))) ?? 0;
  }
}

/** Writes `data` as the entire content of `output`, and commits it. */
export async function writeAndCommit(output: Output, data: Uint8Array | string): Promise<void> {
  await writeChunk(output, typeof data === 'string' ? Buffer.from(data) : data);
  await output.commit();
}
