// Resolves the path that an output will be renamed to, and detects before the work starts that the rename would fail.
import fs from 'node:fs';
import { basename, dirname, isAbsolute, join } from 'node:path';
import { runSystemCall, TsortError, tryOrUndefined } from '../errors.ts';
import { readSystemFile } from '../system/machine.ts';

const STICKY_BIT = 0o1000;
const MOUNT_POINT_FIELD_INDEX = 4;
const COPY_HINT = 'write the output to another path, and then copy it';

/** Returns the absolute path at which a chain of symbolic links ends, whether or not that path exists. */
export function followLinks(name: string, path = name): string {
  const directory = runSystemCall(`write ${name}`, () => fs.realpathSync.native(dirname(path)));
  const link = tryOrUndefined(() => fs.readlinkSync(join(directory, basename(path))));
  if (link === undefined) return join(directory, basename(path));
  return followLinks(name, isAbsolute(link) ? link : `${directory}/${link}`);
}

/** A bind mount can have the same device number as its directory, so only the mount table identifies it. */
function isMountPoint(path: string): boolean {
  const escapedPath = Buffer.from(path)
    .toString('latin1')
    .replace(/[ \t\n\\]/g, (character) => `\\${character.charCodeAt(0).toString(8).padStart(3, '0')}`);
  const mounts = readSystemFile('/proc/self/mountinfo').split('\n');
  return mounts.some((mount) => mount.split(' ')[MOUNT_POINT_FIELD_INDEX] === escapedPath);
}

/** Throws unless the existing file or directory at the resolved `path` may be replaced by a rename. */
export function requireReplaceable(path: string, name: string): void {
  // A rename would succeed on a read-only file, although its owner meant to protect it.
  runSystemCall(`write ${name}`, () => fs.accessSync(path, fs.constants.W_OK));
  if (isMountPoint(path)) {
    throw new TsortError(
      'OUTPUT_REFUSED',
      `cannot replace ${name} atomically: it is a mount point; ${COPY_HINT}`,
    );
  }
  const directory = dirname(path);
  runSystemCall(
    `replace ${name} atomically, which requires write access to ${directory}`,
    () => fs.accessSync(directory, fs.constants.W_OK),
    COPY_HINT,
  );
  const { mode, uid } = fs.statSync(directory);
  if (mode & STICKY_BIT && ![0, uid, fs.statSync(path).uid].includes(process.geteuid!())) {
    const reason = `another user owns it, and ${directory} has the sticky bit`;
    throw new TsortError('OUTPUT_REFUSED', `cannot replace ${name} atomically: ${reason}; ${COPY_HINT}`);
  }
}
