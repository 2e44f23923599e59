// Turns each `dist/NAME.main.cjs` into the two files that ../src/bin/launcher.ts reads. It runs in a process of its own, since
// it runs the commands: the bytecode of only those functions that typical jobs call loads twice as fast as that of all.
import { once } from 'node:events';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import v8 from 'node:v8';
import { Script } from 'node:vm';

const DIST_DIRECTORY = join(import.meta.dirname, '../dist');
const MAIN_SUFFIX = '.main.cjs';
const SAMPLE_ROW_COUNT = 1000;
/** They run in this order. A bundle that has none, such as a worker's, is compiled whole. */
const TYPICAL_JOBS: Record<string, string[]> = {
  gensort: ['1000 records', '1 sorted'],
  valsort: ['-q sorted'],
  tsort: [
    'indy records -o sorted --no-sync',
    'sort records --record-size 100 --by 0:10 -o sorted',
    'sort rows -o sorted-lines',
    'sort rows -t, -k2,2n -o sorted',
    'sort rows --by name --by size:desc -o sorted',
    'sort rows --by name --count -o sorted',
    'merge sorted-lines sorted-lines -o sorted',
  ],
};

function readSource(name: string): string {
  // The launcher reads the source as Latin-1, and esbuild does not escape other characters in regular expressions.
  const code = fs
    .readFileSync(join(DIST_DIRECTORY, name + MAIN_SUFFIX), 'utf8')
    .replace(/\P{ASCII}/gu, (text) =>
      text
        .split('')
        .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
        .join(''),
    );
  return `(function (require, __filename, __dirname) {${code}\n})`;
}

function compileWhole(source: string): Script {
  v8.setFlagsFromString('--no-lazy');
  const script = new Script(source);
  v8.setFlagsFromString('--lazy'); // Bytecode is accepted only under the flags that it was saved with.
  return script;
}

async function compileByRunning(source: string, name: string, jobs: readonly string[]): Promise<Script> {
  const script = new Script(source);
  const path = join(DIST_DIRECTORY, `${name}.cjs`);
  for (const job of jobs) {
    process.argv = [process.execPath, path, ...job.split(' ')];
    script.runInThisContext()(createRequire(path), path, DIST_DIRECTORY);
    await once(process, 'beforeExit');
    if (process.exitCode) throw new Error(`${name} ${job} exited with status ${process.exitCode}`);
  }
  return script;
}

using directory = fs.mkdtempDisposableSync(join(tmpdir(), 'tsort-bytecode-'));
process.chdir(directory.path);
process.setMaxListeners(0);
const rows = Array.from({ length: SAMPLE_ROW_COUNT }, (_, index) => `n${index % 7},${index}.5\n`);
fs.writeFileSync('rows', `name,size\n${rows.join('')}`);

const bundleNames = fs
  .globSync(`*${MAIN_SUFFIX}`, { cwd: DIST_DIRECTORY })
  .map((file) => file.slice(0, -MAIN_SUFFIX.length));
// The jobs may start workers, whose bundles therefore come first.
const workerNames = bundleNames.filter((name) => !TYPICAL_JOBS[name]);
for (const name of [...workerNames, ...Object.keys(TYPICAL_JOBS)]) {
  const source = readSource(name);
  const jobs = TYPICAL_JOBS[name];
  const script = jobs ? await compileByRunning(source, name, jobs) : compileWhole(source);
  fs.writeFileSync(join(DIST_DIRECTORY, `${name}.bundle`), source);
  fs.writeFileSync(join(DIST_DIRECTORY, `${name}.bytecode`), script.createCachedData());
  fs.rmSync(join(DIST_DIRECTORY, name + MAIN_SUFFIX));
}
