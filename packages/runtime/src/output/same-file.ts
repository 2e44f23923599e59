import fs from 'node:fs';
import { dirname } from 'node:path';
import { tryOrUndefined } from '../errors.ts';
import { forEachYielding } from '../event-loop.ts';
import { isS3Url, toPrefixUrl } from '../s3/client.ts';
import { tryStat } from '../storage/file-snapshot.ts';
import type { Input } from '../storage/input.ts';
import { followLinks } from './target-path.ts';

/** Returns the device and inode of a file or directory, or the resolved path of one that does not exist yet. */
function getFileIdentity(file: string | number): string | undefined {
  const stats = tryStat(file);
  if (!stats) return typeof file === 'string' ? tryOrUndefined(() => followLinks(file)) : undefined;
  return stats.isFile() || stats.isDirectory() ? `${stats.dev} ${stats.ino}` : undefined;
}

/** Returns whether writing `output`, a file or a directory of parts, would replace `other`, a path or a descriptor. */
export function wouldReplace(output: string, other: string | number): boolean {
  if (isS3Url(output)) return isS3Url(other) && toPrefixUrl(other).startsWith(toPrefixUrl(output));
  const identity = getFileIdentity(output);
  const otherPath = typeof other === 'string' ? other : `/dev/fd/${other}`;
  const directory = tryOrUndefined(() => dirname(fs.realpathSync.native(otherPath)));
  return (
    identity !== undefined &&
    [other, directory].some((file) => file !== undefined && getFileIdentity(file) === identity)
  );
}

/** Returns the inputs that writing `output` would replace. */
export async function findReplacedInputs(
  inputs: readonly Input[],
  output: string,
  signal: AbortSignal | undefined,
): Promise<Input[]> {
  if (isS3Url(output)) return inputs.filter(({ object }) => object && wouldReplace(output, object.name));
  const stats = tryStat(output);
  if (!stats) return [];
  if (!stats.isDirectory())
    return inputs.filter(({ file }) => file?.ino === stats.ino && file.dev === stats.dev);
  const replacedInputs: Input[] = [];
  await forEachYielding(inputs, signal, (input) => {
    if (input.file && wouldReplace(output, input.file.source)) replacedInputs.push(input);
  });
  return replacedInputs;
}
