import fs from 'node:fs';
import { stripTypeScriptTypes } from 'node:module';
import { expect, test } from 'vitest';
import { ROOT } from '../shell.ts';

const BASE_PACKAGES = ['records', 'runtime'];
const ALLOWED_DEPENDENCIES = {
  s3: [],
  runtime: ['s3'],
  records: ['runtime'],
  gensort: BASE_PACKAGES,
  valsort: BASE_PACKAGES,
  partition: BASE_PACKAGES,
  merge: BASE_PACKAGES,
  shuffle: ['runtime'],
  sort: [...BASE_PACKAGES, 'partition', 'merge', 'valsort'],
  cluster: [...BASE_PACKAGES, 'partition', 'merge', 'sort', 'shuffle', 'gensort', 'valsort'],
};

function readPackageSource(name) {
  const directory = `${ROOT}packages/${name}`;
  const files = ['src', 'assembly']
    .filter((subdirectory) => fs.existsSync(`${directory}/${subdirectory}`))
    .flatMap((subdirectory) =>
      fs
        .readdirSync(`${directory}/${subdirectory}`, { recursive: true })
        .map((file) => `${directory}/${subdirectory}/${file}`),
    );
  return files
    .filter((file) => file.endsWith('.ts'))
    .map((file) => fs.readFileSync(file, 'utf8'))
    .join('\n');
}

test.for(fs.readdirSync(`${ROOT}packages`))(
  '@ts/%s imports only lower layers, declares its dependencies, and neither prints, exits nor handles signals',
  (name) => {
    const source = readPackageSource(name);
    const imported = [
      ...new Set([...source.matchAll(/from '@ts\/(\w+)/g)].map(([, dependency]) => dependency)),
    ].sort();
    expect(ALLOWED_DEPENDENCIES[name]).toEqual(expect.arrayContaining(imported));
    const { dependencies = {} } = JSON.parse(fs.readFileSync(`${ROOT}packages/${name}/package.json`, 'utf8'));
    expect(
      Object.keys(dependencies)
        .filter((dependency) => dependency.startsWith('@ts/'))
        .sort(),
    ).toEqual(imported.map((dependency) => `@ts/${dependency}`));
    expect(source).not.toMatch(
      /from '(\.\.\/)+(packages|apps|tools)|console\.|process\.exit\(|process\.(on|once)\(/,
    );
  },
);

test('every changeset begins with the packages that it changes', () => {
  const changesets = fs.readdirSync('.changeset').filter((name) => name.endsWith('.md'));
  for (const name of changesets)
    expect(fs.readFileSync(`.changeset/${name}`, 'utf8')).toMatch(/^---\n(['"]@ts\/\w+['"]: \w+\n)+---\n/);
});

test('the tools use only syntax that Node runs without a build', () => {
  for (const path of fs.globSync('tools/**/*.ts'))
    expect(() => stripTypeScriptTypes(fs.readFileSync(path, 'utf8')), path).not.toThrow();
});

test.for(['gensort', 'valsort', 'sort'])('the commands load the workers of @ts/%s from bytecode', (name) => {
  const directory = `${ROOT}apps/cli/dist`;
  const command = fs.readFileSync(`${directory}/${name === 'sort' ? 'tsort' : name}.bundle`, 'latin1');
  expect(command.includes(`/worker-${name}.cjs`)).toBe(true);
  expect(fs.statSync(`${directory}/worker-${name}.bytecode`).size).toBeGreaterThan(0);
});
