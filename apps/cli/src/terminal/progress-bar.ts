import { formatBytes, type Progress } from '@ts/runtime';
import type { SingleBar } from 'cli-progress';
import { isTerminal } from './is-terminal.ts';

/** A job that finishes within this delay shows no bar, and does not load cli-progress. */
const DISPLAY_DELAY_MS = 400;
const KNOWN_TOTAL_FORMAT = '{stage} [{bar}] {percentage}%  {rate}/s  {eta_formatted} left';
const UNKNOWN_TOTAL_FORMAT = '{stage}  {done}  {rate}/s';

/** Shows a bar for each stage, with its rate and remaining time, if standard error is a terminal. */
export class ProgressBar {
  private latestProgress: Progress | undefined;
  private stageStartMs = 0;
  private timer: NodeJS.Timeout | undefined;
  private Bar: typeof SingleBar | undefined;
  private bar: SingleBar | undefined;
  private isStopped = false;

  constructor(private readonly writesToStdout: boolean) {}

  readonly update = (progress: Progress): void => {
    this.timer ??= setTimeout(() => this.show(), DISPLAY_DELAY_MS).unref();
    if (progress.stage !== this.latestProgress?.stage) {
      this.stageStartMs = Date.now();
      this.clear();
    }
    this.latestProgress = progress;
    this.draw();
  };

  stop(): void {
    this.isStopped = true;
    clearTimeout(this.timer);
    this.clear();
  }

  private async show(): Promise<void> {
    // A bar would be interleaved with records that are written to the same terminal.
    if (!isTerminal(2) || (this.writesToStdout && isTerminal(1))) return;
    this.Bar = (await import('cli-progress')).SingleBar;
    this.draw();
  }

  private clear(): void {
    this.bar?.stop();
    this.bar = undefined;
  }

  private draw(): void {
    if (!this.Bar || this.isStopped) return;
    const { stage, done, total } = this.latestProgress!;
    const rate = formatBytes((1000 * done) / Math.max(Date.now() - this.stageStartMs, 1));
    const payload = { stage, rate, done: formatBytes(done) };
    if (!this.bar) {
      const format = stage === 'sync' ? 'syncing to disk' : total ? KNOWN_TOTAL_FORMAT : UNKNOWN_TOTAL_FORMAT;
      // Line wrapping stays enabled, because SIGKILL would prevent restoring it.
      this.bar = new this.Bar({ format, clearOnComplete: true, linewrap: true, barsize: 24, etaBuffer: 200 });
      this.bar.start(total ?? Number.MAX_SAFE_INTEGER, done, payload);
    }
    this.bar.update(done, payload);
  }
}
