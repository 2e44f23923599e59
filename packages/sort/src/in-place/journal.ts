// The journal records the durable state of an in-place sort. It is replaced atomically after each step, and disk space
// is freed only after a journal that no longer references it has been synced. The field names are stored JSON keys.
import fs from 'node:fs';
import { join } from 'node:path';
import type { FixedFormat } from '@ts/records/engine';
import {
  computeCrc32,
  runSystemCall,
  syncDirectory,
  syncPath,
  TsortError,
  tryOrUndefined,
} from '@ts/runtime';

export const JOURNAL_NAME = 'journal';
export const NEXT_JOURNAL_NAME = 'journal.next';
const FORMAT = 'tsort-in-place';
/** Version 2 adds what only a cluster's journals have: `skippedBytes`, `exchange` and the phase `receiving`. */
const VERSION = 2;

/** A sorted run in its own file. Its blocks are stored in reverse order, so truncating the file frees the merged ones. */
export interface Run {
  /** The byte offset of the run's records in the input. The run's file name contains it. */
  start: number;
  bytes: number;
  blockBytes: number;
  /** A CRC-32 for each block. */
  checksums: number[];
  /** The number of leading bytes that have been moved to the data file. */
  consumed: number;
}

export interface Journal {
  /** The data file shrinks while runs are formed, and grows while they are merged or restored. */
  phase: 'forming' | 'receiving' | 'merging' | 'restoring';
  format: FixedFormat;
  unique: boolean;
  inputBytes: number;
  dataBytes: number;
  /** The runs, in input order. */
  runs: Run[];
  /** The byte length and CRC-32 of each extent that the sort has appended to the data file. */
  written: [number, number][];
  /** This many bytes at the start of the input belong to the previous share's last record. */
  skippedBytes?: number;
  /** Set if the runs are slices of other shares. While they are received, a run has as many blocks as checksums. */
  exchange?: {
    /** For each share, the start and end offset of its slice. Each slice that is not empty becomes a run. */
    slices: [number, number][];
    /** At least this fraction of every slice is synced. */
    receivedFraction: number;
  };
}

export async function writeJournal(directory: string, journal: Journal): Promise<void> {
  const body = JSON.stringify(journal);
  const header = JSON.stringify({
    format: FORMAT,
    version: journal.skippedBytes || journal.exchange ? VERSION : 1,
    checksum: computeCrc32(Buffer.from(body)),
  });
  const nextPath = join(directory, NEXT_JOURNAL_NAME);
  runSystemCall(`write ${nextPath}`, () =>
    fs.writeFileSync(nextPath, `${header}\n${body}\n`, { mode: 0o600 }),
  );
  await syncPath(nextPath);
  // The directory entries of new runs must be durable before a journal that references them.
  await syncDirectory(directory);
  runSystemCall(`write ${nextPath}`, () => fs.renameSync(nextPath, join(directory, JOURNAL_NAME)));
  await syncDirectory(directory);
}

export function readJournal(directory: string): Journal | undefined {
  const path = join(directory, JOURNAL_NAME);
  if (!fs.existsSync(path)) return undefined;
  const [headerLine = '', body = ''] = runSystemCall(`read ${path}`, () =>
    fs.readFileSync(path, 'utf8'),
  ).split('\n');
  const header = tryOrUndefined(() => JSON.parse(headerLine));
  if (header?.format === FORMAT && header.version > VERSION) {
    throw new TsortError(
      'INVALID_INPUT',
      `${path} was written by a newer tsort (journal version ${header.version}, expected ${VERSION}); finish the sort with that version`,
    );
  }
  if (
    header?.format !== FORMAT ||
    ![1, VERSION].includes(header.version) ||
    header.checksum !== computeCrc32(Buffer.from(body))
  ) {
    throw new TsortError(
      'DATA_DAMAGED',
      `${path} is damaged: its header or checksum is invalid; nothing was changed`,
    );
  }
  return JSON.parse(body);
}

export function isComplete({ phase, runs }: Journal): boolean {
  return phase !== 'forming' && runs.every((run) => run.consumed === run.bytes);
}
