// Sorts 64-bit entries that hold key bits in their upper part and a record's index in their lower `indexBits`.
// Entries arrive in index order, and radix passes are stable, so only the key bits need sorting.
//
// Two radix passes order the entries by the leading bits that tell them apart, a few more than it takes
// to count them. The groups that those leave tied are small unless the keys are skewed; they are finished
// by insertion, or by the same method on their own leading bits.

const INSERTION_LIMIT = 24;
const MAX_DIGIT_BITS = 12;
const SPARE_BITS = 5;
/** The high digit has up to two more values than the low one, since the entries do not start at a multiple of it. */
const EXTRA_DIGITS_BYTES = 16;
export const HISTOGRAM_BYTES = (8 << MAX_DIGIT_BITS) + EXTRA_DIGITS_BYTES;

// @inline
function sortByInsertion(first: usize, end: usize): void {
  for (let next = first + 8; next < end; next += 8) {
    const entry = load<u64>(next);
    let cursor = next;
    for (; cursor > first && load<u64>(cursor - 8) > entry; cursor -= 8)
      store<u64>(cursor, load<u64>(cursor - 8));
    store<u64>(cursor, entry);
  }
}

/** Turns counts into the addresses at which each digit's entries begin. */
// @inline
function computeDigitAddresses(histogram: usize, byteLength: usize, target: usize): void {
  let address = target;
  for (let cursor = histogram; cursor < histogram + byteLength; cursor += 4) {
    const count = load<u32>(cursor);
    store<usize>(cursor, address);
    address += count << 3;
  }
}

// @inline
function scatterEntry(entry: u64, histogram: usize, shift: u64, mask: u32): void {
  const slot = histogram + ((u32(entry >> shift) & mask) << 2);
  const target = load<usize>(slot);
  store<usize>(slot, target + 8);
  store<u64>(target, entry);
}

// @inline
function scatterEntries(first: usize, end: usize, histogram: usize, shift: u64, mask: u32): void {
  let cursor = first;
  for (const last = end - 32; cursor <= last; cursor += 32) {
    scatterEntry(load<u64>(cursor), histogram, shift, mask);
    scatterEntry(load<u64>(cursor, 8), histogram, shift, mask);
    scatterEntry(load<u64>(cursor, 16), histogram, shift, mask);
    scatterEntry(load<u64>(cursor, 24), histogram, shift, mask);
  }
  for (; cursor < end; cursor += 8) scatterEntry(load<u64>(cursor), histogram, shift, mask);
}

// @inline
function incrementCounter(counter: usize): void {
  store<u32>(counter, load<u32>(counter) + 1);
}

/** `high` is the address that the counter of high digit 0 would have. */
function countDigits(first: usize, end: usize, low: usize, high: usize, lowShift: i32, digitBits: i32): void {
  const mask = (u32(1) << digitBits) - 1;
  const highShift = lowShift + digitBits;
  let cursor = first;
  for (const last = end - 32; cursor <= last; cursor += 32) {
    const a = load<u64>(cursor) >> u64(lowShift);
    const b = load<u64>(cursor, 8) >> u64(lowShift);
    const c = load<u64>(cursor, 16) >> u64(lowShift);
    const d = load<u64>(cursor, 24) >> u64(lowShift);
    incrementCounter(low + ((u32(a) & mask) << 2));
    incrementCounter(low + ((u32(b) & mask) << 2));
    incrementCounter(low + ((u32(c) & mask) << 2));
    incrementCounter(low + ((u32(d) & mask) << 2));
    incrementCounter(high + (u32(a >> u64(digitBits)) << 2));
    incrementCounter(high + (u32(b >> u64(digitBits)) << 2));
    incrementCounter(high + (u32(c >> u64(digitBits)) << 2));
    incrementCounter(high + (u32(d >> u64(digitBits)) << 2));
  }
  for (; cursor < end; cursor += 8) {
    incrementCounter(low + ((u32(load<u64>(cursor) >> u64(lowShift)) & mask) << 2));
    incrementCounter(high + (u32(load<u64>(cursor) >> u64(highShift)) << 2));
  }
}

/**
 * Returns the address of the first entry from `first` on whose `keyMask` bits equal those of the next entry.
 * If there is none, the result is `end - 8` or more.
 */
// @inline
export function findTie(first: usize, end: usize, keyMask: v128): usize {
  const zeros = i32x4.splat(0);
  let cursor = first;
  for (; cursor < end; cursor += 32) {
    const front = v128.and(v128.xor(v128.load(cursor), v128.load(cursor, 8)), keyMask);
    const back = v128.and(v128.xor(v128.load(cursor, 16), v128.load(cursor, 24)), keyMask);
    const ties = i32x4.bitmask(i32x4.shuffle(i64x2.eq(front, zeros), i64x2.eq(back, zeros), 0, 2, 4, 6));
    if (ties !== 0) {
      cursor += ctz(ties) << 3;
      break;
    }
  }
  return cursor;
}

/** `scratch` is as large as the entries. `minEntry` and `maxEntry` are bounds on them. Returns false only if no two have equal key bits. */
export function sortEntries(
  first: usize,
  end: usize,
  minEntry: u64,
  maxEntry: u64,
  indexBits: i32,
  scratch: usize,
  histograms: usize,
): bool {
  if (i32(end - first) <= INSERTION_LIMIT << 3) {
    sortByInsertion(first, end);
    return true;
  }
  const keyBits = 64 - i32(clz((maxEntry >> u64(indexBits)) - (minEntry >> u64(indexBits))));
  if (keyBits === 0) return true;
  const countBits = 29 - i32(clz(end - first));
  const digitBits = min((min(countBits + SPARE_BITS, keyBits) + 1) >> 1, MAX_DIGIT_BITS);
  const lowShift = u64(indexBits + max(keyBits - 2 * digitBits, 0));
  const highShift = lowShift + u64(digitBits);
  const lowBytes = usize(4) << digitBits;
  const highBytes = (usize(u32((maxEntry >> highShift) - (minEntry >> highShift))) + 1) << 2;
  assert(highBytes <= lowBytes + EXTRA_DIGITS_BYTES);
  const low = histograms;
  const high = histograms + lowBytes;
  // Addresses wrap around, so this saves subtracting the least entry from each one.
  const highOrigin = high - (u32(minEntry >> highShift) << 2);

  for (let cursor = low; cursor < high + highBytes; cursor += 16) v128.store(cursor, i32x4.splat(0));
  countDigits(first, end, low, highOrigin, i32(lowShift), digitBits);
  computeDigitAddresses(low, lowBytes, scratch);
  computeDigitAddresses(high, highBytes, first);
  scatterEntries(first, end, low, lowShift, (u32(1) << digitBits) - 1);
  scatterEntries(scratch, scratch + end - first, highOrigin, highShift, u32.MAX_VALUE);
  if (lowShift === u64(indexBits)) return true;

  const sortedMask = i64x2.splat(u64(-1) << lowShift);
  let mayHaveTies = false;
  for (let cursor = first; cursor < end;) {
    const group = findTie(cursor, end, sortedMask);
    if (group + 8 >= end) break;
    const entry = load<u64>(group);
    let groupMin = min(entry, load<u64>(group, 8));
    let groupMax = max(entry, load<u64>(group, 8));
    for (cursor = group + 16; cursor < end && (load<u64>(cursor) ^ entry) >> lowShift === 0; cursor += 8) {
      groupMin = min(groupMin, load<u64>(cursor));
      groupMax = max(groupMax, load<u64>(cursor));
    }
    if (cursor - group === 16) {
      store<u64>(group, groupMin);
      store<u64>(group, groupMax, 8);
    } else if (i32(cursor - group) <= INSERTION_LIMIT << 3) sortByInsertion(group, cursor);
    else sortEntries(group, cursor, groupMin, groupMax, indexBits, scratch, histograms);
    for (let next = group + 8; next < cursor && !mayHaveTies; next += 8)
      mayHaveTies = (load<u64>(next - 8) ^ load<u64>(next)) >> u64(indexBits) === 0;
  }
  return mayHaveTies;
}
