// Writes tsort.tgz, the commands, and ts-sort.tgz, the library with the packages that it depends on.
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { quote, ROOT, runShell } from './shell.ts';

const outputDirectory = resolve(process.argv[2] ?? ROOT);
using temporaryDirectory = fs.mkdtempDisposableSync(join(tmpdir(), 'tsort-bundle-'));
const libraryDirectory = join(temporaryDirectory.path, 'package');

function packPackage(directory: string, tarball: string): void {
  runShell(`pnpm pack --out ${quote(tarball)}`, join(ROOT, directory), { usesNetwork: true });
}

/** Extracts a package's tarball into `directory`, and those of its dependencies into the library's node_modules. */
function stagePackage(name: string, directory: string): void {
  const tarball = join(temporaryDirectory.path, 'staged.tgz');
  packPackage(name.replace('@ts', 'packages'), tarball);
  fs.mkdirSync(directory, { recursive: true });
  runShell(`tar xzf ${quote(tarball)} --strip-components 1`, directory);
  const manifest = JSON.parse(fs.readFileSync(join(directory, 'package.json'), 'utf8'));
  const dependencies = Object.keys(manifest.dependencies ?? {});
  if (directory === libraryDirectory)
    fs.writeFileSync(
      join(directory, 'package.json'),
      JSON.stringify({ ...manifest, bundleDependencies: dependencies }, null, 2),
    );
  for (const dependency of dependencies) {
    const target = join(libraryDirectory, 'node_modules', dependency);
    if (!fs.existsSync(target)) stagePackage(dependency, target);
  }
}

packPackage('apps/cli', join(outputDirectory, 'tsort.tgz'));
stagePackage('@ts/sort', libraryDirectory);
runShell(`tar czf ${quote(join(outputDirectory, 'ts-sort.tgz'))} package`, temporaryDirectory.path);
console.log(`wrote tsort.tgz and ts-sort.tgz in ${outputDirectory}`);
