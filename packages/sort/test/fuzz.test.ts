// For arbitrary input, every parser must return a result or throw a TsortError with a documented code.
import fs from 'node:fs';
import { restoreInPlace, sort } from '@ts/sort';
import { validateSummaries } from '@ts/valsort';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  createCollectingStream,
  createTestDirectory,
  getRunCount,
  tinyTuning,
} from '../../../tools/testing/index.ts';
import { writeFiles } from './crash-disk.ts';
import journalFixture from './in-place-v1.json';

const EXPECTED_ERROR_CODES = [
  'INVALID_OPTION',
  'INVALID_INPUT',
  'INVALID_KEY',
  'PARTIAL_RECORD',
  'RECORD_TOO_LONG',
];
const TYPED_KEYS = ['natural', 'ip', 'size', 'duration', 'date=%b %d %Y%z', 'date=%s.%f'].map(
  (type) => `1:${type}`,
);
const arbitraryString = (tokens, maxLength) =>
  fc.array(fc.constantFrom(...tokens), { maxLength, size: 'max' }).map((list) => list.join(''));
const getSortedBytes = (bytes) =>
  bytes
    .filter((byte) => byte !== 10 && byte !== 13)
    .toSorted()
    .join();

/** Asserts that the sort outputs a permutation of the input's bytes, or fails with an expected error code. */
async function expectPermutationOrError(text, options) {
  const input = Buffer.from(text, 'latin1');
  const output = createCollectingStream();
  const error = await sort({ ...options, input, output }).then(
    () => undefined,
    (caught) => caught,
  );
  if (error) expect(EXPECTED_ERROR_CODES, error.stack).toContain(error.code);
  else expect(getSortedBytes(output.bytes())).toBe(getSortedBytes(input));
}

test('CSV of any bytes', async () => {
  const tokens = [
    ...'"""",,,;\t|\n\n\n\r a1230.-/:%$()eT\0\x01\xff',
    '\r\n',
    '\xef\xbb\xbf',
    '\xe2\x82\xac',
    '2024',
    'Jan',
    '000',
    'sep=;\n',
    ...['\\', '# ', '##', 'NA', 'inf', '10:15', ' EST', '::', '1.2.3.4', 'KiB', 'ms', 'PT', '[', ']'],
  ];
  const by = fc.constantFrom(
    [],
    [1],
    [2, '1:desc'],
    ['a'],
    ['1:date'],
    ['1:num=comma'],
    ['1:fold', 1],
    ...TYPED_KEYS,
  );
  const property = fc.property(
    arbitraryString(tokens, 300),
    by,
    fc.constantFrom(undefined, false),
    fc.record(
      {
        quote: fc.constantFrom('double', 'backslash', 'none'),
        delimiter: fc.constantFrom(',', '##'),
        comment: fc.constant('#'),
        unique: fc.constant(false),
      },
      { requiredKeys: [] },
    ),
    tinyTuning,
    (text, by, header, options, tuning) =>
      expectPermutationOrError(text, { format: 'csv', by, header, ...options, tuning }),
  );
  await fc.assert(property, getRunCount(400));
});

test('JSON Lines of any bytes', async () => {
  const tokens = [
    ...'{}[]"",:\\ \r1-.e\0\xff',
    '\\u',
    'd83d',
    '"a":',
    'null',
    'false',
    '10:15',
    '\n',
    '"}\n{"a":"',
  ];
  const by = fc.constantFrom(
    'a:auto',
    'a:text',
    'a.a[1]:auto',
    ...TYPED_KEYS.map((key) => key.replace('1', 'a')),
  );
  const property = fc.property(
    arbitraryString(tokens, 40),
    fc.array(by, { minLength: 1, maxLength: 3 }),
    tinyTuning,
    (text, by, tuning) => expectPermutationOrError(`{"a":"${text}"}`, { format: 'jsonl', by, tuning }),
  );
  await fc.assert(property, getRunCount(300));
});

test('logs of any bytes', async () => {
  const tokens = [
    ...'\n\n\n  :/-+[]TZ1\r\xff',
    '2024-01-31T',
    '31/Jan/2024:',
    'Jan  9 ',
    'Tue ',
    '10:15',
    ':30',
    '.5',
    'EST',
  ];
  const property = fc.property(
    arbitraryString(tokens, 200),
    fc.boolean(),
    tinyTuning,
    (text, reverse, tuning) => expectPermutationOrError(text, { format: 'log', reverse, tuning }),
  );
  await fc.assert(property, getRunCount(300));
});

test('key specs of any text', async () => {
  const spec = arbitraryString(
    [
      ...'0123.,:=-bfnghVrdiMR%[]" ',
      '99999999999',
      'desc',
      'num',
      'packed',
      'zoned',
      'float',
      'int-le',
      'date',
    ],
    7,
  );
  const options = fc.oneof(
    spec.map((by) => ({ recordSize: 6, by })),
    spec.map((by) => ({ by })),
    spec.map((by) => ({ by, format: 'jsonl' })),
    spec.map((key) => ({ keys: [key] })),
  );
  await fc.assert(
    fc.property(options, (options) => expectPermutationOrError('a,1 2\n3,4 b\n', options)),
    getRunCount(600),
  );
});

test('summaries of any bytes', async () => {
  const property = fc.property(
    fc.uint8Array({ minLength: 840, maxLength: 840 }),
    fc.constantFrom(0, 279, 280, 840),
    async (bytes, length) => {
      const outcome = await validateSummaries({ input: bytes.subarray(0, length) }).catch((error) => error);
      expect(outcome).toMatchObject(
        length % 280 ? { code: 'PARTIAL_RECORD' } : { records: expect.any(BigInt) },
      );
    },
  );
  await fc.assert(property, getRunCount(100));
});

test('a journal with any damage is rejected, and no file is changed', async () => {
  const directory = createTestDirectory();
  const name = 'data.tsort-in-place/journal';
  const property = fc.property(
    fc.nat(journalFixture[name].length - 2),
    fc.nat(6),
    fc.boolean(),
    async (offset, bit, truncate) => {
      const bytes = Buffer.from(journalFixture[name]);
      bytes[offset] ^= 1 << bit;
      const state = Object.entries({
        ...journalFixture,
        [name]: bytes.subarray(0, truncate ? offset : undefined),
      });
      writeFiles(directory.path(), state);
      await expect(restoreInPlace({ path: directory.path('data') })).rejects.toThrow(/damaged|newer/);
      for (const [file, content] of state)
        expect(fs.readFileSync(directory.path(file), 'utf8')).toBe(`${content}`);
    },
  );
  await fc.assert(property, getRunCount(300));
});
