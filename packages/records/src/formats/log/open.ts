// Finds where the time stamps of a log are, and which months those without a year are in, from each input's first lines.
import { Arena, type Input, KiB, MiB, TsortError } from '@ts/runtime';
import { type DetectedFormat, type Head, readHead, requireText, skipBytes } from '../../head.ts';
import { loadKernel } from '../../kernel.ts';
import { getMonthsAround, parseFirstMonth } from '../../keys/date-rules.ts';
import type { FieldOptions } from '../../keys/inference.ts';
import type { KernelContext } from '../../layout.ts';
import { getMode } from '../csv/header-detection.ts';
import { type LogFormat, storeStampRules } from './layout.ts';

const LINE_FEED = 0x0a;
const SLASH = 0x2f;
/** An input's first time stamp must be in this many bytes. */
const LOG_HEAD_BYTES = 256 * KiB;
/** Only so many inputs are examined before the sort starts, since a compressed one stays open from then on. */
const MAX_SAMPLED_INPUT_COUNT = 64;
const SAMPLED_STAMP_COUNT = 200;
const MAX_WORD_COUNT = 16;
/** If words precede the time stamp, their number varies, as with the names of threads. */
const EXTRA_WORD_COUNT = 3;

interface Stamp {
  lineOffset: number;
  lineIndex: number;
  /** The number of words before it, or 0 for a web server's, which may follow any number. */
  wordCount: number;
  /** 12 * year + month - 1, with a year of 0 if it has none. */
  monthIndex: number;
}

class StampFinder {
  private readonly context: KernelContext;
  private readonly rules: number;

  constructor() {
    const arena = new Arena(MiB);
    this.context = { arena, kernel: loadKernel(arena) };
    this.rules = storeStampRules(this.context);
  }

  *findStamps({ bytes }: Head, maxWordCount: number): Generator<Stamp> {
    const { arena, kernel } = this.context;
    const address = arena.top;
    arena.bytes.set(bytes, address);
    for (let lineOffset = 0, lineIndex = 0; lineOffset < bytes.length; lineIndex++) {
      const nextOffset = bytes.indexOf(LINE_FEED, lineOffset) + 1 || bytes.length + 1;
      const lineEnd = address + nextOffset - 1;
      const start = kernel.findTimeStamp(address + lineOffset, lineEnd, maxWordCount);
      const isWebStamp = arena.bytes[start + 2] === SLASH;
      const wordCount = start === 0 || isWebStamp ? 0 : kernel.countWords(address + lineOffset, start);
      if (start !== 0 && kernel.parseTimeStamp(start, lineEnd, this.rules))
        yield { lineOffset, lineIndex, wordCount, monthIndex: kernel.getMonthIndex() };
      lineOffset = nextOffset;
    }
  }
}

/** Returns the lines before the first time stamp, which a rotated log or one with a title has. */
function findLeadingLines(
  finder: StampFinder,
  head: Head,
  maxWordCount: number,
): { bytes: Buffer; lineCount: number } {
  const [stamp] = finder.findStamps(head, maxWordCount);
  if (stamp)
    return { bytes: Buffer.from(head.bytes.subarray(0, stamp.lineOffset)), lineCount: stamp.lineIndex };
  if (head.bytes.length === 0) return { bytes: Buffer.alloc(0), lineCount: 0 };
  requireText(head, 'lines');
  throw new TsortError(
    'INVALID_INPUT',
    `${head.name}: no line in its first ${head.bytes.length} bytes has an ISO 8601, web server or syslog time stamp`,
  );
}

export async function openLog(inputs: readonly Input[], options: FieldOptions): Promise<DetectedFormat> {
  const finder = new StampFinder();
  const sampledInputs = inputs.slice(0, MAX_SAMPLED_INPUT_COUNT);
  const firstStamps: Stamp[] = [];
  for (const input of sampledInputs) {
    using head = await readHead(input, LOG_HEAD_BYTES);
    const stamps = [...finder.findStamps(head, MAX_WORD_COUNT).take(SAMPLED_STAMP_COUNT)];
    // Of equally frequent positions, the first is that of the entries.
    const wordCount = -getMode(stamps.map((stamp) => -stamp.wordCount));
    const typicalStamps = stamps.filter((stamp) => stamp.wordCount === wordCount);
    firstStamps.push(
      ...typicalStamps.slice(0, 1),
      ...typicalStamps.filter(({ monthIndex }) => monthIndex >= 12).slice(0, 1),
    );
  }
  const wordCount = Math.max(...firstStamps.map((stamp) => stamp.wordCount), 0);
  const anchor = firstStamps.find(({ monthIndex }) => monthIndex >= 12) ?? firstStamps[0];
  const format: LogFormat = {
    layout: 'log',
    maxWordCount: wordCount > 0 ? wordCount + EXTRA_WORD_COUNT : 0,
    months: parseFirstMonth(options.firstMonth) ?? (anchor && getMonthsAround(anchor.monthIndex)),
    isDescending: Boolean(options.reverse),
    hasTieBreaks: Boolean(options.unique),
  };

  // Lines without a time stamp cannot be records, since they would join whichever entry is written before them.
  const leadingTexts = new Set<string>();
  for (const input of sampledInputs) {
    using head = await readHead(input, LOG_HEAD_BYTES);
    leadingTexts.add(findLeadingLines(finder, head, format.maxWordCount).bytes.toString('latin1'));
  }
  async function skipHeader(input: Input): Promise<number> {
    using head = await readHead(input, LOG_HEAD_BYTES);
    const { bytes, lineCount } = findLeadingLines(finder, head, format.maxWordCount);
    if (bytes.length > 0 && !leadingTexts.has(bytes.toString('latin1'))) {
      const hint = `pass it among the first ${MAX_SAMPLED_INPUT_COUNT} inputs, whose leading lines stay on top`;
      throw new TsortError(
        'INVALID_INPUT',
        `${head.name} begins with a line that has no time stamp; ${hint}`,
      );
    }
    skipBytes(input, bytes.length);
    return lineCount;
  }
  return { format, header: Buffer.from([...leadingTexts].join(''), 'latin1'), skipHeader };
}
