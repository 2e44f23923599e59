import { FRAME_HEADER_BYTES, type OperationOptions } from '@ts/records/engine';
import { freeBuffer, getErrorCode, KiB, TsortError, type UserOptions, validateOptions } from '@ts/runtime';
import { SORT_VALUES_OPTION_SCHEMA } from '../option-schema.ts';
import type { ResourceOptions } from '../options.ts';
import { sort } from '../sort.ts';
import { Writer } from './bytes.ts';
import { Cloner } from './clone.ts';
import { type SortKey, writeKey } from './keys.ts';

export interface ValueCodec<Value> {
  encode(value: Value): Uint8Array;
  decode(bytes: Uint8Array): Value;
}

export interface SortValuesOptions<Value> extends ResourceOptions, Omit<OperationOptions, 'uniqueBy'> {
  /** Called once for each value. By default a value is its own key. */
  key?: (value: Value) => SortKey;
  reverse?: boolean;
  /** Keeps the first value of each key. */
  unique?: boolean;
  /** Sorts by this key, and keeps one value for each: the first by `key`, or without that in the input. */
  uniqueBy?: (value: Value) => SortKey;
  /** By default, values come back as structuredClone would return them. */
  codec?: ValueCodec<Value>;
}

/** What `count` yields for each key: its first value, and the number of values that have it. */
export interface Counted<Value> {
  value: Value;
  count: number;
}

const KEY_LENGTH_BYTES = 4;
const SPACE = 0x20;

/** The bytes encoded or decoded between yields to the event loop, which take a few milliseconds. */
const CHUNK_BYTES = 256 * KiB;

interface PayloadSerializer<Value> {
  write(out: Writer, value: Value): void;
  read(bytes: Buffer, start: number, end: number): unknown;
}

function createSerializer<Value>(codec: ValueCodec<Value>): PayloadSerializer<Value> {
  return {
    write: (out, value) => out.append(codec.encode(value)),
    read: (bytes, start, end) => codec.decode(new Uint8Array(bytes.subarray(start, end))),
  };
}

function waitForImmediate(): Promise<void> {
  return new Promise((resolve) => setImmediate(resolve));
}

async function* encodeFrames<Value>(
  values: Iterable<Value> | AsyncIterable<Value>,
  serializer: PayloadSerializer<Value>,
  { key, uniqueBy, reverse, shuffle }: SortValuesOptions<Value>,
): AsyncGenerator<Uint8Array> {
  const out = new Writer();
  const getFirstKey = uniqueBy ?? key ?? (shuffle ? undefined : (value: Value) => value as SortKey);
  /** Appends a key after its length. */
  const appendKey = (getKey: typeof key, value: Value): void => {
    out.reserve(KEY_LENGTH_BYTES);
    out.length += KEY_LENGTH_BYTES;
    const keyStart = out.length;
    if (getKey) writeKey(out, getKey(value));
    if (reverse) out.invertFrom(keyStart);
    out.view.setUint32(keyStart - KEY_LENGTH_BYTES, out.length - keyStart, true);
  };
  /** Appends the frame of `value` to `out`, and returns whether the chunk is full. */
  const appendFrame = (value: Value): boolean => {
    const start = out.length;
    out.reserve(FRAME_HEADER_BYTES);
    out.length += FRAME_HEADER_BYTES - KEY_LENGTH_BYTES;
    appendKey(getFirstKey, value);
    if (uniqueBy) appendKey(key, value);
    serializer.write(out, value);
    out.view.setUint32(start, out.length - start, true);
    return out.length >= CHUNK_BYTES;
  };
  const takeChunk = (): Promise<Uint8Array> => waitForImmediate().then(() => out.takeBytes());
  // `for await` would allocate a promise for each value of a synchronous iterable.
  if (Symbol.iterator in Object(values)) {
    for (const value of values as Iterable<Value>) if (appendFrame(value)) yield takeChunk();
  } else {
    for await (const value of values) if (appendFrame(value)) yield takeChunk();
  }
  yield out.takeBytes();
}

/** Returns the offset of the frame after the padded count at `offset`, or Infinity if the count does not end before `end`. */
function skipCount(bytes: Buffer, offset: number, end: number): number {
  let cursor = offset;
  while (cursor < end && bytes[cursor] === SPACE) cursor++;
  while (cursor < end && bytes[cursor] !== SPACE) cursor++;
  return cursor < end ? cursor + 1 : Infinity;
}

/** Sorts any number of values, stably and in bounded memory. Ending the iteration early releases all resources. */
export function sortValues<Value>(
  values: Iterable<Value> | AsyncIterable<Value>,
  options: UserOptions<SortValuesOptions<Value>> & { count: true },
): AsyncGenerator<Counted<Value>, void>;
export function sortValues<Value>(
  values: Iterable<Value> | AsyncIterable<Value>,
  options?: UserOptions<SortValuesOptions<Value>>,
): AsyncGenerator<Value, void>;
export async function* sortValues<Value>(
  values: Iterable<Value> | AsyncIterable<Value>,
  userOptions: UserOptions<SortValuesOptions<Value>> = {},
): AsyncGenerator<unknown, void> {
  const options = validateOptions<SortValuesOptions<Value>>(
    'sortValues',
    userOptions,
    SORT_VALUES_OPTION_SCHEMA,
  );
  const { key, uniqueBy, reverse, codec, signal, ...rest } = options;
  if (options.shuffle && (key || reverse))
    throw new TsortError(
      'INVALID_OPTION',
      'shuffle ignores the values, so it cannot be combined with key or reverse',
    );
  const serializer = codec ? createSerializer(codec) : new Cloner();
  const { PassThrough } = await import('node:stream');
  const sorted = new PassThrough();
  const abortController = new AbortController();
  const sorting = sort({
    ...rest,
    format: 'frames',
    pipeline: { splitters: 'exact' },
    input: encodeFrames(values, serializer, options),
    uniqueBy: uniqueBy && 'the first key',
    output: sorted,
    signal: signal ? AbortSignal.any([signal, abortController.signal]) : abortController.signal,
  });
  sorted.on('error', () => {}); // `sorting` rejects with a more specific error.
  sorting.catch(() => sorted.destroy());
  try {
    const pending = new Writer();
    for await (const chunk of sorted) {
      pending.append(chunk);
      if (chunk.length > Buffer.poolSize) freeBuffer(chunk);
      const { bytes, length } = pending;
      let offset = 0;
      for (let nextYieldOffset = CHUNK_BYTES; ;) {
        const start = options.count ? skipCount(bytes, offset, length) : offset;
        const end = start + FRAME_HEADER_BYTES <= length ? start + bytes.readUInt32LE(start) : Infinity;
        if (end > length) break;
        const keyEnd = start + FRAME_HEADER_BYTES + bytes.readUInt32LE(start + KEY_LENGTH_BYTES);
        const value = serializer.read(
          bytes,
          uniqueBy ? keyEnd + KEY_LENGTH_BYTES + bytes.readUInt32LE(keyEnd) : keyEnd,
          end,
        );
        yield options.count ? { value, count: Number(bytes.toString('latin1', offset, start)) } : value;
        offset = end;
        if (offset < nextYieldOffset) continue;
        nextYieldOffset = offset + CHUNK_BYTES;
        await waitForImmediate();
        signal?.throwIfAborted();
      }
      if (offset > 0) pending.length = bytes.copy(bytes, 0, offset, length);
    }
    await sorting;
  } catch (error) {
    // A failed sort destroys the stream, so await `sorting` to throw the original error.
    if (getErrorCode(error) === 'ERR_STREAM_PREMATURE_CLOSE') await sorting;
    throw error;
  } finally {
    abortController.abort();
    await sorting.catch(() => {});
  }
}
