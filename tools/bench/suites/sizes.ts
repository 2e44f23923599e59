import { NODE, quote, TSORT } from '../../shell.ts';
import { type Comparison, type Contender, createSorterFactory, type Suite } from '../contenders.ts';
import { declareGensortInput, STANDARD_FLAGS } from '../record-inputs.ts';
import { declarePlainLines, declareSalesCsv } from '../text-inputs.ts';
import type { Workspace } from '../workspace.ts';
import { LIBRARY_PATH } from './library.ts';
import { createIps4o, STANDARD_DEFINES } from './records.ts';
import { CSV_FLAGS, formatGnuSort } from './text.ts';

function formatLibraryCommand(input: string): string {
  const program = `import(${JSON.stringify(LIBRARY_PATH)}).then((m) => m.sort({ input: '${input}', output: 'out', recordSize: 100, by: '0:10' }))`;
  return `${NODE} -e ${quote(program)}`;
}

function* generateSmallComparisons(
  workspace: Workspace,
  sizeLabel: string,
  gigabytes: number,
): Generator<Comparison> {
  const records = declareGensortInput(workspace, '', gigabytes);
  const createRecordSorter = createSorterFactory(workspace, records, STANDARD_FLAGS);
  const cli = createRecordSorter('the CLI', `${TSORT} sort ${STANDARD_FLAGS} ${records} -o out`);
  yield {
    name: `records, ${sizeLabel}`,
    ours: cli,
    // Huge pages may not pay off on a small input, so both configurations run.
    peers: [true, false].map((usesHugePages) =>
      createIps4o(workspace, records, STANDARD_FLAGS, STANDARD_DEFINES, usesHugePages),
    ),
  };
  yield {
    name: `records, ${sizeLabel}, through the library`,
    ours: createRecordSorter('library', formatLibraryCommand(records)),
    peers: [cli],
  };
  const lines = declarePlainLines(workspace, gigabytes);
  const createLineSorter = createSorterFactory(workspace, lines, '');
  yield {
    name: `lines, ${sizeLabel}`,
    ours: createLineSorter('tsort', `${TSORT} sort ${lines} -o out`),
    peers: [createLineSorter('GNU sort', `${formatGnuSort(workspace)} ${lines} -o out`)],
  };
}

function* generateLargeComparisons(workspace: Workspace): Generator<Comparison> {
  // A large text input is ten copies of a small one with rotated letters or digits, which is faster to generate.
  const lines = declarePlainLines(workspace);
  const largeLines = workspace.declareFile(
    'lines-10.txt',
    `for n in {0..9}; do tr "A-Za-z" "$(echo {A..Z} {a..z} {A..Z} | tr -d ' ' | cut -c$((n + 1))-$((n + 52)))" <${lines}; done >"$OUT"`,
  );
  const csv = declareSalesCsv(workspace, 2);
  const largeCsv = workspace.declareFile(
    'sales-20.csv',
    `{ cat ${csv}; for n in {1..9}; do tail -n +2 ${csv} | tr 0-9 "$(echo 01234567890123456789 | cut -c$((n + 1))-$((n + 10)))"; done; } >"$OUT"`,
  );
  for (const [formatName, flags, smallInput, largeInput] of [
    ['records', STANDARD_FLAGS, declareGensortInput(workspace), declareGensortInput(workspace, '', 10)],
    ['lines', '', lines, largeLines],
    ['CSV', CSV_FLAGS, csv, largeCsv],
  ] as const) {
    const createSort = (name: string, input: string, setupCommand?: string): Contender =>
      createSorterFactory(workspace, input, flags)(
        name,
        `${TSORT} sort ${flags} ${input} -o out`,
        setupCommand,
      );
    yield {
      name: `${formatName}, CPU time for 10 GB`,
      // The empty setup command skips reading the input into the page cache.
      ours: { ...createSort('10 GB', largeInput, ''), isSlow: true },
      peers: [createSort('ten times 1 GB', smallInput)],
      peerCpuFactor: 10,
      target: { slowdown: 1.3 },
    };
    // The large text inputs are removed to save disk space. The disk suite reuses the large record input.
    if (formatName !== 'records') workspace.removeFile(largeInput);
  }
}

export const sizesSuite: Suite = {
  name: 'sizes',
  title: 'Other sizes and interfaces',
  isSequential: true,
  *generateComparisons(workspace) {
    yield* generateSmallComparisons(workspace, '1 MB', 0.001);
    yield* generateSmallComparisons(workspace, '10 MB', 0.01);
    yield* generateSmallComparisons(workspace, '100 MB', 0.1);
    yield* generateLargeComparisons(workspace);
  },
};
