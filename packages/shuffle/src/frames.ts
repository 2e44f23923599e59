// The wire format. Requests and replies alternate on a connection, and a slow reply is preceded by empty `pending`
// frames. Each is one frame:
//
//     u16 kind | u16 version | u32 metadata length | u32 body length | u32 CRC-32 of the rest | metadata | body
//
// Numbers are little-endian, and the metadata is JSON. TLS authenticates every byte, so there the CRC-32 omits the body.
import { computeCrc32, copySharedBytes, MiB, TsortError } from '@ts/runtime';

const VERSION = 3;
const HEADER_BYTES = 16;
const CHECKSUM_OFFSET = 12;
export const MAX_BODY_BYTES = 2 * MiB;
const MAX_METADATA_BYTES = MiB;

export const FRAME_KINDS = ['read', 'write', 'ok', 'error', 'pending'] as const;

/** A byte range of a resource on a node. */
export type Slice = [resource: string, offset: number, length: number];

/**
 * The metadata is a list of slices for `read`, a list of one slice for `write`, and a code and a message for `error`.
 */
export interface Frame {
  kind: (typeof FRAME_KINDS)[number];
  metadata: unknown;
  body: Uint8Array;
}

/** Returns the header and the metadata, which precede the body. */
export function encodeHeader({ kind, metadata, body }: Frame, isEncrypted = false): Buffer {
  const metadataJson = Buffer.from(JSON.stringify(metadata));
  const header = Buffer.allocUnsafe(HEADER_BYTES);
  header.writeUInt16LE(FRAME_KINDS.indexOf(kind), 0);
  header.writeUInt16LE(VERSION, 2);
  header.writeUInt32LE(metadataJson.length, 4);
  header.writeUInt32LE(body.length, 8);
  header.writeUInt32LE(computeFrameChecksum(header, [metadataJson, body], isEncrypted), CHECKSUM_OFFSET);
  return Buffer.concat([header, metadataJson]);
}

function computeFrameChecksum(header: Buffer, sections: readonly Uint8Array[], isEncrypted: boolean): number {
  return sections
    .slice(0, isEncrypted ? 1 : undefined)
    .reduce(
      (checksum, bytes) => computeCrc32(bytes, checksum),
      computeCrc32(header.subarray(0, CHECKSUM_OFFSET)),
    );
}

function createDamageError(what: string): TsortError {
  return new TsortError('DATA_DAMAGED', `received ${what}`);
}

/** Assembles frames from chunks of any size. */
export class FrameReader {
  private readonly header = Buffer.alloc(HEADER_BYTES);
  private sections: Uint8Array[] = [this.header];
  private sectionIndex = 0;
  private filledBytes = 0;

  /** `getBodyBuffer` returns the destination for a body, which avoids another copy. Of several, a frame's `body` is the first. */
  constructor(
    private readonly getBodyBuffer: (length: number) => Uint8Array | Uint8Array[],
    private readonly onFrame: (frame: Frame) => void,
    private readonly isEncrypted = false,
  ) {}

  push(chunk: Uint8Array): void {
    for (let offset = 0; ;) {
      const target = this.sections[this.sectionIndex]!;
      const count = Math.min(target.length - this.filledBytes, chunk.length - offset);
      copySharedBytes(target, this.filledBytes, chunk.subarray(offset, offset + count));
      offset += count;
      this.filledBytes += count;
      if (this.filledBytes < target.length) return;
      this.filledBytes = 0;
      if (this.sectionIndex++ === 0) this.parseHeader();
      else if (this.sectionIndex === this.sections.length) this.finishFrame();
    }
  }

  private parseHeader(): void {
    const { header } = this;
    if (header.readUInt16LE(2) !== VERSION) throw createDamageError('a frame of another tsort version');
    const [metadataBytes, bodyBytes] = [header.readUInt32LE(4), header.readUInt32LE(8)];
    if (
      header.readUInt16LE(0) >= FRAME_KINDS.length ||
      metadataBytes > MAX_METADATA_BYTES ||
      bodyBytes > MAX_BODY_BYTES
    ) {
      throw createDamageError('a malformed frame');
    }
    this.sections = [header, Buffer.allocUnsafe(metadataBytes), this.getBodyBuffer(bodyBytes)].flat();
  }

  private finishFrame(): void {
    const [, metadataJson, body] = this.sections as [Buffer, Buffer, Uint8Array];
    this.sectionIndex = 0;
    if (
      computeFrameChecksum(this.header, this.sections.slice(1), this.isEncrypted) !==
      this.header.readUInt32LE(CHECKSUM_OFFSET)
    )
      throw createDamageError('a frame with a wrong checksum');
    this.onFrame({
      kind: FRAME_KINDS[this.header.readUInt16LE(0)]!,
      metadata: JSON.parse(metadataJson.toString()),
      body,
    });
  }
}

export function parseSlices(metadata: unknown): Slice[] {
  const isCount = (value: unknown): boolean => Number.isSafeInteger(value) && (value as number) >= 0;
  const isSlice = (slice: unknown): slice is Slice =>
    Array.isArray(slice) && typeof slice[0] === 'string' && isCount(slice[1]) && isCount(slice[2]);
  if (
    Array.isArray(metadata) &&
    metadata.every(isSlice) &&
    metadata.reduce((total, slice) => total + slice[2], 0) <= MAX_BODY_BYTES
  )
    return metadata;
  throw createDamageError('a malformed request');
}
