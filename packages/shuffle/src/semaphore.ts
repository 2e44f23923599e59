/** A weighted FIFO semaphore: it starts tasks in order, while the sum of their weights is within its capacity. */
export class Semaphore {
  private readonly queue: { weight: number; start(): void }[] = [];

  constructor(private capacity: number) {}

  async run<Result>(weight: number, task: () => Promise<Result>): Promise<Result> {
    await new Promise<void>((start) => {
      this.queue.push({ weight, start });
      this.startQueuedTasks();
    });
    try {
      return await task();
    } finally {
      this.capacity += weight;
      this.startQueuedTasks();
    }
  }

  private startQueuedTasks(): void {
    while (this.queue.length > 0 && this.queue[0]!.weight <= this.capacity) {
      const { weight, start } = this.queue.shift()!;
      this.capacity -= weight;
      start();
    }
  }
}
