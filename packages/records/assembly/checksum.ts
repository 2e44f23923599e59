// The sum of the CRC-32s of a block's records. Records of one length are taken 16 at a time, with one byte lane for each.
// A CRC is linear, so it is the XOR of the contributions of all nibbles, and one swizzle looks up a byte of those for all lanes.
//
// Memory: after the tables of crc.ts, each of the 16 columns of a tile has 8 tables of 16 bytes: the four bytes of the
// contribution of its low nibble, and those of its high nibble. Scratch space for one tile and the registers follows them.
// Contract: storeCrcTables in ../src/crc.ts must have filled the tables.
import { Block, getRecordAddress, getRecordLength } from './block';
import { crc32, TABLE_BYTES, updateCrc } from './crc';

const LANE_COUNT = 16;
const TILE_COLUMNS = 16;
const COLUMN_TABLE_BYTES = 128;
const NIBBLE_TABLES: usize = 16 * TABLE_BYTES;
/** The tile of the first eight records and that of the last eight. Each vector has two columns. */
const FRONT_HALF: usize = NIBBLE_TABLES + TILE_COLUMNS * COLUMN_TABLE_BYTES;
const BACK_HALF: usize = FRONT_HALF + 128;
/** Four vectors, of which vector n has byte n of each lane's CRC register. */
const REGISTERS: usize = BACK_HALF + 128;

// @inline
function interleaveLow(a: v128, b: v128): v128 {
  return i8x16.shuffle(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
}

// @inline
function interleaveHigh(a: v128, b: v128): v128 {
  return i8x16.shuffle(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
}

/** Takes four vectors of byte pairs, and stores four vectors that each have two columns of eight records. */
// @inline
function storeColumnPairs(target: usize, a: v128, b: v128, c: v128, d: v128): void {
  const frontLow = i16x8.shuffle(a, b, 0, 8, 1, 9, 2, 10, 3, 11);
  const backLow = i16x8.shuffle(c, d, 0, 8, 1, 9, 2, 10, 3, 11);
  v128.store(target, i32x4.shuffle(frontLow, backLow, 0, 4, 1, 5));
  v128.store(target, i32x4.shuffle(frontLow, backLow, 2, 6, 3, 7), 16);
  const frontHigh = i16x8.shuffle(a, b, 4, 12, 5, 13, 6, 14, 7, 15);
  const backHigh = i16x8.shuffle(c, d, 4, 12, 5, 13, 6, 14, 7, 15);
  v128.store(target, i32x4.shuffle(frontHigh, backHigh, 0, 4, 1, 5), 32);
  v128.store(target, i32x4.shuffle(frontHigh, backHigh, 2, 6, 3, 7), 48);
}

/** Transposes 16 bytes of each of eight records. */
// @inline
function transposeHalf(target: usize, source: usize, stride: i32): void {
  const a = v128.load(source);
  const b = v128.load(source + stride);
  const c = v128.load(source + 2 * stride);
  const d = v128.load(source + 3 * stride);
  const e = v128.load(source + 4 * stride);
  const f = v128.load(source + 5 * stride);
  const g = v128.load(source + 6 * stride);
  const h = v128.load(source + 7 * stride);
  storeColumnPairs(
    target,
    interleaveLow(a, b),
    interleaveLow(c, d),
    interleaveLow(e, f),
    interleaveLow(g, h),
  );
  storeColumnPairs(
    target + 64,
    interleaveHigh(a, b),
    interleaveHigh(c, d),
    interleaveHigh(e, f),
    interleaveHigh(g, h),
  );
}

/** Returns one byte of the contribution of two columns. Every index is below 16, for which the relaxed swizzle is exact on all processors. */
// @inline
function lookUpPair(
  tables: usize,
  byteIndex: i32,
  firstLow: v128,
  firstHigh: v128,
  secondLow: v128,
  secondHigh: v128,
): v128 {
  const table = tables + 16 * byteIndex;
  return v128.xor(
    v128.xor(
      i8x16.relaxed_swizzle(v128.load(table, NIBBLE_TABLES), firstLow),
      i8x16.relaxed_swizzle(v128.load(table, NIBBLE_TABLES + 64), firstHigh),
    ),
    v128.xor(
      i8x16.relaxed_swizzle(v128.load(table, NIBBLE_TABLES + 128), secondLow),
      i8x16.relaxed_swizzle(v128.load(table, NIBBLE_TABLES + 192), secondHigh),
    ),
  );
}

/** XORs two bytes of the registers, which start at `offset`, into the two columns of the same numbers. */
// @inline
function addRegisterPair(offset: usize): void {
  const first = v128.load(2 * offset, REGISTERS);
  const second = v128.load(2 * offset, REGISTERS + 16);
  v128.store(offset, v128.xor(v128.load(offset, FRONT_HALF), i64x2.shuffle(first, second, 0, 2)), FRONT_HALF);
  v128.store(offset, v128.xor(v128.load(offset, BACK_HALF), i64x2.shuffle(first, second, 1, 3)), BACK_HALF);
}

/** Advances the registers by 16 bytes of each record. */
// @inline
function updateRegisters(source: usize, stride: i32, nibbleMask: v128): void {
  transposeHalf(FRONT_HALF, source, stride);
  transposeHalf(BACK_HALF, source + 8 * stride, stride);
  addRegisterPair(0);
  addRegisterPair(16);
  let byte0 = i32x4.splat(0);
  let byte1 = byte0;
  let byte2 = byte0;
  let byte3 = byte0;
  for (let offset: usize = 0; offset < 128; offset += 16) {
    const front = v128.load(offset, FRONT_HALF);
    const back = v128.load(offset, BACK_HALF);
    const first = i64x2.shuffle(front, back, 0, 2);
    const second = i64x2.shuffle(front, back, 1, 3);
    const firstLow = v128.and(first, nibbleMask);
    const firstHigh = v128.and(i16x8.shr_u(first, 4), nibbleMask);
    const secondLow = v128.and(second, nibbleMask);
    const secondHigh = v128.and(i16x8.shr_u(second, 4), nibbleMask);
    const tables = offset * (COLUMN_TABLE_BYTES / 8);
    byte0 = v128.xor(byte0, lookUpPair(tables, 0, firstLow, firstHigh, secondLow, secondHigh));
    byte1 = v128.xor(byte1, lookUpPair(tables, 1, firstLow, firstHigh, secondLow, secondHigh));
    byte2 = v128.xor(byte2, lookUpPair(tables, 2, firstLow, firstHigh, secondLow, secondHigh));
    byte3 = v128.xor(byte3, lookUpPair(tables, 3, firstLow, firstHigh, secondLow, secondHigh));
  }
  v128.store(REGISTERS, byte0);
  v128.store(REGISTERS, byte1, 16);
  v128.store(REGISTERS, byte2, 32);
  v128.store(REGISTERS, byte3, 48);
}

/** Returns the sum of the CRC-32s of LANE_COUNT adjacent records. */
function sumLaneChecksums(records: usize, recordSize: i32): u64 {
  const headBytes = recordSize % TILE_COLUMNS;
  for (let lane = 0; lane < LANE_COUNT; lane++) {
    const register = updateCrc(0xffffffff, records + lane * recordSize, headBytes);
    store<u8>(lane, register, REGISTERS);
    store<u8>(lane, register >> 8, REGISTERS + 16);
    store<u8>(lane, register >> 16, REGISTERS + 32);
    store<u8>(lane, register >> 24, REGISTERS + 48);
  }
  const nibbleMask = i8x16.splat(0xf);
  for (let offset = headBytes; offset < recordSize; offset += TILE_COLUMNS)
    updateRegisters(records + offset, recordSize, nibbleMask);
  let total: u64 = 0;
  for (let offset = 48; offset >= 0; offset -= 16) {
    const sums = i32x4.extadd_pairwise_i16x8_u(
      i16x8.extadd_pairwise_i8x16_u(v128.not(v128.load(offset, REGISTERS))),
    );
    const pairs = i64x2.extract_lane(sums, 0) + i64x2.extract_lane(sums, 1);
    total = (total << 8) + u32(pairs) + (pairs >> 32);
  }
  return total;
}

/** Returns the sum of the CRC-32s of the block's records from `firstIndex` on. */
export function sumChecksums(block: Block, firstIndex: i32): u64 {
  const records = block.records;
  const recordSize = block.recordSize;
  const count = block.count;
  let total: u64 = 0;
  let index = firstIndex;
  for (; recordSize >= TILE_COLUMNS && index + LANE_COUNT <= count; index += LANE_COUNT)
    total += sumLaneChecksums(records + index * recordSize, recordSize);
  for (; index < count; index++)
    total += crc32(getRecordAddress(records, recordSize, index), getRecordLength(records, recordSize, index));
  return total;
}
