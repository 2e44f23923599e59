import { globSync } from 'node:fs';
import type { Options } from 'tsup';
import { BUNDLE_TARGET, embed } from './embed.ts';

/** The build configuration of every package under packages/. `tsc` then adds the declarations. */
export const library: Options = {
  entry: globSync('src/{index,engine}.ts'),
  format: 'esm',
  target: BUNDLE_TARGET,
  removeNodeProtocol: false,
  clean: true,
  esbuildPlugins: [embed],
};
