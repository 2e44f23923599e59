import { TSORT } from '../../shell.ts';
import { createSorterFactory, LONG_ROW_RUN_COUNT, type Suite } from '../contenders.ts';
import { formatDuckDbCommand } from '../query-engines.ts';
import { declareSalesCsv } from '../text-inputs.ts';
import { CSV_FLAGS, formatCsvQuery } from './text.ts';

export const compressionSuite: Suite = {
  name: 'compression',
  title: 'Compressed CSV, 0.5 GB before compression',
  *generateComparisons(workspace) {
    const csv = declareSalesCsv(workspace);
    const zstdInput = workspace.declareFile(`${csv}.zst`, `zstd -c ${csv} >"$OUT"`);
    const gzipInput = workspace.declareFile(`${csv}.gz`, `pigz -c ${csv} >"$OUT"`);
    const createSorter = createSorterFactory(workspace, csv, CSV_FLAGS);
    const sortCommand = `${TSORT} sort ${CSV_FLAGS}`;
    const ours = createSorter('tsort', `${sortCommand} ${zstdInput} --compress zstd -o out`);
    const query = formatCsvQuery(zstdInput, 'header true, compression zstd');
    yield {
      name: 'zstd to zstd',
      ours,
      peers: [createSorter('DuckDB', formatDuckDbCommand(workspace, query))],
      target: { speedup: 2.5 },
      runCount: LONG_ROW_RUN_COUNT,
    };
    yield {
      name: 'zstd to zstd, against pipes',
      ours,
      peers: [createSorter('between two zstd', `zstd -dc ${zstdInput} | ${sortCommand} | zstd -T0 >out`)],
      target: { speedup: 1 },
      runCount: LONG_ROW_RUN_COUNT,
    };
    yield {
      name: 'gzip to gzip, against pipes',
      ours: createSorter('tsort', `${sortCommand} ${gzipInput} --compress gzip -o out`),
      peers: [createSorter('between two pigz', `pigz -dc ${gzipInput} | ${sortCommand} | pigz >out`)],
      target: { speedup: 1.3 },
      runCount: LONG_ROW_RUN_COUNT,
    };
  },
};
