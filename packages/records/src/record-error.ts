import { type ErrorCode, TsortError } from '@ts/runtime';

/** A record's position in an input, for messages. */
export interface RecordPosition {
  name: string;
  /** The number of the record, or in text of its first line, from 1. */
  number: number;
  /** If set, `number` counts from the start of a split, and the lines before the split must still be added. */
  isRelative?: boolean;
  /** Which of a merge's inputs a relative position is in. */
  inputIndex?: number;
}

/** An error in one record, as plain data. */
export interface RecordProblem {
  code: ErrorCode;
  position: RecordPosition;
  unit: 'line' | 'record';
  reason: string;
}

const problems = new WeakMap<object, RecordProblem>();

export function resolvePosition(position: RecordPosition, precedingLineCount: number): RecordPosition {
  return { name: position.name, number: position.number + (position.isRelative ? precedingLineCount : 0) };
}

export function createRecordError(problem: RecordProblem, precedingLineCount = 0): TsortError {
  const { name, number } = resolvePosition(problem.position, precedingLineCount);
  const error = new TsortError(problem.code, `${name}, ${problem.unit} ${number}: ${problem.reason}`);
  problems.set(error, problem);
  return error;
}

/** Returns the details of an error that `createRecordError` made. */
export function getRecordProblem(error: unknown): RecordProblem | undefined {
  return problems.get(error as object);
}
