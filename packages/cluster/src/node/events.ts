// What a node reports about its work. No event holds a key, a record or a secret.
import { getErrorCode, getErrorMessage } from '@ts/runtime';

export interface StepIdentity {
  /** The ID that `tsort cluster jobs` shows. */
  job: string;
  step: string;
}

export type NodeEvent =
  | ({ type: 'stepStarted' | 'stepResumed' | 'stepCancelled' } & StepIdentity)
  | ({
      type: 'stepFinished';
      seconds: number;
      bytesRead: number;
      bytesWritten: number;
      bytesFetched: number;
    } & StepIdentity)
  | ({ type: 'stepFailed'; code: string; reason?: string } & StepIdentity)
  | ({ type: 'transferRetried' | 'peerLost'; peer: string; reason: string } & StepIdentity);

/** The messages of these errors name paths and sizes. Those of others may quote the input. */
const LOGGED_CODE_PATTERN =
  /^(E[A-Z]+|NODE_LOST|OUT_OF_MEMORY|WORKER_DIED|INPUT_CHANGED|OUTPUT_REFUSED|BUSY|DATA_DAMAGED)$/;

export function describeFailure(error: unknown): { code: string; reason?: string } {
  const code = getErrorCode(error) ?? 'INTERNAL';
  return { code, reason: LOGGED_CODE_PATTERN.test(code) ? getErrorMessage(error) : undefined };
}
