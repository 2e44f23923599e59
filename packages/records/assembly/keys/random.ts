// Keys for GNU sort's -R, which orders the distinct keys at random, and for --shuffle.
//
// Memory: a key of -R is a u64 hash of the field's text key, and then that text key, which separates equal hashes.
// Contract: `seed` is the address of 16 bytes, which select the order.
import { Block, getBlockRecord, setKey } from '../block';
import { writeShiftedTextKey } from './text';

/** The finalizer of SplitMix64. */
// @inline
function mixBits(value: u64): u64 {
  const first = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9;
  const second = (first ^ (first >> 27)) * 0x94d049bb133111eb;
  return second ^ (second >> 31);
}

export function writeRandomKey(
  start: usize,
  end: usize,
  output: usize,
  seed: usize,
  foldsCase: bool,
  terminator: i32,
): usize {
  const keyEnd = writeShiftedTextKey(start, end, output + 8, foldsCase, terminator);
  store<u64>(keyEnd, 0);
  let hash = load<u64>(seed);
  for (let cursor = output + 8; cursor < keyEnd; cursor += 8) hash = mixBits(hash ^ load<u64>(cursor));
  store<u64>(output, mixBits(hash + load<u64>(seed, 8)));
  return keyEnd;
}

/** Gives the records from `firstIndex` up to `endIndex` 8-byte keys. A record's address plus `shift` is its offset in the input. */
export function writeShuffleKeys(
  block: Block,
  keyArea: usize,
  firstIndex: i32,
  endIndex: i32,
  shift: f64,
  seed: usize,
): void {
  for (let index = firstIndex; index < endIndex; index++) {
    const offset = u64(getBlockRecord(block, index)) + u64(i64(shift));
    const key = keyArea + (index << 3);
    store<u64>(key, mixBits(mixBits(offset ^ load<u64>(seed)) + load<u64>(seed, 8)));
    setKey(block, index, key, 8);
  }
}
