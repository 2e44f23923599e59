// Resolves the keys of a JSON Lines input against its first records.
import { Arena, type Input, MiB, TsortError, tryOrUndefined } from '@ts/runtime';
import { resolveDoubts } from '../../doubts.ts';
import {
  type DetectedFormat,
  type Head,
  readHead,
  requireText,
  SNIFFED_BYTES,
  skipBytes,
} from '../../head.ts';
import { loadKernel } from '../../kernel.ts';
import { readField } from '../../keys/field.ts';
import type { FieldIterator } from '../../keys/field-traits.ts';
import { type FieldOptions, inferKeys } from '../../keys/inference.ts';
import { createFieldKey, formatByFlag, splitKeyList, splitKeySpec, TYPES_HINT } from '../../keys/key-spec.ts';
import type { KernelContext } from '../../layout.ts';
import { getBomLength, openPreamble, type PreambleOptions } from '../preamble.ts';
import type { JsonLinesFormat, JsonPath, PathKey } from './format.ts';
import { parsePath, storePathTree } from './paths.ts';

const LINE_FEED = 0x0a;
/** An error message lists at most this many members. */
const MAX_LISTED_MEMBERS = 40;

/** The first lines of an input, parsed by the same kernel that parses the rest. */
class JsonSample {
  readonly context: KernelContext;
  private readonly address: number;

  constructor(private readonly lines: Buffer) {
    const arena = new Arena(3 * lines.length + MiB);
    this.context = { arena, kernel: loadKernel(arena) };
    this.address = arena.store(lines);
  }

  /** Fills the tree at `root` for each line that is valid, and yields the line's offset. */
  *parseLines(root: number): Generator<number> {
    const { arena, kernel } = this.context;
    for (
      let start = 0, end = this.lines.indexOf(LINE_FEED);
      end >= 0;
      end = this.lines.indexOf(LINE_FEED, start)
    ) {
      if (kernel.findJsonValues(this.address + start, root, arena.top)) yield start;
      start = end + 1;
    }
  }

  /** Returns whether any record has a value other than null at `path`. */
  hasValue(path: JsonPath | undefined): boolean {
    const lastStep = path?.at(-1);
    // Searching for a plain name is faster than parsing every line.
    const isAbsent =
      typeof lastStep === 'string' && /^[\w.:,-]+$/.test(lastStep) && !this.lines.includes(`"${lastStep}"`);
    if (!path || isAbsent) return false;
    const { arena } = this.context;
    const { root, fields } = storePathTree(arena, [path]);
    return this.parseLines(root).some(() => readField(arena, fields[0]!)[1] !== 0);
  }

  /** Returns the first valid record, if there is one. */
  parseFirstRecord(): unknown {
    const [start] = this.parseLines(storePathTree(this.context.arena, []).root);
    if (start === undefined) return undefined;
    return (
      tryOrUndefined(() =>
        JSON.parse(this.lines.toString('utf8', start, this.lines.indexOf(LINE_FEED, start))),
      ) ?? {}
    );
  }

  iterateValues(keys: readonly PathKey[]): FieldIterator {
    const { root, fields } = storePathTree(
      this.context.arena,
      keys.map((key) => key.path),
    );
    return (visitFields) => {
      for (const _ of this.parseLines(root))
        for (let index = 0; index < fields.length; index++) visitFields(index, fields[index]!, 1, 0);
    };
  }
}

/** Returns whether the first line is a JSON object or array, so that the input must not be read as CSV. */
export function startsWithJson({ bytes }: Head): boolean {
  const [line] = /^\s*[[{].*/.exec(bytes.toString('utf8', getBomLength(bytes), SNIFFED_BYTES)) ?? [''];
  return /^\s*\{\s*"(?:[^"\\]|\\.)*"\s*:/.test(line) || tryOrUndefined(() => JSON.parse(line)) !== undefined;
}

function createAbsentKeyError(inputName: string, name: string, record: unknown): TsortError {
  const members = Object.keys(Object(record)).slice(0, MAX_LISTED_MEMBERS);
  const hint = Array.isArray(record)
    ? "the first is an array, whose elements are '[0]', '[1]' and so on"
    : `the first has ${JSON.stringify(members)}`;
  return new TsortError(
    'INVALID_OPTION',
    `${inputName}: no record in the first MiB has a value at '${name}'; ${hint}; ${name.includes(':') ? TYPES_HINT : `to sort by it anyway, pass ${formatByFlag(name, 'auto')}`}`,
  );
}

/** A member whose name is the whole specification, such as "log.level", takes precedence over a path. */
function parseKey(spec: string, sample: JsonSample, inputName: string): PathKey {
  const keySpec = splitKeySpec(spec, (name) => sample.hasValue([name]));
  const { name, typeName } = keySpec;
  const path = sample.hasValue([name]) ? [name] : parsePath(name);
  if (!path)
    throw new TsortError('INVALID_OPTION', `'${name}' is not a path such as user.name, tags[0] or ["a.b"]`);
  const record = typeName || sample.hasValue(path) ? undefined : sample.parseFirstRecord();
  if (record !== undefined) throw createAbsentKeyError(inputName, name, record);
  return { ...createFieldKey(keySpec), path };
}

export function openJsonLines(
  head: Head,
  keySpecs: readonly string[],
  options: FieldOptions & PreambleOptions,
  isOnlyInput: boolean,
): DetectedFormat {
  const { comment, nullValues } = options;
  const preamble = openPreamble(head, options);
  const header =
    preamble.header.length > 0
      ? preamble.header
      : Buffer.from(head.bytes.subarray(0, getBomLength(head.bytes)));
  const body = head.bytes.subarray(header.length);
  const lines =
    head.isEntireInput && body.at(-1) !== LINE_FEED ? Buffer.concat([body, Buffer.of(LINE_FEED)]) : body;
  const sample = new JsonSample(lines);
  const parsedKeys = keySpecs
    .flatMap((spec) => (sample.hasValue([splitKeySpec(spec, () => false).name]) ? spec : splitKeyList(spec)))
    .map((spec) => parseKey(spec, sample, head.name));
  const inferredKeys = inferKeys(sample.context, sample.iterateValues(parsedKeys), parsedKeys, {
    ...options,
    inputName: head.name,
    defaultNumberFormat: 'point',
  });
  const format: JsonLinesFormat = {
    layout: 'jsonl',
    lineEnd: /^[^\n]*\r\n/.test(body.toString('latin1', 0, SNIFFED_BYTES)) ? '\r\n' : '\n',
    keys: inferredKeys.map(({ key }) => key),
    hasTieBreaks: Boolean(options.unique),
    comment,
    nullValues,
  };

  async function skipHeader(input: Input): Promise<number> {
    const lineCount = await preamble.skipHeader(input);
    using inputHead = await readHead(input, SNIFFED_BYTES);
    requireText(inputHead, 'lines');
    skipBytes(input, getBomLength(inputHead.bytes));
    return lineCount;
  }
  const doubts = isOnlyInput && head.isEntireInput ? inferredKeys.map(({ doubt }) => doubt) : [];
  return { format: resolveDoubts(format, doubts, lines), header, skipHeader };
}
