export { TsortError } from '@ts/runtime';
export { type Generated, type GenerateOptions, generate } from './generate.ts';
export type { RecordKind } from './generator.ts';
