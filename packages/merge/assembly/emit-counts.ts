// Writes the output of --count: each counted record's text, with its group's total before or after it.
import { Block, getBlockRecord, getBlockRecordLength } from '@ts/records/assembly/block';
import { SPACE } from '@ts/records/assembly/chars';
import { skipVarint } from '@ts/records/assembly/varint';
import { emitPair, emitPending } from './emit';

/** As in `uniq -c`. */
const PREFIX_WIDTH = 7;
const MAX_DIGIT_COUNT = 20;
const ZERO = 48;
export const COUNT_BUFFER_BYTES = MAX_DIGIT_COUNT + 4;

let orderCursor: usize = 0;
let orderEnd: usize = 0;
let totalCursor: usize = 0;
let digitsEnd: usize = 0;
let textEnd: usize = 0;
let precedesRecord = false;

/** `suffix` has up to four bytes that follow the digits, in little-endian order. `buffer` takes COUNT_BUFFER_BYTES. */
export function startCountGather(
  order: usize,
  count: i32,
  totals: usize,
  buffer: usize,
  isPrefix: bool,
  suffix: u32,
  suffixLength: i32,
): void {
  orderCursor = order;
  orderEnd = order + (count << 2);
  totalCursor = totals;
  digitsEnd = buffer + MAX_DIGIT_COUNT;
  textEnd = digitsEnd + suffixLength;
  precedesRecord = isPrefix;
  store<u32>(digitsEnd, suffix);
}

/** Returns the end of what it wrote, which is before `end` only when everything has been written. */
export function gatherCounts(block: Block, start: usize, end: usize): usize {
  let out = emitPending(start, end);
  for (; orderCursor < orderEnd && out < end; orderCursor += 4, totalCursor += 8) {
    const index = load<i32>(orderCursor);
    const record = getBlockRecord(block, index);
    const text = skipVarint(record);
    const textLength = getBlockRecordLength(block, index) - i32(text - record);
    let digits = digitsEnd;
    for (let rest = u64(load<f64>(totalCursor)); rest > 0; rest /= 10)
      store<u8>(--digits, ZERO + i32(rest % 10));
    while (precedesRecord && i32(digitsEnd - digits) < PREFIX_WIDTH) store<u8>(--digits, SPACE);
    const digitsLength = i32(textEnd - digits);
    out = precedesRecord
      ? emitPair(digits, digitsLength, text, textLength, out, end)
      : emitPair(text, textLength, digits, digitsLength, out, end);
  }
  return out;
}
