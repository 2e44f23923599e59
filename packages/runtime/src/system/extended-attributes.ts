// Reads and writes extended attributes through libc. Linux stores ACLs as attributes in the `system` namespace.
import { KiB } from '../numbers.ts';
import { declareLibcFunction } from './libc.ts';

/** Linux limits both a value and a list of names to this size (XATTR_SIZE_MAX and XATTR_LIST_MAX). */
const MAX_ATTRIBUTE_BYTES = 64 * KiB;

const bindListxattr = declareLibcFunction('listxattr', {
  arguments: ['string', 'buffer', 'u64'],
  return: 'i64',
});
const bindGetxattr = declareLibcFunction('getxattr', {
  arguments: ['string', 'buffer', 'buffer', 'u64'],
  return: 'i64',
});
const bindSetxattr = declareLibcFunction('setxattr', {
  arguments: ['string', 'buffer', 'buffer', 'u64', 'i32'],
  return: 'i32',
});
const bindRemovexattr = declareLibcFunction('removexattr', {
  arguments: ['string', 'buffer'],
  return: 'i32',
});

let resultBuffer: Buffer | undefined;

/** Calls a function that fills a buffer and returns a length. The result is valid until the next call. */
function readResult(call: (buffer: Buffer, capacity: bigint) => bigint | undefined): Buffer | undefined {
  resultBuffer ??= Buffer.allocUnsafeSlow(MAX_ATTRIBUTE_BYTES);
  const byteLength = Number(call(resultBuffer, BigInt(MAX_ATTRIBUTE_BYTES)) ?? -1);
  return byteLength < 0 ? undefined : resultBuffer.subarray(0, byteLength);
}

/** Attribute names are arbitrary bytes, so this module represents them as Latin-1 strings. */
function encodeName(name: string): Buffer {
  return Buffer.from(`${name}\0`, 'latin1');
}

/** Returns the names of the attributes of `path`, or undefined if node:ffi is unavailable or the call fails. */
export function listAttributes(path: string): string[] | undefined {
  const names = readResult((buffer, capacity) => bindListxattr()?.(path, buffer, capacity));
  return names?.toString('latin1').split('\0').slice(0, -1);
}

/** Returns whether the attribute was copied. */
export function copyAttribute(sourcePath: string, targetPath: string, name: string): boolean {
  const encodedName = encodeName(name);
  const value = readResult((buffer, capacity) => bindGetxattr()?.(sourcePath, encodedName, buffer, capacity));
  return (
    value !== undefined && bindSetxattr()?.(targetPath, encodedName, value, BigInt(value.length), 0) === 0
  );
}

/** Returns whether the attribute was removed. */
export function removeAttribute(path: string, name: string): boolean {
  return bindRemovexattr()?.(path, encodeName(name)) === 0;
}
