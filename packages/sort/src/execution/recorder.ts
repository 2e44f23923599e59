// The statistics of a job. Their field names are the `--stats` JSON, and so are stable.
import { createIoCounters, type IoCounters, sum } from '@ts/runtime';
import { createTally } from './accounting.ts';

export interface StageStats extends IoCounters {
  name: string;
  seconds: number;
  /** The bytes of the records that passed through it. `bytesRead` and `bytesWritten` count files and pipes. */
  bytes: number;
  bytesPerSecond: number;
}

/** The time that one thread worked on one stage, in seconds since the job started. */
export interface TimelineSpan {
  thread: number;
  stage: string;
  start: number;
  end: number;
}

export interface SortStats {
  version: 1;
  threads: number;
  memory: number;
  seconds: number;
  inputBytes: number;
  outputBytes: number;
  /** Without the header. A merge with a limit counts only the records that it has read. */
  inputRecords: number;
  outputRecords: number;
  runs: number;
  /** The bytes that each task of the last pass wrote, in key order. */
  ranges: number[];
  stages: StageStats[];
  /** The reads and writes of all stages, and their sum as a multiple of the input. */
  traffic: { bytesRead: number; bytesWritten: number; timesInput: number };
  timeline: TimelineSpan[];
}

/** Times the stages of one job. A stage that runs again adds to its figures. */
export class Recorder {
  runCount = 0;
  inputBytes = 0;
  /** The sum of the input records' CRC-32s, if the job verifies its output. */
  inputChecksum = 0n;
  readonly tally = createTally();
  readonly rangeBytes: number[] = [];
  private readonly stages = new Map<string, StageStats>();
  private readonly timeline: TimelineSpan[] = [];
  private current: { stats: StageStats; start: number; spans: Map<number, TimelineSpan> } | undefined;

  /** `startTime` is a `process.uptime()`. */
  constructor(private readonly startTime: number) {}

  /** `work` receives a function that counts the bytes of records that it has processed. */
  async timeStage<Result>(
    name: string,
    work: (countBytes: (byteLength: number) => void) => Promise<Result>,
  ): Promise<Result> {
    const stats = this.stages.getOrInsert(name, {
      name,
      seconds: 0,
      bytes: 0,
      bytesPerSecond: 0,
      ...createIoCounters(),
    });
    const current = { stats, start: this.getElapsedSeconds(), spans: new Map() };
    this.current = current;
    const result = await work((byteLength) => {
      stats.bytes += byteLength;
    });
    this.current = undefined;
    this.timeline.push(...current.spans.values());
    stats.seconds += this.getElapsedSeconds() - current.start;
    stats.bytesPerSecond = stats.bytes / stats.seconds;
    return result;
  }

  readonly recordActivity = (thread: number, counters: IoCounters): void => {
    if (!this.current) return;
    const { stats, start, spans } = this.current;
    spans.set(thread, { thread, stage: stats.name, start, end: this.getElapsedSeconds() });
    for (const key of Object.keys(counters) as (keyof IoCounters)[]) stats[key] += counters[key];
  };

  getStats(
    { threadCount, memoryBytes }: { threadCount: number; memoryBytes: number },
    outputBytes: number,
  ): SortStats {
    const { inputBytes, timeline } = this;
    const stages = [...this.stages.values()];
    const bytesRead = sum(stages, (stage) => stage.bytesRead);
    const bytesWritten = sum(stages, (stage) => stage.bytesWritten);
    return {
      version: 1,
      threads: threadCount,
      memory: memoryBytes,
      seconds: this.getElapsedSeconds(),
      inputBytes,
      outputBytes,
      inputRecords: this.tally.inputCount,
      outputRecords: this.tally.outputCount,
      runs: this.runCount,
      ranges: this.rangeBytes,
      stages,
      traffic: { bytesRead, bytesWritten, timesInput: inputBytes && (bytesRead + bytesWritten) / inputBytes },
      timeline,
    };
  }

  private getElapsedSeconds(): number {
    return process.uptime() - this.startTime;
  }
}
