import { availableParallelism } from 'node:os';
import { TSORT } from '../../shell.ts';
import { type Comparison, createSorterFactory, LONG_ROW_RUN_COUNT, type Suite } from '../contenders.ts';
import {
  declareCondaProgram,
  formatDuckDbCommand,
  formatDuckDbCopy,
  formatPolarsCommand,
  SALES_TYPES,
} from '../query-engines.ts';
import {
  declareFloats,
  declareIntegers,
  declareJsonEvents,
  declareLogLines,
  declarePlainLines,
  declareRepeatedWords,
  declareSalesCsv,
  declareUrls,
  declareVersionLines,
  declareWebLog,
} from '../text-inputs.ts';
import type { Workspace } from '../workspace.ts';
import { createMergeComparison, SMALL_MEMORY_BYTES } from './records.ts';

export const CSV_FLAGS = '--format csv --by city --by amount:desc';
const LOG_COLUMNS =
  "time: 'VARCHAR', host: 'VARCHAR', method: 'VARCHAR', path: 'VARCHAR', status: 'VARCHAR', size: 'INTEGER'";

interface Workload {
  name: string;
  declareInput(workspace: Workspace): string;
  flags: string;
  /** Needed only if GNU sort does not accept `flags`. It returns undefined if GNU sort has no equivalent. */
  getGnuSortCommand?(input: string, gnuSort: string): string | undefined;
  isGnuSortSlow?: boolean;
  /** Absent if DuckDB has no equivalent ordering. */
  getDuckDbQuery?(input: string): string;
  getPolarsStatement?(input: string): string;
  targetSpeedup: number;
}

export function formatGnuSort(workspace: Workspace): string {
  return `${declareCondaProgram(workspace, 'coreutils', 'sort')} --parallel=${availableParallelism()} -S 8G -T .`;
}

/** `schema` and `operations` are Python. */
function formatPolarsSort(
  input: string,
  schema = 'line=pl.String',
  operations = "sort('line')",
  separator = '\\t',
): string {
  const scan = `pl.scan_csv('${input}', has_header=False, quote_char=None, separator='${separator}', schema=dict(${schema}))`;
  return `${scan}.${operations}.sink_csv('out', include_header=False, quote_style='never', separator='${separator}')`;
}

function formatReadCsv(input: string, columns: string, delimiter = '\\t'): string {
  return `read_csv('${input}', header=false, auto_detect=false, quote='', delim='${delimiter}', columns={${columns}})`;
}

function formatDuckDbLineSort(input: string, selectList = 'line'): string {
  return formatDuckDbCopy(
    `SELECT ${selectList} FROM ${formatReadCsv(input, "line: 'VARCHAR'")} ORDER BY line`,
  );
}

export function formatCsvQuery(input: string, outputOptions: string): string {
  return formatDuckDbCopy(
    `FROM read_csv('${input}', ${SALES_TYPES}) ORDER BY city, amount DESC`,
    outputOptions,
  );
}

const WORKLOADS: Workload[] = [
  {
    name: '100-byte lines',
    declareInput: declarePlainLines,
    flags: '',
    getDuckDbQuery: formatDuckDbLineSort,
    getPolarsStatement: formatPolarsSort,
    targetSpeedup: 3,
  },
  {
    name: 'URLs',
    declareInput: declareUrls,
    flags: '',
    getDuckDbQuery: formatDuckDbLineSort,
    getPolarsStatement: formatPolarsSort,
    targetSpeedup: 3,
  },
  {
    name: 'log lines, `-k4,4 -k6,6n`',
    declareInput: declareLogLines,
    flags: '-k4,4 -k6,6n',
    getDuckDbQuery: (input) =>
      formatDuckDbCopy(
        `FROM ${formatReadCsv(input, LOG_COLUMNS, ' ')} ORDER BY path, size, time`,
        "header false, quote '', delimiter ' '",
      ),
    getPolarsStatement: (input) =>
      formatPolarsSort(
        input,
        'time=pl.String, host=pl.String, method=pl.String, path=pl.String, status=pl.String, size=pl.Int32',
        "sort('path', 'size', 'time')",
        ' ',
      ),
    targetSpeedup: 3,
  },
  {
    name: 'versions, `-k1,1V -k2,2n`',
    declareInput: declareVersionLines,
    flags: '-k1,1V -k2,2n',
    isGnuSortSlow: true,
    targetSpeedup: 3,
  },
  {
    name: 'CSV by a text and a number column',
    declareInput: declareSalesCsv,
    flags: CSV_FLAGS,
    getGnuSortCommand: (input, gnuSort) =>
      `{ head -1 ${input}; tail -n +2 ${input} | ${gnuSort} -s -t, -k3,3 -k5,5nr; } >out`,
    getDuckDbQuery: (input) => formatCsvQuery(input, 'header true'),
    getPolarsStatement: (input) =>
      `pl.scan_csv('${input}', schema_overrides=dict(amount=pl.Decimal(9, 2))).sort('city', 'amount', descending=[False, True]).sink_csv('out')`,
    targetSpeedup: 3,
  },
  {
    name: 'JSON Lines by a nested string and a number',
    declareInput: declareJsonEvents,
    flags: '--format jsonl --by user.name --by amount:desc',
    getGnuSortCommand: () => undefined,
    // Reading each line as one JSON value keeps its bytes, which parsing it into columns would not.
    getDuckDbQuery: (input) =>
      formatDuckDbCopy(
        `FROM read_ndjson_objects('${input}') ORDER BY json->>'$.user.name', (json->'$.amount')::DOUBLE DESC`,
        "header false, quote '', escape '', delimiter '\t'",
      ),
    getPolarsStatement: (input) =>
      formatPolarsSort(
        input,
        undefined,
        "with_columns(key=pl.col('line').str.json_decode(pl.Struct(dict(user=pl.Struct(dict(name=pl.String)), amount=pl.Float64)))).unnest('key').unnest('user').sort('name', 'amount', descending=[False, True]).select('line')",
      ),
    targetSpeedup: 3,
  },
  {
    name: 'web server logs by time',
    declareInput: declareWebLog,
    flags: '--format log',
    getGnuSortCommand: (input, gnuSort) =>
      `${gnuSort} -s -t' ' -k4.9,4.12n -k4.5,4.7M -k4.2,4.3n -k4.14,4.21 ${input} -o out`,
    isGnuSortSlow: true,
    targetSpeedup: 10,
  },
  {
    name: 'integers, `-n`',
    declareInput: declareIntegers,
    flags: '-n',
    isGnuSortSlow: true,
    getDuckDbQuery: (input) => formatDuckDbCopy(`FROM ${formatReadCsv(input, "n: 'INTEGER'")} ORDER BY n`),
    getPolarsStatement: (input) => formatPolarsSort(input, 'n=pl.Int32', "sort('n')"),
    targetSpeedup: 2,
  },
  {
    name: 'repeated words, `-u`',
    declareInput: declareRepeatedWords,
    flags: '-u',
    isGnuSortSlow: true,
    getDuckDbQuery: (input) => formatDuckDbLineSort(input, 'DISTINCT line'),
    getPolarsStatement: (input) => formatPolarsSort(input, undefined, "unique().sort('line')"),
    targetSpeedup: 3,
  },
];

function* generateWorkloadComparisons(workspace: Workspace, workload: Workload): Generator<Comparison> {
  const { name, flags, getGnuSortCommand, getDuckDbQuery, getPolarsStatement } = workload;
  const gnuSort = formatGnuSort(workspace);
  const input = workload.declareInput(workspace);
  const referenceFile =
    flags === '-u' ? workspace.declareFile(`unique-${input}`, `${gnuSort} -u ${input} -o "$OUT"`) : input;
  const createSorter = createSorterFactory(workspace, referenceFile, flags);
  const ours = createSorter('from a file', `${TSORT} sort ${flags} ${input} -o out`);
  const gnuCommand = getGnuSortCommand
    ? getGnuSortCommand(input, gnuSort)
    : `${gnuSort} ${flags} ${input} -o out`;
  const peers = gnuCommand
    ? [{ ...createSorter('GNU sort', gnuCommand), isSlow: workload.isGnuSortSlow }]
    : [];
  const duckDb = getDuckDbQuery
    ? [createSorter('DuckDB', formatDuckDbCommand(workspace, getDuckDbQuery(input)))]
    : [];
  const polars = getPolarsStatement
    ? [createSorter('Polars', formatPolarsCommand(workspace, getPolarsStatement(input)))]
    : [];
  yield {
    name,
    ours,
    peers: [...peers, ...duckDb, ...polars],
    target: { speedup: workload.targetSpeedup },
    runCount: LONG_ROW_RUN_COUNT,
  };
  yield {
    name: `${name}, through pipes`,
    ours: createSorter('tsort', `cat ${input} | ${TSORT} sort ${flags} | cat >out`),
    peers: [ours],
    target: { slowdown: 1.5 },
  };
  yield {
    name: `${name}, \`--memory 256M\``,
    ours: createSorter('tsort', `${TSORT} sort --memory 256M ${flags} ${input} -o out`),
    peers: [ours],
    target: { slowdown: 1.5 },
    maxRssBytes: SMALL_MEMORY_BYTES,
  };
}

function* generateFloatComparisons(workspace: Workspace): Generator<Comparison> {
  const input = declareFloats(workspace);
  const createSorter = createSorterFactory(workspace, input, '-g');
  const comparison = {
    name: '500,000 `%.18e` numbers, `-g`',
    ours: createSorter('tsort', `${TSORT} sort -g ${input} -o out`),
    peers: [createSorter('GNU sort', `${formatGnuSort(workspace)} -g ${input} -o out`)],
    target: { speedup: 1 },
  };
  yield comparison;
  yield { ...comparison, name: `${comparison.name}, CPU time`, peerCpuFactor: 1 };
}

export const textSuite: Suite = {
  name: 'text',
  title: 'Text, 0.5 to 1 GB in the page cache',
  *generateComparisons(workspace) {
    for (const workload of WORKLOADS) yield* generateWorkloadComparisons(workspace, workload);
    yield createMergeComparison(
      workspace,
      '`merge` of 16 text files',
      declarePlainLines(workspace),
      '',
      'l/16',
    );
    yield* generateFloatComparisons(workspace);
  },
};
