// The registry of record formats.

import { type CountedFormat, createCountedLayout, getCountedCost } from './formats/counted.ts';
import { getTerminator, hasQuoting } from './formats/csv/dialect.ts';
import type { CsvFormat } from './formats/csv/format.ts';
import { createCsvLayout, getCsvCost } from './formats/csv/layout.ts';
import type { FixedFormat } from './formats/fixed/format.ts';
import { createFixedLayout, getFixedCost } from './formats/fixed/layout.ts';
import { createFramesLayout, FRAMES_COST, type FramesFormat } from './formats/frames.ts';
import type { JsonLinesFormat } from './formats/jsonl/format.ts';
import { createJsonLinesLayout, getJsonLinesCost } from './formats/jsonl/layout.ts';
import {
  createKeyedLayout,
  getKeyedCost,
  KEY_STORAGE,
  type KeyedFormat,
  type KeyStorage,
  MIN_KEYED_HEADER_BYTES,
  STORED_RANK_BYTES,
} from './formats/keyed.ts';
import { getOrderHint, keyEndsWithLine, type LinesFormat } from './formats/lines/format.ts';
import { createLinesLayout, getLinesCost } from './formats/lines/layout.ts';
import { createLogLayout, getLogCost, type LogFormat } from './formats/log/layout.ts';
import { appendRankKeys, createRankedLayout } from './formats/ranked.ts';
import { findLineStart, guessEntryStart, guessRowStart } from './formats/record-start.ts';
import { createShuffledLayout, SHUFFLE_KEY_BYTES, SHUFFLED_COST } from './formats/shuffled.ts';
import { type KernelContext, type Layout, type MemoryCost, RANK_TABLE_BYTES_PER_RECORD } from './layout.ts';

/** The layout of a user's records and their keys, as plain data. */
export type BaseFormat = FixedFormat | LinesFormat | CsvFormat | JsonLinesFormat | LogFormat | FramesFormat;

/** A base format, that of a run, or one to which an operation has given other keys. */
export type Format =
  | BaseFormat
  | KeyedFormat
  | CountedFormat
  | { layout: 'ranked'; source: BaseFormat; rank: BaseFormat }
  | { layout: 'shuffled'; source: BaseFormat; seed: string };

/** What the engine knows about a format. */
export interface FormatTraits {
  /** The memory of a block's records, boundaries and keys. */
  cost: MemoryCost;
  /** Set if all records have one length. */
  recordSize?: number;
  /** Set for text: the last byte of every record. */
  terminator?: number;
  /** Set for text: what completes a last record that lacks its line end. */
  ending?: Uint8Array;
  /** Set for text: finds where a record starts in bytes from the middle of an input. The result may be a guess. */
  findRecordStart?(bytes: Buffer): number | undefined;
  /** Set for text: whether each line is a record. If not, `findRecordStart` guesses, and only a scan finds boundaries. */
  hasOneLinePerRecord?: boolean;
  /** Names an option that could explain why an input is out of order. */
  orderHint?: string;
  /** Set if keys are costly to encode, so that runs should store them. */
  keyStorage?: KeyStorage;
  /** Set if runs must store keys, since those cannot be encoded again: about how many bytes that adds to a record. */
  requiredKeyBytes?: number;
  /** Whether its blocks have ranks. */
  hasRanks?: boolean;
  createLayout(context: KernelContext): Layout;
}

const TYPICAL_KEY_BYTES = 16;

function addCosts(first: MemoryCost, second: MemoryCost): MemoryCost {
  return { perByte: first.perByte + second.perByte, perRecord: first.perRecord + second.perRecord };
}

function getLineTraits(lineEnd: string): Partial<FormatTraits> {
  const terminator = lineEnd.charCodeAt(lineEnd.length - 1);
  return {
    terminator,
    ending: Buffer.from(lineEnd),
    findRecordStart: (bytes) => findLineStart(bytes, terminator),
    hasOneLinePerRecord: true,
    keyStorage: KEY_STORAGE.wholeKey,
  };
}

export function getFormatTraits(format: Format): FormatTraits {
  switch (format.layout) {
    case 'fixed':
      return {
        cost: getFixedCost(format),
        recordSize: format.recordSize,
        createLayout: (context) => createFixedLayout(format, context),
      };
    case 'lines':
      return {
        ...getLineTraits(String.fromCharCode(format.terminator)),
        cost: getLinesCost(format),
        orderHint: getOrderHint(format),
        keyStorage: keyEndsWithLine(format) ? KEY_STORAGE.keyPrefix : KEY_STORAGE.wholeKey,
        createLayout: (context) => createLinesLayout(format, context),
      };
    case 'csv':
      return {
        ...getLineTraits(format.lineEnd),
        ...(hasQuoting(format) && {
          findRecordStart: (bytes) => guessRowStart(bytes, getTerminator(format), format.delimiter),
          hasOneLinePerRecord: false,
        }),
        cost: getCsvCost(format),
        createLayout: (context) => createCsvLayout(format, context),
      };
    case 'jsonl':
      return {
        ...getLineTraits(format.lineEnd),
        cost: getJsonLinesCost(format),
        createLayout: (context) => createJsonLinesLayout(format, context),
      };
    case 'log':
      return {
        ...getLineTraits('\n'),
        findRecordStart: guessEntryStart,
        hasOneLinePerRecord: false,
        cost: getLogCost(format),
        createLayout: (context) => createLogLayout(format, context),
      };
    case 'frames':
      return { cost: FRAMES_COST, createLayout: (context) => createFramesLayout(format, context) };
    case 'keyed':
      return {
        cost: getKeyedCost(format),
        hasRanks: format.keyStorage === KEY_STORAGE.keyAndRank,
        createLayout: (context) => createKeyedLayout(format, context),
      };
    case 'counted': {
      const source = getFormatTraits(format.source);
      return {
        ...source,
        cost: addCosts(source.cost, getCountedCost(format)),
        keyStorage: KEY_STORAGE.wholeKey,
        requiredKeyBytes: TYPICAL_KEY_BYTES,
        createLayout: (context) => createCountedLayout(format, source.createLayout(context), context),
      };
    }
    case 'ranked': {
      const joined = appendRankKeys(format.source, format.rank);
      if (joined) {
        const traits = getFormatTraits(joined);
        const cost = addCosts(traits.cost, {
          perByte: 0,
          perRecord: RANK_TABLE_BYTES_PER_RECORD + STORED_RANK_BYTES,
        });
        return { ...traits, cost, keyStorage: KEY_STORAGE.keyAndRank, hasRanks: true };
      }
      const [source, rank] = [getFormatTraits(format.source), getFormatTraits(format.rank)];
      return {
        ...source,
        // The records themselves are in both costs.
        cost: addCosts(source.cost, { ...rank.cost, perByte: rank.cost.perByte - 1 }),
        keyStorage: undefined,
        hasRanks: true,
        createLayout: (context) =>
          createRankedLayout(source.createLayout(context), rank.createLayout(context), context),
      };
    }
    case 'shuffled': {
      const source = getFormatTraits(format.source);
      return {
        ...source,
        cost: SHUFFLED_COST,
        keyStorage: KEY_STORAGE.wholeKey,
        requiredKeyBytes: MIN_KEYED_HEADER_BYTES + SHUFFLE_KEY_BYTES,
        createLayout: (context) =>
          createShuffledLayout(source.createLayout(context), source.recordSize, format.seed, context),
      };
    }
  }
}

/** Whether a record can be found near any offset, without reading the input before it. */
export function canSample(format: Format): boolean {
  const { recordSize, terminator } = getFormatTraits(format);
  return recordSize !== undefined || terminator !== undefined;
}

/** Returns the format of runs that store the keys of `format`, if those are worth storing. */
export function getKeyedFormat(format: Format): KeyedFormat | undefined {
  const { keyStorage } = getFormatTraits(format);
  return keyStorage ? { layout: 'keyed', keyStorage } : undefined;
}

/** Returns how records are written to a run of this format. */
export function getKeyStorage(runFormat: Format): KeyStorage {
  return runFormat.layout === 'keyed' ? runFormat.keyStorage : KEY_STORAGE.none;
}
