// Generates Sort Benchmark records. `seek` sets the record number, and each later call generates the next `count`
// records. The skewed records of one call must have record numbers of the same bit length. Every `usize` parameter is
// an address that the caller allocates. The checksum functions expect the CRC tables at address 0.
import { loadWord, swapBytes } from '@ts/records/assembly/bytes';
import { crc32, crcWord, TABLE_BYTES } from '@ts/records/assembly/crc';
import { getNextHigh, getNextLow } from './random';

const RECORD_BYTES = 100;
/** A segment is the 10 high bytes of a random number. A binary record is 10 segments, and shares 9 with the next record. */
const SEGMENT_BYTES = 10;
const SEGMENTS_PER_RECORD = 10;

/** The generator state X(n) and the number n of the next record, each as two 64-bit halves. */
let randomHigh: u64 = 0;
let randomLow: u64 = 0;
let numberHigh: u64 = 0;
let numberLow: u64 = 0;

export function seek(xHigh: u64, xLow: u64, nHigh: u64, nLow: u64): void {
  randomHigh = xHigh;
  randomLow = xLow;
  numberHigh = nHigh;
  numberLow = nLow;
}

/** Writes the `count` + 9 segments of the next `count` binary records, and one byte of skew bits per segment. */
export function generateHighWords(count: i32, segments: usize, skewBits: usize): void {
  let high = randomHigh;
  let low = randomLow;
  for (let index = 0; index < count + SEGMENTS_PER_RECORD - 1; index++) {
    if (index === count) seek(high, low, 0, 0);
    high = getNextHigh(high, low);
    low = getNextLow(low);
    const words = i64x2.replace_lane(i64x2.splat(high), 1, low);
    v128.store(
      segments + index * SEGMENT_BYTES,
      i8x16.shuffle(words, words, 7, 6, 5, 4, 3, 2, 1, 0, 15, 14, 13, 12, 11, 10, 9, 8),
    );
    store<u8>(skewBits + index, u8(low >> 32));
  }
}

/** Writes `count` binary records, each the XOR of its segments with the 100 bytes at `mask`. */
export function writeBinary(count: i32, segments: usize, mask: usize, output: usize): void {
  for (let index = 0; index < count; index++) {
    const source = segments + index * SEGMENT_BYTES;
    const target = output + index * RECORD_BYTES;
    for (let offset = 0; offset < RECORD_BYTES; offset += 16)
      v128.store(target + offset, v128.xor(v128.load(source + offset), v128.load(mask + offset)));
  }
}

/** Replaces up to 48 leading key bits of each record at `output` with those of `prefixRecord`. */
export function skewBinary(count: i32, skewBits: usize, prefixRecord: usize, output: usize): void {
  const prefixWord = loadWord(prefixRecord);
  for (let index = 0; index < count; index++) {
    const bits = u64(load<u8>(skewBits + index) & 63);
    const keepMask = u64(-1) >> select<u64>(0, bits, bits > 48);
    const record = output + index * RECORD_BYTES;
    store<u64>(record, swapBytes((loadWord(record) & keepMask) | (prefixWord & ~keepMask)));
  }
}

/** Returns the 16 hexadecimal digits of `value`, most significant first. */
// @inline
function formatHexDigits(value: u64): v128 {
  const bytes = i64x2.splat(value);
  const nibbles = i8x16.shuffle(
    i8x16.shr_u(bytes, 4),
    v128.and(bytes, i8x16.splat(15)),
    7,
    23,
    6,
    22,
    5,
    21,
    4,
    20,
    3,
    19,
    2,
    18,
    1,
    17,
    0,
    16,
  );
  return i8x16.swizzle(i8x16(48, 49, 50, 51, 52, 53, 54, 55, 56, 57, 65, 66, 67, 68, 69, 70), nibbles);
}

/** Writes the record number as 32 hexadecimal digits, and increments it. */
// @inline
function writeRecordNumber(record: usize): void {
  v128.store(record, formatHexDigits(numberHigh), 12);
  v128.store(record, formatHexDigits(numberLow), 28);
  numberLow++;
  numberHigh += u64(numberLow === 0);
}

/** Writes each of the last 12 `digits` four times. */
// @inline
function writeFiller(address: usize, digits: v128): void {
  v128.store(address, i8x16.shuffle(digits, digits, 4, 4, 4, 4, 5, 5, 5, 5, 6, 6, 6, 6, 7, 7, 7, 7));
  v128.store(
    address,
    i8x16.shuffle(digits, digits, 8, 8, 8, 8, 9, 9, 9, 9, 10, 10, 10, 10, 11, 11, 11, 11),
    16,
  );
  v128.store(
    address,
    i8x16.shuffle(digits, digits, 12, 12, 12, 12, 13, 13, 13, 13, 14, 14, 14, 14, 15, 15, 15, 15),
    32,
  );
}

/** Returns four base-95 digits as printable characters, with the least significant in the lowest byte. */
// @inline
function formatBase95(value: u32): u32 {
  const highDigits = value / (95 * 95);
  const rest = value - highDigits * (95 * 95);
  return (
    ((rest % 95) | ((rest / 95) << 8) | ((highDigits % 95) << 16) | ((highDigits / 95) << 24)) + 0x20202020
  );
}

/** Writes `count` ASCII records. Skewed keys take their prefix from `prefixRecord`, which is 0 if there is no skew. */
export function writeAscii(count: i32, prefixRecord: usize, output: usize): void {
  const fourDigitModulus: u64 = 95 * 95 * 95 * 95;
  let high = randomHigh;
  let low = randomLow;
  for (let record = output; record < output + count * RECORD_BYTES; record += RECORD_BYTES) {
    high = getNextHigh(high, low);
    low = getNextLow(low);
    const highDigits = high / fourDigitModulus;
    let key =
      u64(formatBase95(u32(high - highDigits * fourDigitModulus))) |
      (u64(formatBase95(u32(highDigits % fourDigitModulus))) << 32);
    if (prefixRecord !== 0) {
      const keepMask = u64(-1) << ((u64(u32(low >> 32) & 7) % 7) << 3);
      key = (key & keepMask) | (load<u64>(prefixRecord) & ~keepMask);
    }
    store<u64>(record, key);
    store<u32>(record, formatBase95(u32(low % (95 * 95))), 8); // The two high digits are zero, which encodes the two spaces.
    writeRecordNumber(record);
    const digits = formatHexDigits(low);
    store<u16>(record, 0x2020, 44);
    store<u32>(record, u32(i8x16.extract_lane_u(digits, 3)) * 0x01010101, 46);
    writeFiller(record + 50, digits);
    store<u16>(record, 0x0a0d, 98);
  }
  randomHigh = high;
  randomLow = low;
}

export function writeTeraGen(count: i32, output: usize): void {
  let high = randomHigh;
  let low = randomLow;
  for (let record = output; record < output + count * RECORD_BYTES; record += RECORD_BYTES) {
    high = getNextHigh(high, low);
    low = getNextLow(low);
    store<u64>(record, swapBytes(high));
    store<u32>(record, (u32(swapBytes(low)) & 0xffff) | 0x11000000, 8);
    writeRecordNumber(record);
    store<u32>(record, 0xbbaa9988, 44);
    writeFiller(record + 48, formatHexDigits(low));
    store<u32>(record, 0xffeeddcc, 96);
  }
  randomHigh = high;
  randomLow = low;
}

export function sumChecksums(count: i32, records: usize): f64 {
  let total: u64 = 0;
  for (let index = 0; index < count; index++) total += crc32(records + index * RECORD_BYTES, RECORD_BYTES);
  return f64(total);
}

/** Fills four lookup tables with which crcWord advances a CRC register over 100 zero bytes. */
export function buildShiftTables(shiftTables: usize): void {
  for (let entry = 0; entry < 1024; entry++) {
    let register = u32(entry & 0xff) << u32(24 - 8 * (entry >> 8));
    for (let zeroCount = 0; zeroCount < RECORD_BYTES; zeroCount += 4) register = crcWord(0, register);
    store<u32>(shiftTables + (entry << 2), register);
  }
}

/**
 * Returns the checksum of unskewed binary records, computed from their segments with a rolling CRC. CRC is linear, so
 * in a CRC over all segments, the register at a record's end is the record's own CRC XOR the register at its start
 * advanced by 100 bytes. This takes 14 table lookups per record instead of 100. `registers` is a temporary array of
 * `count` + 10 32-bit values.
 */
export function sumRollingChecksums(
  count: i32,
  segments: usize,
  mask: usize,
  registers: usize,
  shiftTables: usize,
): f64 {
  let register: u32 = 0;
  store<u32>(registers, 0);
  for (let index = 0; index < count + SEGMENTS_PER_RECORD - 1; index++) {
    const segment = segments + index * SEGMENT_BYTES;
    const rest =
      crcWord(2 * TABLE_BYTES, load<u32>(segment, 4)) ^
      load<u32>(usize(load<u8>(segment, 8)) << 2, TABLE_BYTES) ^
      load<u32>(usize(load<u8>(segment, 9)) << 2);
    register = rest ^ crcWord(6 * TABLE_BYTES, register ^ load<u32>(segment));
    store<u32>(registers + (index << 2), register, 4);
  }
  const maskCrc = crc32(mask, RECORD_BYTES);
  let total: u64 = 0;
  for (let address = registers; address < registers + (count << 2); address += 4) {
    total += load<u32>(address, 4 * SEGMENTS_PER_RECORD) ^ crcWord(shiftTables, load<u32>(address)) ^ maskCrc;
  }
  return f64(total);
}
