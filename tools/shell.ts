// Runs bash commands, and the built tsort commands, from the scripts in this directory.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

/** The root directory of the repository, with a trailing slash. */
export const ROOT = fileURLToPath(new URL('..', import.meta.url));

/** Quotes `text` as a single bash word. */
export function quote(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}

export function getCommandPath(name: 'gensort' | 'valsort' | 'tsort'): string {
  return `${ROOT}apps/cli/dist/${name}.cjs`;
}

/** The Node executable that runs the commands. TSORT_NODE overrides the one that runs the script. */
export const NODE = quote(process.env.TSORT_NODE ?? process.execPath);
export const GENSORT = `${NODE} ${quote(getCommandPath('gensort'))}`;
export const VALSORT = `${NODE} ${quote(getCommandPath('valsort'))}`;
export const TSORT = `${NODE} ${quote(getCommandPath('tsort'))}`;

export interface ShellResult {
  stdout: string;
  stderr: string;
  seconds: number;
}

export interface ShellOptions {
  /** The exit statuses that count as success. The default is 0 alone. */
  successStatuses?: number[];
  /** Keeps NODE_EXTRA_CA_CERTS, which a package registry may need but which doubles Node's startup time. */
  usesNetwork?: boolean;
}

/** Runs `command` with bash in the directory `cwd`, and throws if it fails. */
export function runShell(
  command: string,
  cwd?: string,
  { successStatuses = [0], usesNetwork = false }: ShellOptions = {},
): ShellResult {
  const env = { ...process.env, LC_ALL: 'C', ...(usesNetwork ? {} : { NODE_EXTRA_CA_CERTS: undefined }) };
  const startTimeMs = performance.now();
  const { status, stdout, stderr } = spawnSync('bash', ['-o', 'pipefail', '-c', command], {
    cwd,
    env,
    encoding: 'utf8',
  });
  const seconds = (performance.now() - startTimeMs) / 1000;
  if (!successStatuses.includes(status!))
    throw new Error(`${command}\nexited with status ${status}: ${stdout}${stderr}`);
  return { stdout, stderr, seconds };
}
