import os from 'node:os';
import { getSystemErrorMap } from 'node:util';

/** One of tsort's own error codes, or the errno name (`ENOENT`, `ENOSPC`, ...) of a failed system call. */
export type ErrorCode =
  | 'INVALID_OPTION'
  | 'INVALID_INPUT'
  | 'INVALID_KEY'
  | 'PARTIAL_RECORD'
  | 'RECORD_TOO_LONG'
  | 'INPUT_CHANGED'
  | 'OUT_OF_ORDER'
  | 'OUTPUT_REFUSED'
  | 'OUT_OF_MEMORY'
  | 'WORKER_DIED'
  | 'DATA_DAMAGED'
  | 'BUSY'
  | 'NODE_LOST'
  | 'DATA_LOST'
  | 'INTERNAL'
  | `E${string}`;

export class TsortError extends Error {
  override name = 'TsortError';

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export function getErrorCode(error: unknown): string | undefined {
  return (error as { code?: string } | undefined)?.code;
}

export function getErrorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** libuv does not know these errors of network file systems, and reports them as "Unknown system error". */
const DESCRIPTIONS_MISSING_FROM_LIBUV = { EDQUOT: 'disk quota exceeded', ESTALE: 'stale file handle' };

/** Returns the name and the description of a negative `errno`. */
function describeErrno(errno: number): [string, string] | undefined {
  return (
    Object.entries(DESCRIPTIONS_MISSING_FROM_LIBUV).find(
      ([name]) => os.constants.errno[name as keyof typeof DESCRIPTIONS_MISSING_FROM_LIBUV] === -errno,
    ) ?? getSystemErrorMap().get(errno)
  );
}

/** Converts a failed system call to a TsortError with the message "cannot ACTION: CAUSE". Returns other errors unchanged. */
export function wrapSystemError(error: unknown, action: string, hint?: string): unknown {
  const { errno, code, syscall } = (error ?? {}) as NodeJS.ErrnoException;
  if (syscall === undefined || errno === undefined) return error;
  const [name, description] = describeErrno(errno) ?? [code, code];
  const message = `cannot ${action}: ${description}${hint ? `; ${hint}` : ''}`;
  return new TsortError(name as ErrorCode, message, { cause: error });
}

export function runSystemCall<T>(action: string, call: () => T, hint?: string): T {
  try {
    return call();
  } catch (error) {
    throw wrapSystemError(error, action, hint);
  }
}

/** Returns the result of `call`, or undefined if it throws. Use it for probes and cleanup, where errors do not matter. */
export function tryOrUndefined<T>(call: () => T): T | undefined {
  try {
    return call();
  } catch {
    return undefined;
  }
}

export function requireInteger(name: string, value: number, min: number, max: number): number {
  if (Number.isInteger(value) && value >= min && value <= max) return value;
  throw new TsortError('INVALID_OPTION', `${name} must be an integer from ${min} to ${max}, got ${value}`);
}
