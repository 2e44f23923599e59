import { merge, sort, sortInPlace } from '@ts/sort';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  compareStandardKeys,
  createCollectingStream,
  createTestDirectory,
  getRunCount,
  runWithSettings,
  settings,
  sortWithModel,
  split,
} from '../../../tools/testing/index.ts';
import { compareValues, FIELD_MODELS } from '../../records/test/field-models.ts';

/** A field, and the pool of values from which each record takes one. */
const arbitraryField = fc
  .tuple(
    fc.constantFrom(...Object.keys(FIELD_MODELS)),
    fc.integer({ min: 1, max: 20 }),
    fc.constantFrom(1, 3, 60),
  )
  .chain(([type, length, valueCount]) =>
    fc.record({
      type: fc.constant(type),
      paddingLength: fc.nat(2),
      descending: fc.boolean(),
      values: fc.array(FIELD_MODELS[type](length), { minLength: valueCount, maxLength: valueCount }),
    }),
  );

const arbitraryDataset = fc
  .record({
    fields: fc.array(arbitraryField, { minLength: 1, maxLength: 3 }),
    seeds: fc.array(fc.nat(2 ** 30), { maxLength: 900, size: 'max' }),
    payloadLength: fc.constantFrom(0, 2, 60),
    distribution: fc.constantFrom('random', 'zipf', 'sorted', 'reversed'),
    reverse: fc.boolean(),
    unique: fc.boolean(),
    inputs: fc.integer({ min: 1, max: 7 }),
  })
  .map(({ fields, seeds, payloadLength, distribution, reverse, unique, inputs }) => {
    let fieldsLength = 0;
    const by = fields.map(({ type, paddingLength, descending, values: [{ bytes }] }) => {
      fieldsLength += paddingLength + bytes.length;
      return `${fieldsLength - bytes.length}:${bytes.length}:${type}${descending ? ':desc' : ''}`;
    });
    const records = seeds.map((seed, index) => {
      const cells = fields.map(({ values }, fieldIndex) => {
        const quantile = ((seed >> (8 * fieldIndex)) & 1023) / 1024;
        return values[Math.floor(values.length * (distribution === 'zipf' ? quantile ** 5 : quantile))];
      });
      const tag = Buffer.alloc(payloadLength, Uint8Array.of(index >> 8, index));
      return {
        cells,
        bytes: Buffer.concat([
          ...cells.flatMap((cell, fieldIndex) => [
            Buffer.alloc(fields[fieldIndex].paddingLength, index),
            cell.bytes,
          ]),
          tag,
        ]),
      };
    });
    const compare = (a, b) =>
      fields.reduce(
        (order, { descending }, fieldIndex) =>
          order ||
          compareValues(a.cells[fieldIndex].value, b.cells[fieldIndex].value) *
            (descending === reverse ? 1 : -1),
        0,
      );
    if (distribution === 'sorted' || distribution === 'reversed') records.sort(compare);
    if (distribution === 'reversed') records.reverse();
    const recordsPerInput = Math.ceil(records.length / inputs);
    const groups = Array.from({ length: inputs }, (_, input) =>
      records.slice(input * recordsPerInput, (input + 1) * recordsPerInput),
    );
    return { options: { recordSize: fieldsLength + payloadLength, by, reverse, unique }, groups, compare };
  });

const joinRecords = (records) => Buffer.concat(records.map((record) => record.bytes));

function expectSorted(outputs, { options, groups, compare }) {
  expect(
    Buffer.concat(outputs).equals(joinRecords(sortWithModel(groups.flat(), compare, options.unique))),
  ).toBe(true);
  const counts = outputs.map((output) => output.length / options.recordSize);
  expect(counts.every(Number.isInteger) && Math.max(...counts) - Math.min(...counts) <= 1).toBe(true);
}

test('every pipeline agrees with the model, for any keys, distribution, budget and thread count', async () => {
  const directory = createTestDirectory();
  const reachedStages = new Set();
  const property = fc.property(arbitraryDataset, settings, async (data, settings) => {
    const { pieces, stats } = await runWithSettings(
      sort,
      directory,
      data.groups.map(joinRecords),
      settings,
      data.options,
    );
    expectSorted(pieces, data);
    for (const { name, bytesWritten } of stats.stages) {
      reachedStages.add(name).add(`${settings.pipeline.splitters} ${name}${bytesWritten ? ' to disk' : ''}`);
    }
  });
  await fc.assert(property, getRunCount(500));
  const expectedStages = [
    'sampled partition',
    'sampled partition to disk',
    'uniform repartition to disk',
    'sampled repartition to disk',
    'exact form runs to disk',
    'select',
    'merge runs',
  ];
  expect([...reachedStages]).toEqual(expect.arrayContaining(expectedStages));
});

test('sorting in place agrees with the model', async () => {
  const directory = createTestDirectory();
  const property = fc.property(
    arbitraryDataset,
    settings,
    fc.constantFrom(9000, 1e6),
    async (data, { tuning, threads }, maxInPlaceBytes) => {
      const path = directory.write('data', joinRecords(data.groups.flat()));
      await sortInPlace({
        ...data.options,
        path,
        threads,
        tuning: { ...tuning, maxTaskBytes: 1e8, maxInPlaceBytes, minInPlaceBlockBytes: 333 },
      });
      expectSorted([directory.read('data')], data);
      expect(directory.list()).toEqual(['data']);
    },
  );
  await fc.assert(property, getRunCount(60));
});

test('merging sorted inputs agrees with the model', async () => {
  const directory = createTestDirectory();
  const property = fc.property(arbitraryDataset, settings, async (data, settings) => {
    const inputs = data.groups.map((group) => joinRecords(group.toSorted(data.compare)));
    expectSorted((await runWithSettings(merge, directory, inputs, settings, data.options)).pieces, data);
  });
  await fc.assert(property, getRunCount(200));
});

test('merging finds a record that is out of order wherever the inputs are split', async () => {
  const directory = createTestDirectory();
  const property = fc.property(
    fc.integer({ min: 1, max: 499 }),
    fc.boolean(),
    settings,
    async (unorderedIndex, unique, settings) => {
      const valid = Buffer.from(Uint16Array.from({ length: 500 }, (_, index) => index + 1).buffer);
      const invalid = Buffer.from(valid).fill(0, 2 * unorderedIndex, 2 * unorderedIndex + 2);
      const merging = runWithSettings(
        merge,
        directory,
        [valid, invalid],
        { ...settings, from: 'files' },
        { recordSize: 2, by: '0:2:uint-le', unique },
      );
      await expect(merging).rejects.toThrow(`in-1, record ${unorderedIndex + 1}: out of order`);
      expect(directory.list()).not.toContain('out');
    },
  );
  await fc.assert(property, getRunCount(80));
});

test('standard records sort the same on real threads, in both I/O modes', async () => {
  const directory = createTestDirectory();
  const property = fc.property(
    fc.nat(40_000),
    fc.constantFrom(0, 1, 3, 10),
    fc.boolean(),
    fc.boolean(),
    fc.constantFrom('direct', 'buffered'),
    settings,
    async (count, randomBytes, ascii, unique, io, settings) => {
      const data = Buffer.alloc(100 * count, 'A');
      for (let index = 0, state = 1; index < count; index++) {
        for (let offset = 0; offset < randomBytes; offset++) {
          state = Math.imul(state, 1664525) + 1013904223;
          data[100 * index + offset] = ascii ? 32 + ((state >>> 16) % 95) : state >>> 24;
        }
        data.writeUInt32BE(index, 100 * index + 96);
      }
      const tuning = {
        maxLocalBytes: 0,
        bytesPerThread: 1,
        blockBytes: 300_000,
        maxRunMemoryBytes: 0,
        maxCachedBytes: 0,
      };
      const { pieces } = await runWithSettings(
        sort,
        directory,
        [data],
        { ...settings, tuning },
        { recordSize: 100, by: '0:10', io, unique },
      );
      expect(
        Buffer.concat(pieces).equals(
          Buffer.concat(sortWithModel(split(data, 100), compareStandardKeys, unique)),
        ),
      ).toBe(true);
    },
  );
  await fc.assert(property, getRunCount(25));
});

async function sortRecords(records, options) {
  const output = createCollectingStream();
  await sort({
    ...options,
    input: Buffer.from(records.join(''), 'latin1'),
    output,
    recordSize: records[0].length,
  });
  return split(output.bytes(), records[0].length).map((record) => record.toString('latin1'));
}

test('keys at both ends of the range', async () => {
  const [low, high] = ['\0'.repeat(10), '\xff'.repeat(10)];
  expect(
    await sortRecords([high, 'mmmmmmmmmm', low], {
      pipeline: { splitters: 'uniform' },
      tuning: { blockBytes: 1, cachedReadBytes: 1 },
    }),
  ).toEqual([low, 'mmmmmmmmmm', high]);
});

test('every byte of a key at an offset is compared', async () => {
  expect(await sortRecords(['aaaAAAAB', 'zzzAAAAA'], { by: '3:5' })).toEqual(['zzzAAAAA', 'aaaAAAAB']);
});

test('zoned decimals converted to ASCII', async () => {
  expect(await sortRecords(['01{', '01J', '005'], { by: '0:3:zoned' })).toEqual(['01J', '005', '01{']);
});

test.for([
  ['num', '12x'],
  ['num', '   '],
  ['num', '1-2'],
  ['packed', '\x01\x23\x45'],
  ['packed', '\x0a\x23\x4c'],
  ['zoned', '1 2'],
  ['zoned', '12S'],
  ['zoned', '1\xf2\xc3'],
])('an invalid %s field is reported with its record number and offset', async ([type, invalid]) => {
  const valid = type === 'packed' ? '\x01\x23\x4c' : '123';
  const records = Array.from(
    { length: 900 },
    (_, index) => `..${index === 700 || index === 850 ? invalid : valid}`,
  );
  const tuning = {
    blockBytes: 300,
    cachedReadBytes: 1,
    bytesPerThread: 1,
    rangeBytes: 50,
  };
  await expect(sortRecords(records, { by: `2:3:${type}`, tuning, threads: 3 })).rejects.toThrow(
    new RegExp(`record 701: .* at offset 2 is not a valid ${type}`),
  );
});

test.for(['0:0', '2:3', '0:3:float', '0:1:word', 'x', '-1:2'])(
  'the key %s is rejected for 4-byte records',
  async (by) => {
    await expect(sortRecords(['abcd'], { by })).rejects.toMatchObject({ code: 'INVALID_OPTION' });
  },
);

test('records of 1 MiB sort with the minimum memory, and larger ones are rejected', async () => {
  const directory = createTestDirectory();
  const records = Array.from({ length: 70 }, (_, index) =>
    Buffer.alloc(2 ** 20).fill((index * 37) % 70, 2 ** 20 - 1),
  );
  const options = {
    input: directory.write('in', Buffer.concat(records)),
    output: directory.path('out'),
    memory: 2 ** 26,
    reverse: true,
  };
  await sort({ ...options, recordSize: 2 ** 20 });
  expect(directory.read('out').equals(Buffer.concat(records.sort(Buffer.compare).reverse()))).toBe(true);
  await expect(sort({ ...options, recordSize: 2 ** 20 + 1 })).rejects.toThrow('from 1 to 1048576');
});
