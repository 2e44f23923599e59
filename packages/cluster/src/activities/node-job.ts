// The state of one job on one node. It is released when the job ends or the process exits.
import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import v8 from 'node:v8';
import {
  copyToSharedMemory,
  type Extent,
  type MemoryLocation,
  runSystemCall,
  Scope,
  TsortError,
} from '@ts/runtime';
import type { ObjectRef, StepCall } from '../protocol.ts';
import type { RunningStep } from './running-step.ts';

export type JobResource = Extent['location'] | Uint8Array;

export class NodeJob {
  readonly resources = new Map<string, JobResource>();
  /** The names of the data sets that the job has written to on this node. */
  readonly setNames = new Set<string>();
  /** The names of the data sets whose files on this node the job reads. */
  readonly readSetNames = new Set<string>();
  /** By file name: returns how many bytes of a part can be read, and 1 if that is all of it. */
  readonly growingParts = new Map<string, () => [number, number]>();
  /** By their IDs. A finished step stays, since its result may not have reached Temporal. */
  readonly steps = new Map<string, RunningStep>();
  /** The part of the node's memory budget that the job's runs may take. */
  runMemoryBytes = 0;
  /** Owns the job's runs. */
  scope!: Scope;
  private readonly resourceNames = new WeakMap<JobResource, string>();
  private readonly endController = new AbortController();
  private readonly running = new Set<Promise<unknown>>();
  private readonly closed: Promise<unknown>;

  constructor(
    readonly id: string,
    readonly workflow: StepCall['workflow'],
    private readonly owner: Pick<ObjectRef, 'node' | 'bootId' | 'address'>,
  ) {
    const ended = new Promise((resolve) => this.endController.signal.addEventListener('abort', resolve));
    this.closed = Scope.run(undefined, async (scope) => {
      this.scope = scope;
      await ended;
      await Promise.allSettled(this.running);
    });
  }

  /** Runs a step with a signal that aborts when `cancelled` does or when the job ends. */
  runStep<Result>(cancelled: AbortSignal, step: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    return this.keepOpenUntil(step(AbortSignal.any([cancelled, this.endController.signal])));
  }

  /** Keeps the job's runs and files readable until `running` has settled. */
  async keepOpenUntil<Result>(running: Promise<Result>): Promise<Result> {
    this.running.add(running);
    try {
      return await running;
    } finally {
      this.running.delete(running);
    }
  }

  /** Makes the storage of runs, or a buffer, readable by other nodes, and returns its resource name. */
  exposeResource(content: JobResource): string {
    const resource = this.resourceNames.get(content) ?? `job/${this.id}/${randomBytes(6).toString('hex')}`;
    this.resourceNames.set(content, resource);
    // The transfer threads would otherwise receive a copy of a buffer for each read.
    const share = (bytes: Uint8Array): Uint8Array =>
      new Uint8Array((copyToSharedMemory(resource, bytes).location as MemoryLocation).buffer);
    this.resources.set(resource, content instanceof Uint8Array ? share(content) : content);
    return resource;
  }

  /** Makes a file readable by other nodes until the job ends, even if it is renamed. Returns its resource name. */
  exposeFile(path: string, id = randomBytes(6).toString('hex')): string {
    const fd = runSystemCall(`open ${path}`, () => fs.openSync(path, 'r'));
    this.scope.onRelease(() => fs.closeSync(fd));
    this.resources.set(`job/${this.id}/${id}`, { kind: 'open', name: path, fd });
    return `job/${this.id}/${id}`;
  }

  /** Stops serving run files that are about to be freed. */
  removeResources(resources: Iterable<string>): void {
    for (const resource of resources) this.resources.delete(resource);
  }

  storeObject(value: unknown): ObjectRef {
    const bytes = v8.serialize(value);
    return { ...this.owner, resource: this.exposeResource(bytes), byteLength: bytes.length };
  }

  async end(): Promise<void> {
    this.endController.abort(new TsortError('ECANCELED', 'the job has ended'));
    this.resources.clear();
    await this.closed;
  }
}
