import fs from 'node:fs';
import os from 'node:os';
import { tryOrUndefined } from '@ts/runtime';

export function isTerminal(fd: number): boolean {
  // Loading node:tty takes milliseconds, so files, pipes and /dev/null are ruled out first.
  const stats = fs.fstatSync(fd);
  if (!stats.isCharacterDevice() || stats.rdev === tryOrUndefined(() => fs.statSync(os.devNull).rdev))
    return false;
  return process.getBuiltinModule('node:tty').isatty(fd);
}
