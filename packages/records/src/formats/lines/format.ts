// Resolves GNU sort's key options to a list of keys.
import { TsortError } from '@ts/runtime';
import type { KeyEncoder } from '../../keys/encoder.ts';
import type { CommentFormat } from '../comments.ts';
import { parseByte } from '../parse-byte.ts';

/** The modifier of each ordering. Of `random` and `version`, which may be combined, the first applies. */
const ORDERING_MODIFIERS = {
  numeric: 'n',
  general: 'g',
  human: 'h',
  month: 'M',
  random: 'R',
  version: 'V',
  text: '',
};
export type Ordering = keyof typeof ORDERING_MODIFIERS;
export const ORDERINGS = Object.keys(ORDERING_MODIFIERS) as Ordering[];

/** A key may have modifiers of only one of these groups. */
const EXCLUSIVE_MODIFIERS = ['n', 'g', 'h', 'M', 'RVdi'];
/** This exceeds the length of any line, and can be added to an address without overflowing 32 bits. */
const MAX_OFFSET = 2 ** 30;
const MAX_FIELD_NUMBER = 1_000_000;

export interface LineOptions {
  /** `-k`: keys as F[.C][MODIFIERS][,F[.C][MODIFIERS]]. */
  keys?: readonly string[];
  /** `-t` */
  fieldSeparator?: string;
  /** `-n`, `-g`, `-h`, `-M`, `-R` or `-V`. As in GNU sort, several conflict only if a key inherits them. */
  ordering?: Ordering | readonly Ordering[];
  /** Any text, which selects the order of `-R`. By default the order differs each time. */
  randomSeed?: string;
  /** `-d` */
  dictionaryOrder?: boolean;
  /** `-i` */
  ignoreNonprinting?: boolean;
  /** `-b` */
  ignoreLeadingBlanks?: boolean;
  /** `-f` */
  ignoreCase?: boolean;
  /** `-z` */
  zeroTerminated?: boolean;
  /** `-s`: lines with equal keys keep their input order, and there is no last-resort comparison of whole lines. */
  stable?: boolean;
  reverse?: boolean;
  unique?: boolean;
  comment?: string;
}

export interface LineKey extends KeyEncoder {
  /** The key starts `startOffset` bytes into this field. Fields count from 0. */
  startFieldIndex: number;
  startOffset: number;
  /** Whether `startOffset` counts from the end of the field's leading blanks. */
  startSkipsBlanks: boolean;
  /** The field in which the key ends, or -1 if it extends to the end of the line. */
  endFieldIndex: number;
  /** The key ends this many bytes into its last field, or at the end of that field if this is 0. */
  endOffset: number;
  endSkipsBlanks: boolean;
  /** The bytes that count, for `-d` and `-i`. */
  keptBytes?: 'dictionary' | 'printable';
}

export interface LinesFormat extends CommentFormat {
  layout: 'lines';
  terminator: number;
  separator: number | undefined;
  /** Only the last key can compare whole lines. */
  keys: LineKey[];
  /** Whether only identical comments are duplicates. */
  keepsCommentText?: boolean;
  /** Set for a CSV file, in which a line that ends inside a quoted cell is an error. */
  csvDelimiter?: string;
}

const WHOLE_LINE_KEY: LineKey = {
  type: 'text',
  foldsCase: false,
  isDescending: false,
  startFieldIndex: 0,
  startOffset: 0,
  startSkipsBlanks: false,
  endFieldIndex: -1,
  endOffset: 0,
  endSkipsBlanks: false,
};

/** Returns whether the key's field is the whole line, whatever its type. */
export function spansWholeLine(key: LineKey): boolean {
  return key.startFieldIndex === 0 && key.startOffset === 0 && !key.startSkipsBlanks && key.endFieldIndex < 0;
}

/** Returns whether the key compares the bytes of whole lines, in either direction. */
export function comparesWholeLines(key: LineKey): boolean {
  return spansWholeLine(key) && key.type === 'text' && !key.foldsCase && !key.keptBytes;
}

/**
 * Returns whether every encoded key ends with its whole line, unchanged and without the terminator. That holds
 * for plain lines, and for any keys that are followed by an ascending last-resort comparison.
 */
export function keyEndsWithLine({ keys, comment }: LinesFormat): boolean {
  const lastKey = keys.at(-1)!;
  return comparesWholeLines(lastKey) && !lastKey.isDescending && !comment;
}

/** Returns the key for the whole line with the given modifiers. */
function applyModifiers(modifiers: string, endModifiers = modifiers): LineKey {
  const letters = modifiers + endModifiers;
  const hasAny = (group: string): boolean => [...group].some((letter) => letters.includes(letter));
  if (EXCLUSIVE_MODIFIERS.filter(hasAny).length > 1) {
    const conflicting = [...'dfgihMnRV'].filter(hasAny).join('');
    throw new TsortError('INVALID_OPTION', `the options '-${conflicting}' are incompatible`);
  }
  return {
    ...WHOLE_LINE_KEY,
    type: ORDERINGS.find((ordering) => letters.includes(ORDERING_MODIFIERS[ordering]))!,
    foldsCase: hasAny('f'),
    isDescending: hasAny('r'),
    startSkipsBlanks: modifiers.includes('b'),
    endSkipsBlanks: endModifiers.includes('b'),
    ...(hasAny('di') && { keptBytes: hasAny('d') ? 'dictionary' : 'printable' }),
  };
}

/** A key without modifiers of its own inherits `globalModifiers`. */
function parseKey(spec: string, globalModifiers: string): LineKey {
  const throwInvalidKey = (reason: string): never => {
    throw new TsortError('INVALID_OPTION', `key '${spec}': ${reason}`);
  };
  const [, startField, startChar = '1', startModifiers = '', endField, endChar = '0', endModifiers = ''] =
    /^(\d+)(?:\.(\d+))?([a-z]*)(?:,(\d+)(?:\.(\d+))?([a-z]*))?$/i.exec(spec) ??
    throwInvalidKey(
      'expected F[.C][MODIFIERS][,F[.C][MODIFIERS]], as in 2,2n; to select a column by name, use --by',
    );
  if ([startField, startChar, endField].some((number) => Number(number) === 0)) {
    throwInvalidKey('field and character numbers start at 1');
  }
  if (Number(startField) > MAX_FIELD_NUMBER || Number(endField) > MAX_FIELD_NUMBER)
    throwInvalidKey(`a field number must be at most ${MAX_FIELD_NUMBER}`);
  const position = {
    startFieldIndex: Number(startField) - 1,
    startOffset: Math.min(Number(startChar) - 1, MAX_OFFSET),
    endFieldIndex: endField === undefined ? -1 : Number(endField) - 1,
    endOffset: Math.min(Number(endChar), MAX_OFFSET),
  };
  const modifiers = startModifiers + endModifiers;
  const [unsupportedModifier] = /[^bdfghiMnRrV]/.exec(modifiers) ?? [];
  if (unsupportedModifier) throwInvalidKey(`the modifier '${unsupportedModifier}' is not supported`);
  return {
    ...(modifiers ? applyModifiers(startModifiers, endModifiers) : applyModifiers(globalModifiers)),
    ...position,
  };
}

function getGlobalModifiers(options: LineOptions): string {
  const orderingModifiers = [options.ordering ?? []].flat().map((ordering) => {
    if (ORDERINGS.includes(ordering)) return ORDERING_MODIFIERS[ordering];
    throw new TsortError(
      'INVALID_OPTION',
      `the ordering must be one of ${ORDERINGS.join(', ')}, not '${ordering}'`,
    );
  });
  const {
    ignoreLeadingBlanks: b,
    dictionaryOrder: d,
    ignoreCase: f,
    ignoreNonprinting: i,
    reverse: r,
  } = options;
  const flagModifiers = Object.entries({ b, d, f, i, r }).flatMap(([letter, isSet]) => (isSet ? letter : []));
  return [...orderingModifiers, ...flagModifiers].join('');
}

/** Returns 16 bytes in hexadecimal, which are random unless `randomSeed` is given. */
export function createSeed(randomSeed: string | undefined): string {
  const { hash, randomUUID } = process.getBuiltinModule('node:crypto');
  return hash('sha256', randomSeed ?? randomUUID()).slice(0, 32);
}

export function linesFormat(options: LineOptions = {}): LinesFormat {
  const { reverse = false, comment } = options;
  const modifiers = getGlobalModifiers(options);
  const keys = options.keys?.length
    ? options.keys.map((spec) => parseKey(spec, modifiers))
    : [applyModifiers(modifiers)];
  for (const key of keys) if (key.type === 'random') key.seed = createSeed(options.randomSeed);
  // As in GNU sort, lines with equal keys are compared whole as a last resort.
  if (!options.stable && !options.unique) keys.push({ ...WHOLE_LINE_KEY, isDescending: reverse });
  // Only identical lines tie on a whole-line key, so any key after it has no effect.
  const wholeLineIndex = keys.findIndex(comparesWholeLines);
  return {
    layout: 'lines',
    terminator: options.zeroTerminated ? 0 : 0x0a,
    separator:
      options.fieldSeparator === undefined
        ? undefined
        : parseByte('the field separator', options.fieldSeparator),
    keys: wholeLineIndex < 0 ? keys : keys.slice(0, wholeLineIndex + 1),
    ...(comment && { comment, keepsCommentText: options.unique }),
  };
}

/** Returns what to add to the error for an input of a merge that is out of order. */
export function getOrderHint({ keys }: LinesFormat): string | undefined {
  return keys.length > 1 && comparesWholeLines(keys.at(-1)!)
    ? 'lines with equal keys are compared whole, unless -s is given'
    : undefined;
}
