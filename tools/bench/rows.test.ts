import { expect, test } from 'vitest';
import { ROOT } from '../shell.ts';
import { createTestDirectory } from '../testing/index.ts';
import { parseOptions } from './options.ts';
import { formatPrintedRow, formatPublishedTable, getRowResult } from './results.ts';
import { createRow, isRowSelected } from './rows.ts';
import { Workspace } from './workspace.ts';

const SECONDS = { tsort: 1, fast: 3, slow: 8, baseline: 2, other: 0.5 };
const comparison = {
  name: 'first row',
  ours: { name: 'tsort', command: `node ${ROOT}tsort.cjs` },
  peers: [{ name: 'slow' }, { name: 'fast' }],
  target: { speedup: 4 },
  extraSorterInput: 'input.dat',
};

function createTestRow(...args) {
  return createRow(new Workspace(createTestDirectory().path(), 1), {}, comparison, parseOptions(args));
}

function getTiming({ name }, runCount) {
  return { name, seconds: SECONDS[name], peakRssBytes: 2 ** 20, runCount };
}

test('the baseline and extra contenders are printed, but are neither published nor the reference', () => {
  const row = createTestRow('--baseline', '/old', '--contender', 'other=sorter {input} {output}');
  expect(row.extras.map(({ command }) => command)).toEqual(['node /old/tsort.cjs', 'sorter input.dat out']);
  const result = getRowResult(row, getTiming);
  const published = '| first row | 1.00 s | 1 MiB | fast 3.00 s, slow 8.00 s | 3.00x as fast | 5 |';
  expect(formatPublishedTable([result], ['first row']).split('\n').slice(2)).toEqual([published]);
  expect(formatPrintedRow(result)).toBe(
    `${published} 4x, **missed** | baseline 2.00 s (0.50x), other 0.50 s (2.00x) |`,
  );
});

test('a published table names the skipped peers and the rows that were not measured', () => {
  const result = getRowResult(createTestRow('--skip-peer', 'slow', '--skip-peer', 'fast:second'), getTiming);
  const table = formatPublishedTable([result], ['first row', 'second row']);
  expect(table).toContain('fast 3.00 s, slow not run');
  expect(table).toContain('Not measured: second row.');
});

test('a row has no result if one of its peers failed', () => {
  const getPartialTiming = (contender) => (contender.name === 'fast' ? undefined : getTiming(contender));
  expect(getRowResult(createTestRow(), getPartialTiming)).toBeUndefined();
});

test('options select rows and run counts by name', () => {
  expect(createTestRow('--runs', '2', '--runs', '7:first', '--runs', '9:second').runCount).toBe(7);
  expect(isRowSelected(comparison, parseOptions(['--only', 'second', '--only', 'first']))).toBe(true);
  expect(isRowSelected(comparison, parseOptions(['--only', 'second']))).toBe(false);
  expect(isRowSelected(comparison, parseOptions(['--only', 'row', '--except', 'first']))).toBe(false);
});

test('a declared file is generated once, when a command first names it', () => {
  const directory = createTestDirectory();
  const workspace = new Workspace(directory.path(), 1);
  workspace.declareFile('a.dat', 'echo generated >>log; echo content >"$OUT"');
  workspace.declareFile('b.dat', 'cp a.dat "$OUT"');
  workspace.declareFile('unused.dat', 'touch "$OUT"');
  expect(workspace.runCommand('cat b.dat').stdout).toBe('content\n');
  expect(workspace.runCommand('cat a.dat log').stdout).toBe('content\ngenerated\n');
  expect(directory.list()).toEqual(['a.dat', 'b.dat', 'log']);
});
