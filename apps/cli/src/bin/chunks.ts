// Loads the parts of the CLI that are separate bundles, so that commands which do not use them start faster.

interface Chunks {
  cluster: typeof import('./cluster-bundle.ts');
  monitor: typeof import('../cluster/monitor.ts');
  report: typeof import('../report/page.ts');
  completion: typeof import('../commands/completion.ts');
}

export function createCliRequire(): NodeJS.Require {
  return process.getBuiltinModule('node:module').createRequire(__filename);
}

/** Loads a chunk that imports this file. Listing such a chunk in `Chunks` would create an import cycle. */
export function requireChunk<Module>(name: string): Module {
  return createCliRequire()(`./${name}.cjs`);
}

export function loadChunk<Name extends keyof Chunks>(name: Name): Chunks[Name] {
  return requireChunk(name);
}
