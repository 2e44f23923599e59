// The task that generates one share of the records.
import { RECORD_BYTES } from '@ts/records/engine';
import { type StageOutput, type TaskContext, writeTaskOutput } from '@ts/runtime';
import { Generator, type GeneratorSettings } from './generator.ts';

export interface GenerateInput extends GeneratorSettings {
  firstRecord: bigint;
  /** The number of records in the whole stage, and in each task but the last. */
  recordCount: number;
  taskRecordCount: number;
  /** Without it, only the checksum is computed. */
  output: StageOutput | undefined;
}

/** Returns the sum of the records' CRC-32s, if that was requested. */
async function generateRecords(
  context: TaskContext,
  input: GenerateInput,
  taskIndex: number,
): Promise<bigint> {
  const { output, taskRecordCount } = input;
  const offset = taskIndex * taskRecordCount;
  const recordCount = Math.min(taskRecordCount, input.recordCount - offset);
  const byteLength = recordCount * RECORD_BYTES;
  const generator = new Generator(context.arena, input, input.firstRecord + BigInt(offset), recordCount);
  if (output) {
    await writeTaskOutput(
      context,
      { output, taskIndex, expectedBytes: byteLength, aheadBytes: byteLength },
      async () => generator,
    );
  } else {
    generator.skipAll();
    context.reportProgress(byteLength);
  }
  return generator.checksum;
}

export const TASKS = { generateRecords };
