// Runs tsort side by side with its peers, verifies every output and prints the ratios. See docs/benchmarks.md.
import type { Suite } from './contenders.ts';
import { parseOptions } from './options.ts';
import { publishTable } from './publish.ts';
import {
  formatPrintedRow,
  formatPublishedTable,
  getRowResult,
  PRINTED_HEADER,
  type RowResult,
} from './results.ts';
import { createRow, isRowSelected, listContenders, type Row } from './rows.ts';
import { clusterSuite } from './suites/cluster.ts';
import { compressionSuite } from './suites/compression.ts';
import { diskSuite } from './suites/disk.ts';
import { librarySuite } from './suites/library.ts';
import { operationsSuite } from './suites/operations.ts';
import { recordsSuite } from './suites/records.ts';
import { s3Suite } from './suites/s3.ts';
import { sizesSuite } from './suites/sizes.ts';
import { textSuite } from './suites/text.ts';
import { toolsSuite } from './suites/tools.ts';
import { timeRows } from './timing.ts';
import { Workspace } from './workspace.ts';

const SUITES = [
  toolsSuite,
  recordsSuite,
  textSuite,
  operationsSuite,
  compressionSuite,
  s3Suite,
  librarySuite,
  sizesSuite,
  diskSuite,
  clusterSuite,
];

const options = parseOptions(process.argv.slice(2));
const workspace = new Workspace(options.directory, options.scale);

function getSuite(name: string): Suite {
  const suite = SUITES.find((candidate) => candidate.name === name);
  if (suite) return suite;
  throw new Error(`unknown suite '${name}'; expected one of ${SUITES.map((known) => known.name).join(', ')}`);
}

/** Lists, prepares or times `rows`, as the options request, and returns the results of the rows that were timed. */
async function processRows(rows: readonly Row[]): Promise<RowResult[]> {
  if (options.action !== 'list')
    for (const { command, referenceFile = '' } of rows.flatMap(listContenders))
      workspace.ensureFilesOf(`${command} ${referenceFile}`);
  if (options.action !== 'time') {
    for (const row of rows)
      console.log(`${row.name}: ${row.runCount} runs of ${listContenders(row).length} contenders`);
    return [];
  }
  for (const row of rows) await row.setUp?.();
  const getTiming = timeRows(workspace, rows, options.hasWarmUp);
  return rows.flatMap((row) => {
    const result = getRowResult(row, getTiming);
    console.log(result ? formatPrintedRow(result) : `| ${row.name} | failed |`);
    return result ?? [];
  });
}

async function runSuite(suite: Suite): Promise<void> {
  console.log(`\n${suite.title}\n`);
  if (options.baselineRoot && suite.excludesBaseline) console.log('This suite does not run the baseline.\n');
  if (options.action === 'time') console.log(PRINTED_HEADER);
  const allRowNames: string[] = [];
  const pendingRows: Row[] = [];
  const results: RowResult[] = [];
  for (const comparison of suite.generateComparisons(workspace)) {
    allRowNames.push(comparison.name);
    if (isRowSelected(comparison, options))
      pendingRows.push(createRow(workspace, suite, comparison, options));
    if (suite.isSequential) results.push(...(await processRows(pendingRows.splice(0))));
  }
  results.push(...(await processRows(pendingRows)));
  if (options.updatesDocs && results.length > 0)
    publishTable(suite.name, formatPublishedTable(results, allRowNames));
}

for (const suite of options.suiteNames.length > 0 ? options.suiteNames.map(getSuite) : SUITES)
  await runSuite(suite);
