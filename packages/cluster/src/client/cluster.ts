import v8 from 'node:v8';
import type { Client } from '@temporalio/client';
import { describeFixed, fixedFormat } from '@ts/records/engine';
import {
  type InputSource,
  type OutputTarget,
  requireInteger,
  TsortError,
  type UserOptions,
  validateOptions,
} from '@ts/runtime';
import { combineSummaries, EMPTY_SUMMARY, type Summary } from '@ts/valsort';
import { type ClusterConfig, requireName } from '../config.ts';
import type { DataSetInfo } from '../datasets/manifest.ts';
import type { JobCall, Jobs } from '../job-messages.ts';
import type { GenerateSettings, NodeQueue } from '../protocol.ts';
import { createWriteRequest, type DiscoveredState, requireCompatibleNodes } from './cluster-state.ts';
import { discoverNodes } from './discovery.ts';
import { findJob, type JobInfo, listJobs, waitUntilListed } from './jobs.ts';
import {
  CONTROLS_SCHEMA,
  GENERATE_OPTION_SCHEMA,
  IN_PLACE_OPTION_SCHEMA,
  SORT_OPTION_SCHEMA,
  WRITE_OPTION_SCHEMA,
} from './option-schemas.ts';
import {
  type ClusterSortStats,
  type ClusterStatus,
  toSortStats,
  toWriteResult,
  type WriteResult,
} from './results.ts';
import {
  type ClusterInPlaceOptions,
  type ClusterSortOptions,
  createSortRequest,
  type WriteOptions,
} from './sort-request.ts';
import {
  type Controls,
  connectToTemporal,
  createJobId,
  findEqualJob,
  followJob,
  runJob,
  startJob,
} from './temporal.ts';
import { downloadParts, uploadParts } from './transfer.ts';

/** A connection to a cluster. Aborting a call cancels its job, unless the abort reason's `signal` is 'SIGHUP'. Exiting leaves the job running. */
export class Cluster {
  private constructor(
    private readonly client: Client,
    private readonly config: ClusterConfig,
  ) {}

  static async connect(config: ClusterConfig): Promise<Cluster> {
    return new Cluster(await connectToTemporal(config), config);
  }

  async close(): Promise<void> {
    await this.client.connection.close();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  async status(controls: Controls = {}): Promise<ClusterStatus> {
    validateOptions('Cluster.status', controls, CONTROLS_SCHEMA);
    const candidates = await discoverNodes(this.client, this.config, controls.signal);
    const liveNodes =
      candidates.length > 0 ? (await this.runJob(candidates, 'getClusterState', {}, controls)).nodes : [];
    const nodes = candidates.map(({ name, pid }) => {
      const node = liveNodes.find((each) => each.name === name);
      const { address, version, freeDiskBytes, freeMemoryBytes, s3Requests } = node ?? {};
      return {
        name,
        pid: node?.pid ?? pid,
        alive: node !== undefined,
        address,
        version,
        freeDiskBytes,
        freeMemoryBytes,
        s3Requests,
      };
    });
    return { nodes, jobs: await listJobs(this.client, this.config, false) };
  }

  /** Returns the running jobs, and then the last 20 that have ended. */
  jobs(): Promise<JobInfo[]> {
    return listJobs(this.client, this.config, true);
  }

  /** Waits until a job has ended, and throws its error if it has one. Aborting the signal ends only the wait. */
  async watch(id: string, controls: Controls = {}): Promise<void> {
    validateOptions('Cluster.watch', controls, CONTROLS_SCHEMA);
    await followJob(this.client, await findJob(this.client, this.config, id), controls, false);
  }

  /** Resolves once the job has cleaned up, to false if it had ended in another way. */
  async cancel(id: string, controls: Controls = {}): Promise<boolean> {
    validateOptions('Cluster.cancel', controls, CONTROLS_SCHEMA);
    const handle = await findJob(this.client, this.config, id);
    if ((await handle.describe()).status.name !== 'RUNNING') return false;
    await handle.cancel();
    await followJob(this.client, handle, controls, false).catch(() => controls.signal?.throwIfAborted());
    return (await handle.describe()).status.name === 'CANCELLED';
  }

  async list(controls: Controls = {}): Promise<DataSetInfo[]> {
    validateOptions('Cluster.list', controls, CONTROLS_SCHEMA);
    const { dataSets } = await this.getClusterState(controls);
    return dataSets.filter(({ removed }) => !removed).sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  /** Generates a data set of Sort Benchmark records. Each node generates one contiguous part. */
  async generate(
    setName: string,
    options: WriteOptions &
      Pick<GenerateSettings, 'kind' | 'skewed'> & { count: number | bigint; start?: number | bigint },
  ): Promise<WriteResult & { checksum: bigint }> {
    validateOptions('Cluster.generate', options, GENERATE_OPTION_SCHEMA);
    const { kind, skewed, count, start = 0 } = options;
    const state = await this.getClusterState(options);
    const result = await this.runJob(
      state.candidates,
      'generate',
      {
        ...createWriteRequest(state, setName, options),
        kind,
        skewed,
        count: `${BigInt(count)}`,
        start: `${BigInt(start)}`,
      },
      options,
    );
    return {
      ...toWriteResult(result),
      checksum: result.checksums.reduce((total, each) => total + BigInt(each), 0n),
    };
  }

  async put(
    input: InputSource | readonly InputSource[],
    setName: string,
    options: WriteOptions = {},
  ): Promise<WriteResult> {
    validateOptions('Cluster.put', options, WRITE_OPTION_SCHEMA);
    const state = await this.getClusterState(options);
    const request = createWriteRequest(state, setName, options);
    const job = createJobId();
    let hasStarted = false;
    const onStart = (): void => {
      hasStarted = true;
    };
    try {
      const uploaded = await uploadParts(this.config, input, request, job, state.nodes, options);
      return toWriteResult(
        await this.runJob(
          state.candidates,
          'commitUpload',
          { ...request, ...uploaded },
          options,
          job,
          onStart,
        ),
      );
    } catch (error) {
      // A job that has started owns the uploaded files, and may still be running.
      if (!hasStarted)
        await this.runJob(state.candidates, 'abortUpload', { setName }, {}, job).catch(() => {});
      throw error;
    }
  }

  async get(setName: string, output: OutputTarget, controls: Controls = {}): Promise<void> {
    validateOptions('Cluster.get', controls, CONTROLS_SCHEMA);
    await downloadParts(
      this.config,
      setName,
      await this.runReadJob('locateParts', setName, controls),
      output,
      controls,
    );
  }

  async validate(setName: string, controls: Controls = {}): Promise<Summary> {
    validateOptions('Cluster.validate', controls, CONTROLS_SCHEMA);
    const { summaries, unique } = await this.runReadJob('validate', setName, controls);
    return summaries.reduce(
      (total, each) => combineSummaries(total, v8.deserialize(Buffer.from(each, 'base64')), unique),
      EMPTY_SUMMARY,
    );
  }

  /** Evicts a data set from the nodes' page caches, for benchmarks. Resolves to whether every copy was evicted. */
  async evict(setName: string, controls: Controls = {}): Promise<boolean> {
    validateOptions('Cluster.evict', controls, CONTROLS_SCHEMA);
    return this.runReadJob('evict', setName, controls);
  }

  async remove(setName: string, controls: Controls = {}): Promise<void> {
    validateOptions('Cluster.remove', controls, CONTROLS_SCHEMA);
    const state = await this.getClusterState(controls);
    await this.runJob(
      state.candidates,
      'remove',
      createWriteRequest(state, setName, { overwrite: true }),
      controls,
    );
  }

  async sort(options: UserOptions<ClusterSortOptions>): Promise<ClusterSortStats> {
    const startMs = performance.now();
    const handle = await this.startSortJob(options);
    return toSortStats(
      (await followJob(this.client, handle, options, true)) as ReturnType<Jobs['sort']>,
      startMs,
    );
  }

  /**
   * Replaces a data set of fixed-length records with its sorted form, with little extra disk space. After any
   * interruption, the same call finishes the job.
   */
  async sortInPlace(userOptions: UserOptions<ClusterInPlaceOptions>): Promise<ClusterSortStats> {
    const options = validateOptions<ClusterInPlaceOptions>(
      'Cluster.sortInPlace',
      userOptions,
      IN_PLACE_OPTION_SCHEMA,
    );
    const startMs = performance.now();
    const { name: setName, recordSize, by = [], reverse, replicas, threads, memory, io, tuning } = options;
    const format = fixedFormat(recordSize, [by].flat().map(String), reverse);
    const keys = describeFixed(format);
    const input = {
      setName,
      format,
      keys,
      threads,
      memory,
      io,
      tuning,
      minCopies:
        replicas === undefined
          ? undefined
          : requireInteger('the number of replicas', replicas, 1, Number.MAX_SAFE_INTEGER),
      refusesText: options.format !== 'fixed',
    };
    // The job of a client that was killed goes on. If it fails, this call starts another.
    const running = await findEqualJob(this.client, this.config, {
      job: '',
      kind: 'sortInPlace',
      input,
    } as JobCall);
    let result =
      running &&
      (await followJob(this.client, running, options, true).catch(() => options.signal?.throwIfAborted()));
    if (!result) {
      const state = await this.getClusterState(options);
      const request = createWriteRequest(state, setName, { defaultReplicas: 1, overwrite: true });
      result = await this.runJob(state.candidates, 'sortInPlace', { ...input, ...request }, options);
    }
    return toSortStats(result as ReturnType<Jobs['sort']>, startMs);
  }

  /** Starts a sort, and resolves to the ID of its job once `watch` and `cancel` can find that. */
  async startSort(options: UserOptions<ClusterSortOptions>): Promise<string> {
    const { firstExecutionRunId: id } = await this.startSortJob(options);
    await waitUntilListed(this.client, this.config, id);
    return id;
  }

  private async startSortJob(userOptions: UserOptions<ClusterSortOptions>): ReturnType<typeof startJob> {
    const options = validateOptions<ClusterSortOptions>('Cluster.sort', userOptions, SORT_OPTION_SCHEMA);
    const request = createSortRequest(options);
    const state = await this.getClusterState(options);
    const { outputPath } = request;
    const target = outputPath
      ? { setName: outputPath, replicas: 1, baseGeneration: 0, generation: 0 }
      : createWriteRequest(state, options.output, options);
    options.signal?.throwIfAborted();
    const candidates = state.candidates.map(({ name, queue }) => ({ name, queue }));
    return startJob(this.client, this.config, {
      job: createJobId(),
      kind: 'sort',
      input: { ...target, ...request },
      candidates,
    });
  }

  /** Unlike the other jobs, this one has a timeout, so a call fails if no node is alive to run its workflow. */
  private async getClusterState(controls: Controls): Promise<DiscoveredState> {
    const candidates = await discoverNodes(this.client, this.config, controls.signal);
    if (candidates.length === 0) {
      throw new TsortError(
        'NODE_LOST',
        'no node is running with this cluster file and its secret; start one with `tsort node`',
      );
    }
    const state = await this.runJob(candidates, 'getClusterState', {}, controls);
    requireCompatibleNodes(state.nodes, this.config);
    return { ...state, candidates };
  }

  private async runReadJob<Kind extends 'locateParts' | 'validate' | 'evict'>(
    kind: Kind,
    setName: string,
    controls: Controls,
  ): Promise<ReturnType<Jobs[Kind]>> {
    const input = { setName: requireName('a data set', setName) } as Parameters<Jobs[Kind]>[0];
    return this.runJob((await this.getClusterState(controls)).candidates, kind, input, controls);
  }

  private runJob<Kind extends keyof Jobs>(
    nodes: readonly NodeQueue[],
    kind: Kind,
    input: Parameters<Jobs[Kind]>[0],
    controls: Controls,
    job = createJobId(),
    onStart?: () => void,
  ): Promise<ReturnType<Jobs[Kind]>> {
    const candidates = nodes.map(({ name, queue }) => ({ name, queue }));
    return runJob(this.client, this.config, { job, kind, input, candidates }, controls, onStart);
  }
}
