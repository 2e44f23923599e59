// Binds a lines format to the kernel functions in ../../../assembly/formats/lines.ts.
import { sum } from '@ts/runtime';
import { storeFields } from '../../kernel.ts';
import { createEncoderStore, getKeyCost } from '../../keys/encoder.ts';
import { getBlockCost } from '../../keys/field.ts';
import {
  allocateVariableBlock,
  getFootprint,
  type KernelContext,
  type Layout,
  type MemoryCost,
} from '../../layout.ts';
import { storeComments } from '../comments.ts';
import { createCsvGuard } from './csv-guard.ts';
import { comparesWholeLines, type LineKey, type LinesFormat, spansWholeLine } from './format.ts';

const NO_SEPARATOR = -1;
/** A field that -d or -i filters is copied past the end of its longest key. */
const FILTERED_BYTES_PER_BYTE = 4;
const FILTER_GAP_BYTES = 48;
const KEPT_BYTE_PATTERNS = { dictionary: /[A-Za-z\d \t\n]/, printable: /[ -~]/ };

function createKeptByteTable(keptBytes: NonNullable<LineKey['keptBytes']>): Uint8Array {
  return Uint8Array.from({ length: 256 }, (_, byte) =>
    Number(KEPT_BYTE_PATTERNS[keptBytes].test(String.fromCharCode(byte))),
  );
}

/** A single ascending, case-sensitive text key is a range of the line, so it needs no encoding. */
function isRangeOfLine({ keys: [key, ...otherKeys], comment }: LinesFormat): boolean {
  const isPlainText = key!.type === 'text' && !key!.foldsCase && !key!.keptBytes;
  return otherKeys.length === 0 && isPlainText && !key!.isDescending && !comment;
}

/** Tests for the keys of `-n` without `-k`: the line's number, and optionally the line in the same direction. */
function isNumericLine({ keys: [key, ...otherKeys], comment }: LinesFormat): boolean {
  const isLastResort = (other: LineKey): boolean =>
    comparesWholeLines(other) && other.isDescending === key!.isDescending;
  return key!.type === 'numeric' && spansWholeLine(key!) && otherKeys.every(isLastResort) && !comment;
}

function getKeyAreaCost(format: LinesFormat): MemoryCost {
  const costs = (isRangeOfLine(format) ? [] : format.keys).map((key) =>
    key.keptBytes ? { ...getKeyCost(key), perByte: FILTERED_BYTES_PER_BYTE } : getKeyCost(key),
  );
  if (format.comment) costs.push({ perByte: Number(format.keepsCommentText ?? false), perRecord: 1 });
  return { perByte: sum(costs, (cost) => cost.perByte), perRecord: sum(costs, (cost) => cost.perRecord) };
}

export function getLinesCost(format: LinesFormat): MemoryCost {
  return getBlockCost(getKeyAreaCost(format));
}

export function createLinesLayout(format: LinesFormat, context: KernelContext): Layout {
  const { keys, terminator, separator = NO_SEPARATOR } = format;
  const { arena, kernel } = context;
  const getEncoderFields = createEncoderStore(arena);
  const lineKeys = storeFields(
    arena,
    keys.flatMap((key) => [
      ...getEncoderFields(key),
      key.startFieldIndex,
      key.startOffset,
      key.startSkipsBlanks,
      key.endFieldIndex,
      key.endOffset,
      key.endSkipsBlanks,
      key.keptBytes ? arena.store(createKeptByteTable(key.keptBytes)) : 0,
    ]),
  );
  const maxFieldCount = Math.max(...keys.flatMap((key) => [key.startFieldIndex, key.endFieldIndex + 1]));
  const fieldEnds = arena.allocate(4 * (maxFieldCount + 2));
  const keyAreaCost = getKeyAreaCost(format);
  const comments = storeComments(arena, format, format.keepsCommentText ?? false);
  const findSplitRow = format.csvDelimiter ? createCsvGuard(context, format.csvDelimiter) : undefined;
  const isPlain = isRangeOfLine(format) && spansWholeLine(keys[0]!);
  const isNumeric = isNumericLine(format);
  return {
    scan: (state, end, maxRecordCount, boundaries) =>
      kernel.scanLines(state, end, maxRecordCount, boundaries, terminator),
    encodeKeys({ bytes, count }, boundaries) {
      const block = allocateVariableBlock(arena, count, boundaries);
      const keyArea = arena.allocate(Math.ceil(getFootprint(keyAreaCost, bytes, count)) + FILTER_GAP_BYTES);
      if (isPlain) kernel.viewLines(block.address);
      else if (isNumeric)
        kernel.encodeNumericLines(block.address, keyArea, keys[0]!.isDescending, keys.length > 1, terminator);
      else
        kernel.encodeLines(
          block.address,
          lineKeys,
          keys.length,
          keyArea,
          arena.top,
          fieldEnds,
          maxFieldCount,
          terminator,
          separator,
          comments,
        );
      return { block, invalid: findSplitRow?.(block) };
    },
  };
}
