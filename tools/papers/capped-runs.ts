import { ROOT } from '../shell.ts';

/** The results on rate-limited links. The file is written by ../cluster/network.ts and read by model.ts. */
export const CAPPED_RUNS = `${ROOT}tools/papers/capped-runs.json`;

export interface CappedRun {
  nodes: number;
  bytes: number;
  /** The limit on each node's outgoing rate, in bytes per second. */
  cap: number;
  /** The number of cores that all nodes share. */
  cores: number;
  seconds: number;
}
