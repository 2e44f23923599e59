import { TSORT } from '../../shell.ts';
import { type Comparison, type Contender, LONG_ROW_RUN_COUNT, type Suite } from '../contenders.ts';
import {
  declareCondaProgram,
  formatDuckDbCommand,
  formatDuckDbCopy,
  formatPolarsCommand,
  SALES_TYPES,
} from '../query-engines.ts';
import { declarePlainLines, declareSalesCsv } from '../text-inputs.ts';
import type { Workspace } from '../workspace.ts';
import { SMALL_MEMORY_BYTES } from './records.ts';

interface Query {
  name: string;
  keyFlags: string;
  operationFlags: string;
  /** SQL on the table `sales`, and methods of its Polars LazyFrame. */
  sql: string;
  polars: string;
}

function listQueries(name: string, columns: readonly string[], limitColumn: string): Query[] {
  const [sqlColumns, polarsColumns] = [columns.join(), JSON.stringify(columns)];
  const keyFlags = `--by ${sqlColumns}`;
  return [
    {
      name: `\`--count\`, ${name}`,
      keyFlags,
      operationFlags: '--count',
      sql: `SELECT ${sqlColumns}, count(*) AS count FROM sales GROUP BY ALL ORDER BY ${sqlColumns}`,
      polars: `group_by(${polarsColumns}).len("count").sort(${polarsColumns})`,
    },
    {
      name: `\`--unique-by\`, ${name}`,
      keyFlags: `${keyFlags} --by amount:desc`,
      operationFlags: `--unique-by ${sqlColumns}`,
      sql: `SELECT DISTINCT ON (${sqlColumns}) * FROM sales ORDER BY ${sqlColumns}, amount DESC`,
      polars: `group_by(${polarsColumns}).agg(pl.all().max_by("amount")).sort(${polarsColumns})`,
    },
    {
      name: `\`--limit 100\`, ${name}`,
      keyFlags: `--by ${limitColumn}:desc`,
      operationFlags: '--limit 100',
      sql: `FROM sales ORDER BY ${limitColumn} DESC LIMIT 100`,
      polars: `sort("${limitColumn}", descending=True).head(100)`,
    },
  ];
}

/** The programs may keep different rows among those with equal keys, so only the keys and counts are compared. */
function createQueryComparison(
  workspace: Workspace,
  { name, keyFlags, operationFlags, sql, polars }: Query,
): Comparison {
  const input = declareSalesCsv(workspace);
  const sortCommand = `${TSORT} sort ${input} ${keyFlags} ${operationFlags}`;
  const digestCommand = `${TSORT} sort --format csv ${keyFlags} ${operationFlags === '--count' ? '--by count' : ''} --count | cksum`;
  let expectedDigest: string | undefined;
  function verify(): void {
    expectedDigest ??= workspace.runCommand(`${sortCommand} | ${digestCommand}`).stdout;
    const digest = workspace.runCommand(
      `${TSORT} check --format csv ${keyFlags} out && <out ${digestCommand}`,
    ).stdout;
    if (digest !== expectedDigest)
      throw new Error(`expected keys with the checksum ${expectedDigest}, got ${digest}`);
  }
  const query = formatDuckDbCopy(sql.replace('sales', `read_csv('${input}', ${SALES_TYPES})`), 'header true');
  return {
    name,
    ours: { name: 'tsort', command: `${sortCommand} -o out`, verify },
    peers: [
      { name: 'DuckDB', command: formatDuckDbCommand(workspace, query), verify },
      {
        name: 'Polars',
        command: formatPolarsCommand(
          workspace,
          `pl.scan_csv("${input}").${polars}.sink_csv("out", float_precision=2)`,
        ),
        verify,
      },
    ],
    target: { speedup: 2.5 },
    runCount: LONG_ROW_RUN_COUNT,
  };
}

function createShuffler(workspace: Workspace, input: string, name: string, command: string): Contender {
  function verify(): void {
    const report = workspace.runCommand(`${TSORT} check --json out`, { successStatuses: [1] }).stdout;
    const { checksum, unordered, records } = JSON.parse(report);
    if (checksum !== workspace.getChecksum(input, '') || Math.abs(unordered / records - 0.5) > 0.01)
      throw new Error(`expected the lines of ${input} in random order, got ${report}`);
  }
  return { name, command, verify };
}

export const operationsSuite: Suite = {
  name: 'operations',
  title: 'Counts, one row for each key, top N and shuffling',
  *generateComparisons(workspace) {
    for (const query of [
      ...listQueries('few keys', ['city'], 'city'),
      ...listQueries('many keys', ['city', 'product'], 'amount'),
    ])
      yield createQueryComparison(workspace, query);
    const [lines, largeLines] = [declarePlainLines(workspace), declarePlainLines(workspace, 5)];
    yield {
      name: '`--shuffle`, 1 GB of lines',
      ours: createShuffler(workspace, lines, 'tsort', `${TSORT} sort --shuffle ${lines} -o out`),
      peers: [
        createShuffler(
          workspace,
          lines,
          'GNU shuf',
          `${declareCondaProgram(workspace, 'coreutils', 'shuf')} ${lines} -o out`,
        ),
      ],
      target: { speedup: 1 },
      runCount: LONG_ROW_RUN_COUNT,
    };
    yield {
      name: '`--shuffle --memory 256M`, 5 GB of lines',
      ours: createShuffler(
        workspace,
        largeLines,
        'tsort',
        `${TSORT} sort --shuffle --memory 256M ${largeLines} -o out`,
      ),
      peers: [],
      maxRssBytes: SMALL_MEMORY_BYTES,
      runCount: 1,
    };
  },
};
