// Checks that no source files import each other in a cycle. Type-only imports, re-exports and dynamic imports count.
// Imports of other packages are covered by the layering test in architecture.test.ts.
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../shell.ts';

const RELATIVE_IMPORT = /\b(?:from |import |import\(\s*)'(\.\.?\/[^'?]*)(\?\w+)?'/g;

/** Returns the paths that `source` imports. An import such as `./entry.ts?worker` embeds a separate program as text. */
function parseImports(path, source) {
  return [...source.matchAll(RELATIVE_IMPORT)]
    .filter(([, , query]) => !query)
    .map(([, specifier]) => join(dirname(path), specifier))
    .map((target) => (/\.(ts|json)$/.test(target) ? target : `${target}.ts`)); // AssemblyScript omits the extension.
}

/** Returns one cycle for each back edge that a depth-first search of `graph` finds. */
function findCycles(graph) {
  const cycles = [];
  const visited = new Set();
  const visit = (path, ancestors) => {
    if (ancestors.includes(path))
      cycles.push([...ancestors.slice(ancestors.indexOf(path)), path].join(' -> '));
    if (visited.has(path)) return;
    visited.add(path);
    for (const target of new Set(graph.get(path))) visit(target, [...ancestors, path]);
  };
  for (const path of graph.keys()) visit(path, []);
  return cycles;
}

function buildGraph(sources) {
  return new Map(sources.map(([path, source]) => [path, parseImports(path, source)]));
}

test('a cycle is detected through every form of import', () => {
  const sources = Object.entries({
    'a.ts': "import type { B } from './nested/b.ts';",
    'nested/b.ts': "export {\n  c,\n} from '../c';",
    'c.ts': "type D = typeof import('./d.ts');",
    'd.ts': "import './a.ts';",
    'e.ts': "import './a.ts';\nimport script from './e.ts?worker';",
  });
  expect(findCycles(buildGraph(sources))).toEqual(['a.ts -> nested/b.ts -> c.ts -> d.ts -> a.ts']);
});

test('no source files import each other in a cycle', () => {
  const paths = fs.globSync(['{packages,apps}/*/{src,assembly}/**/*.ts', 'tools/**/*.ts'], { cwd: ROOT });
  expect(paths).toContain('packages/sort/src/index.ts');
  const graph = buildGraph(paths.sort().map((path) => [path, fs.readFileSync(join(ROOT, path), 'utf8')]));
  expect(findCycles(graph)).toEqual([]);
});
