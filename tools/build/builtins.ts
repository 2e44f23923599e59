import type { Plugin } from 'esbuild';

/**
 * For each import of one of Node's modules, a CommonJS bundle would copy all of its exports at startup, which takes
 * 10 ms in all. This resolves them to one module each, whose unused exports are dropped.
 */
export const sharedBuiltins: Plugin = {
  name: 'shared-builtins',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^node:/ }, ({ path, kind }) =>
      kind === 'import-statement' ? { path, namespace: 'builtin' } : undefined,
    );
    onLoad({ filter: /./, namespace: 'builtin' }, ({ path }) => {
      const lines = Object.keys(process.getBuiltinModule(path)!).map(
        (name, index) =>
          `const export${index} = /* @__PURE__ */ (() => builtin.${name})(); export { export${index} as ${name} };`,
      );
      const load = `const builtin = /* @__PURE__ */ process.getBuiltinModule('${path}');`;
      return { contents: [load, 'export default builtin;', ...lines].join('\n') };
    });
  },
};
