// Finds a Temporal server for tests and benchmarks, or installs one.
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { TestWorkflowEnvironment } from '@temporalio/testing';
import { ensureProgram } from './conda.ts';

async function downloadTemporal(path: string): Promise<void> {
  const downloadDir = dirname(path);
  fs.mkdirSync(downloadDir, { recursive: true });
  const environment = await TestWorkflowEnvironment.createLocal({
    server: { executable: { type: 'cached-download', downloadDir } },
  });
  await environment.teardown();
  fs.renameSync(
    join(downloadDir, fs.readdirSync(downloadDir).find((name) => name.startsWith('temporal-'))!),
    path,
  );
}

export function ensureTemporal(): Promise<void> {
  return ensureProgram('temporal', 'temporalio-cli', downloadTemporal);
}
