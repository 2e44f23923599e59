import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{packages,apps}/*/test/**/*.test.ts', 'tools/**/*.test.ts'],
    // The cluster's tests mostly wait, so two cores run two files at a time, where the default would be one.
    maxWorkers: Math.max(availableParallelism() - 1, 2),
    setupFiles: ['tools/testing/setup.ts'],
    testTimeout: 120_000 * Number(process.env.TSORT_FUZZ ?? 1),
    // Deleting a test's thousands of files can exceed the default of 10 s on a busy disk.
    hookTimeout: 120_000,
    // Tests run the built packages as Node would load them.
    server: { deps: { external: [/\/dist\//] } },
  },
});
