import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { basename, dirname } from 'node:path';
import { runInNewContext } from 'node:vm';
import type { Plugin } from 'esbuild';
import { defineConfig, type Options } from 'tsup';
import { sharedBuiltins } from '../../tools/build/builtins.ts';

/** Small jobs never use this module, which commander imports and which takes 2 ms to load. It is loaded on first property access. */
const lazyChildProcess: Plugin = {
  name: 'lazy-child-process',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^node:child_process$/ }, ({ path }) => ({ path, namespace: 'lazy' }));
    onLoad({ filter: /./, namespace: 'lazy' }, () => ({
      contents: `module.exports = Object.create(new Proxy({}, { get: (_, name) => process.getBuiltinModule('node:child_process')[name] }));`,
    }));
  },
};

/** The S3 client is a bundle of its own, which all commands share and few jobs load. */
const separateS3Client: Plugin = {
  name: 'separate-s3-client',
  setup: ({ onResolve }) => onResolve({ filter: /^@ts\/s3$/ }, () => ({ path: './s3.cjs', external: true })),
};

const COMMANDS = ['gensort', 'valsort', 'tsort'];
const WORKER_PACKAGES = ['gensort', 'valsort', 'sort'];
const EMBEDDED_WORKER_PATTERN = /^var worker_entry_default = (.*);$/m;

/** A package embeds its worker's script as text. As a bundle of its own, it has bytecode, and small jobs do not read it. */
const separateWorkers: Plugin = {
  name: 'separate-workers',
  setup({ onLoad }) {
    onLoad({ filter: /packages.\w+.dist.[^/]+\.js$/ }, ({ path }) => {
      const code = fs.readFileSync(path, 'utf8');
      const [statement, literal] = EMBEDDED_WORKER_PATTERN.exec(code) ?? [];
      if (!statement) return undefined;
      const name = `worker-${basename(dirname(dirname(path)))}`;
      fs.writeFileSync(`dist/${name}.main.cjs`, runInNewContext(literal!));
      const script = `"require(" + JSON.stringify(__dirname + "/${name}.cjs") + ")"`;
      return { contents: code.replace(statement, () => `var worker_entry_default = ${script};`) };
    });
  },
};

// Each bundle is one CommonJS file that includes its dependencies, because Node's ES module loader alone would add
// 50% to the time of a small job.
function defineBundles(entry: Record<string, string>, options?: Options): Options {
  return {
    entry,
    format: 'cjs',
    target: 'node26',
    minify: true,
    removeNodeProtocol: false,
    esbuildPlugins: [lazyChildProcess, separateS3Client, separateWorkers, sharedBuiltins],
    // A script that is run from bytecode has no dynamic import.
    esbuildOptions: (esbuild) => Object.assign(esbuild, { supported: { 'dynamic-import': false } }),
    ...options,
  };
}

fs.rmSync('dist', { recursive: true, force: true });
fs.mkdirSync('dist');

export default defineConfig([
  defineBundles(
    {
      ...Object.fromEntries(
        COMMANDS.flatMap((name) => [
          [name, 'src/bin/launcher.ts'],
          [`${name}.main`, `src/bin/${name}.ts`],
        ]),
      ),
      ...Object.fromEntries(WORKER_PACKAGES.map((name) => [`worker-${name}`, 'src/bin/launcher.ts'])),
      cluster: 'src/bin/cluster-bundle.ts',
      monitor: 'src/cluster/monitor.ts',
      report: 'src/report/page.ts',
      bench: 'src/bench/run.ts',
      completion: 'src/commands/completion.ts',
    },
    {
      onSuccess: async () => void execFileSync(process.execPath, ['build/bytecode.ts'], { stdio: 'inherit' }),
    },
  ),
  defineBundles({ s3: 'src/bin/s3-bundle.ts' }, { esbuildPlugins: [] }),
]);
