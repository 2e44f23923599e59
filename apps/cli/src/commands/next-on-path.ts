// Hands a call over to the next program of the same name on PATH.
import fs from 'node:fs';
import { delimiter, resolve } from 'node:path';
import { tryOrUndefined } from '@ts/runtime';

/** Lists the executables already tried. Without it, a wrapper script or a second installation would recurse forever. */
const TRIED_PATHS_VARIABLE = 'TSORT_TRIED';

export interface NextProgram {
  path: string;
  env: NodeJS.ProcessEnv;
  /** Whether this process was itself called by a program that handed its call over. */
  isDelegated: boolean;
}

function isExecutable(path: string): boolean {
  return tryOrUndefined(() => fs.accessSync(path, fs.constants.X_OK) ?? fs.statSync(path).isFile()) ?? false;
}

export function findNextOnPath(name: string): NextProgram | undefined {
  const inheritedPaths = process.env[TRIED_PATHS_VARIABLE];
  const triedPaths = [fs.realpathSync(process.argv[1]!), ...(inheritedPaths?.split(delimiter) ?? [])];
  const path = (process.env.PATH ?? '')
    .split(delimiter)
    .map((directory) => resolve(directory, name))
    .find((candidate) => isExecutable(candidate) && !triedPaths.includes(fs.realpathSync(candidate)));
  if (path === undefined) return undefined;
  const env = {
    ...process.env,
    [TRIED_PATHS_VARIABLE]: [...triedPaths, fs.realpathSync(path)].join(delimiter),
  };
  return { path, env, isDelegated: inheritedPaths !== undefined };
}
