/** Returns the exports of a CommonJS bundle that requires only Node's own modules. */
export function evaluateScript<Module>(source: string): Module {
  const module = { exports: {} };
  const { compileFunction } = process.getBuiltinModule('node:vm');
  compileFunction(source, ['module', 'exports', 'require'])(module, module.exports, process.getBuiltinModule);
  return module.exports as Module;
}
