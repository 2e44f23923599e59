// Rewrites a table of docs/benchmarks.md, and the chart in the README.
import { readFileSync, writeFileSync } from 'node:fs';
import { init } from 'echarts';
import { BENCHMARKS_PAGE, replaceSection } from '../docs.ts';
import { NODE, ROOT, runShell } from '../shell.ts';

const CHART_ROW_NAMES = [
  '`indy`, binary',
  '`sort --memory 256M`',
  '100-byte lines',
  'URLs',
  'CSV by a text and a number column',
  'integers, `-n`',
  '5 million objects',
];

/** Replaces the whole table of `suiteName`, so that a table never mixes the figures of two invocations. */
export function publishTable(suiteName: string, table: string): void {
  const commit = runShell('git rev-parse --short HEAD', ROOT).stdout.trim();
  const nodeVersion = runShell(`${NODE} -p process.versions.node`).stdout.trim();
  replaceSection(suiteName, `${table}\n\nMeasured at commit ${commit} with Node ${nodeVersion}.`);
  writeChart();
}

/** Reads the ratios from the published tables, so that running one suite keeps the bars of the others. */
function writeChart(): void {
  const rows = readFileSync(BENCHMARKS_PAGE, 'utf8')
    .split('\n')
    .map((line) => line.split('|').map((cell) => cell.trim()));
  const bars = CHART_ROW_NAMES.flatMap((rowName) => {
    const [, , , , peers, ratio] = rows.find((cells) => cells[1] === rowName) ?? [];
    if (!ratio) return [];
    return {
      name: `${rowName.replaceAll('`', '')}\nagainst ${peers!.replace(/ [\d.]+ m?s.*/, '')}`,
      value: Number.parseFloat(ratio),
    };
  });
  const chart = init(null, null, { renderer: 'svg', ssr: true, width: 720, height: 60 + 40 * bars.length });
  chart.setOption({
    animation: false,
    backgroundColor: '#fff',
    title: {
      text: 'Times as fast as the fastest peer measured, on two cores',
      left: 'center',
      top: 8,
      textStyle: { fontSize: 15 },
    },
    grid: { left: 250, right: 50, top: 40, bottom: 10 },
    xAxis: { type: 'value', show: false },
    yAxis: { type: 'category', inverse: true, data: bars.map((bar) => bar.name) },
    series: [
      {
        type: 'bar',
        color: '#2f6fb0',
        data: bars.map((bar) => bar.value),
        label: { show: true, position: 'right', formatter: '{c}x' },
      },
    ],
  });
  writeFileSync(`${ROOT}docs/speed.svg`, `${chart.renderToSVGString()}\n`);
  chart.dispose();
}
