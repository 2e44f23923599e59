import { preservesSize } from '@ts/merge/engine';
import { sum } from '@ts/runtime';
import type { SortStats } from '@ts/sort';
import { addTally, createTally, type Engine } from '@ts/sort/engine';
import type { StepStats, Timing } from '../../protocol.ts';
import type { StepContext } from '../context.ts';

const SUMMED_FIELDS = [
  'seconds',
  'bytes',
  'bytesRead',
  'bytesWritten',
  'bytesFetched',
  'readSeconds',
  'writeSeconds',
  'fetchSeconds',
] as const;
/** Further digits would only lengthen the job's history. */
const DECIMAL_PLACES = 3;

interface StepStart {
  timeMs: number;
  cpuUsage: NodeJS.CpuUsage;
}

/** `stepBytes` is what this step has to do, and `total` what all steps of its stage have. */
export function createProgressCounter(
  { reportProgress }: StepContext,
  stage: string,
  stepBytes: number,
  total: number,
): (bytes: number) => void {
  let done = 0;
  const countBytes = (bytes: number): void => {
    done += bytes;
    reportProgress({ stage, done, remaining: Math.max(stepBytes - done, 0), total });
  };
  countBytes(0);
  return countBytes;
}

export function getStepStart(): StepStart {
  return { timeMs: Date.now(), cpuUsage: process.cpuUsage() };
}

/** With `earlier`, both are summed as one step. The result counts no records. */
export function getStepTimings(
  { node }: StepContext,
  step: string,
  start: StepStart,
  { stages: newStages, threads }: Pick<SortStats, 'stages' | 'threads'>,
  earlier?: StepStats,
): StepStats {
  const timings = Map.groupBy([...(earlier?.stages ?? []), ...newStages], ({ name }) => name);
  const stages = Array.from(timings, ([name, group]) => {
    const totals = SUMMED_FIELDS.map((field) => [
      field,
      Number(sum(group, (timing) => timing[field]).toFixed(DECIMAL_PLACES)),
    ]);
    return { name, ...Object.fromEntries(totals) } as Timing;
  });
  const { user, system } = process.cpuUsage(start.cpuUsage);
  return {
    node,
    step,
    start: earlier?.start ?? start.timeMs,
    end: Date.now(),
    stages,
    threads,
    cpuSeconds: (earlier?.cpuSeconds ?? 0) + (user + system) / 1e6,
    records: createTally(),
    preservesRecords: true,
    inputChecksum: '0',
  };
}

export function getStepStats(
  context: StepContext,
  step: string,
  start: StepStart,
  { recorder, plan }: Engine,
  earlier?: StepStats,
): StepStats {
  const records = { ...recorder.tally };
  addTally(records, earlier?.records ?? {});
  return {
    ...getStepTimings(context, step, start, recorder.getStats(plan, 0), earlier),
    records,
    preservesRecords: preservesSize(plan),
    inputChecksum: `${BigInt(earlier?.inputChecksum ?? 0) + recorder.inputChecksum}`,
  };
}
