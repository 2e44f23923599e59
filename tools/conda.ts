// Installs the servers that tests and benchmarks need.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { delimiter, join } from 'node:path';
import { ROOT } from './shell.ts';

function isRunnable(command: string): boolean {
  return spawnSync(command, ['--version']).status === 0;
}

/**
 * Puts `program` on PATH. If it is missing, installs `packageName` from conda-forge with micromamba, or else calls
 * `download` with the path that the executable should have.
 */
export async function ensureProgram(
  program: string,
  packageName: string,
  download?: (path: string) => Promise<void>,
): Promise<void> {
  if (isRunnable(program)) return;
  const prefix = join(ROOT, 'node_modules/.cache', program);
  const path = join(prefix, 'bin', program);
  if (!isRunnable(path)) {
    fs.rmSync(prefix, { recursive: true, force: true });
    if (isRunnable('micromamba'))
      spawnSync('micromamba', ['create', '-y', '-q', '-p', prefix, '-c', 'conda-forge', packageName], {
        stdio: 'inherit',
      });
    if (!isRunnable(path)) await download?.(path);
    if (!isRunnable(path))
      throw new Error(
        `expected ${program} on PATH, or micromamba to install ${packageName} from conda-forge`,
      );
  }
  process.env.PATH = `${process.env.PATH}${delimiter}${join(prefix, 'bin')}`;
}
