// GNU sort's flags for the order of lines.
import fs from 'node:fs';
import type { FormatOptions, Ordering } from '@ts/records/engine';
import { runSystemCall, TsortError } from '@ts/runtime';
import { type Command, Option } from 'commander';
import { appendValue, parseSingleValue } from './parsers.ts';

const ORDERING_FLAGS = {
  numericSort: 'numeric',
  generalNumericSort: 'general',
  humanNumericSort: 'human',
  monthSort: 'month',
  randomSort: 'random',
  versionSort: 'version',
} as const;
const ORDERING_WORDS: Record<string, Ordering> = {
  numeric: 'numeric',
  'general-numeric': 'general',
  'human-numeric': 'human',
  month: 'month',
  random: 'random',
  version: 'version',
};
const SEED_BYTES = 16;

export interface LineFlags extends Partial<Record<keyof typeof ORDERING_FLAGS, boolean>> {
  key?: string[];
  sort?: string[];
  randomSource?: string;
}

export function addLineFlags(command: Command): Command {
  const sortOption = new Option('--sort <word>').choices(Object.keys(ORDERING_WORDS)).hideHelp();
  const parseWord = sortOption.parseArg!;
  return command
    .optionsGroup('Lines, as with LC_ALL=C sort:')
    .option('-k, --key <keydef>', 'F[.C][bdfghiMnRrV][,F[.C][bdfghiMnRrV]]; repeat it for more', appendValue)
    .option(
      '-t, --field-separator <char>',
      'field separator (default: a sequence of blanks)',
      parseSingleValue,
    )
    .option('-b, --ignore-leading-blanks')
    .option('-d, --dictionary-order', 'compare only blanks, letters and digits')
    .option('-f, --ignore-case')
    .option('-i, --ignore-nonprinting')
    .option('-n, --numeric-sort')
    .option('-g, --general-numeric-sort', 'floating-point numbers')
    .option('-h, --human-numeric-sort', 'sizes such as 2K and 1G')
    .option('-M, --month-sort', 'JAN to DEC')
    .option('-R, --random-sort', 'in random order, with equal keys together')
    .option(
      '--random-source <file>',
      `take the order of -R from its first ${SEED_BYTES} bytes`,
      parseSingleValue,
    )
    .option('-V, --version-sort')
    .addOption(sortOption.argParser((word, words?: string[]) => appendValue(parseWord(word, ''), words)))
    .option('-s, --stable', 'keep the order of lines with equal keys')
    .option('-z, --zero-terminated', 'lines end in NUL');
}

function readSeed(path: string): string {
  const seed = Buffer.alloc(SEED_BYTES);
  const bytesRead = runSystemCall(`read ${path}`, () => {
    const fd = fs.openSync(path, 'r');
    try {
      return fs.readSync(fd, seed);
    } finally {
      fs.closeSync(fd);
    }
  });
  if (bytesRead === SEED_BYTES) return seed.toHex();
  throw new TsortError(
    'INVALID_OPTION',
    `--random-source needs ${SEED_BYTES} bytes, but ${path} has ${bytesRead}`,
  );
}

export function getLineOptions(flags: LineFlags & Omit<FormatOptions, 'keys' | 'ordering'>): FormatOptions {
  const ordering = [
    ...Object.entries(ORDERING_FLAGS).flatMap(([flag, name]) =>
      flags[flag as keyof typeof ORDERING_FLAGS] ? name : [],
    ),
    ...(flags.sort ?? []).map((word) => ORDERING_WORDS[word]!),
  ];
  const {
    key: keys,
    fieldSeparator,
    ignoreLeadingBlanks,
    ignoreCase,
    dictionaryOrder,
    ignoreNonprinting,
  } = flags;
  const { stable, zeroTerminated, randomSource } = flags;
  const isRandom = ordering.includes('random') || keys?.some((key) => key.includes('R'));
  const randomSeed = isRandom && randomSource !== undefined ? readSeed(randomSource) : undefined;
  const filters = { ignoreLeadingBlanks, ignoreCase, dictionaryOrder, ignoreNonprinting };
  return { keys, fieldSeparator, ordering, randomSeed, stable, zeroTerminated, ...filters };
}
