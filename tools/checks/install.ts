// Packs every package, and uses the result outside the checkout in the three ways that users would.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { quote, ROOT, runShell } from '../shell.ts';

const MAX_INSTALLED_BYTES = 10e6;
using temporaryDirectory = fs.mkdtempDisposableSync(join(tmpdir(), 'tsort-install-'));
const directory = temporaryDirectory.path;

function runCommand(command: string, cwd: string): string {
  // Inherited npm_* settings would make `prepare` mistake npm for pnpm, and skip the build.
  const { stdout, stderr } = runShell(`unset NODE_PATH \${!npm_@}; ${command}`, cwd, { usesNetwork: true });
  return stdout + stderr;
}

/** Creates an npm project whose @ts registry is a closed local port, so that any request for an @ts package fails. */
function createProject(name: string, manifest: object = {}): string {
  const path = join(directory, name);
  fs.mkdirSync(path);
  fs.writeFileSync(
    join(path, 'package.json'),
    JSON.stringify({ private: true, type: 'module', ...manifest }),
  );
  fs.writeFileSync(join(path, '.npmrc'), '@ts:registry=http://127.0.0.1:9/\nfetch-retries=0\n');
  return path;
}

function checkCommands(path: string): void {
  const script = 'gensort 300000 in && tsort daytona in -o out --report report.html && valsort out';
  assert.match(runCommand(`PATH=$PWD/node_modules/.bin:$PATH; ${script}`, path), /SUCCESS/);
}

const tarballs: Record<string, string> = {};
for (const path of [
  ...fs.readdirSync(`${ROOT}packages`).map((name) => `${ROOT}packages/${name}`),
  `${ROOT}apps/cli`,
]) {
  const { name, exports } = JSON.parse(fs.readFileSync(`${path}/package.json`, 'utf8'));
  const tarball = join(directory, `${name.slice('@ts/'.length)}.tgz`);
  runCommand(`pnpm pack --out ${quote(tarball)}`, path);
  assert.match(runCommand(`tar tzf ${quote(tarball)}`, ROOT), /README\.md/);
  runCommand(`publint run ${quote(tarball)} --strict`, ROOT);
  if (exports) runCommand(`attw ${quote(tarball)} --profile esm-only`, ROOT);
  tarballs[name] = `file:${tarball}`;
}
console.log('every package packs, and passes publint and arethetypeswrong');

const { '@ts/cli': cli, ...libraries } = tarballs;
const tarballProject = createProject('tarball');
runCommand(`npm install --offline ${quote(cli!)}`, tarballProject);
checkCommands(tarballProject);
const installedBytes = Number.parseInt(runCommand('du -sk node_modules', tarballProject), 10) * 1024;
assert(installedBytes < MAX_INSTALLED_BYTES);
assert.doesNotMatch(fs.readFileSync(join(tarballProject, 'package-lock.json'), 'utf8'), /hasInstallScript/);
assert.match(
  runCommand('node_modules/.bin/tsort cluster init || true', tarballProject),
  /need the Temporal SDK; install it with: npm install/,
);
console.log(`the CLI's tarball installs in ${(installedBytes / 1e6).toFixed(1)} MB, and works`);

const gitProject = createProject('git');
runCommand(`npm install --allow-git=all ${quote(`git+file://${ROOT}`)}`, gitProject);
checkCommands(gitProject);
console.log('the committed tree installs from a git URL, and works');

const localLibraries = Object.entries(libraries).filter(([name]) => name !== '@ts/cluster');
const libraryProject = createProject('program', { dependencies: Object.fromEntries(localLibraries) });
fs.writeFileSync(
  join(libraryProject, 'main.js'),
  `import { generate } from '@ts/gensort';
import { sort } from '@ts/sort';
import { formatReport, validate } from '@ts/valsort';
generate({ count: 500000, output: 'in' })
  .then(() => sort({ input: 'in', output: 'out', recordSize: 100, by: '0:10' }))
  .then(() => validate({ input: 'out' }))
  .then((summary) => console.log(formatReport(summary).at(-1)));`,
);
runCommand('npm install --offline', libraryProject);
assert.match(runCommand('node main.js', libraryProject), /SUCCESS/);
assert.match(
  runCommand(
    'esbuild main.js --bundle --minify --platform=node --outfile=bundle/main.cjs && node bundle/main.cjs',
    libraryProject,
  ),
  /SUCCESS/,
);
assert.match(runCommand(`node -p "typeof require('@ts/sort').sort"`, libraryProject), /function/);
console.log('a program uses the packed libraries: as modules, bundled, and from CommonJS');

runCommand(`node tools/bundle.ts ${quote(directory)}`, ROOT);
const bundleProject = createProject('bundle');
runCommand(`npm install --offline ${quote(join(directory, 'ts-sort.tgz'))}`, bundleProject);
const program = `import { sort } from '@ts/sort';
await sort({ input: Buffer.from('b\\na\\n'), output: process.stdout, memory: '256M' });`;
fs.writeFileSync(join(bundleProject, 'main.js'), program);
assert.equal(runCommand('node main.js', bundleProject), 'a\nb\n');
console.log('ts-sort.tgz installs offline, and works');
