// Kernels and worker scripts are embedded in the JavaScript that uses them, so that a package has no
// files to find at run time and works with any bundler.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { relative, resolve } from 'node:path';
import asc from 'assemblyscript/asc';
import binaryen from 'assemblyscript/binaryen';
import { build, type Plugin } from 'esbuild';
import { sharedBuiltins } from './builtins.ts';

export const BUNDLE_TARGET = 'node26';

/** TSORT_ASSERTIONS, which `pnpm fuzz` sets, makes a kernel trap on an out-of-bounds access. */
const ASSERTION_FLAGS = process.env.TSORT_ASSERTIONS ? ['--use', 'abort='] : ['--noAssert'];
const KERNEL_FLAGS = [
  '-O3',
  '--enable',
  'simd,relaxed-simd',
  '--runtime',
  'stub',
  '--importMemory',
  ...ASSERTION_FLAGS,
];

// Kernels specialize a loop by inlining it with constant arguments. This pass would merge the copies into one slow loop.
binaryen.addPassToSkip('code-folding');
// Otherwise the loads in a disabled assertion remain, since they could trap.
binaryen.setTrapsNeverHappen(!process.env.TSORT_ASSERTIONS);

/** AssemblyScript's function decorators are not TypeScript, so the sources write them as comments. */
function readAssembly(name: string, directory: string): string | null {
  try {
    return readFileSync(resolve(directory, name), 'utf8').replaceAll('// @inline', '@inline');
  } catch {
    return null; // The compiler tries several paths for each import.
  }
}

async function compileKernel(entry: string): Promise<string> {
  let binary = '';
  const { error, stderr } = await asc.main([relative('.', entry), '-o', 'kernel.wasm', ...KERNEL_FLAGS], {
    readFile: readAssembly,
    writeFile: (_name, contents) => {
      binary = Buffer.from(contents).toString('base64');
    },
  });
  if (error) throw new Error(`${error.message}\n${stderr}`);
  return binary;
}

async function bundleWorker(entry: string): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    platform: 'node',
    target: BUNDLE_TARGET,
    format: 'cjs',
    // ES modules can be tree-shaken.
    mainFields: ['module', 'main'],
    minify: true,
    plugins: [embed, sharedBuiltins],
    // The script is evaluated from text, which has no dynamic import.
    supported: { 'dynamic-import': false },
    write: false,
    // A worker receives the S3 client from the calling thread.
    external: ['@ts/s3'],
  });
  return outputFiles[0]!.text;
}

/** Temporal runs workflows in a sandbox, from a bundle that must be built by its SDK. */
async function bundleWorkflow(entry: string): Promise<string> {
  const { bundleWorkflowCode, DefaultLogger } = createRequire(resolve(entry))('@temporalio/worker');
  // Omit module paths, which would reveal the build directory.
  const webpackConfigHook = (config: object): object => ({
    ...config,
    optimization: { moduleIds: 'deterministic' },
    output: { ...(config as { output: object }).output, pathinfo: false },
  });
  const { code } = await bundleWorkflowCode({
    workflowsPath: resolve(entry),
    logger: new DefaultLogger('ERROR'),
    webpackConfigHook,
  });
  return code.replace(
    /base64,[^\n]*\s*$/,
    `base64,${btoa('{"version":3,"file":"workflow.js","sources":[],"names":[],"mappings":""}')}`,
  );
}

const BUILDERS = { kernel: compileKernel, worker: bundleWorker, workflow: bundleWorkflow };
const EMBEDDED_IMPORT = /^(.*)\?(kernel|worker|workflow)$/;
const buildCache = new Map<string, Promise<string>>();

export const embed: Plugin = {
  name: 'embed',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: EMBEDDED_IMPORT }, ({ path, resolveDir }) => ({
      path: relative('.', resolve(resolveDir, path)),
      namespace: 'embed',
    }));
    onLoad({ filter: EMBEDDED_IMPORT, namespace: 'embed' }, async ({ path: id }) => {
      const [, path, kind] = EMBEDDED_IMPORT.exec(id)!;
      const contents = await buildCache.getOrInsertComputed(id, () =>
        BUILDERS[kind as keyof typeof BUILDERS](resolve(path!)),
      );
      return { contents, loader: 'text' };
    });
  },
};
