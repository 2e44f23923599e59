// Binds the keys of CSV and JSON Lines to ../../assembly/keys/field.ts.
import { type Arena, sum } from '@ts/runtime';
import type { Block } from '../block.ts';
import { type CommentFormat, storeComments } from '../formats/comments.ts';
import { STORED_RANK_BYTES } from '../formats/keyed.ts';
import { storeFields } from '../kernel.ts';
import {
  allocateVariableBlock,
  getFootprint,
  type KernelContext,
  type Layout,
  type MemoryCost,
  TABLE_BYTES_PER_RECORD,
} from '../layout.ts';
import { createEncoderStore, FIELD_COST, getKeyCost } from './encoder.ts';
import { describeKeyError } from './errors.ts';
import type { FieldKey } from './key-spec.ts';

/** The size of the kernel's Field struct. */
export const FIELD_BYTES = 12;
/** The first value of its FieldKind enum whose text has escapes. */
const FIRST_ESCAPED_KIND = 5;
const SCRATCH_GAP_BYTES = 64;
/** An error message quotes at most this much of an invalid field. */
const MAX_QUOTED_BYTES = 60;

export interface FieldFormat<Key extends FieldKey = FieldKey> extends CommentFormat {
  keys: Key[];
  /** The last this many keys are a record's rank, and not part of its key. */
  rankKeyCount?: number;
  /** Whether keys end with a suffix that distinguishes fields which sort as equal but are not duplicates. */
  hasTieBreaks: boolean;
  /** The spellings of a missing value, if they are not the default ones. */
  nullValues?: readonly string[];
}

/** What differs between the formats. */
export interface FieldSource {
  keyAreaCost: MemoryCost;
  /** The address of each key's Field struct. */
  fields: readonly number[];
  /** Precedes a key's name in an error message. */
  fieldNoun: string;
  encode(block: number, keys: number, keyArea: number, keyAreaEnd: number, comments: number): void;
  /** Fills the Field structs for one record. */
  findFields(block: Block, index: number): void;
}

function getFieldCost(key: FieldKey): MemoryCost {
  // Text is tagged and escaped, so it costs as much as a value.
  return key.type === 'text' ? FIELD_COST : getKeyCost(key);
}

/** `maxKeysPerByte` is the number of keys whose fields can include one byte of a record. */
export function getKeyAreaCost(keys: readonly FieldKey[], maxKeysPerByte: number): MemoryCost {
  const costs = keys.map(getFieldCost);
  return {
    perByte: maxKeysPerByte * costs.reduce((maximum, cost) => Math.max(maximum, cost.perByte), 0),
    perRecord: sum(costs, (cost) => cost.perRecord),
  };
}

/** Adds the records themselves and their tables. */
export function getBlockCost({ perByte, perRecord }: MemoryCost): MemoryCost {
  return { perByte: 1 + perByte, perRecord: TABLE_BYTES_PER_RECORD + perRecord };
}

export function readField(arena: Arena, field: number): [start: number, end: number, kind: number] {
  const { bytes } = arena;
  return [bytes.readUInt32LE(field), bytes.readUInt32LE(field + 4), bytes.readUInt32LE(field + 8)];
}

/** Returns the field's text without escapes. It uses the arena above its top. */
export function readFieldText({ arena, kernel }: KernelContext, field: number): string {
  const [start, end, kind] = readField(arena, field);
  if (kind < FIRST_ESCAPED_KIND) return arena.bytes.toString('utf8', start, end);
  return arena.bytes.toString('utf8', arena.top, kernel.unescapeField(field, arena.top));
}

export function createFieldEncoder(
  arena: Arena,
  format: FieldFormat,
  source: FieldSource,
): Layout['encodeKeys'] {
  const { keys, hasTieBreaks, rankKeyCount = 0 } = format;
  const getEncoderFields = createEncoderStore(arena, format.nullValues);
  const keyFields = keys.flatMap((key, index) => [
    ...getEncoderFields(key),
    source.fields[index]!,
    getFieldCost(key).perByte,
    0,
    0,
  ]);
  const keysStart = storeFields(arena, keyFields);
  const keysEnd = keysStart + 4 * keyFields.length;
  const rankStart = keysEnd - (rankKeyCount * (keysEnd - keysStart)) / keys.length;
  const fieldKeys = storeFields(arena, [0, 0, 0, 0, keysStart, rankStart, keysEnd, hasTieBreaks]);
  const rankLengthBytes = rankKeyCount > 0 ? STORED_RANK_BYTES : 0;
  const comments = storeComments(arena, format, hasTieBreaks);

  return ({ bytes, count }, boundaries) => {
    const block = allocateVariableBlock(arena, count, boundaries, rankKeyCount > 0);
    const keyArea = arena.allocate(
      getFootprint(source.keyAreaCost, bytes, count) + rankLengthBytes * count + SCRATCH_GAP_BYTES,
    );
    source.encode(block.address, fieldKeys, keyArea, arena.top, comments);
    const [keyError = 0, index = 0, keyIndex = 0, mayHaveEmptyRows] = arena.words(fieldKeys, 4);
    block.mayHaveEmptyRows = mayHaveEmptyRows !== 0 || format.comment !== undefined;
    if (keyError === 0) return { block };
    const key = keys[keyIndex]!;
    source.findFields(block, index);
    const [start, end] = readField(arena, source.fields[keyIndex]!);
    const text = arena.bytes.toString('utf8', start, Math.min(end, start + MAX_QUOTED_BYTES));
    const subject = `${JSON.stringify(text)} in ${source.fieldNoun} ${key.name}`;
    return { block, invalid: { index, reason: describeKeyError(keyError, { key, subject }) } };
  };
}
