#!/usr/bin/env node
// The executable of each command and of its workers. It runs their bundle from precompiled bytecode, which reduces the time of
// a small job by a third. V8 ignores bytecode of another version, and then compiles the source.
import { readFileSync } from 'node:fs';
import { Script } from 'node:vm';
import { engines } from '../../package.json';

// npm only warns about an unsupported Node version, on which the bundle would fail with a syntax error.
const minNodeVersion = Number(engines.node.slice('>='.length));
if (Number.parseInt(process.versions.node, 10) < minNodeVersion) {
  console.error(
    `this command needs Node ${minNodeVersion} or later, and was run with ${process.versions.node}`,
  );
  process.exit(2);
}

// Without a listener, SIGUSR1 would start Node's debugger, which lets any local user run code in this process.
process.on('SIGUSR1', () => {});
// Disposing of V8's heap would take 2 ms.
process.on('beforeExit', () => process.exit());

const basePath = __filename.replace(/\.cjs$/, '');
const script = new Script(readFileSync(`${basePath}.bundle`, 'latin1'), {
  filename: `${basePath}.bundle`,
  cachedData: readFileSync(`${basePath}.bytecode`),
});
script.runInThisContext()(require, __filename, __dirname);
