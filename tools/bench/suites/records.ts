import { TSORT } from '../../shell.ts';
import {
  type Comparison,
  type Contender,
  createLowerBound,
  createSorterFactory,
  type Suite,
} from '../contenders.ts';
import { sampleUniform, sampleZipf } from '../random.ts';
import {
  declareGensortInput,
  declareRandomBytes,
  declareRekeyedInput,
  declareSortedInput,
  STANDARD_FLAGS,
} from '../record-inputs.ts';
import type { Workspace } from '../workspace.ts';

/** The limit that `--memory 256M` sets. */
export const SMALL_MEMORY_BYTES = 256 * 2 ** 20;
export const STANDARD_DEFINES = ['SIZE=100', 'KEY=10'];
const HEADLINE_RUN_COUNT = 11;

export function createIps4o(
  workspace: Workspace,
  input: string,
  flags = STANDARD_FLAGS,
  defines = STANDARD_DEFINES,
  usesHugePages = true,
): Contender {
  const program = workspace.declarePeer(
    'ips4o',
    usesHugePages ? [...defines, 'HUGE_PAGES'] : defines,
    '-ltbb -latomic',
  );
  const name = usesHugePages ? 'IPS4o on huge pages' : 'IPS4o';
  return createSorterFactory(workspace, input, flags)(name, `${program} ${input} out`);
}

function createSort(workspace: Workspace, input: string, flags = STANDARD_FLAGS, name = 'tsort'): Contender {
  return createSorterFactory(workspace, input, flags)(name, `${TSORT} sort ${flags} ${input} -o out`);
}

function createIndy(workspace: Workspace, input: string, flags = ''): Contender {
  const createSorter = createSorterFactory(workspace, input, STANDARD_FLAGS);
  return createSorter('indy', `${TSORT} indy --no-sync ${flags} ${input} -o out`);
}

function* generateIndyComparisons(workspace: Workspace): Generator<Comparison> {
  const input = declareGensortInput(workspace);
  const indy = createIndy(workspace, input);
  for (const [kind, file] of Object.entries({ binary: input, ASCII: declareGensortInput(workspace, '-a') })) {
    yield {
      name: `\`indy\`, ${kind}`,
      ours: createIndy(workspace, file),
      peers: [createIps4o(workspace, file)],
      target: { speedup: 2 },
      runCount: HEADLINE_RUN_COUNT,
      extraSorterInput: input,
    };
  }
  yield { name: '`indy`, against a copy', ours: indy, peers: [createLowerBound('cp', `cp ${input} out`)] };
  yield {
    name: '`indy`, `--no-experimental-ffi`',
    // Unlike a flag on Node's command line, NODE_OPTIONS also applies to workers that set their own execArgv.
    ours: { ...indy, command: `env NODE_OPTIONS=--no-experimental-ffi ${indy.command}` },
    peers: [createIps4o(workspace, input)],
  };
  yield {
    name: '`indy`, two threads',
    ours: createIndy(workspace, input, '--threads 2'),
    peers: [{ ...createIndy(workspace, input, '--threads 1'), name: 'one thread' }],
    target: { speedup: 1.75 },
  };
  // With --threads 1, the main thread and V8's compilers still use a second core. Pinning the process prevents that.
  const pinned = { ...indy, name: 'one core', command: `taskset -c 0 ${indy.command}` };
  yield { name: '`indy`, two cores', ours: indy, peers: [pinned] };
}

function* generateDistributionComparisons(workspace: Workspace): Generator<Comparison> {
  const input = declareGensortInput(workspace);
  const uniform = createSort(workspace, input, STANDARD_FLAGS, 'uniform keys');
  yield {
    name: '`sort`, uniform keys',
    ours: uniform,
    peers: [createIps4o(workspace, input)],
    target: { speedup: 2 },
    extraSorterInput: input,
  };
  yield {
    name: '`sort`, against `indy`',
    ours: uniform,
    peers: [createIndy(workspace, input)],
    target: { slowdown: 1.15 },
  };
  const skewedInput = declareGensortInput(workspace, '-s');
  yield {
    name: '`sort`, `gensort -s`',
    ours: createSort(workspace, skewedInput),
    peers: [uniform],
    target: { slowdown: 1.15 },
    extraSorterInput: input,
  };
  const distributions: [name: string, file: string, flags?: string][] = [
    ['sorted', declareSortedInput(workspace)],
    ['reversed', declareSortedInput(workspace, '-r')],
    ['all keys equal', declareRekeyedInput(workspace, 'equal-keys.dat', 10, () => 0)],
    [
      '16 distinct keys',
      declareRekeyedInput(workspace, '16-keys.dat', 10, (random) => sampleUniform(random, 16)),
    ],
    ['Zipf', declareRekeyedInput(workspace, 'zipf-keys.dat', 10, sampleZipf)],
    [
      '50-byte shared prefix',
      declareRekeyedInput(workspace, 'shared-prefix.dat', 50, () => 0),
      '--record-size 100 --by 0:60',
    ],
  ];
  for (const [name, file, flags] of distributions)
    yield {
      name: `\`sort\`, ${name}`,
      ours: createSort(workspace, file, flags),
      peers: [uniform],
      target: { slowdown: 1.5 },
    };
}

function* generateLayoutComparisons(workspace: Workspace): Generator<Comparison> {
  const input = declareRandomBytes(workspace);
  const layouts: [name: string, recordBytes: number, keyFlags: string, keyDefine: string, speedup: number][] =
    [
      ['8-byte records', 8, '--by 0:8', 'KEY=8', 1.5],
      ['16-byte records', 16, '--by 0:16', 'KEY=16', 1.5],
      ['37-byte records', 37, '--by 0:10', 'KEY=10', 1.5],
      ['1,000-byte records', 1000, '--by 0:10', 'KEY=10', 1],
      ['16-byte records, integer key', 16, '--by 0:8:int-le', 'KEY_INT', 1.5],
      ['37-byte records, two fields', 37, '--by 0:2:uint-le --by 8:8:int-le:desc', 'KEY_TWO_FIELDS', 1.5],
    ];
  for (const [name, recordBytes, keyFlags, keyDefine, speedup] of layouts) {
    const flags = `--record-size ${recordBytes} ${keyFlags}`;
    yield {
      name: `\`sort\`, ${name}`,
      ours: createSort(workspace, input, flags),
      peers: [createIps4o(workspace, input, flags, [`SIZE=${recordBytes}`, keyDefine])],
      target: { speedup },
    };
  }
}

/** Generates the rows that use pipes, a memory limit or several input files. */
function* generateIoComparisons(workspace: Workspace): Generator<Comparison> {
  const input = declareGensortInput(workspace);
  const createSorter = createSorterFactory(workspace, input, STANDARD_FLAGS);
  yield {
    name: '`sort`, through pipes',
    ours: createSorter('tsort', `cat ${input} | ${TSORT} sort ${STANDARD_FLAGS} | cat >out`),
    peers: [
      createLowerBound('cat in, then cat out', `cat ${input} | cat >/dev/null; cat ${input} | cat >out`),
    ],
  };
  const stxxl = workspace.declarePeer('stxxl', STANDARD_DEFINES, '-lstxxl -lpthread');
  for (const [subcommand, flags, speedup] of [
    ['sort', STANDARD_FLAGS, 2],
    ['demsort', '--no-sync', 1.7],
  ] as const) {
    yield {
      name: `\`${subcommand} --memory 256M\``,
      ours: createSorter('tsort', `${TSORT} ${subcommand} ${flags} --memory 256M ${input} -o out`),
      peers: [createSorter('STXXL', `${stxxl} ${input} out stxxl.tmp 256`)],
      target: { speedup },
      maxRssBytes: SMALL_MEMORY_BYTES,
    };
  }
  yield createMergeComparison(workspace, '`merge` of 16 files', input, STANDARD_FLAGS, '16');
}

/** Compares `tsort merge` with `cat` on the sorted pieces that `split -n splitChunks` makes of `input`. */
export function createMergeComparison(
  workspace: Workspace,
  name: string,
  input: string,
  flags: string,
  splitChunks: string,
): Comparison {
  const directory = workspace.declareFile(
    `${input}.parts`,
    `set -e; mkdir "$OUT"; split -n ${splitChunks} ${input} "$OUT"/; for part in "$OUT"/*; do ${TSORT} sort ${flags} "$part" -o "$part"; done`,
  );
  return {
    name,
    ours: createSorterFactory(
      workspace,
      input,
      flags,
    )('tsort', `${TSORT} merge ${flags} ${directory} -o out`),
    peers: [createLowerBound('cat', `cat ${directory}/* >out`)],
    target: { slowdown: 2.5 },
  };
}

export const recordsSuite: Suite = {
  name: 'records',
  title: 'Fixed-length records, 1 GB in the page cache',
  *generateComparisons(workspace) {
    yield* generateIndyComparisons(workspace);
    yield* generateDistributionComparisons(workspace);
    yield* generateLayoutComparisons(workspace);
    yield* generateIoComparisons(workspace);
  },
};
