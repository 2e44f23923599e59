// The lifecycle of every command: signal handling, the progress bar, one-line errors and the exit status.

import { getErrorCode, getErrorMessage, type JobOptions } from '@ts/runtime';
import { type Command, CommanderError } from 'commander';
import { isTerminal } from './is-terminal.ts';
import { escapeControlCharacters, printError } from './print.ts';
import { ProgressBar } from './progress-bar.ts';

const BROKEN_PIPE_STATUS = 141;

/**
 * Node resets ignored signals at startup, so nohup is recognized by its other effect: no standard stream is a
 * terminal. This is evaluated at startup, because isatty fails after a hangup.
 */
const IGNORES_HANGUP = ![0, 1, 2].some(isTerminal);
const SIGNALS: NodeJS.Signals[] = IGNORES_HANGUP ? ['SIGINT', 'SIGTERM'] : ['SIGINT', 'SIGTERM', 'SIGHUP'];

/** The abort reason of a job that a signal canceled. */
class InterruptedError extends Error {
  constructor(readonly signal: NodeJS.Signals) {
    super('interrupted');
  }
}

export type Controls = Required<Pick<JobOptions, 'signal'>> & Pick<JobOptions, 'onProgress'>;

/** Runs a library call with a progress bar. The first signal cancels the call, and a second one kills the process. */
export async function superviseJob<Result>(
  job: (controls: Controls) => Promise<Result>,
  { quiet = false, writesToStdout = false } = {},
): Promise<Result> {
  const controller = new AbortController();
  const bar = new ProgressBar(writesToStdout);
  const cancel = (signal: NodeJS.Signals): void => controller.abort(new InterruptedError(signal));
  for (const signal of SIGNALS) process.once(signal, cancel);
  try {
    return await job({ signal: controller.signal, onProgress: quiet ? undefined : bar.update });
  } finally {
    bar.stop();
    for (const signal of SIGNALS) process.off(signal, cancel);
  }
}

/** `program` must have exitOverride set before its subcommands are added. */
export async function runProgram(
  program: Command,
  args: readonly string[],
  errorStatus: number,
): Promise<void> {
  if (IGNORES_HANGUP) process.on('SIGHUP', () => {});
  try {
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? 0 : errorStatus;
    } else if (getErrorCode(error) === 'EPIPE') {
      process.exitCode = BROKEN_PIPE_STATUS; // The reader closed the pipe, as `head` does.
    } else {
      printError(`${program.name()}: ${escapeControlCharacters(getErrorMessage(error))}`);
      process.exitCode = errorStatus;
      // Terminating by the signal, not by an exit status, makes a calling shell script stop too.
      if (error instanceof InterruptedError) process.kill(process.pid, error.signal);
    }
  }
}
