// Checks before the work starts that the output and the spilled runs fit on their disks.
import { preservesSize } from '@ts/merge/engine';
import { type Dataset, readHead } from '@ts/records/engine';
import {
  findSpaceShortage,
  getFreeSpace,
  KiB,
  measureCompressedShare,
  requireFreeSpace,
  type SpaceRequirement,
  TEMP_DIRECTORY_HINT,
} from '@ts/runtime';
import type { ResourceOptions } from '../options.ts';
import { planRuns, type SortPlan } from '../planning/sort-plan.ts';

const SAMPLE_BYTES = 256 * KiB;

/**
 * Returns the plan, with its spills compressed if they fit only so. Throws if the output or the spilled runs are known not
 * to fit. `outputDirectory` is undefined unless the output is as large as the input and on a disk.
 */
export async function fitPlanToDisks(
  plan: SortPlan,
  input: Dataset,
  { writesRuns, outputDirectory }: { writesRuns: boolean; outputDirectory: string | undefined },
  { tempCompression }: ResourceOptions,
): Promise<SortPlan> {
  const { byteLength } = input;
  if (byteLength === undefined || !preservesSize(plan)) return plan;
  const spilledBytes = writesRuns ? planRuns(plan, input, plan.runMemoryBytes).spilledBytes : 0;
  function listRequirements(tempBytes: number): SpaceRequirement[] {
    // Runs spill in proportion to free space.
    const tempRequirements = (tempBytes > 0 ? plan.tempDirectories : []).map((directory) => {
      const share = getFreeSpace(directory) / plan.tempFreeBytes || 1 / plan.tempDirectories.length;
      return { directory, bytes: share * tempBytes, hint: TEMP_DIRECTORY_HINT };
    });
    return outputDirectory === undefined
      ? tempRequirements
      : [{ directory: outputDirectory, bytes: byteLength! }, ...tempRequirements];
  }
  const shortage = findSpaceShortage(listRequirements(spilledBytes));
  if (!shortage) return plan;
  if (spilledBytes === 0 || tempCompression === 'none') throw shortage;
  const { name, extents } = input.sources.find((source) => source.extents[0]!.length > 0)!;
  using head = await readHead({ name, extent: extents[0]! }, SAMPLE_BYTES);
  requireFreeSpace(listRequirements(spilledBytes * Math.min(measureCompressedShare(head.bytes), 1)));
  return { ...plan, compressesSpills: true };
}
