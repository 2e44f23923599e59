import { check, merge, sort } from '@ts/sort';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  createCollectingStream,
  createTestDirectory,
  getRunCount,
  runWithSettings,
  settings,
  sortWithModel,
} from '../../../tools/testing/index.ts';

const PATHS = { a: ['a'], 'b.é': ['b', 'é'], 'b.list[1]': ['b', 'list', 1], '["c.d"].a': ['c.d', 'a'] };
const arbitraryString = fc
  .array(fc.constantFrom(...'ab"\\/\n\0\x01 é😀{],:', 'x'.repeat(15)), { maxLength: 4 })
  .map((tokens) => tokens.join(''));
const arbitraryScalar = fc.oneof(
  arbitraryString,
  fc.constantFrom(null, true, false, 0, -1, 9, 10, 0.5, 1e21, -1e-7),
  fc.double({ noNaN: true, noDefaultInfinity: true }),
);
const createObject = (members) =>
  fc.record({ other: fc.jsonValue({ maxDepth: 2 }), ...members }, { requiredKeys: [] });
const arbitraryRecord = createObject({
  a: arbitraryScalar,
  b: fc.oneof(
    createObject({ é: arbitraryScalar, list: fc.array(arbitraryScalar, { maxLength: 3 }) }),
    fc.constant(7),
  ),
  'c.d': createObject({ a: arbitraryScalar }),
});
const STYLES = [
  (record) => JSON.stringify(record),
  (record) => ` ${JSON.stringify(record, null, '\t').replaceAll('\n', ' ')}\r`,
  (record) =>
    JSON.stringify(record).replaceAll(
      /[^\0-~]/g,
      (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
    ),
  // The last member of a name counts.
  (record) => JSON.stringify({ a: null, b: 0, ...record }).replace('{', '{"a":1,"b":{"é":2},'),
];
const arbitraryLine = fc
  .tuple(arbitraryRecord, fc.constantFrom(...STYLES))
  .map(([record, format]) => `${format(record)}\n`);
const arbitraryCase = fc.record({
  files: fc.array(fc.array(arbitraryLine, { maxLength: 40, size: 'max' }), { minLength: 1, maxLength: 3 }),
  keys: fc.array(fc.tuple(fc.constantFrom(...Object.keys(PATHS)), fc.boolean()), {
    minLength: 1,
    maxLength: 3,
  }),
});
/** Makes each key a column of text, in which an empty string is no missing value. */
const FIRST_LINES = Array(130).fill('{"a":"t","b":{"é":"t","list":[0,"t"]},"c.d":{"a":"t"}}\n');

function compareValues(a, b, isDescending) {
  if (a === null || b === null) return (a === null) - (b === null);
  const [aRank, bRank] = [a, b].map((value) => ['boolean', 'number', 'string'].indexOf(typeof value));
  const order =
    aRank - bRank ||
    (typeof a === 'string' ? Buffer.compare(Buffer.from(a), Buffer.from(b)) : (a > b) - (a < b));
  return isDescending ? -order : order;
}

test.for([
  ['sorting', sort, 100],
  ['merging', merge, 40],
])('%s agrees with a model built on JSON.parse', async ([, job, runCount]) => {
  const directory = createTestDirectory();
  const property = fc.property(arbitraryCase, settings, async ({ files, keys }, settings) => {
    const parseLine = (line) => ({
      line,
      values: keys.map(
        ([name]) => PATHS[name].reduce((value, step) => value?.[step], JSON.parse(line)) ?? null,
      ),
    });
    const compare = (a, b) =>
      keys.reduce(
        (order, [, isDescending], index) =>
          order || compareValues(a.values[index], b.values[index], isDescending),
        0,
      );
    const groups = files.with(0, [...FIRST_LINES, ...files[0]]).map((lines) => lines.map(parseLine));
    const formatRecords = (records) => records.map(({ line }) => line).join('');
    const inputs = groups.map((records) =>
      Buffer.from(formatRecords(job === merge ? records.toSorted(compare) : records)),
    );
    const by = keys.map(([name, isDescending]) => (isDescending ? `${name}:desc` : name));
    const { pieces } = await runWithSettings(job, directory, inputs, settings, { format: 'jsonl', by });
    expect(Buffer.concat(pieces).toString()).toBe(formatRecords(sortWithModel(groups.flat(), compare)));
  });
  await fc.assert(property, getRunCount(runCount));
});

async function sortText(text, options) {
  const output = createCollectingStream();
  await sort({
    ...options,
    input: [text].flat().map((each) => ({ name: 'f.jsonl', bytes: Buffer.from(each) })),
    output,
  });
  return output.bytes().toString();
}

test('a line is an error if and only if JSON.parse rejects its structure', async () => {
  const tokens = [...'{}[],: ', '"a"', '"\\""', '"a":', ' 1 ', 'null', 'true', 'tru', '"'];
  const arbitraryText = fc
    .array(fc.constantFrom(...tokens), { minLength: 1, maxLength: 6 })
    .map((list) => list.join(''));
  const arbitraryPrefix = fc
    .tuple(arbitraryLine, fc.nat())
    .map(([line, length]) => line.slice(0, length % line.length).toWellFormed());
  const property = fc.property(fc.oneof(arbitraryText, arbitraryPrefix), async (line) => {
    const isValid = await Promise.try(() => JSON.parse(line.trim() || '0')).then(
      () => true,
      () => false,
    );
    const outcome = await sortText(`{"k":1}\n${line}\n`, { by: 'k' }).catch((error) => error.message);
    expect(outcome).toEqual(
      isValid ? `{"k":1}\n${line}\n` : expect.stringContaining('f.jsonl, line 2: it is not one JSON value'),
    );
  });
  await fc.assert(property, getRunCount(300));
});

test.for([
  ['k', ['-Infinity', '-1e400', '9007199254740992', '9007199254740993', '1E+17', 'NaN']],
  ['k', ['"9"', '9.5', '"10"']],
  ['k', ['"10"', '"9"', '"a"', '"b"', '"c"']],
  ['k:num', ['"9"', '10', '"1,000"', '"NA"']],
  ['k:desc', ['"2024-01-01T00:30:00Z"', '"2024-01-01T01:00:00+01:00"', 'null']],
  ['k', ['"2\\/13\\/2023"', '"1\\/13\\/2024"', '""']],
  ['k:natural', ['"chr2"', '"\\u0063hr10"']],
  ['k:ip', ['"9.0.0.1"', '"10.0.0.1"']],
  ['k:size', ['512', '"900K"', '"2G"']],
])('%s sorts %j in this order', async ([by, values]) => {
  const formatValues = (list) => list.map((value) => `{"k":${value}}\n`).join('');
  expect(await sortText(formatValues(values.toReversed()), { by })).toBe(formatValues(values));
});

test.for([
  [
    ['\ufeff{"k":2}\r\n\r\n{"k":1}', '\ufeff{"k":0}\r\n'],
    { by: 'k' },
    '\ufeff{"k":0}\r\n{"k":1}\r\n{"k":2}\r\n\r\n',
  ],
  ['\n{}\n{"k":1}\n', { by: 'k', unique: true }, '{"k":1}\n{}\n\n'],
  ['{"log.level":2}\n{"log.level":1}\n', { by: 'log.level' }, '{"log.level":1}\n{"log.level":2}\n'],
  ['[1,9]\n[1,10]\n', { by: '[0],[1]:desc' }, '[1,10]\n[1,9]\n'],
  ['{"k":2}\n{"k":1}\n', { by: ['x:auto', '.k'] }, '{"k":1}\n{"k":2}\n'],
  ['', { by: 'k' }, ''],
])('%j sorts with %j', async ([input, options, expected]) => {
  expect(await sortText(input, options)).toBe(expected);
});

test.for([
  ['{"k":1}\n{"k":[1]}\n', 'k', /line 2: "\[1\]" in field k is an object or an array/],
  ['{"user":{"name":"a"}}\n', 'user.nmae', /no record .* at 'user.nmae'; the first has \["user"\]/],
  ['[\n  {"k":1}\n]\n', 'k', /line 1: it is not one JSON value/],
  [`{"k":1,"x":${'['.repeat(1001)}${']'.repeat(1001)}}\n`, 'k', /at most 1000 levels/],
  ['{"k":1}\n', 'k[', /is not a path/],
  ['{"k":true}\n', 'k:num', /"true" in field k is not a number/],
])('an invalid record or key is an error (%#)', async ([input, by, message]) => {
  await expect(sortText(input, { by })).rejects.toThrow(message);
});

test('check counts the records that are out of order', async () => {
  const input = Buffer.from('{"k":9}\n{"k":10}\n{"k":1}\n');
  expect(await check({ input, by: 'k' })).toMatchObject({ records: 3n, unordered: 1n });
});
