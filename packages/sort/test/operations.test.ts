// Counts, one record for each key, duplicates and limits, against a naive model.
import { merge, sort, sortValues } from '@ts/sort';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  createChunkStream,
  createTestDirectory,
  getRunCount,
  runWithSettings,
  settings,
  tinyTuning,
} from '../../../tools/testing/index.ts';
import { describeJob, jobs } from '../../../tools/testing/operations.ts';

function splitInTwo(rows) {
  return [rows.slice(0, 1 + (rows.length >> 1)), rows.slice(1 + (rows.length >> 1))];
}

function getBodies(pieces, header) {
  for (const piece of pieces) expect(piece.toString().slice(0, header.length)).toBe(header);
  return pieces.map((piece) => piece.toString().slice(header.length));
}

test.for([
  ['sort', sort, 400],
  ['merge', merge, 150],
])(
  '%s gives the result of the model, and its statistics count the records',
  async ([name, job, runCount]) => {
    const directory = createTestDirectory();
    const property = fc.asyncProperty(jobs, settings, async (given, engine) => {
      const { options, formatInput, sortRows, header, records } = describeJob(given);
      const inputs = splitInTwo(given.rows).map((rows) =>
        formatInput(name === 'merge' ? sortRows(rows) : rows),
      );
      const { stats, pieces } = await runWithSettings(job, directory, inputs, engine, {
        ...options,
        verify: engine.to !== 'stream',
      });
      expect(getBodies(pieces, header).join('')).toBe(records.map(({ text }) => text).join(''));
      expect(stats.outputRecords).toBe(records.length);
      if (name === 'sort') expect(stats.inputRecords).toBe(given.rows.length);
    });
    await fc.assert(property, getRunCount(runCount));
  },
);

test('parts follow from their size, and with groupParts end with the first key that reaches their share', async () => {
  const directory = createTestDirectory();
  const property = fc.asyncProperty(
    jobs,
    settings,
    fc.integer({ min: 300, max: 9000 }),
    fc.boolean(),
    async (given, engine, partSize, groupParts) => {
      const { options, formatInput, header, records } = describeJob(given);
      const partOptions = {
        ...options,
        partSize,
        groupParts,
        stable: undefined,
        ...(!groupParts && options),
      };
      fc.pre(!groupParts || given.layoutName !== 'lines' || given.operation !== 'sort');
      const { pieces } = await runWithSettings(
        sort,
        directory,
        [formatInput(given.rows)],
        { ...engine, to: 'parts', parts: undefined },
        partOptions,
      );
      const unitBytes = options.recordSize ?? 1;
      const unitCount = records.reduce((total, { text }) => total + text.length, 0) / unitBytes;
      const partCount = Math.max(Math.ceil(unitCount / Math.floor(partSize / unitBytes)), 1);
      const expected = Array(partCount).fill('');
      let [position, partIndex] = [0, 0];
      for (const [index, { key, text }] of records.entries()) {
        const continuesKey = groupParts && records[index - 1]?.key === key;
        while (!continuesKey && position >= unitBytes * Math.floor((unitCount * (partIndex + 1)) / partCount))
          partIndex++;
        expected[partIndex] += text;
        position += text.length;
      }
      expect(getBodies(pieces, header)).toEqual(expected);
    },
  );
  await fc.assert(property, getRunCount(120));
});

test('groupParts keeps the lines of a key together, although they are compared whole as a last resort', async () => {
  const directory = createTestDirectory();
  await sort({
    input: Buffer.from('b 1\na 3\na 2\na 1\n'),
    output: directory.path('out'),
    keys: ['1,1'],
    parts: 2,
    groupParts: true,
  });
  expect(['out/part-00000', 'out/part-00001'].map((name) => directory.read(name).toString())).toEqual([
    'a 1\na 2\na 3\n',
    'b 1\n',
  ]);
});

test('sortValues gives the result of the model', async () => {
  const property = fc.asyncProperty(jobs, tinyTuning, async ({ rows, operation, keep, limit }, tuning) => {
    const { options, records } = describeJob({
      layoutName: 'lines',
      rows,
      keyCount: 2,
      operation,
      keep,
      limit,
    });
    const { keys, stable, uniqueBy, ...operations } = options;
    const key = ({ name, number }) => [name, -number];
    const results = await Array.fromAsync(
      sortValues(rows, { ...operations, tuning, key, uniqueBy: uniqueBy && (({ name }) => name) }),
    );
    const formatLine = ({ name, number, position }) => `${name} ${number} ${position}\n`;
    const lines = results.map((result) =>
      options.count ? `${String(result.count).padStart(7)} ${formatLine(result.value)}` : formatLine(result),
    );
    expect(lines).toEqual(records.map(({ text }) => text));
  });
  await fc.assert(property, getRunCount(80));
});

test.for([
  ['ascending', (index) => index],
  ['descending', (index) => 1e6 - index],
])(
  'a limit on %s lines that exceed the memory writes no temporary file, from a file or a stream',
  async ([, getNumber]) => {
    const directory = createTestDirectory();
    const lines = Array.from(
      { length: 800_000 },
      (_, index) => `${String(getNumber(index)).padStart(99, '0')}\n`,
    );
    const path = directory.write('in', lines.join(''));
    for (const input of [path, createChunkStream(directory.read('in'), 1 << 20)]) {
      await sort({
        input,
        output: directory.path('out'),
        limit: 5000,
        memory: 64 << 20,
        tempDir: directory.path('missing'),
      });
      expect(directory.read('out').toString()).toBe(lines.toSorted().slice(0, 5000).join(''));
    }
  },
);

test('counts are combined before they are spilled', async () => {
  const directory = createTestDirectory();
  const input = directory.write('in', 'Lima\nOslo\nOslo\n'.repeat(1e6));
  const { traffic } = await sort({
    input,
    output: directory.path('out'),
    count: true,
    tuning: { maxRunMemoryBytes: 0 },
  });
  expect(directory.read('out').toString()).toBe('1000000 Lima\n2000000 Oslo\n');
  expect(traffic.bytesWritten).toBeLessThan(10_000);
});

test('a limit compares keys that are longer than its bound', async () => {
  const directory = createTestDirectory();
  const lines = Array.from({ length: 300 }, (_, index) => `${'x'.repeat(1500)}${(index * 37) % 300}\n`);
  await sort({
    input: Buffer.from(lines.join('')),
    output: directory.path('out'),
    limit: 3,
    tuning: { blockBytes: 8000 },
  });
  expect(directory.read('out').toString()).toBe(lines.toSorted().slice(0, 3).join(''));
});
