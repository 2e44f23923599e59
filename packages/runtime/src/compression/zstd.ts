// Zstandard. Frames are found by their headers and those of their blocks, which RFC 8878 defines. That also shows a
// truncated file, which Node's decoder does not report.
import type { ZstdOptions } from 'node:zlib';
import { freeBuffer } from '../memory/free-buffer.ts';
import { KiB, MiB } from '../numbers.ts';
import {
  type ByteReader,
  type Codec,
  callZlib,
  createDataError,
  DECODER_OPTIONS,
  type DecoderLimits,
  type FrameJob,
  getChunkSize,
  loadZlib,
  runDecoder,
} from './codec.ts';

/** At least the window of levels 1 to 3, so that independent frames cost little. */
const FRAME_BYTES = 2 * MiB;
/** On sorted text it takes a quarter less time than level 3, for output that is usually 2% larger and at most 7%. */
const DEFAULT_LEVEL = 2;
const FRAME_MAGIC = 0xfd2fb528;
const SKIPPABLE_MAGIC = 0x184d2a5;
const SKIPPABLE_HEADER_BYTES = 8;
const MAX_FRAME_HEADER_BYTES = 18;
const BLOCK_HEADER_BYTES = 3;
const MAX_BLOCK_BYTES = 128 * KiB;
const RLE_BLOCK_TYPE = 1;
const CHECKSUM_BYTES = 4;
const MAX_WINDOW_LOG = 31;
const TRUNCATION_REASON = 'unexpected end of file';

interface FrameHeader {
  byteLength: number;
  /** Infinity if the header does not state it. */
  contentBytes: number;
  windowBytes: number;
  hasChecksum: boolean;
}

/** Returns the options that compress `byteLength` bytes into one frame, which states its size and has a checksum. */
export function getFrameOptions(byteLength: number, level: number): ZstdOptions {
  const { ZSTD_c_compressionLevel, ZSTD_c_checksumFlag } = loadZlib().constants;
  return {
    params: { [ZSTD_c_compressionLevel]: level, [ZSTD_c_checksumFlag]: 1 },
    pledgedSrcSize: byteLength,
    chunkSize: getChunkSize(byteLength + (byteLength >> 7) + KiB),
  };
}

/** `bytes` has MAX_FRAME_HEADER_BYTES. */
function parseFrameHeader(bytes: Buffer): FrameHeader {
  if (bytes.readUInt32LE(0) !== FRAME_MAGIC)
    throw createDataError('a frame does not start with its magic number');
  const [descriptor, windowDescriptor] = [bytes[4]!, bytes[5]!];
  const isSingleSegment = (descriptor & 0x20) !== 0;
  const sizeOffset = 5 + Number(!isSingleSegment) + [0, 1, 2, 4][descriptor & 3]!;
  const sizeLength = [Number(isSingleSegment), 2, 4, 8][descriptor >> 6]!;
  const storedSize = bytes
    .subarray(sizeOffset, sizeOffset + sizeLength)
    .reduceRight((size, byte) => 256 * size + byte, 0);
  const contentBytes = sizeLength === 0 ? Infinity : storedSize + (sizeLength === 2 ? 256 : 0);
  const windowBytes = isSingleSegment
    ? Infinity
    : 2 ** (10 + (windowDescriptor >> 3)) * (1 + (windowDescriptor & 7) / 8);
  return {
    byteLength: sizeOffset + sizeLength,
    contentBytes,
    windowBytes: Math.min(windowBytes, contentBytes),
    hasChecksum: (descriptor & 4) !== 0,
  };
}

/** Yields the bytes of one frame, in pieces of whole blocks. A piece is valid until the next is requested. */
async function* readFrame(reader: ByteReader, header: FrameHeader): AsyncGenerator<Uint8Array> {
  for (let start = header.byteLength, isEnded = false; !isEnded; start = 0) {
    const bytes = await reader.peek(start + BLOCK_HEADER_BYTES + MAX_BLOCK_BYTES + CHECKSUM_BYTES);
    let end = start;
    while (!isEnded && end + BLOCK_HEADER_BYTES <= bytes.length) {
      const blockHeader = bytes[end]! | (bytes[end + 1]! << 8) | (bytes[end + 2]! << 16);
      const isLast = (blockHeader & 1) !== 0;
      const blockBytes = ((blockHeader >> 1) & 3) === RLE_BLOCK_TYPE ? 1 : blockHeader >> 3;
      const blockEnd =
        end + BLOCK_HEADER_BYTES + blockBytes + (isLast && header.hasChecksum ? CHECKSUM_BYTES : 0);
      if (blockEnd > bytes.length) break;
      [end, isEnded] = [blockEnd, isLast];
    }
    if (end === start) throw createDataError(TRUNCATION_REASON);
    yield bytes.subarray(0, end);
    reader.take(end);
  }
}

async function skipBytes(reader: ByteReader, byteLength: number): Promise<void> {
  for (let remainingBytes = byteLength; remainingBytes > 0;) {
    const length = Math.min((await reader.peek(1)).length, remainingBytes);
    if (length === 0) throw createDataError(TRUNCATION_REASON);
    reader.take(length);
    remainingBytes -= length;
  }
}

async function decompressFrame(reader: ByteReader, header: FrameHeader): Promise<FrameJob> {
  const { contentBytes } = header;
  const frame = Buffer.allocUnsafeSlow(2 * contentBytes + KiB);
  let byteLength = 0;
  for await (const piece of readFrame(reader, header)) {
    if (byteLength + piece.length > frame.length)
      throw createDataError('a frame is far larger than its content');
    frame.set(piece, byteLength);
    byteLength += piece.length;
  }
  const options = { chunkSize: getChunkSize(contentBytes), maxOutputLength: contentBytes + 1 };
  const result = callZlib(loadZlib().zstdDecompress, frame.subarray(0, byteLength), options).then(
    (content) => {
      if (content.length !== contentBytes) throw createDataError('a frame has the wrong size');
      freeBuffer(frame);
      return content;
    },
  );
  return { result, memoryBytes: byteLength + contentBytes };
}

function decompressStream(reader: ByteReader, header: FrameHeader): AsyncIterable<Uint8Array> {
  const { createZstdDecompress, constants } = loadZlib();
  const params = { [constants.ZSTD_d_windowLogMax]: MAX_WINDOW_LOG };
  return runDecoder(createZstdDecompress({ ...DECODER_OPTIONS, params }), async (write) => {
    for await (const piece of readFrame(reader, header)) await write(piece);
  });
}

async function* decompress(reader: ByteReader, limits: DecoderLimits): ReturnType<Codec['decompress']> {
  do {
    const bytes = Buffer.concat([await reader.peek(MAX_FRAME_HEADER_BYTES)], MAX_FRAME_HEADER_BYTES);
    if (bytes.readUInt32LE(0) >>> 4 === SKIPPABLE_MAGIC) {
      await skipBytes(reader, SKIPPABLE_HEADER_BYTES + bytes.readUInt32LE(4));
      continue;
    }
    const header = parseFrameHeader(bytes);
    if (header.contentBytes <= limits.maxFrameBytes) yield await decompressFrame(reader, header);
    else {
      limits.reserveWindow(header.windowBytes);
      yield decompressStream(reader, header);
    }
  } while ((await reader.peek(1)).length > 0);
}

export const ZSTD_CODEC: Codec = {
  extension: '.zst',
  defaultLevel: DEFAULT_LEVEL,
  maxLevel: 19,
  frameBytes: FRAME_BYTES,
  compress: (frame, level) => ({
    result: callZlib(loadZlib().zstdCompress, frame, getFrameOptions(frame.length, level)),
    // The tables of higher levels take up to about twice the level in MiB.
    memoryBytes: 2 * frame.length + (level > 3 ? 2 * level : 2) * MiB,
  }),
  createTrailer: (isEmpty) => (isEmpty ? loadZlib().zstdCompressSync(Buffer.alloc(0)) : Buffer.alloc(0)),
  decompress,
};
