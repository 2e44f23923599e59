// Copies a file's owner, mode, ACL and extended attributes to its replacement. Where one of them cannot be copied,
// the replacement gets fewer permissions, so that no user gains access.
import fs from 'node:fs';
import { tryOrUndefined } from '../errors.ts';
import { copyAttribute, listAttributes, removeAttribute } from '../system/extended-attributes.ts';

/** These attributes certify a file's content, so they do not apply to new content. */
const CONTENT_BOUND_ATTRIBUTES = ['security.capability', 'security.ima', 'security.evm'];
/** Every mode bit except set-user-ID, which the kernel also clears when a file is written. */
const COPIED_MODE_BITS = 0o3777;
const OWNER_MODE_BITS = 0o1700;

function isAclAttribute(name: string): boolean {
  return name.startsWith('system.');
}

/** Asks GNU ls, which prints `+` after the mode of a file with an ACL. Returns true if ls cannot be run. */
function mayHaveAcl(paths: readonly string[]): boolean {
  const { execFileSync } = process.getBuiltinModule('node:child_process');
  const listing = tryOrUndefined(() =>
    execFileSync('/bin/ls', ['-ndq', '--dereference', '--', ...paths], {
      encoding: 'latin1',
      stdio: 'pipe',
      env: {},
    }),
  );
  return listing === undefined || /^.{10}\+/m.test(listing);
}

/** Copies the extended attributes, and returns whether both files now have the same ACL, or none. */
function copyAttributes(sourcePath: string, targetPath: string, hasSameGroup: boolean): boolean {
  // Only on Linux is the group part of the mode an ACL's mask, which would become the group's own permissions.
  if (process.platform !== 'linux') return true;
  const sourceNames = listAttributes(sourcePath);
  const targetNames = listAttributes(targetPath);
  if (!sourceNames || !targetNames) return !mayHaveAcl([sourcePath, targetPath]);
  for (const name of sourceNames) {
    if (!isAclAttribute(name) && !CONTENT_BOUND_ATTRIBUTES.includes(name))
      copyAttribute(sourcePath, targetPath, name);
  }
  // The target may have inherited an ACL from its directory. An ACL's group entry is valid only for the same group.
  const inheritedAcls = targetNames.filter((name) => isAclAttribute(name) && !sourceNames.includes(name));
  return (
    inheritedAcls.every((name) => removeAttribute(targetPath, name)) &&
    sourceNames
      .filter(isAclAttribute)
      .every((name) => hasSameGroup && copyAttribute(sourcePath, targetPath, name))
  );
}

/** `targetPath` must be accessible to its owner only, so that no step exposes it. */
export function copyMetadata(sourcePath: string, targetPath: string): void {
  const { uid, gid, mode: sourceMode } = fs.statSync(sourcePath);
  // Changing the owner needs privileges, but changing the group needs only membership.
  tryOrUndefined(() => fs.chownSync(targetPath, uid, gid));
  tryOrUndefined(() => fs.chownSync(targetPath, -1, gid));
  const hasSameGroup = fs.statSync(targetPath).gid === gid;
  const hasSameAcl = copyAttributes(sourcePath, targetPath, hasSameGroup);

  let mode = sourceMode & (hasSameAcl && hasSameGroup ? COPIED_MODE_BITS : OWNER_MODE_BITS);
  if (hasSameAcl && !hasSameGroup) {
    // Users move between the group and other classes, so both get only the permissions that both had.
    const commonPermissions = sourceMode & (sourceMode >> 3) & 0o7;
    mode |= (commonPermissions << 3) | commonPermissions;
  }
  // A redundant chmod would rewrite an NFSv4 ACL. On FAT, which has no modes, chmod fails.
  if ((fs.statSync(targetPath).mode & 0o7777) !== mode) tryOrUndefined(() => fs.chmodSync(targetPath, mode));
}
