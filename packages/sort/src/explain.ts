import { dirname, resolve } from 'node:path';
import { openDataset } from '@ts/records/engine';
import {
  chooseCompression,
  chooseWriteMode,
  isS3Url,
  planUpload,
  Scope,
  type UserOptions,
  validateOptions,
} from '@ts/runtime';
import { createPlan } from './execution/create-plan.ts';
import { fitPlanToDisks } from './execution/disk-space.ts';
import { describeWorkload, type JobKind, requireValidOutputOptions } from './execution/job.ts';
import { SORT_OPTION_SCHEMA } from './option-schema.ts';
import type { SortOptions } from './options.ts';
import { describePlan, type PlanDescription } from './planning/describe-plan.ts';

/**
 * Returns the plan that `sort` or `merge` would follow. It reads the start of the input, and so consumes a stream.
 * It does not touch the output.
 */
export async function explainPlan(
  userOptions: UserOptions<SortOptions>,
  kind: JobKind = 'sort',
): Promise<PlanDescription> {
  const options = validateOptions<SortOptions>('explainPlan', userOptions, SORT_OPTION_SCHEMA);
  requireValidOutputOptions(kind, options);
  return Scope.run(options.signal, async (scope) => {
    const input = await openDataset(scope, options.input, options);
    const path = typeof options.output === 'string' ? options.output : undefined;
    const isCompressed = chooseCompression(path, options) !== undefined;
    const upload = isS3Url(path)
      ? planUpload(path, input.byteLength && input.byteLength / (options.parts ?? 1), options)
      : undefined;
    const isStream = isCompressed || 'write' in Object(options.output);
    const output = {
      directory: upload ? undefined : path && dirname(resolve(path)),
      uploadBytes: upload && upload.chunkBytes * upload.bufferCount,
      isStream,
      isCompressed,
      isDirect:
        path !== undefined &&
        !isStream &&
        !upload &&
        chooseWriteMode(options.io, input.byteLength ?? 0, options.sync ?? false).direct,
    };
    const workload = describeWorkload(kind, input, options, output);
    const plan = createPlan(workload, options);
    const outputDirectory = isStream ? undefined : output.directory;
    // A plan that does not fit is still worth showing.
    const fittedPlan = await fitPlanToDisks(plan, input, { ...workload, outputDirectory }, options).catch(
      () => plan,
    );
    return describePlan(fittedPlan, {
      ...input,
      method: kind === 'sort' ? (options.pipeline?.splitters ?? 'sampled') : undefined,
      isStream: input.sources.map(({ stream }) => stream !== undefined),
      isMemoryDefault: options.memory === undefined,
    });
  });
}
