import { dirname } from 'node:path';
import type { ClusterSortStats } from '@ts/cluster';
import {
  getS3RequestCounts,
  isS3Url,
  MiB,
  measureDisk,
  openOutput,
  Scope,
  writeAndCommit,
} from '@ts/runtime';
import type { SortStats } from '@ts/sort';
import { loadChunk } from '../bin/chunks.ts';
import { toAuxiliaryOutputTarget } from '../options/file-argument.ts';
import type { ResourceFlags } from '../options/resources.ts';
import { type Controls, superviseJob } from '../terminal/run.ts';

const DISK_PROBE_BYTES = 256 * MiB;

/** Runs a sort, and then writes the files that --stats and --report request. */
export function runSort(
  command: string,
  inputs: readonly string[],
  flags: ResourceFlags,
  job: (controls: Controls) => Promise<SortStats | ClusterSortStats | undefined>,
): Promise<void> {
  const files = [...inputs, flags.output ?? '-'];
  return superviseJob(
    (controls) =>
      Scope.run(controls.signal, async (scope) => {
        // These files are opened first, so that an invalid path fails before the sort starts.
        const [statsFile, reportFile] = await Promise.all(
          [flags.stats, flags.report].map((name) =>
            name === undefined ? undefined : openOutput(scope, toAuxiliaryOutputTarget(name, files)),
          ),
        );
        const stats = await job(controls);
        const peakRss = process.resourceUsage().maxRSS * 1024;
        if (statsFile)
          await writeAndCommit(
            statsFile,
            `${JSON.stringify({ command, ...stats, peakRss, s3Requests: getS3RequestCounts() })}\n`,
          );
        if (reportFile && stats) {
          const title = ['tsort', ...process.argv.slice(2)].join(' ');
          const directory =
            'steps' in stats || (flags.output ?? '-') === '-' || isS3Url(flags.output)
              ? undefined
              : dirname(flags.output!);
          const disk =
            directory === undefined
              ? undefined
              : await measureDisk(directory, DISK_PROBE_BYTES, controls.signal).catch(() => undefined);
          await writeAndCommit(reportFile, loadChunk('report').renderReport(title, stats, disk));
        }
      }),
    { writesToStdout: (flags.output ?? '-') === '-' },
  );
}
