// Binds libc functions through node:ffi, for the system calls that Node lacks. This is the only file that loads
// node:ffi. The module is experimental: it may be disabled, missing or denied, so every caller has another path.
import type { FunctionSignature, WrappedFunctionFromSignature } from 'node:ffi';
import { tryOrUndefined } from '../errors.ts';

type Ffi = typeof import('node:ffi');

interface Libc {
  ffi: Ffi;
  library: InstanceType<Ffi['DynamicLibrary']>;
}

/** Undefined before the first call, and null where node:ffi is unavailable. */
let libc: Libc | null | undefined;

/** Loads node:ffi without its ExperimentalWarning. No other code can run while `emitWarning` is replaced. */
function loadLibc(): Libc | null {
  if (process.platform !== 'linux') return null;
  const { emitWarning } = process;
  process.emitWarning = (): void => {};
  try {
    const ffi = process.getBuiltinModule('node:ffi');
    return { ffi, library: new ffi.DynamicLibrary(null) };
  } catch {
    return null;
  } finally {
    process.emitWarning = emitWarning;
  }
}

function getLibc(): Libc | null {
  if (libc === undefined) libc = loadLibc();
  return libc;
}

/** Returns a getter that binds the function `name` on first use, and yields undefined if it is unavailable. */
export function declareLibcFunction<const Signature extends FunctionSignature>(
  name: string,
  signature: Signature,
): () => WrappedFunctionFromSignature<Signature> | undefined {
  let binding: { call: WrappedFunctionFromSignature<Signature> | undefined } | undefined;
  return () => {
    binding ??= { call: tryOrUndefined(() => getLibc()?.library.getFunction(name, signature)) };
    return binding.call;
  };
}

/** Returns the address of the first byte of `bytes`. Requires a bound libc function. */
export function getAddress(bytes: Uint8Array): bigint {
  return getLibc()!.ffi.getRawPointer(bytes);
}
