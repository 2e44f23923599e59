// Generates 1 GB, sorts it, validates it and cleans up.
import { mkdtempSync, rmSync } from 'node:fs';
import { GENSORT, ROOT, runShell, TSORT, VALSORT } from './shell.ts';

const RECORD_COUNT = 10_000_000;
const GIGABYTES = RECORD_COUNT / 1e7;

// The system's temporary directory is avoided because it may be a tmpfs, which uses memory.
const directory = mkdtempSync(`${ROOT}node_modules/.tsort-demo-`);
process.on('exit', () => rmSync(directory, { recursive: true, force: true }));
process.on('SIGINT', () => process.exit(130));

function runStep(name: string, command: string): string {
  const { stderr, seconds } = runShell(command, directory);
  console.log(
    `${name.padEnd(9)}${GIGABYTES} GB in ${seconds.toFixed(2)} s, ${(GIGABYTES / seconds).toFixed(2)} GB/s`,
  );
  return stderr.trim();
}

const checksum = runStep('generate', `${GENSORT} -c ${RECORD_COUNT} input`);
runStep('sort', `${TSORT} indy input -o output`);
console.log(runStep('validate', `${VALSORT} --checksum ${checksum} output`));
