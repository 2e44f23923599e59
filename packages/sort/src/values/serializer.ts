// Wraps V8's serializer, and rejects the values that it would serialize with data loss.
import { TsortError, tryOrUndefined } from '@ts/runtime';

/** This must not be an arrow function, because the serializer may call it with `new`. */
function createCloneError(reason: string): TsortError {
  return new TsortError(
    'INVALID_INPUT',
    `${reason.replace(/\.$/, '')}; convert the value, or pass the \`codec\` option`,
  );
}

const SERIALIZER_HOOKS = {
  _getDataCloneError: createCloneError,
  _getSharedArrayBufferId(): never {
    throw createCloneError('a SharedArrayBuffer could not be cloned');
  },
};

/** Uses v8.Serializer, which converts a Buffer to a Uint8Array as structuredClone does. v8.serialize does not. */
function serializeWithV8(value: unknown): Buffer {
  const serializer = new (process.getBuiltinModule('node:v8').Serializer)();
  Object.assign(serializer, SERIALIZER_HOOKS);
  serializer.writeHeader();
  serializer.writeValue(value);
  return serializer.releaseBuffer();
}

export function deserialize(bytes: Uint8Array): unknown {
  const deserializer = new (process.getBuiltinModule('node:v8').Deserializer)(bytes);
  deserializer.readHeader();
  return deserializer.readValue();
}

function getChildValues(value: object): unknown[] {
  if (value instanceof Map) return [...value.keys(), ...value.values()];
  if (value instanceof Set) return [...value];
  return value instanceof Error ? [value.cause] : Object.values(value);
}

/** Returns the objects reachable from `value` in breadth-first order. */
function collectObjects(value: unknown): object[] {
  const objects = new Set<object>();
  const visit = (child: unknown): void => {
    if (typeof child === 'object' && child !== null && !ArrayBuffer.isView(child)) objects.add(child);
  };
  visit(value);
  for (const object of objects) getChildValues(object).forEach(visit);
  return [...objects];
}

const serializablePrototypes = new WeakSet<object>([Object.prototype, Array.prototype]);

/** Throws for instances of Node's built-in classes, such as URL and Blob, which V8 serializes as empty objects. */
function requireSerializable(object: object): void {
  const prototype = Object.getPrototypeOf(object) ?? Object.prototype;
  if (serializablePrototypes.has(prototype)) return;
  const clone = tryOrUndefined(() => structuredClone(object));
  if (!clone || Object.getPrototypeOf(clone) !== Object.getPrototypeOf(deserialize(serializeWithV8(object))))
    throw createCloneError(`a ${prototype.constructor?.name} could not be cloned`);
  serializablePrototypes.add(prototype);
}

export function serialize(value: unknown): Buffer {
  const bytes = serializeWithV8(value);
  collectObjects(value).reverse().forEach(requireSerializable);
  return bytes;
}
