// Parses the benchmark's command line. docs/benchmarks.md describes the options.
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';

export interface BenchOptions {
  suiteNames: string[];
  directory: string;
  scale: number;
  action: 'time' | 'list' | 'prepare';
  includedRows: RegExp[];
  excludedRows: RegExp[];
  skippedPeers: { peerPattern: RegExp; rowPattern: RegExp }[];
  /** The last entry whose pattern matches a row's name sets its run count. */
  runCounts: { runCount: number; rowPattern: RegExp }[];
  hasWarmUp: boolean;
  /** Another built checkout, with a trailing slash. */
  baselineRoot?: string;
  extraSorters: { name: string; commandTemplate: string }[];
  updatesDocs: boolean;
}

function parseRunCount(text: string): BenchOptions['runCounts'][number] {
  const match = /^([1-9]\d*)(?::(.*))?$/.exec(text);
  if (!match) throw new Error(`--runs expects COUNT or COUNT:REGEX, got '${text}'`);
  return { runCount: Number(match[1]), rowPattern: new RegExp(match[2] ?? '') };
}

function parseSkippedPeer(text: string): BenchOptions['skippedPeers'][number] {
  const [peerPattern, ...rowPattern] = text.split(':');
  return { peerPattern: new RegExp(peerPattern!), rowPattern: new RegExp(rowPattern.join(':')) };
}

function parseExtraSorter(text: string): BenchOptions['extraSorters'][number] {
  const match = /^([^=]+)=(.*\{input\}.*)$/.exec(text);
  if (!match) throw new Error(`--contender expects NAME=COMMAND with {input} in the command, got '${text}'`);
  return { name: match[1]!, commandTemplate: match[2]! };
}

export function parseOptions(args: string[]): BenchOptions {
  const repeatable = { type: 'string', multiple: true, default: [] as string[] } as const;
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    allowNegative: true,
    options: {
      dir: { type: 'string', default: '/var/tmp/tsort-bench' },
      scale: { type: 'string', default: '1' },
      list: { type: 'boolean', default: false },
      prepare: { type: 'boolean', default: false },
      only: repeatable,
      except: repeatable,
      'skip-peer': repeatable,
      runs: repeatable,
      'warm-up': { type: 'boolean', default: true },
      baseline: { type: 'string' },
      contender: repeatable,
      docs: { type: 'boolean', default: false },
    },
  });
  const scale = Number(values.scale);
  if (!(scale > 0)) throw new Error(`--scale expects a positive number, got '${values.scale}'`);
  if (values.docs && scale !== 1)
    throw new Error('--docs cannot be used with --scale: the tables state their sizes');
  const compilePatterns = (patterns: string[]): RegExp[] => patterns.map((pattern) => new RegExp(pattern));
  return {
    suiteNames: positionals,
    directory: resolve(values.dir),
    scale,
    action: values.list ? 'list' : values.prepare ? 'prepare' : 'time',
    includedRows: compilePatterns(values.only),
    excludedRows: compilePatterns(values.except),
    skippedPeers: values['skip-peer'].map(parseSkippedPeer),
    runCounts: values.runs.map(parseRunCount),
    hasWarmUp: values['warm-up'],
    baselineRoot: values.baseline && `${resolve(values.baseline)}/`,
    extraSorters: values.contender.map(parseExtraSorter),
    updatesDocs: values.docs,
  };
}
