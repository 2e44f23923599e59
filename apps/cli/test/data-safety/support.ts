// The tests in this directory use only the CLI and the documented API, so they hold for any engine.
// They need Linux with user namespaces, and the commands cc, getfacl, setfacl, getfattr and setfattr.
import { expect } from 'vitest';
import { quote } from '../../../../tools/shell.ts';
import { createTestDirectory, runProgram } from '../../../../tools/testing/index.ts';

export const SUCCESS = { status: 0, stderr: '' };

/** Asserts exit status 2, no output, and a one-line error message that matches `pattern`. */
export function expectError(result, pattern) {
  expect(result).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(/^tsort: .*\n$/) });
  expect(result.stderr).toMatch(pattern);
}

/** Wraps a bash script so that it runs under `unshare`, by default as root of a private mount namespace. */
export function inNamespace(script, flags = '-rm') {
  return `export -f tsort gensort valsort; unshare ${flags} bash -e -o pipefail -c ${quote(script)}`;
}

/** Compiles fault-injection.c, and returns the path to pass as LD_PRELOAD. */
export function compileFaultInjector() {
  const libraryPath = createTestDirectory().path('fault-injection.so');
  runProgram('cc', [
    '-shared',
    '-fPIC',
    '-o',
    libraryPath,
    `${import.meta.dirname}/fault-injection.c`,
    '-ldl',
  ]);
  return libraryPath;
}
