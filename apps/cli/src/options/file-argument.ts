import fs from 'node:fs';
import { basename } from 'node:path';
import {
  type InputSource,
  type IoMode,
  isDataFileName,
  type OutputTarget,
  TsortError,
  wouldReplace,
} from '@ts/runtime';

export interface FileOptions {
  io?: IoMode;
  requestBytes?: number;
  /** The number of concurrent I/O requests. Each thread has one request in flight. */
  requestCount?: number;
}

const UNITS: Record<string, number> = { '': 1, k: 2 ** 10, m: 2 ** 20, g: 2 ** 30 };

export const FILE_OPTIONS_HELP = `File options, after the name and case-insensitive:
  ,buf  ,dir        buffered or direct I/O
  ,trans=N[k|m|g]   bytes in one request
  ,count=N          requests in flight, unless -t is given`;

function parseOption(text: string): FileOptions | undefined {
  if (/^buf(fered)?$/i.test(text)) return { io: 'buffered' };
  if (/^dir(ect)?$/i.test(text)) return { io: 'direct' };
  const [, size, unit = ''] = /^tr(?:ans(?:fer)?)?=0*([1-9]\d*)([kmg]?)$/i.exec(text) ?? [];
  if (size) return { requestBytes: Number(size) * UNITS[unit.toLowerCase()]! };
  const [, requestCount] = /^co(?:unt)?=0*([1-9]\d*)$/i.exec(text) ?? [];
  return requestCount ? { requestCount: Math.min(Number(requestCount), 64) } : undefined;
}

/** Parses FILE[,options] for gensort and valsort. A comma in a directory name or in an existing path is not a separator. */
export function parseFileArgument(argument: string): FileOptions & { path: string } {
  const options: FileOptions = {};
  let path = argument;
  while (!fs.existsSync(path)) {
    const [, prefix, text] = /^(.*),([^,/]*)$/s.exec(path) ?? [];
    if (prefix === undefined) break;
    const option = parseOption(text!);
    if (!option) throw new TsortError('INVALID_OPTION', `'${text}' in ${argument} is not a file option`);
    Object.assign(options, option, { ...options });
    path = prefix;
  }
  return { ...options, path };
}

export function toInputSource(path: string): InputSource {
  return path === '-' ? { fd: 0, name: 'standard input' } : path;
}

/** Returns the target for a summary, stats or report file. Throws if it would replace one of the job's data `files`. */
export function toAuxiliaryOutputTarget(path: string, files: readonly string[]): OutputTarget {
  const isPart = (file: string): boolean =>
    fs.existsSync(path) && isDataFileName(basename(path)) && wouldReplace(file, path);
  const conflictingFile =
    path !== '-' &&
    files.find((file) =>
      file === '-'
        ? wouldReplace(path, 0) || wouldReplace(path, 1)
        : wouldReplace(path, file) || isPart(file),
    );
  if (conflictingFile)
    throw new TsortError('OUTPUT_REFUSED', `${path} would replace the records; choose another path`);
  return toOutputTarget(path);
}

export function toOutputTarget(path: string): OutputTarget {
  // Node has already replaced each invalid UTF-8 sequence in an argument with U+FFFD.
  if (path.includes('\ufffd'))
    throw new TsortError('INVALID_OPTION', `the name ${path} is not UTF-8; redirect standard output instead`);
  return path === '-' ? { fd: 1, name: 'standard output' } : path;
}
