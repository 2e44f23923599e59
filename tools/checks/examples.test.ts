// Runs the examples in the docs. A `js` or `ts` block is a program whose `// prints` comments give its expected output. A
// `console` block has commands after `$ `, each followed by its expected output. A page's blocks share a directory.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { ROOT } from '../shell.ts';
import { getCodeBlocks, runExample } from '../testing/examples.ts';
import { createTestDirectory, SPAWN_TIMEOUT } from '../testing/index.ts';

// The cluster's example needs a cluster, so the cluster package's tests run it.
const packages = fs.readdirSync(`${ROOT}packages`).filter((name) => name !== 'cluster');
const pages = [
  'README.md',
  'apps/cli/README.md',
  ...packages.map((name) => `packages/${name}/README.md`),
  ...fs
    .readdirSync(`${ROOT}docs`)
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

test.for(packages)('the README of %s has an example', (name) => {
  expect(getCodeBlocks(`packages/${name}/README.md`, '[jt]s')).not.toHaveLength(0);
});

test.for(pages.flatMap((page) => getCodeBlocks(page, '[jt]s').map((code) => [page, code])))(
  'a program in %s',
  ([, code]) => {
    runExample(createTestDirectory(), code);
  },
);

test.for(pages.filter((page) => getCodeBlocks(page, 'console').length > 0))('the commands in %s', (page) => {
  const { bash } = createTestDirectory();
  for (const step of getCodeBlocks(page, 'console').join('').split(/^\$ /m).slice(1)) {
    const [command, ...output] = step.split('\n');
    expect({ command, ...bash(`{ ${command}\n} 2>&1`) }).toMatchObject({
      command,
      stdout: output.join('\n'),
      ...(output.length > 1 ? {} : { status: 0 }),
    });
  }
});

const STANDALONE_PACKAGES = ['records', 'partition', 'merge', 'shuffle', 'gensort', 'valsort'];

test.for(STANDALONE_PACKAGES)('the README of %s lists every export', (name) => {
  const source = fs.readFileSync(`${ROOT}packages/${name}/src/index.ts`, 'utf8');
  const exportNames = source.matchAll(/\{([^}]*)\}/g).flatMap(([, list]) => list.match(/\w+/g));
  const words = new Set([
    'type',
    ...fs.readFileSync(`${ROOT}packages/${name}/README.md`, 'utf8').match(/\w+/g),
  ]);
  expect([...new Set(exportNames).difference(words)]).toEqual([]);
});

test("the examples of those READMEs compile under --strict, as do the packages' declarations", () => {
  const directory = createTestDirectory();
  fs.mkdirSync(directory.path('node_modules'));
  fs.symlinkSync(`${ROOT}packages`, directory.path('node_modules/@ts'));
  fs.symlinkSync(`${ROOT}node_modules/@types`, directory.path('node_modules/@types'));
  const examples = STANDALONE_PACKAGES.flatMap((name) => getCodeBlocks(`packages/${name}/README.md`, 'ts'));
  const paths = examples.map((code, index) => directory.write(`${index}.mts`, code));
  const args = [
    '--strict',
    '--noEmit',
    '--module',
    'nodenext',
    '--target',
    'esnext',
    '--types',
    'node',
    ...paths,
  ];
  expect(
    spawnSync(`${ROOT}node_modules/.bin/tsc`, args, {
      ...SPAWN_TIMEOUT,
      cwd: directory.path(),
      encoding: 'utf8',
    }),
  ).toMatchObject({ status: 0, stdout: '' });
});
