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

const START_MS = Date.UTC(2023, 11, 31, 23, 59);
const HOUR_MS = 3_600_000;

function formatDate(milliseconds, template) {
  const [, day, month, year, time] = new Date(milliseconds).toUTCString().split(' ');
  return template({ day, month, year, time });
}

const STAMP_STYLES = [
  (ms) => new Date(ms).toISOString(),
  (ms) => new Date(ms + 2 * HOUR_MS).toISOString().replace('.000Z', '+02:00'),
  (ms) => `[${new Date(ms).toISOString().replace('T', ' ').replace('.000Z', ',000')}]`,
  (ms) =>
    formatDate(
      ms - 5 * HOUR_MS,
      ({ day, month, year, time }) => `::1 - bo [${day}/${month}/${year}:${time} -0500]`,
    ),
  (ms) => formatDate(ms, ({ day, month, time }) => `${month} ${day.replace(/^0/, ' ')} ${time} est`),
];
const CONTINUATION_LINES = [
  '\tat a.b(C.java:10)',
  '',
  'Caused by: late at 2001-01-01T00:00:00Z',
  '  2001-01-01T00:00:00Z',
  'x 10:20',
];
const arbitraryEntry = fc
  .tuple(
    fc.nat(120),
    fc.constantFrom(...STAMP_STYLES),
    fc.nat(99),
    fc.array(fc.constantFrom(...CONTINUATION_LINES), { maxLength: 3 }),
  )
  .map(([second, formatStamp, id, lines]) => ({
    second,
    text: [`${formatStamp(START_MS + 1000 * second)} - message ${id}`, ...lines]
      .map((line) => `${line}\n`)
      .join(''),
  }));
/** These show where the time stamps are, and which year it is. */
const FIRST_ENTRIES = Array(70).fill({ second: 0, text: `${new Date(START_MS).toISOString()}\n` });

test.for([
  ['sorting', sort, 150],
  ['merging', merge, 60],
])('%s keeps entries whole, and orders them stably by instant', async ([, job, runCount]) => {
  const directory = createTestDirectory();
  const arbitraryFiles = fc.array(fc.array(arbitraryEntry, { maxLength: 60, size: 'max' }), {
    minLength: 1,
    maxLength: 3,
  });
  const property = fc.property(arbitraryFiles, fc.boolean(), settings, async (files, reverse, settings) => {
    const compare = (a, b) => (reverse ? b.second - a.second : a.second - b.second);
    const groups = files.map((entries) => [...FIRST_ENTRIES, ...FIRST_ENTRIES, ...entries]);
    const formatEntries = (entries) => entries.map(({ text }) => text).join('');
    const inputs = groups.map((entries) =>
      Buffer.from(formatEntries(job === merge ? entries.toSorted(compare) : entries)),
    );
    const { pieces } = await runWithSettings(job, directory, inputs, settings, { format: 'log', reverse });
    expect(Buffer.concat(pieces).toString()).toBe(formatEntries(sortWithModel(groups.flat(), compare)));
  });
  await fc.assert(property, getRunCount(runCount));
});

async function sortLogs(texts, options) {
  const output = createCollectingStream();
  await sort({ format: 'log', ...options, input: texts.map((text) => Buffer.from(text)), output });
  return output.bytes().toString();
}

test.for([
  [['Dec 31 23:59:59 a', 'Jan  1 00:00:00 b', 'Jan 2 00:00:00 c']],
  [['<13>Feb 29 10:00:00 a', '<13>Mar  1 09:00:00 b']],
  [['INFO [main] 2024/01/31 09:00:00 a', 'WARN [two words] 2024/01/31 10:00:00 b\nno time']],
  [['{"ts":"2024-01-31T11:00:00+02:00"}', '{"ts":"2024-01-31T10:00:00.5Z"}']],
  [['[Sat Dec 31 10:00:00.5 2022] a', '[Mon Jan 02 09:00:00.1 2023] b']],
  [['2024-01-31 10:00:00 CET -1 a\r\n at b\r', '2024-01-31 09:30:00 - AMQP\r']],
])('%j is in order, in one file or several', async ([entries]) => {
  const lines = entries.map((entry) => `${entry}\n`);
  for (const inputs of [[lines.toReversed().join('')], lines.toReversed(), [lines.join('').slice(0, -1)]])
    expect(await sortLogs(inputs)).toBe(lines.join(''));
});

test('lines before the first time stamp of each input stay on top', async () => {
  const inputs = ['title\n2024-01-02T00:00:00 b\n', '  at c\n2024-01-01T00:00:00 a\n'];
  const output = await sortLogs(inputs);
  expect(output).toBe('title\n  at c\n2024-01-01T00:00:00 a\n2024-01-02T00:00:00 b\n');
  expect(await check({ format: 'log', input: Buffer.from(output) })).toMatchObject({
    records: 2n,
    unordered: 0n,
  });
});

test('-u drops only identical entries', async () => {
  const [first, second] = ['2024-01-01T00:00:00 a\n', '2024-01-01T00:00:00 a\n trace\n'];
  expect(await sortLogs([second + first + second], { unique: true })).toBe(first + second);
});

test('a year of time stamps without a year needs --first-month', async () => {
  const lines = ['Jun', 'Oct', 'Dec', 'Jan', 'May'].map((month) => `${month}  1 00:00:00 host\n trace\n`);
  await expect(sortLogs([lines.join('')])).rejects.toThrow(
    /line 5: its time stamp has no year.*--first-month/,
  );
  expect(await sortLogs(lines.toReversed(), { firstMonth: '2023-06' })).toBe(lines.join(''));
});

test('a time stamp that is not in the calendar is an error', async () => {
  const input = '2024-01-01T00:00:00 a\n at b\n2024-02-30T00:00:00 c\n';
  await expect(sortLogs([input])).rejects.toThrow(/line 3: its time stamp is not a valid date/);
});

test('an input without time stamps is an error', async () => {
  await expect(sortLogs(['2024-01-01T00:00:00 a\n', 'I0131 10:00:00 b\n'])).rejects.toThrow(
    /no line .* time stamp/,
  );
});
