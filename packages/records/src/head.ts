// Reads the first bytes of an input, from which its format is detected before any worker starts.
import { isUtf8 } from 'node:buffer';
import {
  allocateCopyBuffer,
  freeBuffer,
  type Input,
  isSeekable,
  MiB,
  readFileRange,
  readObjectRange,
  runSystemCall,
  TsortError,
} from '@ts/runtime';
import type { BaseFormat } from './format.ts';

/** Files and pipes use the same size, so that detection gives the same result for both. */
export const HEAD_BYTES = MiB;
export const SNIFFED_BYTES = 4096;
const TAB = 0x09;
const LINE_FEED = 0x0a;
const CARRIAGE_RETURN = 0x0d;
const ESCAPE = 0x1b;

/** The first bytes of an input. Disposal frees the buffer immediately, which bounds memory with many inputs. */
export interface Head extends Disposable {
  name: string;
  bytes: Buffer;
  /** Whether `bytes` is the entire input. */
  isEntireInput: boolean;
}

export function allocateHead(name: string, length: number, isEntireInput: boolean): Head {
  const bytes = allocateCopyBuffer(length);
  return { name, bytes, isEntireInput, [Symbol.dispose]: () => freeBuffer(bytes) };
}

export async function readHead(input: Input, length = HEAD_BYTES): Promise<Head> {
  const { name } = input;
  const size = isSeekable(input) ? input.extent.length : (await input.peek(length + 1)).length;
  const head = allocateHead(name, Math.min(size, length), size <= length);
  const { bytes } = head;
  if (isSeekable(input)) {
    const { location, offset } = input.extent;
    if (location.kind === 'memory') bytes.set(new Uint8Array(location.buffer, offset, bytes.length));
    if (location.kind === 'object') bytes.set(await readObjectRange(location, offset, bytes.length));
    if (location.kind === 'path')
      runSystemCall(`read ${name}`, () => readFully(location.path, name, offset, bytes));
  } else bytes.set(input.head.subarray(0, length));
  return head;
}

function readFully(path: string, name: string, offset: number, bytes: Buffer): void {
  const bytesRead = readFileRange(path, offset, bytes);
  if (bytesRead < bytes.length)
    throw new TsortError(
      'INPUT_CHANGED',
      `${name} shrank while it was being read: expected ${bytes.length} bytes at offset ${offset}, got ${bytesRead}`,
    );
}

export function skipBytes(input: Input, byteCount: number): void {
  if (isSeekable(input)) {
    const { location, offset, length } = input.extent;
    input.extent = {
      location,
      offset: offset + Math.min(byteCount, length),
      length: Math.max(length - byteCount, 0),
    };
  } else input.take(byteCount);
}

/** A few NUL bytes in text are tolerated. */
function isBinary(bytes: Buffer): boolean {
  if (!bytes.includes(0)) return false;
  const countBytes = (byte: number): number => bytes.filter((each) => each === byte).length;
  const hasControlBytes = bytes.some(
    (byte) => (byte > 0 && byte < TAB) || (byte > CARRIAGE_RETURN && byte < ESCAPE),
  );
  const isText = countBytes(0) === 1 || isUtf8(bytes.subarray(0, bytes.lastIndexOf(LINE_FEED) + 1));
  return countBytes(0) > countBytes(LINE_FEED) || hasControlBytes || !isText;
}

/** Rejects binary data, whose records would be split at arbitrary bytes if it were sorted as text. */
export function requireText({ name, bytes }: Head, layout: 'lines' | 'csv'): void {
  const prefix = bytes.subarray(0, SNIFFED_BYTES);
  if (!isBinary(prefix)) return;
  const hint = ['fffe', 'feff'].includes(prefix.toString('hex', 0, 2))
    ? 'is UTF-16; convert it to UTF-8 first, as with `iconv -f UTF-16 -t UTF-8`'
    : 'contains NUL bytes, so it is not text; use --record-size N for fixed-length records, -z for lines that end in NUL, or convert UTF-16 to UTF-8';
  throw new TsortError(
    'INVALID_INPUT',
    `${name} ${hint}; to sort it as text anyway, pass --format ${layout}`,
  );
}

/** The format of all inputs, detected from the first one that is not empty. */
export interface DetectedFormat {
  format: BaseFormat;
  /** The bytes that are written at the start of the output. */
  header: Uint8Array;
  /** The row of a CSV's header that names the columns. */
  headerRow?: Uint8Array;
  /** Checks an input's start and skips its header. Returns the number of lines skipped. */
  skipHeader(input: Input): Promise<number>;
}
