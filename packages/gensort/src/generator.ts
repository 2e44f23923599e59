import { RECORD_BYTES, storeCrcTables } from '@ts/records/engine';
import type { Arena, Producer } from '@ts/runtime';
import binary from '../assembly/index.ts?kernel';
import { getRandomValue } from './jump.ts';

export type RecordKind = 'binary' | 'ascii' | 'teragen';

export interface GeneratorSettings {
  kind: RecordKind;
  skewed: boolean;
  checksum: boolean;
}

interface Kernel {
  seek(xHigh: bigint, xLow: bigint, nHigh: bigint, nLow: bigint): void;
  generateHighWords(count: number, highWords: number, skews: number): void;
  writeBinary(count: number, highWords: number, mask: number, out: number): void;
  skewBinary(count: number, skews: number, donor: number, out: number): void;
  writeAscii(count: number, donor: number, out: number): void;
  writeTeraGen(count: number, out: number): void;
  sumChecksums(count: number, records: number): number;
  buildShiftTables(shiftTables: number): void;
  sumRollingChecksums(
    count: number,
    highWords: number,
    mask: number,
    registers: number,
    shiftTables: number,
  ): number;
}

const BINARY_MASK =
  '00000000000000000000F0E8E4E2E1D8D4D2D1CCCAC9C6C5C3B8B4B2B1ACAAA9A6A5A39C9A999695938E8D8B87787472716C' +
  '6A696665635C5A595655534E4D4B473C3A393635332E2D2B271E1D1B170FC8C4C2C1989492918CE0170F332E2D2B271E1D1B';
/** A batch's random numbers, its CRC registers and the CRC tables fit in the L1 cache together. */
const BATCH_RECORDS = 1024;

function getBitLength(n: bigint): number {
  return n === 0n ? 0 : n.toString(2).length;
}

/** Returns the number of the record from which the skewed record `n` copies its first bits. */
function getDonorRecord(n: bigint): bigint {
  const level = getBitLength(n);
  return BigInt(level % 64 > 60 ? level - (level % 64) + 64 : level);
}

/** Produces consecutive records in an arena. */
export class Generator implements Producer {
  /** The sum of the CRC-32s of the records so far, if the settings ask for it. */
  checksum = 0n;
  private readonly kernel: Kernel;
  private readonly addresses: Record<
    'mask' | 'highWords' | 'skews' | 'registers' | 'donor' | 'shift' | 'batch',
    number
  >;
  private readonly endRecord: bigint;
  /** The first record that needs another donor. */
  private donorEnd: bigint;
  /** What the last call left of a record that it produced in part, at the end of the batch buffer's first record. */
  private pendingBytes = 0;

  constructor(
    private readonly arena: Arena,
    private readonly settings: GeneratorSettings,
    private nextRecord: bigint,
    recordCount: number,
  ) {
    this.kernel = arena.loadKernel<Kernel>(binary);
    this.addresses = {
      mask: arena.store(Buffer.from(BINARY_MASK, 'hex')),
      highWords: arena.allocate(10 * (BATCH_RECORDS + 10)),
      skews: arena.allocate(BATCH_RECORDS + 10),
      registers: arena.allocate(4 * (BATCH_RECORDS + 10)),
      donor: arena.allocate(RECORD_BYTES),
      shift: arena.allocate(4096),
      batch: arena.allocate(BATCH_RECORDS * RECORD_BYTES),
    };
    this.endRecord = nextRecord + BigInt(recordCount);
    this.donorEnd = nextRecord;
    if (!settings.checksum) return;
    storeCrcTables(arena);
    this.kernel.buildShiftTables(this.addresses.shift);
  }

  produce(address: number, capacity: number): number {
    let length = this.copyPending(address, capacity);
    length += RECORD_BYTES * this.generate(Math.floor((capacity - length) / RECORD_BYTES), address + length);
    if (length === capacity) return length;
    this.pendingBytes = RECORD_BYTES * this.generate(1, this.addresses.batch);
    return length + this.copyPending(address + length, capacity - length);
  }

  getPendingBytes(): number {
    return this.pendingBytes;
  }

  /** Computes only the checksum of the remaining records. */
  skipAll(): void {
    this.generate(Infinity, undefined);
  }

  private copyPending(address: number, capacity: number): number {
    const length = Math.min(this.pendingBytes, capacity);
    const start = this.addresses.batch + RECORD_BYTES - this.pendingBytes;
    this.arena.bytes.copyWithin(address, start, start + length);
    this.pendingBytes -= length;
    return length;
  }

  /** Generates up to `maxCount` records at `address`, and returns their number. */
  private generate(maxCount: number, address: number | undefined): number {
    const count = Math.min(maxCount, Number(this.endRecord - this.nextRecord));
    for (let index = 0; index < count;) {
      if (this.nextRecord === this.donorEnd) this.prepareRecord(this.nextRecord);
      const batchCount = Math.min(count - index, BATCH_RECORDS, Number(this.donorEnd - this.nextRecord));
      const output = address === undefined ? this.addresses.batch : address + index * RECORD_BYTES;
      this.checksum += BigInt(
        this.generateBatch(batchCount, output, address !== undefined, this.settings.skewed),
      );
      this.nextRecord += BigInt(batchCount);
      index += batchCount;
    }
    return count;
  }

  private prepareRecord(record: bigint): void {
    if (this.settings.skewed) {
      this.seekRecord(getDonorRecord(record));
      this.generateBatch(1, this.addresses.donor, true, false);
    }
    this.donorEnd = 1n << BigInt(this.settings.skewed ? getBitLength(record) : 128);
    this.seekRecord(record);
  }

  private seekRecord(record: bigint): void {
    const random = getRandomValue(record);
    this.kernel.seek(random >> 64n, random, record >> 64n, record);
  }

  /** Returns the batch's checksum, or 0 if none is needed. */
  private generateBatch(count: number, output: number, keepsRecords: boolean, isSkewed: boolean): number {
    const { kernel } = this;
    const { donor, highWords, skews, mask, registers, shift } = this.addresses;
    const { kind, checksum } = this.settings;
    if (kind === 'ascii') kernel.writeAscii(count, isSkewed ? donor : 0, output);
    else if (kind === 'teragen') kernel.writeTeraGen(count, output);
    else {
      kernel.generateHighWords(count, highWords, skews);
      if (keepsRecords || isSkewed) kernel.writeBinary(count, highWords, mask, output);
      if (isSkewed) kernel.skewBinary(count, skews, donor, output);
      else if (checksum) return kernel.sumRollingChecksums(count, highWords, mask, registers, shift);
    }
    return checksum ? kernel.sumChecksums(count, output) : 0;
  }
}
