// The user's output, as an algorithm writes it.
import { preservesSize } from '@ts/merge/engine';
import { type Dataset, type Format, getFormatTraits } from '@ts/records/engine';
import {
  type Extent,
  getPartCount,
  isMemoryBacked,
  type OpenDestination,
  type Output,
  OutputSequence,
  openDestination,
} from '@ts/runtime';
import { findPartEnds } from '../algorithms/part-ends.ts';
import { allocateInFiles, getPlacedExtent } from '../spill/run-allocator.ts';
import { RunStore } from '../spill/run-store.ts';
import type { Engine } from './engine.ts';
import type { SortOutput } from './sort-io.ts';

export interface JobOutputOptions {
  /** If set, the output gets as many parts as it takes for their mean size to be at most this. */
  partSize?: number;
  /** If set, records that are equal by this format's keys share a part. */
  groupFormat?: Format;
  /** Is called before the first byte is written. */
  onInputRead?(): Promise<void>;
}

/** Returns the number of parts of `partSize` bytes that hold the records. */
export function countParts(byteLength: number, partSize: number, format: Format): number {
  const { recordSize = 1 } = getFormatTraits(format);
  return Math.max(Math.ceil(byteLength / recordSize / Math.max(Math.floor(partSize / recordSize), 1)), 1);
}

export class JobOutput implements SortOutput {
  private sequence: OutputSequence | undefined;
  private opened: OpenDestination | undefined;
  private advanceProgress: ((byteLength: number) => void) | undefined;
  private spool: { store: RunStore; extent: Extent } | undefined;

  constructor(
    private readonly engine: Engine,
    private readonly output: Output,
    private readonly records: Pick<Dataset, 'header' | 'resultFormat' | 'meanRecordBytes'>,
    private readonly options: JobOutputOptions,
  ) {}

  async open(recordBytes: number | undefined): Promise<OutputSequence> {
    if (this.sequence) return this.sequence;
    const { engine, options } = this;
    await options.onInputRead?.();
    this.advanceProgress = engine.startProgress('merge', recordBytes);
    const byteLength = preservesSize(engine.plan) ? recordBytes : undefined;
    if (getPartCount(this.output) && (byteLength === undefined || options.groupFormat)) {
      // The ends of the parts are not known yet, so the output is spooled first and divided afterwards.
      const store = new RunStore(engine, { expectedBytes: recordBytes, usesMemory: false });
      this.spool = {
        store,
        extent: getPlacedExtent(store.allocator, allocateInFiles(store.allocator, [0]), 0, 0),
      };
      this.sequence = new OutputSequence(this.spool.extent, engine.plan.tuning);
    } else {
      await this.setMaxBytes(recordBytes);
      this.sequence = await this.openOutput(byteLength);
    }
    return this.sequence;
  }

  readonly onProgress = (byteLength: number): void => this.advanceProgress!(byteLength);

  /** Completes the writing, and returns the length of the records that were written. */
  async close(): Promise<number> {
    const { byteLength } = this.sequence!;
    if (this.spool) {
      await this.divideSpool({ ...this.spool.extent, length: byteLength });
      await this.spool.store.dispose();
    }
    await this.opened!.close();
    return byteLength;
  }

  private async setMaxBytes(recordBytes: number | undefined): Promise<void> {
    const { output, records } = this;
    const { partSize } = this.options;
    if (recordBytes === undefined || output.kind === 'file' || output.kind === 'pipe') return;
    if (partSize) await output.addParts!(countParts(recordBytes, partSize, records.resultFormat));
    // A count can make a short record several times as long, so the size of that output stays unknown.
    const isBounded = this.spool !== undefined || this.engine.plan.combiner !== 'count';
    if (output.kind === 'stream')
      output.setMaxBytes?.(isBounded ? recordBytes + records.header.length : undefined);
  }

  private async divideSpool(spool: Extent): Promise<void> {
    const { engine, records } = this;
    const { plan, pool, recorder } = engine;
    const { groupFormat } = this.options;
    await this.setMaxBytes(spool.length);
    const shape = {
      format: groupFormat ?? records.resultFormat,
      byteLength: spool.length,
      meanRecordBytes: records.meanRecordBytes,
    };
    // The records have been checked against the limit on their length, which a count may make them exceed.
    const unlimitedEngine = { ...engine, plan: { ...plan, maxRecordBytes: Infinity } };
    const partEnds = await findPartEnds(
      unlimitedEngine,
      shape,
      spool,
      getPartCount(this.output)!,
      groupFormat !== undefined,
    );
    const sequence = await this.openOutput(spool.length, partEnds);
    const chunkBytes = Math.floor(Math.min(2 * plan.tuning.blockBytes, plan.taskBytes / 2));
    const advanceProgress = engine.startProgress('cut', spool.length);
    await recorder.timeStage('cut', (countBytes) => {
      countBytes(spool.length);
      const task = { spool, chunkBytes, output: sequence.startStage() };
      return pool.runStage('copySpool', task, {
        taskCount: Math.ceil(spool.length / chunkBytes),
        onProgress: advanceProgress,
      });
    });
  }

  private async openOutput(byteLength: number | undefined, partEnds?: Float64Array): Promise<OutputSequence> {
    const { engine, output } = this;
    const { header, resultFormat } = this.records;
    const { scope, plan, pool } = engine;
    const layout = {
      header,
      byteLength: byteLength ?? 0,
      recordSize: getFormatTraits(resultFormat).recordSize,
      partEnds,
    };
    this.opened = openDestination(scope, output, layout, (error) => pool.fail(error));
    const { destination } = this.opened;
    // On tmpfs, preallocating would zero every page on one thread.
    const preallocates = plan.isLargeJob && output.kind === 'file' && !isMemoryBacked(output.directory);
    const preallocatedBytes = preallocates ? byteLength : undefined;
    if (destination.offset > 0 || preallocatedBytes)
      await pool.runStage('prepareOutput', { destination, header, preallocatedBytes }, { taskCount: 1 });
    return new OutputSequence(destination, plan.tuning);
  }
}
