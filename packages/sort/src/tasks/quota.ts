import type { Quota } from '@ts/merge/engine';
import { type StageOutput, type TaskContext, waitForTicket } from '@ts/runtime';

/** `remainingCount` is shared by all tasks, which take from it in their turn to write. Without it there is no limit. */
export function createQuota(
  { waitForChange }: TaskContext,
  { turn }: StageOutput,
  taskIndex: number,
  remainingCount: Float64Array | undefined,
): Quota | undefined {
  if (!remainingCount) return undefined;
  return {
    get isUsedUp() {
      return remainingCount[0] === 0;
    },
    async take(count) {
      await waitForTicket(waitForChange, turn, taskIndex);
      const takenCount = Math.min(count, remainingCount[0]!);
      remainingCount[0]! -= takenCount;
      return takenCount;
    },
  };
}
