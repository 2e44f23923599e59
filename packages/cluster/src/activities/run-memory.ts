// The memory in which a node keeps runs from one step to the next. It is part of the node's budget until their job ends.
import { canAdvisePages, createMemoryPool, getAvailableMemory, type MemoryPool, sum } from '@ts/runtime';
import { DEFAULT_MEMORY_SHARE, MIN_S3_MEMORY_BYTES } from '@ts/sort/engine';
import type { StepContext } from './context.ts';

type MemoryContext = Pick<StepContext, 'job' | 'jobs' | 'limits'>;

/** Runs take at most this share of a budget, so that every later step has the rest. */
const MAX_RUN_SHARE = 0.5;

function sumRunMemory({ jobs }: MemoryContext): number {
  return sum(jobs.values(), (job) => job.runMemoryBytes);
}

/** Returns the budget of a step, or undefined for the default, which follows the free memory. `jobMemory` overrides the node's limit. */
export function getStepMemory(context: MemoryContext, jobMemory: number | undefined): number | undefined {
  const { memory } = context.limits;
  if (jobMemory !== undefined) return jobMemory - context.job.runMemoryBytes;
  // Another job may have overridden the limit with a greater one.
  return memory && memory - Math.min(sumRunMemory(context), Math.floor(MAX_RUN_SHARE * memory));
}

/** Returns how much memory the job's runs may take on this node. Without a limit, `colocatedNodeCount` nodes share the machine's free memory. */
export function getRunMemoryLimit(
  context: MemoryContext,
  jobMemory: number | undefined,
  colocatedNodeCount: number,
): number {
  // Without madvise, the memory would be freed only after every thread that has read it has collected its garbage.
  if (!canAdvisePages()) return 0;
  const budgetBytes =
    jobMemory ?? context.limits.memory ?? (DEFAULT_MEMORY_SHARE * getAvailableMemory()) / colocatedNodeCount;
  const otherJobBytes = jobMemory === undefined ? sumRunMemory(context) - context.job.runMemoryBytes : 0;
  return Math.min(MAX_RUN_SHARE * budgetBytes, budgetBytes - MIN_S3_MEMORY_BYTES) - otherJobBytes;
}

/** Returns a pool of `byteLength` more bytes for the job's runs, or undefined if that would exceed their limit. */
export function reserveRunMemory(
  context: MemoryContext,
  jobMemory: number | undefined,
  byteLength: number,
  colocatedNodeCount: number,
): MemoryPool | undefined {
  const { job, limits } = context;
  if (job.runMemoryBytes + byteLength > getRunMemoryLimit(context, jobMemory, colocatedNodeCount))
    return undefined;
  job.runMemoryBytes += byteLength;
  return createMemoryPool(byteLength, (jobMemory ?? limits.memory) === undefined);
}
