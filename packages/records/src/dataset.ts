import {
  allowAppends,
  type Extent,
  forEachYielding,
  getTotalSize,
  type Input,
  type InputSource,
  type IoMode,
  isSeekable,
  KiB,
  openInputs,
  removeCompressionExtension,
  type Scope,
  type StreamInput,
  TsortError,
} from '@ts/runtime';
import { type BaseFormat, getFormatTraits } from './format.ts';
import { isBlank, openCsv } from './formats/csv/open.ts';
import { fixedFormat } from './formats/fixed/format.ts';
import { openJsonLines, startsWithJson } from './formats/jsonl/open.ts';
import { linesFormat } from './formats/lines/format.ts';
import { openLines } from './formats/lines/open.ts';
import { openLog } from './formats/log/open.ts';
import { hasPreamble, readTextHead } from './formats/preamble.ts';
import { allocateHead, type DetectedFormat, type Head, readHead } from './head.ts';
import { type AppliedOperations, applyOperations } from './operations/apply.ts';
import { type OperationOptions, resolveOperations } from './operations/options.ts';
import { chooseLayout, type FormatOptions, getKeySpecs, type LayoutName } from './options.ts';

/** The records of one input. */
export interface Source {
  name: string;
  extents: Extent[];
  /** A pipe or stream that follows the extents. */
  stream?: StreamInput;
  /** If set, the source ends at the first record boundary at or after this offset. Only the last source can have one inside it. */
  stopOffset?: number;
  /** Skips the header of a stream, and returns the number of the first record or line. Call it once. */
  start(): Promise<number>;
}

/** Inputs that are read as one sequence of records, with their format detected. */
export interface Dataset extends AppliedOperations {
  sources: Source[];
  inputs: Input[];
  /** Without headers. Unknown if any input is a pipe or stream. */
  byteLength: number | undefined;
  /** Estimated from the first records. */
  meanRecordBytes: number;
  /** The first records of a text input. */
  sample?: Uint8Array;
}

const LINE_FEED = 0x0a;
const TYPICAL_FRAME_BYTES = 64;
const SAMPLE_BYTES = 64 * KiB;
const MEASURED_LINE_COUNT = 1000;

export function createSource(name: string, extents: Extent[], firstNumber = 1): Source {
  return { name, extents, start: async () => firstNumber };
}

export function createPartialRecordError(
  name: string,
  excessBytes: number,
  recordSize: number | undefined,
): TsortError {
  const expected = recordSize ? `a whole number of ${recordSize}-byte records` : 'whole records';
  return new TsortError('PARTIAL_RECORD', `${name} is not ${expected}: ${excessBytes} bytes are left over`);
}

/** Returns the head of the first input that is not empty. */
async function readFirstHead(
  inputs: readonly Input[],
  layout: LayoutName,
  options: FormatOptions,
): Promise<Head> {
  const isEmpty = layout === 'csv' ? isBlank : ({ bytes }: Head): boolean => bytes.length === 0;
  let fallback: Head | undefined;
  for (const input of inputs) {
    const head = await (layout === 'csv' || hasPreamble(options)
      ? readTextHead(input, options)
      : readHead(input));
    if (!isEmpty(head)) return head;
    if (!fallback?.bytes.length) fallback = head;
  }
  return fallback ?? allocateHead('the input', 0, true);
}

function measureMeanLineBytes(bytes: Buffer, terminator: number): number {
  let [end, lineCount] = [0, 0];
  for (; lineCount < MEASURED_LINE_COUNT; lineCount++) {
    // This avoids the JavaScript wrapper of Buffer's own method, which is slow before it is optimized.
    const index = Uint8Array.prototype.indexOf.call(bytes, terminator, end);
    if (index < 0) break;
    end = index + 1;
  }
  return lineCount > 0 ? end / lineCount : Math.max(bytes.length, 1);
}

function openText(
  layout: LayoutName,
  head: Head,
  inputs: readonly Input[],
  options: FormatOptions & OperationOptions,
): DetectedFormat | Promise<DetectedFormat> {
  const isExplicitFormat = options.format !== undefined;
  if (layout === 'lines') return openLines(head, options, isExplicitFormat);
  if (layout === 'log') return openLog(inputs, options);
  const keySpecs = getKeySpecs(options);
  if (layout === 'jsonl' || (!isExplicitFormat && options.delimiter === undefined && startsWithJson(head))) {
    chooseLayout({ ...options, format: 'jsonl' }, []);
    return openJsonLines(head, keySpecs, options, inputs.length === 1);
  }
  const prefersTab = options.format === 'tsv' || /\.tsv$/i.test(removeCompressionExtension(head.name));
  // Shuffling needs no keys, and the types of the default ones could be ambiguous.
  return openCsv(head, options.shuffle ? ['1:text'] : keySpecs, options, {
    isExplicitFormat,
    prefersTab,
    inputs,
  });
}

async function detectFormat(
  layout: LayoutName,
  inputs: readonly Input[],
  options: FormatOptions,
): Promise<DetectedFormat & Pick<Dataset, 'meanRecordBytes' | 'sample'>> {
  if (layout === 'fixed' || layout === 'frames') {
    const format: BaseFormat =
      layout === 'fixed'
        ? fixedFormat(options.recordSize!, getKeySpecs(options), options.reverse)
        : { layout };
    const { recordSize } = options;
    const skipHeader = async (input: Input): Promise<number> => {
      const excessBytes = recordSize && isSeekable(input) ? input.extent.length % recordSize : 0;
      if (excessBytes) throw createPartialRecordError(input.name, excessBytes, recordSize);
      return 0;
    };
    return {
      format,
      header: new Uint8Array(),
      skipHeader,
      meanRecordBytes: recordSize ?? TYPICAL_FRAME_BYTES,
    };
  }
  const head = await readFirstHead(inputs, layout, options);
  const detected = await openText(layout, head, inputs, options);
  const body = head.bytes.subarray(detected.header.length);
  const meanRecordBytes = measureMeanLineBytes(body, getFormatTraits(detected.format).terminator!);
  return { ...detected, meanRecordBytes, sample: new Uint8Array(body.subarray(0, SAMPLE_BYTES)) };
}

/** Rejects invalid options before anything waits for input. */
export function requireValidFormat(
  givenOptions: FormatOptions & OperationOptions,
  names: readonly string[],
): void {
  const options = resolveOperations(givenOptions);
  const layout = chooseLayout(options, names);
  if (layout === 'fixed') fixedFormat(options.recordSize!, getKeySpecs(options));
  if (layout === 'lines') linesFormat(options);
}

export async function openDataset(
  scope: Scope,
  input: InputSource | readonly InputSource[],
  givenOptions: FormatOptions &
    OperationOptions & {
      io?: IoMode;
      threads?: number;
      memory?: number;
      authorize?(name: string): void;
      /** Is called before any input is read, with their size if that is known. */
      onOpen?(byteLength: number | undefined): void;
    },
): Promise<Dataset> {
  const options = resolveOperations(givenOptions);
  requireValidFormat(
    givenOptions,
    [input].flat().filter((source) => typeof source === 'string'),
  );
  const isText = options.recordSize === undefined && options.format !== 'frames';
  const inputs = await openInputs(scope, input, {
    ...options,
    detectsCompression: isText && (options.detectCompression ?? true),
  });
  givenOptions.onOpen?.(getTotalSize(inputs));
  const names = inputs.map(({ name }) => name);
  const layout = chooseLayout(options, names);
  if (isText)
    await forEachYielding(inputs, scope.signal, (each) =>
      allowAppends(each, options.zeroTerminated ? 0 : LINE_FEED),
    );
  const { skipHeader, meanRecordBytes, sample, ...detected } = await detectFormat(layout, inputs, options);
  const operations = applyOperations(detected, options);
  const sources: Source[] = [];
  await forEachYielding(inputs, scope.signal, async (each) => {
    const { name } = each;
    if (isSeekable(each)) {
      const skippedLineCount = await skipHeader(each);
      sources.push(createSource(name, [each.extent], skippedLineCount + 1));
    } else {
      sources.push({ name, extents: [], stream: each, start: async () => (await skipHeader(each)) + 1 });
    }
  });
  return { ...operations, meanRecordBytes, sample, sources, inputs, byteLength: getTotalSize(inputs) };
}
