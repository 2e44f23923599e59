// Computes each row's ratio from its timings, and formats the rows as Markdown.
import type { Contender } from './contenders.ts';
import type { Row } from './rows.ts';
import type { Timing, TimingLookup } from './timing.ts';

export interface RowResult {
  row: Row;
  ours: Timing;
  /** Sorted by time, fastest first. */
  peers: Timing[];
  extras: Timing[];
}

const PUBLISHED_COLUMNS = ['work', 'ours', 'peak RSS', 'against', 'ratio', 'runs'];

function formatCells(cells: readonly string[]): string {
  return `| ${cells.join(' | ')} |`;
}

function formatHeader(columns: readonly string[]): string {
  return `${formatCells(columns)}\n${formatCells(columns.map(() => '---'))}`;
}

const PUBLISHED_HEADER = formatHeader(PUBLISHED_COLUMNS);
export const PRINTED_HEADER = formatHeader([
  ...PUBLISHED_COLUMNS,
  'target',
  'not published (our time / its time)',
]);

/** Returns undefined if our contender or a peer failed, because the ratio would then be invalid. */
export function getRowResult(row: Row, getTiming: TimingLookup): RowResult | undefined {
  const getTimings = (contenders: Contender[], cpuFactor: number): Timing[] =>
    contenders
      .flatMap((contender) => getTiming(contender, row.runCount) ?? [])
      .map((timing) => (row.peerCpuFactor ? { ...timing, seconds: timing.cpuSeconds * cpuFactor } : timing));
  const [ours] = getTimings([row.ours], 1);
  const peers = getTimings(row.peers, row.peerCpuFactor ?? 1).sort((a, b) => a.seconds - b.seconds);
  if (!ours || peers.length < row.peers.length) return undefined;
  return { row, ours, peers, extras: getTimings(row.extras, 1) };
}

function formatSeconds(seconds: number): string {
  return seconds < 0.1 ? `${Math.round(1000 * seconds)} ms` : `${seconds.toFixed(2)} s`;
}

function formatTiming({ name, seconds }: Timing): string {
  return `${name} ${formatSeconds(seconds)}`;
}

function formatRatioAndTarget({ row, ours, peers: [fastestPeer] }: RowResult): [string, string] {
  if (!fastestPeer) return ['', ''];
  const { target, maxRssBytes = Infinity } = row;
  const speedup = fastestPeer.seconds / ours.seconds;
  const showsSpeedup = target ? 'speedup' in target : speedup >= 1;
  const ratio = showsSpeedup ? `${speedup.toFixed(2)}x as fast` : `${(1 / speedup).toFixed(2)}x the time`;
  if (!target) return [ratio, ''];
  const minSpeedup = 'speedup' in target ? target.speedup : 1 / target.slowdown;
  const isMet = speedup >= minSpeedup && ours.peakRssBytes <= maxRssBytes;
  return [ratio, `${Object.values(target)[0]}x${isMet ? '' : ', **missed**'}`];
}

export function formatPublishedRow(result: RowResult): string {
  const { row, ours, peers } = result;
  return formatCells([
    row.name,
    formatSeconds(ours.seconds),
    `${Math.round(ours.peakRssBytes / 2 ** 20)} MiB`,
    [...peers.map(formatTiming), ...row.skippedPeerNames.map((name) => `${name} not run`)].join(', '),
    formatRatioAndTarget(result)[0],
    `${ours.runCount}`,
  ]);
}

export function formatPrintedRow(result: RowResult): string {
  const extras = result.extras.map(
    (extra) => `${formatTiming(extra)} (${(result.ours.seconds / extra.seconds).toFixed(2)}x)`,
  );
  return `${formatPublishedRow(result)} ${formatRatioAndTarget(result)[1]} | ${extras.join(', ')} |`;
}

/** Formats a table of the rows of one invocation, followed by the names of the suite's other rows. */
export function formatPublishedTable(results: readonly RowResult[], allRowNames: readonly string[]): string {
  const table = [PUBLISHED_HEADER, ...results.map(formatPublishedRow)].join('\n');
  const missingNames = allRowNames.filter((name) => !results.some(({ row }) => row.name === name));
  return missingNames.length > 0 ? `${table}\n\nNot measured: ${missingNames.join('; ')}.` : table;
}
