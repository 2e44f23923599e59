// Columns sort in the order that people expect, or the sort stops and names the cause.
import { describe, expect, test } from 'vitest';
import { formatColumn, MODES, sortText } from './support.ts';

const MISSING_VALUES = ['NA', 'NULL', '\\N', 'n/a', 'NaN', '#DIV/0!'];
/** More than the first MiB, from which types are inferred. */
const repeatCell = (cell) => Array(Math.ceil(1_200_000 / (cell.length + 3))).fill(cell);

describe.for(MODES)('%s', ([, mode]) => {
  test.for([
    ...MISSING_VALUES.flatMap((missing) => [
      ['v:desc', ['12', '0.5', missing]],
      ['v:num:desc', ['12', '0.5', missing]],
      ['v:num', ['0.5', '12', missing]],
      ['v:desc', ['2024-02-01', '2023-12-31', missing]],
    ]),
    ['v', ['MX', 'NA', 'NZ', 'inf', 'null', 'zed']],
    ['v', ['-Inf', '-3', '1.5', 'Infinity', 'word']],
    ['v', ['2023-10-29T02:50:00+02:00', '2023-10-29T02:10:00+01:00']],
    ['v', ['2023-10-29T02:50+02:00[Europe/Paris]', '2023-10-29T02:10+01:00[Europe/Paris]']],
    ['v', ['2023-10-29T10:15Z', '2023-10-29T10:15:30Z']],
    ['v', ['11:00+02:00', '10:15Z', '10:15:30Z']],
    ['v', ['2022-05-01', '2023', '2023-04', '2023-04-02']],
    ['v', ['2023-02-28', '2023-02-30', '2023-03-01']],
    ['v', ['00a1f3', '100000', '12e345', '9e0001']],
    ['v', ['9:40:00', '10:05:00', '25:10:00']],
    ['v', ['12:30 AM', '9:40 AM', '10:05', '1:00 PM']],
    ['v', ['-1h', '250ms', '90s', '1h30m', 'PT2H', '1 day, 3:00:00', '2 weeks']],
    ['v', ['59.5', '1:02.25', '10:00.5', '1:00:00']],
    ['v:duration=ms', ['4:05', '1:02:03']],
    ['v:duration=hm', ['1:02:03', '4:05']],
    ['v', ['Dec 2022', 'Apr 2023']],
    ['v', ['Okt 2022', 'Apr 2023', 'Mai 2023']],
    ['v', ['12/2022', '04/2023']],
    ['v', ['Dec-22', 'Apr-23']],
    ['v', ['Jan 9', 'Feb 20', 'Dec 31']],
    ['v', ['Jan 19', 'Feb 20']],
    ['v', ['21/Nov/2022:10:00:00', '03/Dec/2022:10:00:00']],
    ['v', ['[03/Dec/2022:11:00:00 +0200]', '[03/Dec/2022:10:00:00 +0000]']],
    ['v', ['Nov 30 23:00:00', 'Dec 31 23:59:59', 'Jan  1 00:00:01', 'Jan 10 09:00:00']],
    ['v', ['Sat Dec 31 10:00:00 UTC 2022', 'Mon Jan  2 09:00:00 2023']],
    ['v', ['1/31/28', '1/31/31']],
    ['v', ['1/31/31', '1/31/88', '1/31/24']],
    ['v', ['3/23/2013 11:00 EST', '1/27/2014 13:05 EST', '1/27/2014 12:05 PST']],
    ['v', ['980', '19,582']],
    ['v', ['$980', '$65,548']],
    ['v', ['£980', '£6,755']],
    ['v', ['10.100.100.3', '10.100.100.200', 'unknown']],
    ['v:natural', ['chr', 'chr01', 'chr1', 'chr1_alt', 'chr2', 'chr10', 'chr12345678901234567890', 'chrX']],
    [
      'v:ip',
      ['9.0.0.0/8', '9.0.0.0', '10.0.0.2', '::', '::1', '::ffff:1.2.3.4', '2001:db8::2', '2001:DB8::1:0'],
    ],
    ['v:size', ['0', '512 B', '1 kB', '1K', '900K', '1M', '1500KiB', '1.5 GiB', '2G', 'N/A']],
    ['v:date=%d/%m/%y %H:%M', ['31/12/99 23:59', '02/01/31 09:00', '01/02/31 08:00']],
    ['v:date=%b %y:desc', ['Apr 23', 'Dec 22']],
    ['v:date=%s', ['-5', '999999999', '1700000000']],
    ['v:date=%G-W%V-%u', ['2020-W53-7', '2021-W01-1', '2021-W1-2', '2021-W10-1']],
    ['v:date=%Y%j %I%p %z', ['2024009 1AM +0200', '2024009 12AM Z', '2024100 1PM EST']],
  ])('%s sorts %j in this order', async ([by, cells]) => {
    for (const input of [cells.toReversed(), [...cells.slice(1), cells[0]]])
      expect(await sortText('f.csv', formatColumn(input), { by, ...mode })).toBe(formatColumn(cells));
  });

  test.for([[['10.100.100.3', '10.100.100.200']], [['$980', '$65,548']], [['1,5', '1.250']]])(
    'a file with semicolons sorts %j in this order',
    async ([cells]) => {
      const input = formatColumn(cells.toReversed(), ';');
      expect(await sortText('f.csv', input, { by: 'v', ...mode })).toBe(formatColumn(cells, ';'));
    },
  );

  test.for([
    ['k,d\nb,11/6/18\na,11/6/18\n', {}, 'k,d\na,11/6/18\nb,11/6/18\n'],
    ['k,d\nb,1/2/18\na,2/1/18\n', {}, 'k,d\na,2/1/18\nb,1/2/18\n'],
    ['k;n\nb;2.500\na;1.250\n', { by: 'n' }, 'k;n\na;1.250\nb;2.500\n'],
  ])(
    'a doubt that cannot change the order of %j does not stop the sort',
    async ([input, options, expected]) => {
      expect(await sortText('f.csv', input, { ...options, ...mode })).toBe(expected);
    },
  );
});

test('--null replaces the list of missing values', async () => {
  const input = formatColumn(['-999', 'NA', '5', '7']);
  expect(await sortText('f.csv', input, { by: 'v', nullValues: ['-999'] })).toBe(
    formatColumn(['5', '7', 'NA', '-999']),
  );
});

test('-u keeps each spelling of a missing value', async () => {
  const input = formatColumn(['NULL', 'NA', '', '1', 'NA']);
  expect(await sortText('f.csv', input, { by: 'v:num', unique: true })).toBe(
    formatColumn(['1', '', 'NA', 'NULL']),
  );
});

test('--first-month gives the year of dates that have none', async () => {
  const cells = ['Jun 1 10:00:00', 'Dec 1 10:00:00', '2024-01-05 00:00:00', 'Feb 29 10:00:00'];
  const input = formatColumn(cells.toReversed());
  expect(await sortText('f.csv', input, { by: 'v', firstMonth: '2023-06' })).toBe(formatColumn(cells));
});

test.for([
  ['v', ['4:05', '1:02:03'], /line 2: "4:05" .* pass --by v:duration=hm or --by v:duration=ms/],
  ['v', [...repeatCell('4:05'), '1:02:03'], /"1:02:03" .* --by v:duration=hm/],
  ['v', ['Dec 22', 'Apr 23'], /line 2: "Dec 22" .* a day or a year; pass --by 'v:date=%b %d'/],
  ['v', ['Jun 1 10:00:00', 'Jan 1 10:00:00'], /line 3: .* has no year.*--first-month/],
  ['v', ['2024-01-05', 'Jan 9'], /line 3: .* has no year/],
  ['v', [...repeatCell('Jan 9'), '2024-01-05'], /has a year, but the first dates have none/],
  ['v', ['13/2/2024 10:00 IST'], /unsupported format; pass --by v:date=PATTERN/],
  ['v:ip', ['1.2.3.256'], /is not an IP address/],
  ['v:ip', ['1::2::3'], /is not an IP address/],
  ['v:size', ['5 apples'], /is not a size/],
  ['v:date=%F', ['2024-02-30'], /does not match the pattern %Y-%m-%d/],
  ['v:date=%Q', ['1'], /unknown directive '%Q'/],
])('by %s, an ambiguous or invalid cell stops the sort (%#)', async ([by, cells, message]) => {
  await expect(sortText('f.csv', formatColumn(cells), { by })).rejects.toThrow(message);
});
