// Lists the data files of an input directory in natural order, and checks them against its manifest if it has one.
import fs from 'node:fs';
import { join } from 'node:path';
import { runSystemCall, wrapSystemError } from '../errors.ts';
import { forEachYielding } from '../event-loop.ts';
import { MANIFEST_NAME, readManifest, requireManifestMatch } from './parts-manifest.ts';

/** The marker and metadata files that Hadoop, Spark and Parquet writers put beside their data. */
const MARKER_NAME_PATTERN = /^_(SUCCESS(\.crc)?|logs|(common_|spark_)?metadata|(started|committed)_\w+)$/;

/** Returns false for hidden files and known marker files, which are not part of a directory's data. */
export function isDataFileName(name: string): boolean {
  return !name.startsWith('.') && name !== MANIFEST_NAME && !MARKER_NAME_PATTERN.test(name);
}

/** Prefixes each number with its digit count, so that string comparison orders numbers by value. */
function getNaturalSortKey(name: string): string {
  const key = name.replace(
    /0*(\d+)/g,
    (_, digits: string) => `0${String.fromCharCode(digits.length)}${digits}`,
  );
  return `${key}\0${name}`;
}

/** Compares names in natural order, in which part-2 precedes part-10. The result does not depend on the locale. */
export function compareNames(left: string, right: string): number {
  return getNaturalSortKey(left) < getNaturalSortKey(right) ? -1 : Number(left !== right);
}

/** Returns the names in `directory` in no particular order. They are read in batches, between which timers can run. */
export async function listDirectory(
  directory: string,
  signal: AbortSignal | undefined,
  name = directory,
): Promise<string[]> {
  const names: string[] = [];
  try {
    using handle = fs.opendirSync(directory);
    const readNames = function* (): Generator<string> {
      for (let entry = handle.readSync(); entry; entry = handle.readSync()) yield entry.name;
    };
    await forEachYielding(readNames(), signal, (entryName) => names.push(entryName));
  } catch (error) {
    throw wrapSystemError(error, `list ${name}`);
  }
  return names;
}

/** Returns the names in natural order. */
export async function sortNames(names: Iterable<string>, signal: AbortSignal | undefined): Promise<string[]> {
  const sortKeys: string[] = [];
  await forEachYielding(names, signal, (name) => sortKeys.push(getNaturalSortKey(name)));
  return sortKeys.sort().map((key) => key.slice(key.lastIndexOf('\0') + 1));
}

/** Returns the names of the data files in `directory`, in natural order. */
export async function listDataFiles(directory: string, signal: AbortSignal | undefined): Promise<string[]> {
  const allNames = await listDirectory(directory, signal);
  const names = await sortNames(allNames.values().filter(isDataFileName), signal);
  if (!allNames.includes(MANIFEST_NAME)) return names;
  const prefix = join(directory, '/');
  const getSize = (name: string): number =>
    runSystemCall(`open ${prefix}${name}`, () => fs.statSync(prefix + name)).size;
  await requireManifestMatch({ prefix, names, getSize }, await readManifest(directory, signal), signal);
  return names;
}
