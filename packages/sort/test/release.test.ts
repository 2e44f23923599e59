import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import { Writable } from 'node:stream';
import { tryOrUndefined } from '@ts/runtime';
import { sort } from '@ts/sort';
import { expect, test } from 'vitest';
import { createTestDirectory, runProgram } from '../../../tools/testing/index.ts';

const STANDARD = { recordSize: 100, by: '0:10' };

test('runs that were in memory are released after each sort', () => {
  const input = createTestDirectory().write('input', randomBytes(200e6));
  // Direct I/O keeps the runs out of the page cache.
  const options = { ...STANDARD, input, output: '/dev/null', io: 'direct', memory: 2 ** 30, threads: 2 };
  const program = `
    const { sort } = await import(${JSON.stringify(new URL('../dist/index.js', import.meta.url))});
    for (let round = 0; round < 3; round++) {
      const { traffic } = await sort(${JSON.stringify(options)});
      for (let tries = 0; tries < 200 && process.memoryUsage.rss() > 200e6; tries++)
        await new Promise((resolve) => setTimeout(resolve, 20));
      console.log(Math.round(traffic.timesInput), process.memoryUsage.rss() <= 200e6);
    }`;
  expect(`${runProgram(process.execPath, ['--input-type=module', '-e', program])}`).toBe(
    '2 true\n'.repeat(3),
  );
});

test('sortValues keeps within its memory', () => {
  const program = `
    const { sortValues } = await import(${JSON.stringify(new URL('../dist/index.js', import.meta.url))});
    const before = process.memoryUsage.rss();
    const text = 'x'.repeat(60);
    function* values() {
      for (let id = 3e6; id > 0; id--) yield { id, text };
    }
    let count = 0;
    for await (const { id } of sortValues(values(), { key: ({ id }) => id, memory: 96 * 2 ** 20, io: 'direct' }))
      count += id === count + 1;
    console.log(count, process.resourceUsage().maxRSS * 1024 - before);`;
  // A child's peak starts at its parent's size, so a small shell goes between.
  const run = '"$0" --input-type=module -e "$1"; true';
  const [count, added] = `${runProgram('bash', ['-c', run, process.execPath, program])}`.split(' ');
  expect(Number(count)).toBe(3e6);
  expect(Number(added)).toBeLessThanOrEqual(96 * 2 ** 20);
});

test.for([0, 1e9])(
  'temp files are freed while the output is written, with %d bytes cached',
  async (maxCachedBytes) => {
    const directory = createTestDirectory();
    directory.write('input', randomBytes(20e6));
    const isTemp = (fd) =>
      tryOrUndefined(() => fs.readlinkSync(`/proc/self/fd/${fd}`))?.startsWith(directory.path('.tsort'));
    const open = [];
    const output = new Writable({
      write(_chunk, _encoding, done) {
        open.push(fs.readdirSync('/proc/self/fd').filter(isTemp).length);
        done();
      },
    });
    const tuning = {
      maxRunMemoryBytes: 0,
      minGroupBytes: 1e6,
      maxCachedBytes,
      maxLocalBytes: Infinity,
      blockBytes: 5e5,
    };
    await sort({ ...STANDARD, input: directory.path('input'), output, tempDir: directory.path(), tuning });
    expect(open.at(-1)).toBeLessThan(open[0] / 2);
  },
);
