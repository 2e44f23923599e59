// Protects the inputs that a job's output would replace.
import { readHead } from '@ts/records/engine';
import {
  findReplacedInputs,
  forEachYielding,
  type Input,
  requireFileUnchanged,
  requireObjectUnchanged,
  TsortError,
} from '@ts/runtime';
import type { MergeOptions } from '../options.ts';
import { requireFixedRecords, SNIFFED_PREFIX_BYTES } from './fixed-records.ts';

/**
 * Throws if the output must not replace an input. Call it before any data is consumed. Returns the output's
 * `beforePublish` check, which throws if a replaced input has been modified, since the rename would discard that change.
 */
export async function guardReplacedInputs(
  inputs: readonly Input[],
  options: MergeOptions,
): Promise<() => Promise<void>> {
  const { output, signal } = options;
  const replacedInputs = typeof output === 'string' ? await findReplacedInputs(inputs, output, signal) : [];
  const [first] = replacedInputs;
  if (first && options.keepInput) {
    throw new TsortError('OUTPUT_REFUSED', `${output} would replace the input; choose another output`);
  }
  if (first && options.recordSize !== undefined) {
    using head = await readHead(first, SNIFFED_PREFIX_BYTES);
    requireFixedRecords(output as string, head.bytes, options);
  }
  return () =>
    forEachYielding(replacedInputs, signal, ({ file, object, name }) =>
      object ? requireObjectUnchanged(object) : requireFileUnchanged(file!, name),
    );
}
