// CloudSort: the target whose input and output are in S3, and the cost of a run.
import type { Cluster } from '@ts/cluster';
import { generate } from '@ts/gensort';
import { RECORD_BYTES } from '@ts/records/engine';
import {
  GiB,
  getObjectStore,
  isS3Url,
  loadS3Client,
  type S3RequestCounts,
  Scope,
  sum,
  TsortError,
  toPrefixUrl,
} from '@ts/runtime';
import { validate } from '@ts/valsort';
import { type BenchFlags, type BenchmarkTarget, getGeneratorOptions } from './target.ts';

/** 10 GB, which any memory budget can upload as one object. */
const RECORDS_PER_OBJECT = 1e8;
const HOURS_PER_MONTH = 730;

export function mapRequestCounts(getCount: (name: keyof S3RequestCounts) => number): S3RequestCounts {
  return { get: getCount('get'), put: getCount('put'), delete: getCount('delete') };
}

function removeObjects(prefix: string): Promise<void> {
  return Scope.run(undefined, async (scope) => {
    const store = getObjectStore(await loadS3Client(scope));
    for (const { url } of await store.list(prefix)) await store.remove(url);
  });
}

export function createCloudTarget(
  cluster: Cluster | undefined,
  flags: BenchFlags,
  signal: AbortSignal,
): BenchmarkTarget {
  if (!isS3Url(flags.s3))
    throw new TsortError('INVALID_OPTION', '--s3 must be s3://bucket/ or s3://bucket/prefix/');
  const prefix = `${toPrefixUrl(flags.s3)}tsort-bench-${crypto.randomUUID()}/`;
  const [input, output] = [`${prefix}input/`, `${prefix}output/`];
  const localArguments = ['--parts', `${Math.ceil(flags.size! / RECORD_BYTES / RECORDS_PER_OBJECT)}`];
  const clusterArguments = ['--cluster', flags.cluster!, ...(flags.plaintext ? ['--plaintext'] : [])];
  return {
    maxInputBytes: Infinity,
    measureDisk: async () => undefined,
    async generate(totalCount) {
      let checksum = 0n;
      for (let start = 0; start < totalCount; start += RECORDS_PER_OBJECT) {
        const count = Math.min(RECORDS_PER_OBJECT, totalCount - start);
        const object = { ...getGeneratorOptions(flags), start, count, output: `${input}${start}` };
        checksum += (await generate({ ...object, checksum: true, signal })).checksum!;
      }
      return checksum;
    },
    evictInput: async () => true,
    sortArguments: [input, '-o', output, ...(cluster ? clusterArguments : localArguments)],
    async countNodeRequests() {
      const nodes = (await cluster?.status({ signal }))?.nodes ?? [];
      return mapRequestCounts((name) => sum(nodes, (node) => node.s3Requests?.[name] ?? 0));
    },
    validate: () => validate({ input: output, signal }).finally(() => removeObjects(output)),
    cleanUp: () => removeObjects(prefix),
  };
}

/** Returns the cost of each item that has a price, and their total. The input and the output are stored for the time of the run. */
export function computeCost(
  { machinePrice, storagePrice, getPrice, putPrice }: BenchFlags,
  run: { seconds: number; machineCount: number; bytes: number; requests: S3RequestCounts },
): Record<string, number> | undefined {
  const hours = run.seconds / 3600;
  const items: [string, number | undefined, number][] = [
    ['machines', machinePrice, run.machineCount * hours],
    ['storage', storagePrice, (((2 * run.bytes) / GiB) * hours) / HOURS_PER_MONTH],
    ['get', getPrice, run.requests.get / 1000],
    ['put', putPrice, run.requests.put / 1000],
  ];
  const costs = items.flatMap(([name, price, units]) =>
    price === undefined ? [] : [[name, price * units] as const],
  );
  return costs.length > 0
    ? { ...Object.fromEntries(costs), total: sum(costs, ([, cost]) => cost) }
    : undefined;
}
