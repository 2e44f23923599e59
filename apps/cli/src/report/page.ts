import { type DiskRates, formatBytes } from '@ts/runtime';
import { format } from 'echarts/core';
import { renderNodeChart, renderRangeChart, renderThroughputChart, renderTimelineChart } from './charts.ts';
import {
  type AnyStats,
  describeBottleneck,
  getNodeTimes,
  getRangeSizes,
  getStages,
  getTimelineBars,
} from './model.ts';

const { encodeHTML } = format;

/** Renders a self-contained HTML page, with no scripts and no external resources. `seconds` may include the launch. */
export function renderReport(
  title: string,
  stats: AnyStats,
  disk: DiskRates | undefined,
  seconds = stats.seconds,
): string {
  const rate = `${formatBytes(stats.outputBytes)} in ${seconds.toFixed(3)} s, ${formatBytes(stats.outputBytes / seconds)}/s`;
  const diskLimitNote = disk
    ? "Only direct I/O is drawn against the disk's limit. The rest went through the page cache, which is memory."
    : "The disk's limit was not measured.";
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${encodeHTML(title)}</title>
<style>
body { font: 16px/1.5 system-ui, sans-serif; color: #222; background: #fff; max-width: 900px; margin: 2em auto; padding: 0 1em }
h1 { font: 600 18px ui-monospace, monospace; overflow-wrap: anywhere }
h2 { font-size: 16px; margin: 1.5em 0 0 }
svg { max-width: 100%; height: auto }
</style>
<h1>${encodeHTML(title)}</h1>
<p>${rate}. <strong>${encodeHTML(describeBottleneck(stats, disk))}</strong></p>
<h2>Stages</h2>
${renderTimelineChart(getTimelineBars(stats))}
${'steps' in stats ? `<h2>Time of each node's threads</h2>\n${renderNodeChart(getNodeTimes(stats))}` : ''}
<h2>Range sizes, in key order</h2>
${renderRangeChart(getRangeSizes(stats))}
<h2>Throughput</h2>
${renderThroughputChart(getStages(stats), disk)}
<p>${diskLimitNote}</p>
</html>
`;
}
