// Renders the report's charts as static SVG, so that the page needs no script.
import { type DiskRates, formatBytes } from '@ts/runtime';
import { BarChart, CustomChart } from 'echarts/charts';
import { GridComponent, LegendComponent, MarkLineComponent } from 'echarts/components';
import { type EChartsCoreOption, init, use } from 'echarts/core';
import { SVGRenderer } from 'echarts/renderers';
import type { CustomSeriesRenderItem } from 'echarts/types/dist/shared';
import { type NodeTimes, RESOURCES, type Stage, type TimelineBar } from './model.ts';

use([BarChart, CustomChart, GridComponent, LegendComponent, MarkLineComponent, SVGRenderer]);

const WIDTH_PIXELS = 900;
const MAX_RANGE_BARS = 450;
const COLORS = ['#2f6fb0', '#e08a1e', '#3b9a6d', '#b4508c', '#7a6bc4', '#8a8f98', '#c4523f'];

function renderChart(height: number, option: EChartsCoreOption): string {
  const chart = init(null, null, { renderer: 'svg', ssr: true, width: WIDTH_PIXELS, height });
  chart.setOption({
    animation: false,
    textStyle: { fontFamily: 'Arial, Liberation Sans, sans-serif' },
    color: COLORS,
    grid: { left: 100, right: 110, top: 44, bottom: 40 },
    legend: { top: 0, bottom: 'auto', itemGap: 24 },
    ...option,
  });
  const svg = chart.renderToSVGString();
  chart.dispose();
  return svg;
}

const renderBar: CustomSeriesRenderItem = (_, api) => {
  const [x = 0, y = 0] = api.coord([api.value(1), api.value(0)]);
  const [right = 0] = api.coord([api.value(2), api.value(0)]);
  const height = 0.7 * (api.size!([0, 1]) as number[])[1]!;
  return {
    type: 'rect',
    shape: { x, y: y - height / 2, width: Math.max(right - x, 1), height },
    style: { fill: api.visual('color') as string },
  };
};

export function renderTimelineChart(bars: readonly TimelineBar[]): string {
  const lanes = [...new Set(bars.map((bar) => bar.lane))].sort((a, b) =>
    a.localeCompare(b, 'en', { numeric: true }),
  );
  return renderChart(90 + Math.min(28 * lanes.length, 900), {
    xAxis: { type: 'value', min: 0, axisLabel: { formatter: '{value} s' } },
    yAxis: { type: 'category', data: lanes, inverse: true },
    series: [...new Set(bars.map((bar) => bar.stage))].map((name) => ({
      type: 'custom',
      name,
      renderItem: renderBar,
      encode: { x: [1, 2], y: 0 },
      data: bars
        .filter((bar) => bar.stage === name)
        .map((bar) => [lanes.indexOf(bar.lane), bar.start, bar.end]),
    })),
  });
}

export function renderNodeChart(nodes: readonly NodeTimes[]): string {
  return renderChart(90 + Math.min(48 * nodes.length, 900), {
    xAxis: { type: 'value', min: 0, axisLabel: { formatter: '{value} s' } },
    yAxis: { type: 'category', data: nodes.map(({ node }) => node), inverse: true },
    series: RESOURCES.map((name) => ({ type: 'bar', name, data: nodes.map((times) => times[name]) })),
  });
}

/** If there are more than MAX_RANGE_BARS ranges, each bar shows the largest of several consecutive ones. */
export function renderRangeChart(ranges: readonly number[]): string {
  const rangesPerBar = Math.ceil(ranges.length / MAX_RANGE_BARS);
  const data = Array.from({ length: Math.ceil(ranges.length / rangesPerBar) || 0 }, (_, bar) =>
    Math.max(...ranges.slice(bar * rangesPerBar, (bar + 1) * rangesPerBar)),
  );
  return renderChart(220, {
    xAxis: { type: 'category', data: data.map((_, bar) => bar * rangesPerBar + 1) },
    yAxis: { type: 'value', axisLabel: { formatter: formatBytes } },
    series: [{ type: 'bar', data, barCategoryGap: '10%' }],
  });
}

/** Only direct I/O is compared with the disk's limit, since the page cache is memory. */
export function renderThroughputChart(allStages: readonly Stage[], disk: DiskRates | undefined): string {
  const stages = allStages.filter((stage) => stage.bytesRead + stage.bytesWritten > 0);
  const syncSeconds = allStages.find(({ name }) => name === 'sync')?.seconds ?? 0;
  const createBars = (name: string, getBytes: (stage: Stage) => number, limit?: number) => {
    // The disk may hold the output in its own cache until the sync.
    const getSeconds = (stage: Stage): number =>
      stage.seconds + (name === 'direct write' && stage === stages.at(-1) ? syncSeconds : 0);
    const data = stages.map((stage) => getBytes(stage) / getSeconds(stage));
    const label = {
      formatter: `disk's ${name.split(' ')[1]} limit`,
      position: name.endsWith('read') ? 'end' : 'insideStartTop',
    };
    const markLine = limit && { symbol: 'none', data: [{ yAxis: limit, label }] };
    return data.some(Boolean)
      ? [{ type: 'bar', name, barMaxWidth: 60, data, markLine, peak: Math.max(...data, limit ?? 0) }]
      : [];
  };
  const series = [
    ...createBars('read', (stage) => stage.bytesRead - (stage.directBytesRead ?? 0)),
    ...createBars('write', (stage) => stage.bytesWritten - (stage.directBytesWritten ?? 0)),
    ...createBars('direct read', (stage) => stage.directBytesRead ?? 0, disk?.read),
    ...createBars('direct write', (stage) => stage.directBytesWritten ?? 0, disk?.write),
  ];
  return renderChart(280, {
    xAxis: { type: 'category', data: stages.map((stage) => stage.name) },
    yAxis: {
      type: 'value',
      max: 1.1 * Math.max(1, ...series.map(({ peak }) => peak)),
      axisLabel: { formatter: (rate: number) => `${formatBytes(rate)}/s`, showMaxLabel: false },
    },
    series,
  });
}
