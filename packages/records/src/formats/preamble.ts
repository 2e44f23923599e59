// The lines above the records, which stay on top: comments, and header lines that the user asked to keep.
import { type Input, MiB, TsortError } from '@ts/runtime';
import { type DetectedFormat, HEAD_BYTES, type Head, readHead, skipBytes } from '../head.ts';

/** A head grows up to this size while it holds little but its preamble. */
const MAX_HEAD_BYTES = 32 * MiB;
const LINE_FEED = 0x0a;
const BYTE_ORDER_MARK = Buffer.from('\ufeff');

export interface PreambleOptions {
  /** Lines that start with this stay on top. In CSV, leading lines that start with # do by default. */
  comment?: string;
  /** Whether the first line after any comments is a header, which stays first. The default is true for CSV only. */
  header?: boolean;
  /** This many lines stay on top. */
  headerLines?: number;
  zeroTerminated?: boolean;
}

/** Returns the length of the byte order mark, or 0 if there is none. */
export function getBomLength(bytes: Buffer): number {
  return hasPrefix(bytes, 0, BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length : 0;
}

export function hasPrefix(bytes: Buffer, offset: number, prefix: Uint8Array): boolean {
  return prefix.length > 0 && prefix.every((byte, index) => bytes[offset + index] === byte);
}

/** Returns the end of each leading line that `isKept` accepts. The last one may lack its terminator. */
export function findLeadingLineEnds(
  bytes: Buffer,
  terminator: number,
  isKept: (offset: number, lineIndex: number) => boolean,
): number[] {
  const lineEnds: number[] = [];
  for (let offset = 0; offset < bytes.length && isKept(offset, lineEnds.length); lineEnds.push(offset))
    offset = bytes.indexOf(terminator, offset) + 1 || bytes.length;
  return lineEnds;
}

function findPreambleLineEnds(
  bytes: Buffer,
  { comment = '', headerLines = 0, zeroTerminated }: PreambleOptions,
): number[] {
  const prefix = Buffer.from(comment);
  const isKept = (offset: number, lineIndex: number): boolean =>
    lineIndex < headerLines || hasPrefix(bytes, offset || getBomLength(bytes), prefix);
  return findLeadingLineEnds(bytes, zeroTerminated ? 0 : LINE_FEED, isKept);
}

/** Returns whether the first `bytes` of an input have too few records after their preamble, and should be doubled. */
export function needsLongerHead(bytes: Buffer, options: PreambleOptions): boolean {
  const preambleBytes =
    findPreambleLineEnds(bytes, { ...options, comment: options.comment ?? '#' }).at(-1) ?? 0;
  return bytes.length < MAX_HEAD_BYTES && bytes.length - preambleBytes < HEAD_BYTES / 2;
}

/** Reads a head that reaches past the preamble. */
export async function readTextHead(input: Input, options: PreambleOptions): Promise<Head> {
  for (let length = HEAD_BYTES; ; length *= 2) {
    const head = await readHead(input, length);
    if (head.isEntireInput || !needsLongerHead(head.bytes, options)) return head;
    head[Symbol.dispose]();
  }
}

/** Returns the preamble, with a terminator, and those of its lines that are not comments. */
function findPreamble(
  head: Head,
  options: PreambleOptions,
): { bytes: Buffer; headerText: string; lineCount: number } {
  const terminator = options.zeroTerminated ? '\0' : '\n';
  const lineEnds = findPreambleLineEnds(head.bytes, options);
  let end = lineEnds.at(-1) ?? 0;
  if (options.header && options.headerLines === undefined && end < head.bytes.length) {
    end = head.bytes.indexOf(terminator, end) + 1 || head.bytes.length;
    lineEnds.push(end);
  }
  if (end === head.bytes.length && end > 0 && !head.isEntireInput)
    throw new TsortError(
      'RECORD_TOO_LONG',
      `${head.name}: the header and comments are longer than ${end} bytes`,
    );
  const isTerminated = end === 0 || head.bytes[end - 1] === terminator.charCodeAt(0);
  const bytes = Buffer.concat([head.bytes.subarray(0, end), Buffer.from(isTerminated ? '' : terminator)]);
  const prefix = Buffer.from(options.comment ?? '');
  const headerText = lineEnds
    .map((_, index) => lineEnds[index - 1] ?? getBomLength(bytes))
    .filter((offset) => !hasPrefix(bytes, offset, prefix))
    .map((offset) => bytes.toString('latin1', offset, bytes.indexOf(terminator, offset) + 1))
    .join('');
  return { bytes, headerText, lineCount: lineEnds.length };
}

export function hasPreamble({ comment, header, headerLines }: PreambleOptions): boolean {
  return Boolean(comment || header || headerLines);
}

/** For formats of lines without column names. The first input's preamble is the output's. */
export function openPreamble(head: Head, options: PreambleOptions): Omit<DetectedFormat, 'format'> {
  const first = findPreamble(head, options);
  async function skipHeader(input: Input): Promise<number> {
    if (!hasPreamble(options)) return 0;
    using inputHead = await readTextHead(input, options);
    if (inputHead.bytes.length === 0) return 0;
    const { bytes, headerText, lineCount } = findPreamble(inputHead, options);
    if (headerText !== first.headerText)
      throw new TsortError(
        'INVALID_INPUT',
        `${inputHead.name} does not begin with the header of ${head.name}`,
      );
    // Other comments are records, and sort to the top.
    if (!headerText && !bytes.equals(first.bytes)) return 0;
    skipBytes(input, bytes.length);
    return lineCount;
  }
  return { header: first.bytes, skipHeader };
}
