// Serializes values so that deserializing them gives the same result as structuredClone. V8's serializer defines
// that result but costs microseconds per call, so trees of plain objects, arrays and primitives have a fast path.
// The encoding is not a stored format: only the sort that wrote the bytes reads them.
import type { Writer } from './bytes.ts';
import { deserialize, serialize } from './serializer.ts';

const TAGS = {
  undefined: 0,
  null: 1,
  false: 2,
  true: 3,
  integer: 4,
  float: 5,
  latin1: 6,
  utf16: 7,
  date: 8,
  array: 9,
  object: 10,
  serialized: 11,
};
const MAX_SHAPE_NODES = 4096;
const MAX_KEYS = 256;
/** A value with more objects goes to V8's serializer, because the search for shared references is linear. */
const MAX_OBJECTS = 256;
const MAX_SHORT_STRING_LENGTH = 64;

/** A node in the trie of object shapes. A shape is an object's list of property names, and `id` indexes `keyLists`. */
interface ShapeNode {
  next: Map<string, ShapeNode>;
  id?: number;
}

export class Cloner {
  private readonly shapeRoot: ShapeNode = { next: new Map() };
  private readonly keyLists: string[][] = [];
  private shapeNodeCount = 0;
  private readonly visitedObjects: object[] = [];
  private visitedCount = 0;
  private bytes: Buffer = Buffer.alloc(0);
  private view: DataView = new DataView(new ArrayBuffer(0));
  private readOffset = 0;

  write(writer: Writer, value: unknown): void {
    const start = writer.length;
    this.visitedCount = 0;
    if (this.tryWritePlain(writer, value)) return;
    writer.length = start;
    writer.appendByte(TAGS.serialized);
    writer.append(serialize(value));
  }

  read(bytes: Buffer, start: number, end: number): unknown {
    if (bytes[start] === TAGS.serialized) return deserialize(bytes.subarray(start + 1, end));
    if (bytes !== this.bytes) this.view = new DataView(bytes.buffer, bytes.byteOffset);
    this.bytes = bytes;
    this.readOffset = start;
    return this.readPlain();
  }

  /** Returns false if `value` needs V8's serializer. The caller then discards the partial output. */
  private tryWritePlain(writer: Writer, value: unknown): boolean {
    if (typeof value === 'string') {
      writeString(writer, value);
    } else if (typeof value === 'number') {
      const isInteger = Object.is(value | 0, value);
      writer.appendByte(isInteger ? TAGS.integer : TAGS.float);
      if (isInteger) writer.appendUint32(value);
      else writer.appendFloat64(value);
    } else if (value === null || value === undefined || typeof value === 'boolean') {
      writer.appendByte(
        value ? TAGS.true : value === false ? TAGS.false : value === null ? TAGS.null : TAGS.undefined,
      );
    } else {
      return typeof value === 'object' && this.tryMarkVisited(value) && this.tryWriteObject(writer, value);
    }
    return true;
  }

  /** Returns false if `value` was already visited, or if MAX_OBJECTS is reached. */
  private tryMarkVisited(value: object): boolean {
    for (let index = 0; index < this.visitedCount; index++)
      if (this.visitedObjects[index] === value) return false;
    this.visitedObjects[this.visitedCount] = value;
    return ++this.visitedCount < MAX_OBJECTS;
  }

  private tryWriteObject(writer: Writer, value: object): boolean {
    const prototype = Object.getPrototypeOf(value);
    if (prototype === Date.prototype) {
      writer.appendByte(TAGS.date);
      writer.appendFloat64((value as Date).getTime());
      return true;
    }
    if (prototype !== Object.prototype && prototype !== Array.prototype) return false;
    const keys = Object.keys(value);
    if (Array.isArray(value)) {
      // The fast path does not support sparse arrays or arrays with named properties.
      if (keys.length !== value.length || (keys.length > 0 && keys.at(-1) !== `${keys.length - 1}`))
        return false;
      writer.appendByte(TAGS.array);
      writer.appendUint32(keys.length);
      return value.every((element) => this.tryWritePlain(writer, element));
    }
    const id = this.getShapeId(keys);
    if (id === undefined) return false;
    writer.appendByte(TAGS.object);
    writer.appendUint32(id);
    for (const element of Object.values(value)) if (!this.tryWritePlain(writer, element)) return false;
    return true;
  }

  private getShapeId(keys: string[]): number | undefined {
    let shape = this.shapeRoot;
    for (const key of keys) {
      let next = shape.next.get(key);
      if (!next) {
        if (key === '__proto__' || keys.length > MAX_KEYS || this.shapeNodeCount++ >= MAX_SHAPE_NODES)
          return undefined;
        next = { next: new Map() };
        shape.next.set(key, next);
      }
      shape = next;
    }
    shape.id ??= this.keyLists.push(keys) - 1;
    return shape.id;
  }

  private readPlain(): unknown {
    const tag = this.bytes[this.readOffset++]!;
    if (tag <= TAGS.true)
      return tag === TAGS.undefined ? undefined : tag === TAGS.null ? null : tag === TAGS.true;
    if (tag === TAGS.float || tag === TAGS.date) {
      const number = this.view.getFloat64(this.readOffset);
      this.readOffset += 8;
      return tag === TAGS.date ? new Date(number) : number;
    }
    // The operand is an integer's value, an object's shape id, an array's length or a string's byte length.
    const operand = this.view.getInt32(this.readOffset, true);
    this.readOffset += 4;
    if (tag === TAGS.integer) return operand;
    if (tag === TAGS.object) {
      const object: Record<string, unknown> = {};
      for (const key of this.keyLists[operand]!) object[key] = this.readPlain();
      return object;
    }
    if (tag === TAGS.array) {
      const array: unknown[] = [];
      while (array.length < operand) array.push(this.readPlain());
      return array;
    }
    this.readOffset += operand;
    return this.bytes.toString(
      tag === TAGS.latin1 ? 'latin1' : 'utf16le',
      this.readOffset - operand,
      this.readOffset,
    );
  }
}

function writeString(writer: Writer, text: string): void {
  writer.reserve(5 + 2 * text.length);
  const { bytes } = writer;
  const start = writer.length + 5;
  let combinedBits = 0;
  if (text.length > MAX_SHORT_STRING_LENGTH) {
    if (/[\u0100-\uffff]/.test(text)) combinedBits = 0xffff;
    else bytes.write(text, start, 'latin1');
  } else {
    // For a short string, a loop is faster than a call to Buffer.write.
    for (let index = 0; index < text.length; index++) {
      const codeUnit = text.charCodeAt(index);
      bytes[start + index] = codeUnit;
      combinedBits |= codeUnit;
    }
  }
  const needsUtf16 = combinedBits > 0xff;
  const length = needsUtf16 ? bytes.write(text, start, 'utf16le') : text.length;
  writer.appendByte(needsUtf16 ? TAGS.utf16 : TAGS.latin1);
  writer.appendUint32(length);
  writer.length += length;
}
