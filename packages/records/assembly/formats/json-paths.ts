// Finds the values at a set of paths in one line of JSON, and checks the line's structure on the way.
//
// Memory: the paths form a tree of PathNode structs in preorder, which ../../src/formats/jsonl/paths.ts builds. Each
// node receives the range of its value. If a name is repeated, the last value counts, as with JSON.parse.
// Contract: the line ends with a line feed, which stops every loop. Each parse function returns the end of what it
// parsed, or 0 if that is invalid. The digits of numbers and the escapes in strings are not checked.
import { getCommonPrefixLength, matchBytes16 } from '../bytes';
import {
  BACKSLASH,
  COLON,
  COMMA,
  CR,
  DOT,
  isDigit,
  LEFT_BRACKET,
  LF,
  MINUS,
  matchDigits,
  PLUS,
  QUOTE,
  RIGHT_BRACKET,
  SPACE,
  TAB,
} from '../chars';
import { Field, FieldKind } from '../keys/field';
import { unescapeJsonString } from '../keys/unescape';

@unmanaged
class PathNode extends Field {
  /** The name of an object's member. */
  name: usize;
  /** For an array's element, it is -1 minus the index. */
  nameLength: i32;
  /** The end of the node's descendants, which follow it. */
  subtreeEnd: usize;
}

/** Mirrored in ../../src/keys/errors.ts. */
const MAX_DEPTH = 1000;
const LEFT_BRACE = 123;
const RIGHT_BRACE = 125;
const LOWER_E = 101;
// Text as little-endian integers.
const NULL_TEXT = 0x6c6c756e;
const TRUE_TEXT = 0x65757274;
const FALSE_TEXT: u64 = 0x65736c6166;
const NAN_TEXT = 0x4e614e;
const INFINITY_TEXT: u64 = 0x7974696e69666e49;

/** Whether the string that was parsed last has a backslash. */
let hasEscapes = false;
/** Space for an unescaped name. */
let scratch: usize = 0;

// @inline
export function skipJsonSpaces(start: usize): usize {
  let cursor = start;
  for (let char = i32(load<u8>(cursor)); char <= SPACE; char = load<u8>(++cursor))
    if (char !== SPACE && char !== TAB && char !== CR) break;
  return cursor;
}

/** `start` is after the opening quote. */
// @inline
function parseString(start: usize): usize {
  hasEscapes = false;
  let cursor = start;
  while (true) {
    const bytes = v128.load(cursor);
    const isQuoteOrBackslash = v128.or(
      i8x16.eq(bytes, i8x16.splat(i8(QUOTE))),
      i8x16.eq(bytes, i8x16.splat(i8(BACKSLASH))),
    );
    const matches = i8x16.bitmask(v128.or(isQuoteOrBackslash, i8x16.eq(bytes, i8x16.splat(i8(LF)))));
    if (matches === 0) {
      cursor += 16;
      continue;
    }
    cursor += ctz(matches);
    if (load<u8>(cursor) !== BACKSLASH) break;
    hasEscapes = true;
    cursor += load<u8>(cursor, 1) === LF ? 1 : 2;
  }
  return load<u8>(cursor) === QUOTE ? cursor + 1 : 0;
}

// @inline
function parseNumber(start: usize): usize {
  let cursor = start;
  while (true) {
    const length = ctz(~(matchDigits(v128.load(cursor), 0) | matchBytes16(cursor, i8x16.splat(i8(DOT)))));
    cursor += length;
    if (length === 16) continue;
    const char = i32(load<u8>(cursor));
    if ((char | 32) !== LOWER_E && char !== PLUS && char !== MINUS) break;
    cursor++;
  }
  return cursor;
}

// @inline
function findMember(parent: PathNode, name: usize, nameLength: i32): usize {
  let child = changetype<usize>(parent) + offsetof<PathNode>();
  for (; child < parent.subtreeEnd; child = changetype<PathNode>(child).subtreeEnd) {
    const node = changetype<PathNode>(child);
    if (node.nameLength !== nameLength) continue;
    if (nameLength <= 0 || getCommonPrefixLength(name, node.name, nameLength) === nameLength) return child;
  }
  return 0;
}

// @inline
function clearSubtree(node: usize): void {
  for (let cursor = node; cursor < changetype<PathNode>(node).subtreeEnd; cursor += offsetof<PathNode>()) {
    const field = changetype<Field>(cursor);
    field.start = field.end = 0;
    field.kind = FieldKind.Cell;
  }
}

// @inline
function setValue(node: usize, start: usize, end: usize, kind: FieldKind): void {
  const field = changetype<Field>(node);
  field.start = start;
  field.end = end;
  field.kind = kind;
}

/** Parses the value at `start` into `node`, which is 0 if no path leads there. */
// @inline
function parseValue(start: usize, node: usize, depth: i32): usize {
  const char = i32(load<u8>(start));
  if (node !== 0 && changetype<Field>(node).end !== 0) clearSubtree(node);
  let kind = FieldKind.JsonNumber;
  let end: usize = 0;
  if (char === QUOTE) {
    end = parseString(start + 1);
    kind = hasEscapes ? FieldKind.EscapedJsonString : FieldKind.JsonString;
  } else if (isDigit(load<u8>(start + usize(char === MINUS)))) end = parseNumber(start + 1);
  else if (char === LEFT_BRACE || char === LEFT_BRACKET) {
    end = parseContainer(start, node, depth + 1);
    kind = FieldKind.JsonContainer;
  } else if (load<i32>(start) === TRUE_TEXT || load<u64>(start) << 24 === FALSE_TEXT << 24) {
    end = start + (load<i32>(start) === TRUE_TEXT ? 4 : 5);
    kind = FieldKind.JsonBoolean;
  } else if (load<i32>(start) === NULL_TEXT) return start + 4;
  // Python writes NaN and Infinity.
  else if ((load<i32>(start) & 0xffffff) === NAN_TEXT) return start + 3;
  else if (load<u64>(start + usize(char === MINUS)) === INFINITY_TEXT)
    end = start + usize(char === MINUS) + 8;
  if (node !== 0 && end !== 0)
    setValue(node, start + usize(char === QUOTE), end - usize(char === QUOTE), kind);
  return end;
}

function parseContainer(start: usize, node: usize, depth: i32): usize {
  const isObject = load<u8>(start) === LEFT_BRACE;
  const closingChar = isObject ? RIGHT_BRACE : RIGHT_BRACKET;
  let cursor = skipJsonSpaces(start + 1);
  if (i32(load<u8>(cursor)) === closingChar) return cursor + 1;
  for (let index = 0; depth <= MAX_DEPTH; index++) {
    let name = cursor + 1;
    let nameLength = -1 - index;
    if (isObject) {
      if (load<u8>(cursor) !== QUOTE) break;
      const nameEnd = parseString(name);
      if (nameEnd === 0) break;
      nameLength = i32(nameEnd - 1 - name);
      if (hasEscapes && node !== 0) {
        nameLength = i32(unescapeJsonString(name, nameEnd - 1, scratch) - scratch);
        name = scratch;
      }
      cursor = skipJsonSpaces(nameEnd);
      if (load<u8>(cursor) !== COLON) break;
      cursor = skipJsonSpaces(cursor + 1);
    }
    cursor = parseValue(
      cursor,
      node === 0 ? 0 : findMember(changetype<PathNode>(node), name, nameLength),
      depth,
    );
    if (cursor === 0) break;
    cursor = skipJsonSpaces(cursor);
    if (i32(load<u8>(cursor)) === closingChar) return cursor + 1;
    if (load<u8>(cursor) !== COMMA) break;
    cursor = skipJsonSpaces(cursor + 1);
  }
  return 0;
}

/** Fills the tree at `root`, and returns whether the line is one JSON value. `nameScratch` is as long as the line. */
export function findJsonValues(line: usize, root: usize, nameScratch: usize): bool {
  scratch = nameScratch;
  clearSubtree(root);
  const start = skipJsonSpaces(line);
  let end: usize;
  // The compiler inlines parseValue into parseContainer only if it first reaches parseContainer from here.
  if (load<u8>(start) === LEFT_BRACE) {
    end = parseContainer(start, root, 1);
    setValue(root, start, end, FieldKind.JsonContainer);
  } else end = parseValue(start, root, 0);
  return end !== 0 && load<u8>(skipJsonSpaces(end)) === LF;
}
