export interface Progress {
  stage: string;
  /** Bytes that this stage has finished. */
  done: number;
  /** Unknown while a pipe is being read. */
  total: number | undefined;
}

/** The options of every long-running job. */
export interface JobOptions {
  /** The number of threads. By default, one for each core that the process may use. */
  threads?: number;
  /** Lets the calling thread work too, in place of one worker. It then runs its event loop only between blocks. */
  useCallingThread?: boolean;
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

/** Announces a stage, and returns the function that counts its finished bytes. */
export function trackProgress(
  { onProgress }: JobOptions,
  stage: string,
  total: number | undefined,
): (bytes: number) => void {
  let done = 0;
  onProgress?.({ stage, done, total });
  return (bytes) => {
    done += bytes;
    onProgress?.({ stage, done, total });
  };
}
