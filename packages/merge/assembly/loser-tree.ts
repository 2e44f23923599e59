// The k-way merge, with a loser tree: a tournament among the runs' current records, where each node keeps the loser of
// its match and that key's first word. Replacing the winner replays one path, without branching unless
// two words are equal. Equal keys go to the earlier run.
//
// Each run is read through a window, a block that the caller refills when the merge stops for it.
import {
  Block,
  getBlockKey,
  getBlockKeyLength,
  getBlockRecord,
  getBlockRecordLength,
} from '@ts/records/assembly/block';
import { compareBytes, loadKeyWord } from '@ts/records/assembly/bytes';
import { KeyStorage } from '@ts/records/assembly/keyed-records';
import { keepLoads, prefetchBytes } from '@ts/records/assembly/prefetch';
import { emitBytes, emitKeyedRecord, emitPending, keyStorage } from './emit';

@unmanaged
class Cursor {
  window: Block;
  index: i32;
  key: usize;
  /** ENDED once the run has no more records. */
  keyLength: i32;
}

@unmanaged
class Node {
  word: u64;
  run: i32;
  padding: i32;
}

const ENDED = -1;
const NONE = -1;
export const TREE_BYTES_PER_RUN = offsetof<Cursor>() + offsetof<Node>();
const PREFETCH_RECORD_COUNT = 32;
const MAX_BATCH_BYTES = 4096;

let runCount = 0;
let cursors: usize = 0;
/** Node 0 holds the winner. */
let nodes: usize = 0;
let dropsDuplicates = false;
let droppedCount: u64 = 0;
let lastKey: usize = 0;
let lastKeyLength = ENDED;
let exhaustedRun = NONE;

// @inline
function getCursor(run: i32): Cursor {
  return changetype<Cursor>(cursors + run * offsetof<Cursor>());
}

// @inline
function getNode(index: i32): Node {
  return changetype<Node>(nodes + index * offsetof<Node>());
}

// @inline
function isRunBefore(a: i32, b: i32): bool {
  const first = getCursor(a);
  const second = getCursor(b);
  if ((first.keyLength | second.keyLength) < 0) return second.keyLength === ENDED;
  return compareBytes(first.key, first.keyLength, second.key, second.keyLength) < i32(a < b);
}

/** The CPU cannot prefetch so many runs by itself. */
function prefetchRecords(window: Block, first: i32): void {
  const end = min(first + PREFETCH_RECORD_COUNT, window.count);
  const from = getBlockRecord(window, first);
  prefetchBytes(from, min(getBlockRecord(window, end - 1), from + MAX_BATCH_BYTES));
  let sum = 0;
  for (let index = first; index < end; index += 4) sum += load<u8>(getBlockKey(window, index));
  keepLoads(sum);
}

/** Points the cursor at its record's key, and returns the key's first word. */
// @inline
function readKey(cursor: Cursor): u64 {
  const window = cursor.window;
  const index = cursor.index;
  if ((index & (PREFETCH_RECORD_COUNT - 1)) === 0) prefetchRecords(window, index);
  const key = getBlockKey(window, index);
  const length = getBlockKeyLength(window, index);
  cursor.key = key;
  cursor.keyLength = length;
  return loadKeyWord(key, length, 0);
}

/** While the tree is being built, a contender waits at the first node that has no opponent yet. */
// @inline
function replayMatches(run: i32, firstWord: u64, isBuilding: bool): void {
  let winner = run;
  let word = firstWord;
  let index = (runCount + run) >> 1;
  for (; index > 0; index >>= 1) {
    const node = getNode(index);
    const other = node.run;
    const otherWord = node.word;
    if (isBuilding && other === NONE) break;
    let loses = otherWord < word;
    if (otherWord === word) loses = isRunBefore(other, winner);
    node.word = select(word, otherWord, loses);
    node.run = select(winner, other, loses);
    word = select(otherWord, word, loses);
    winner = select(other, winner, loses);
  }
  getNode(index).word = word;
  getNode(index).run = winner;
}

/** `tree` takes TREE_BYTES_PER_RUN. Every run must then be given a window. */
export function startMerge(count: i32, tree: usize, keepsFirstOnly: bool): void {
  runCount = count;
  nodes = tree;
  cursors = tree + count * offsetof<Node>();
  dropsDuplicates = keepsFirstOnly;
  droppedCount = 0;
  lastKeyLength = ENDED;
  exhaustedRun = NONE;
  for (let index = 0; index < count; index++) getNode(index).run = NONE;
}

/** The run continues at record `index`, or has ended if there is none. After a refill, record `index - 1` is the last merged. */
export function setWindow(run: i32, window: Block, index: i32): void {
  const cursor = getCursor(run);
  cursor.window = window;
  cursor.index = index;
  cursor.keyLength = ENDED;
  if (run === exhaustedRun) {
    lastKey = getBlockKey(window, index - 1);
    lastKeyLength = getBlockKeyLength(window, index - 1);
    exhaustedRun = NONE;
  }
  replayMatches(run, index < window.count ? readKey(cursor) : u64(-1), true);
}

/** The run whose window must be refilled, once nothing is pending; otherwise -1. */
export function getExhaustedRun(): i32 {
  return exhaustedRun;
}

export function getDroppedCount(): f64 {
  return f64(droppedCount);
}

/** Returns the end of what it wrote. It stops short of `end` for a refill, or when all runs have ended. */
export function mergeRecords(start: usize, end: usize): usize {
  let out = emitPending(start, end);
  while (out < end && exhaustedRun === NONE) {
    const run = getNode(0).run;
    const cursor = getCursor(run);
    if (cursor.keyLength === ENDED) break;
    const window = cursor.window;
    const index = cursor.index;
    if (
      !dropsDuplicates ||
      cursor.keyLength !== lastKeyLength ||
      compareBytes(cursor.key, lastKeyLength, lastKey, lastKeyLength) !== 0
    ) {
      const record = getBlockRecord(window, index);
      const length = getBlockRecordLength(window, index);
      out =
        keyStorage === KeyStorage.None
          ? emitBytes(record, length, out, end)
          : emitKeyedRecord(cursor.key, cursor.keyLength, record, length, out, end);
    } else droppedCount++;
    lastKey = cursor.key;
    lastKeyLength = cursor.keyLength;
    cursor.index = index + 1;
    if (index + 1 < window.count) replayMatches(run, readKey(cursor), false);
    else exhaustedRun = run;
  }
  return out;
}
