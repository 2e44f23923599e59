// The shared paths and S3 URLs that a node may reach.
import fs from 'node:fs';
import { basename, dirname, isAbsolute, join } from 'node:path';
import { isS3Url, runSystemCall, TsortError, tryOrUndefined } from '@ts/runtime';

/** What these mean after a symbolic link depends on who resolves them, and some S3 servers resolve them in a key. */
const DOT_SEGMENT_PATTERN = /(^|[/\\])\.\.?([/\\]|$)/;

/** Resolves symbolic links in as much of the path as exists. */
function resolveExisting(path: string): string | undefined {
  const resolved = tryOrUndefined(() => fs.realpathSync.native(path));
  if (resolved) return resolved;
  // A link without a target could be made to point anywhere.
  if (tryOrUndefined(() => fs.lstatSync(path))) return undefined;
  const parent = resolveExisting(dirname(path));
  return parent && join(parent, basename(path));
}

function isWithin(path: string, root: string): boolean {
  return `${path}/`.startsWith(root.endsWith('/') ? root : `${root}/`);
}

export class AllowedPaths {
  private readonly roots: string[];

  constructor(grants: readonly string[]) {
    this.roots = grants.map((grant) =>
      isS3Url(grant) ? grant : runSystemCall(`allow ${grant}`, () => fs.realpathSync.native(grant)),
    );
  }

  /** Throws EACCES unless `name`, an absolute path or an S3 URL, is within a granted one. */
  readonly requireAllowed = (name: string): void => {
    const resolved =
      !DOT_SEGMENT_PATTERN.test(name) && (isS3Url(name) ? name : isAbsolute(name) && resolveExisting(name));
    if (resolved && this.roots.some((root) => isWithin(resolved, root))) return;
    throw new TsortError(
      'EACCES',
      `${name} is not within a path that this node may reach; start the node with --allow-path`,
    );
  };

  /** An output directory is replaced by a rename, which needs the directory that contains it. */
  requireWritable(name: string): void {
    this.requireAllowed(name);
    if (isS3Url(name)) return;
    this.requireAllowed(dirname(name));
    this.requireAllowed(dirname(resolveExisting(name)!));
  }

  /** A pipe or device would give each node other bytes, or block it. */
  readonly requireReadable = (name: string): void => {
    this.requireAllowed(name);
    const stats = isS3Url(name) ? undefined : tryOrUndefined(() => fs.statSync(name));
    if (stats && !stats.isFile() && !stats.isDirectory())
      throw new TsortError('INVALID_INPUT', `${name} is not a regular file or a directory`);
  };
}
