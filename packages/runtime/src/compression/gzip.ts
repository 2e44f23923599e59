// gzip. It is written as BGZF, whose members hold up to 64 KiB and state their size, so that they can be found and
// decompressed in parallel. The SAM specification defines BGZF.
import { freeBuffer } from '../memory/free-buffer.ts';
import { KiB, MiB } from '../numbers.ts';
import {
  type ByteReader,
  type Codec,
  callZlib,
  createDataError,
  DECODER_OPTIONS,
  type FrameJob,
  freeResult,
  getChunkSize,
  loadZlib,
  runDecoder,
} from './codec.ts';

/** Even incompressible data of this size fits in a block. */
const BLOCK_CONTENT_BYTES = 0xff00;
const MAX_BLOCK_BYTES = 64 * KiB;
const BLOCKS_PER_FRAME = 8;
/** One job decompresses the blocks in this much of the input, up to this much content. */
const BATCH_BYTES = 256 * KiB;
const MAX_BATCH_CONTENT_BYTES = MiB;
const DEFLATE_STATE_BYTES = 512 * KiB;
/** A block's header, up to the u16 with its size minus one. */
const BLOCK_HEADER_HEX = '1f8b08040000000000ff060042430200';
const BLOCK_HEADER_BYTES = 18;
const GZIP_HEADER_BYTES = 10;
const END_BLOCK_HEX = `${BLOCK_HEADER_HEX}1b0003000000000000000000`;

async function compressBlocks(frame: Buffer, level: number): Promise<Buffer> {
  const blocks = Buffer.allocUnsafeSlow(BLOCKS_PER_FRAME * MAX_BLOCK_BYTES);
  let end = 0;
  for (let offset = 0; offset < frame.length; offset += BLOCK_CONTENT_BYTES) {
    const content = frame.subarray(offset, offset + BLOCK_CONTENT_BYTES);
    const member = await callZlib(loadZlib().gzip, content, {
      level,
      chunkSize: getChunkSize(MAX_BLOCK_BYTES),
    });
    const blockBytes = BLOCK_HEADER_BYTES + member.copy(blocks, end + BLOCK_HEADER_BYTES, GZIP_HEADER_BYTES);
    blocks.writeUInt16LE(blockBytes - 1, end + blocks.write(BLOCK_HEADER_HEX, end, 'hex'));
    freeResult(member);
    end += blockBytes;
  }
  return blocks.subarray(0, end);
}

/** Returns the size of the BGZF block at `offset`, or 0 if no whole block is there. */
function getBlockBytes(bytes: Buffer, offset: number): number {
  const isBlock = /^1f8b0804.{12}060042430200.{4}$/.test(
    bytes.toString('hex', offset, offset + BLOCK_HEADER_BYTES),
  );
  const blockBytes = isBlock ? bytes.readUInt16LE(offset + BLOCK_HEADER_BYTES - 2) + 1 : 0;
  return blockBytes > BLOCK_HEADER_BYTES && offset + blockBytes <= bytes.length ? blockBytes : 0;
}

/** Returns the size of the leading BGZF blocks, of their content, and of the last one's content. */
function measureBatch(bytes: Buffer): { byteLength: number; contentBytes: number; lastContentBytes: number } {
  const batch = { byteLength: 0, contentBytes: 0, lastContentBytes: 0 };
  while (batch.contentBytes < MAX_BATCH_CONTENT_BYTES) {
    const blockBytes = getBlockBytes(bytes, batch.byteLength);
    if (blockBytes === 0) break;
    batch.byteLength += blockBytes;
    batch.lastContentBytes = Math.min(bytes.readUInt32LE(batch.byteLength - 4), MAX_BLOCK_BYTES);
    batch.contentBytes += batch.lastContentBytes;
  }
  return batch;
}

function decompressBatch(blocks: Buffer, contentBytes: number): FrameJob {
  const copy = Buffer.allocUnsafeSlow(blocks.length).fill(blocks);
  const options = { chunkSize: getChunkSize(contentBytes), maxOutputLength: contentBytes + 1 };
  const result = callZlib(loadZlib().gunzip, copy, options).then((content) => {
    // gunzip stops silently at a zero byte after a member, which a damaged block size can put there.
    if (content.length !== contentBytes) throw createDataError('a block has the wrong size');
    freeBuffer(copy);
    return content;
  });
  return { result, memoryBytes: copy.length + contentBytes };
}

/** Decompresses members until the end of the input, or a zero byte after a member, where Node's gunzip stops. */
function decompressMembers(reader: ByteReader): AsyncIterable<Uint8Array> {
  return runDecoder(loadZlib().createGunzip(DECODER_OPTIONS), async (write) => {
    for (let chunk = await reader.peek(1); chunk.length > 0; chunk = await reader.peek(1)) {
      const { length } = chunk;
      const consumedBytes = await write(chunk);
      reader.take(consumedBytes);
      if (consumedBytes < length) return;
    }
  });
}

async function* decompress(reader: ByteReader): ReturnType<Codec['decompress']> {
  let lacksEndBlock = false;
  for (let isFirst = true; ; isFirst = false) {
    const head = await reader.peek(BATCH_BYTES);
    const bytes = Buffer.from(head.buffer, head.byteOffset, head.length);
    const { byteLength, contentBytes, lastContentBytes } = measureBatch(bytes);
    if (byteLength > 0) {
      lacksEndBlock = lastContentBytes > 0;
      yield decompressBatch(bytes.subarray(0, byteLength), contentBytes);
      reader.take(byteLength);
    } else if (isFirst || bytes[0]) {
      lacksEndBlock = false;
      yield decompressMembers(reader);
    } else if (bytes.length > 0) {
      const memberOffset = bytes.findIndex((byte) => byte !== 0);
      reader.take(memberOffset < 0 ? bytes.length : memberOffset);
    } else break;
  }
  if (lacksEndBlock) throw createDataError('the empty block that ends a BGZF file is missing');
}

export const GZIP_CODEC: Codec = {
  extension: '.gz',
  // About 15% faster than level 6, and within 5% of the size that gzip reaches on text.
  defaultLevel: 5,
  maxLevel: 9,
  frameBytes: BLOCKS_PER_FRAME * BLOCK_CONTENT_BYTES,
  compress: (frame, level) => ({
    result: compressBlocks(frame, level),
    memoryBytes: 2 * frame.length + DEFLATE_STATE_BYTES,
  }),
  createTrailer: () => Buffer.from(END_BLOCK_HEX, 'hex'),
  decompress,
};
