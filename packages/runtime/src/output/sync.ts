// Makes written data durable, and detects write errors that a file system reports only at fsync or close.
import fs from 'node:fs';
import { getErrorCode, runSystemCall, TsortError, tryOrUndefined, wrapSystemError } from '../errors.ts';

/** These codes mean that the system or the file system cannot open or sync a directory. */
const DIRECTORY_SYNC_UNSUPPORTED_CODES = ['EINVAL', 'ENOTSUP', 'EACCES', 'EPERM', 'EISDIR'];

export function syncDescriptor(fd: number, name: string): Promise<void> {
  return new Promise((resolve, reject) =>
    fs.fsync(fd, (error) => (error ? reject(wrapSystemError(error, `sync ${name}`)) : resolve())),
  );
}

/** Opens `path`, calls `callback` and closes the descriptor. A failed close is an error. */
export async function withDescriptor(
  path: string,
  flags: number,
  action: string,
  callback: (fd: number) => Promise<void>,
): Promise<void> {
  const fd = runSystemCall(action, () => fs.openSync(path, flags));
  try {
    await callback(fd);
  } catch (error) {
    tryOrUndefined(() => fs.closeSync(fd));
    throw error;
  }
  runSystemCall(action, () => fs.closeSync(fd));
}

/** Syncs a regular file. It is opened for writing, because Windows refuses to sync a read-only descriptor. */
export function syncPath(path: string, name = path): Promise<void> {
  return withDescriptor(path, fs.constants.O_WRONLY, `sync ${name}`, (fd) => syncDescriptor(fd, name));
}

/** Makes the renames in `directory` durable, where the system supports that. */
export async function syncDirectory(directory: string): Promise<void> {
  try {
    await withDescriptor(directory, fs.constants.O_RDONLY, `sync ${directory}`, (fd) =>
      syncDescriptor(fd, directory),
    );
  } catch (error) {
    if (!DIRECTORY_SYNC_UNSUPPORTED_CODES.includes(getErrorCode(error)!)) throw error;
  }
}

/** Syncs the directory of an output that has been renamed. The error says that the old output is already replaced. */
export async function syncPublishedName(directory: string, name: string): Promise<void> {
  await syncDirectory(directory).catch((error: TsortError) => {
    const message = `${error.message}; ${name} is written, but its directory entry may not survive a crash`;
    throw new TsortError(error.code, message, { cause: error });
  });
}

/**
 * Throws the write error, such as EDQUOT, that a network file system defers until a descriptor is closed. `fd` must
 * stay open, so a second descriptor for `path` is closed instead. If none can be opened, fsync reports the error.
 */
export async function checkDeferredWriteErrors(fd: number, path: string, name: string): Promise<void> {
  const secondFd = tryOrUndefined(() => fs.openSync(path, fs.constants.O_WRONLY));
  if (secondFd === undefined) await syncDescriptor(fd, name);
  else runSystemCall(`write ${name}`, () => fs.closeSync(secondFd));
}
