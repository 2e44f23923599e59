import { ChildWorkflowFailure, executeChild, isCancellation, workflowInfo } from '@temporalio/workflow';

/** Runs a child workflow, and throws its error as if the caller had run its steps. */
export async function runChildWorkflow<Call>(
  workflow: (call: Call) => Promise<void>,
  call: Call,
): Promise<void> {
  await executeChild(workflow, { args: [call], workflowTaskTimeout: workflowInfo().taskTimeoutMs }).catch(
    (error) => {
      throw error instanceof ChildWorkflowFailure && !isCancellation(error) ? error.cause : error;
    },
  );
}
