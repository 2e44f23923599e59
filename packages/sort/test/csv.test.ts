import { merge, sort } from '@ts/sort';
import { parse } from 'csv-parse/sync';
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

const compareBytes = (a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b));

function parseNumber(cell) {
  const [, sign, integer, fraction = ''] = /^\s*([+-]?)(\d+)(?:\.(\d+))?\s*$/.exec(cell) ?? [];
  return integer === undefined ? undefined : BigInt(`${sign}${integer}${fraction.padEnd(9, '0')}`);
}

function compareCells(a, b, { type, descending }, reverse) {
  const isEmpty = (cell) => (type === 'auto' ? cell.trim() : cell) === '';
  if (isEmpty(a) || isEmpty(b)) return isEmpty(a) - isEmpty(b);
  const [x, y] = type === 'auto' ? [a, b].map(parseNumber) : [];
  const foldCase = (cell) =>
    type === 'fold' ? cell.replace(/[A-Z]/g, (letter) => letter.toLowerCase()) : cell;
  const order =
    x === undefined || y === undefined
      ? (x === undefined) - (y === undefined) || compareBytes(foldCase(a), foldCase(b))
      : Number(x - y);
  return descending === reverse ? order : -order;
}

const NUMBERS = [
  '7',
  '007',
  ' 7',
  '7.0',
  '-7',
  '+10',
  '9',
  '0.25',
  '-0',
  '12345678901234567890',
  '12345678901234567891',
];
const arbitraryText = fc
  .array(fc.constantFrom(...'aAb_é \x01",;\t|', '\n', '\r\n', '\nb,a\n', '""'), { maxLength: 4 })
  .map((tokens) => tokens.join(''));
const arbitraryCell = fc.record({
  text: fc.oneof(fc.constantFrom(...NUMBERS), arbitraryText),
  quoted: fc.boolean(),
});
const arbitraryRow = fc.oneof(
  { weight: 9, arbitrary: fc.array(arbitraryCell, { minLength: 3, maxLength: 3 }) },
  fc.array(arbitraryCell, { maxLength: 2 }),
);
const arbitraryKey = fc.record({
  column: fc.nat(2),
  byName: fc.boolean(),
  type: fc.constantFrom('auto', 'auto', 'text', 'fold'),
  descending: fc.boolean(),
});
const arbitraryTable = fc.record({
  files: fc.array(fc.array(arbitraryRow, { maxLength: 120, size: 'max' }), { minLength: 1, maxLength: 3 }),
  keys: fc.array(arbitraryKey, { minLength: 1, maxLength: 3 }),
  delimiter: fc.constantFrom(...',;\t|'),
  lineEnd: fc.constantFrom('\n', '\r\n'),
  byteOrderMark: fc.constantFrom('', '\ufeff'),
  reverse: fc.boolean(),
  unique: fc.boolean(),
});
const COLUMN_NAMES = ['id', 'city', 'amount'];

function createModel({ files, keys, delimiter, lineEnd, byteOrderMark, reverse, unique }) {
  const formatCell = ({ text, quoted }) =>
    quoted || /^"|[\r\n]/.test(text) || text.includes(delimiter) ? `"${text.replaceAll('"', '""')}"` : text;
  const header = byteOrderMark + COLUMN_NAMES.join(delimiter) + lineEnd;
  const parseRow = (raw) => parse(raw, { delimiter, record_delimiter: lineEnd, relax_quotes: true })[0] ?? [];
  const groups = files.map((rows) =>
    rows
      .map((cells) => cells.map(formatCell).join(delimiter) + lineEnd)
      .map((raw) => ({ raw, cells: parseRow(raw) })),
  );
  const compareByKeys = (a, b, compare) =>
    keys.reduce(
      (order, key) => order || compare(a.cells[key.column] ?? '', b.cells[key.column] ?? '', key),
      0,
    );
  const compare = (a, b) =>
    compareByKeys(a, b, (x, y, key) => compareCells(x, y, key, reverse)) ||
    compareByKeys(a, b, (x, y, key) => (unique && key.type === 'auto' ? compareBytes(x, y) : 0));
  const by = keys.map(
    ({ column, byName, type, descending }) =>
      `${byName ? COLUMN_NAMES[column] : column + 1}${type === 'auto' ? '' : `:${type}`}${descending ? ':desc' : ''}`,
  );
  const formatTable = (rows) => header + rows.map(({ raw }) => raw).join('');
  const options = {
    by,
    reverse,
    unique,
    ...(keys.every((key) => key.byName) ? {} : { delimiter, headerLine: 1 }),
  };
  return {
    header,
    groups,
    compare,
    formatTable,
    options,
    expected: formatTable(sortWithModel(groups.flat(), compare, unique)),
  };
}

test.for([
  ['sorting', sort, 400],
  ['merging', merge, 100],
])('%s agrees with a model built on csv-parse', async ([, job, runCount]) => {
  const directory = createTestDirectory();
  const property = fc.property(arbitraryTable, settings, async (table, settings) => {
    const { header, groups, compare, formatTable, options, expected } = createModel(table);
    const inputs = groups.map((rows) =>
      Buffer.from(formatTable(job === merge ? rows.toSorted(compare) : rows)),
    );
    const outputs = (await runWithSettings(job, directory, inputs, settings, options)).pieces.map(String);
    expect(outputs.every((output) => output.startsWith(header))).toBe(true);
    expect(header + outputs.map((output) => output.slice(header.length)).join('')).toBe(expected);
  });
  await fc.assert(property, getRunCount(runCount));
});

async function sortText(input, options) {
  const output = createCollectingStream();
  await sort({ format: 'csv', ...options, input: [input].flat().map((text) => Buffer.from(text)), output });
  return output.bytes().toString();
}

for (const [mode, tuning] of [
  ['in memory', {}],
  ['spilling', { blockBytes: 1, cachedReadBytes: 0.1, maxRunMemoryBytes: 0 }],
]) {
  test.for([
    ['CRLF', 'k\r\nc\r\nb\r\na\r\n', {}, 'k\r\na\r\nb\r\nc\r\n'],
    ['CRLF without a final line ending', 'k,v\r\nb,1\r\na,2', {}, 'k,v\r\na,2\r\nb,1\r\n'],
    ['bare CR', 'k,v\rb,1\ra,2\r', {}, 'k,v\ra,2\rb,1\r'],
    ['a quoted newline and quote', 'k,v\n2,"x\ny"\n1,"a,""b"""\n', {}, 'k,v\n1,"a,""b"""\n2,"x\ny"\n'],
    [
      'values that look like numbers',
      'id,v\n00002,"126,20"\n00001,x\n',
      { by: 'id' },
      'id,v\n00001,x\n00002,"126,20"\n',
    ],
    ['a byte order mark', '\ufeffid,n\n2,b\n1,a\n', { by: 'id' }, '\ufeffid,n\n1,a\n2,b\n'],
    ['a byte order mark and no header', '\ufeff2,b\n1,a\n', { header: false }, '\ufeff1,a\n2,b\n'],
    ['mixed key types', 't,s\na,10\nb,1\na,9\n', { by: ['t', 's'] }, 't,s\na,9\na,10\nb,1\n'],
    ['a quote inside an unquoted cell', 'k,v\nb,5" disk\na,x\n', {}, 'k,v\na,x\nb,5" disk\n'],
    [
      'a title',
      'Sales, by city\n\nc,n,x\nb,1,\na,2,y\n',
      { by: 'c' },
      'Sales, by city\n\nc,n,x\na,2,y\nb,1,\n',
    ],
    ['a padded title', 'Sales;;\nc;n;x\nb;1;y\na;2;y\n', { by: 1 }, 'Sales;;\nc;n;x\na;2;y\nb;1;y\n'],
    ["Excel's sep= line", 'sep=;\na,b;n\nz,z;1\ny,y;2\n', {}, 'sep=;\na,b;n\ny,y;2\nz,z;1\n'],
    ['blank lines', '\nk,v\n\nb,1\n\na,2\n', { by: 'k:desc' }, '\nk,v\nb,1\na,2\n\n\n'],
    ['an unnamed first column', ',v\n1,b\n0,a\n', { by: 2 }, ',v\n0,a\n1,b\n'],
    [
      'an exact name before a normalized one',
      'K, k ,k\n1,1,2\n2,2,1\n',
      { by: 'k' },
      'K, k ,k\n2,2,1\n1,1,2\n',
    ],
    [
      'a name that matches after normalization',
      'a, City \n1,z\n2,y\n',
      { by: 'city' },
      'a, City \n2,y\n1,z\n',
    ],
    [
      'a name that is a number, or contains a colon',
      '2,a:desc\n1,9\n1,8\n0,9\n',
      { by: ['2', 'a:desc'] },
      '2,a:desc\n0,9\n1,8\n1,9\n',
    ],
    ['one column with decimal commas', 'n\n10,5\n9,25\n9,3\n', { by: 'n' }, 'n\n9,25\n9,3\n10,5\n'],
    ['unique keeps 007 and 7', 'n\n7\n007\n7\n', { unique: true }, 'n\n007\n7\n'],
    ['a doubled CR', 'id,v\r\r\n10,a\r\r\n9,b\r\r\n', { by: 'id' }, 'id,v\r\r\n9,b\r\r\n10,a\r\r\n'],
    ['a blank first input', ['\n', 'k,v\nb,1\nd,2\n'], { by: 'v:desc' }, 'k,v\nd,2\nb,1\n\n'],
    [
      'unique with late extra cells',
      `a,b\n${'1,x\n'.repeat(300)}z,1,q\nz,1,p\n`,
      { unique: true },
      'a,b\n1,x\nz,1,p\nz,1,q\n',
    ],
    ['only a header', 'a,b', { by: 'b' }, 'a,b\n'],
    ['an empty first input', ['', 'k\nb\n', 'k', 'k\na\n'], { by: 'k' }, 'k\na\nb\n'],
  ])(`%s, ${mode}`, async ([, input, options, expected]) => {
    expect(await sortText(input, { ...options, tuning })).toBe(expected);
  });
}

const formatColumn = (cells, delimiter = ';') =>
  `${['v', ...cells].map((cell) => `"${cell}"${delimiter}x`).join('\n')}\n`;

test.for([
  ['v', ['-1.234,5', '2,5', '987', '1.234', '1 300', '1.234.567']],
  ['v', ['(12)', '-$3.50', '5%', '.5', '1e1', '€ 20', '987', '1,234', "2'000", '1,23,456', 'n/a']],
  ['v', ['100-', '-7', '$(3.00)', '$ -', '$20.00', '$1,000.00', '5)']],
  ['v', ['03/12/23', '15/01/24', '01/02/24', 'pending', 'unknown', 'n/a']],
  ['v', ['2024-01-01 9:00', '2024-01-01 10:00', '2024-01-01 1:00 PM']],
  ['v', ['13. 2. 2023', '14.02.2023.', 'Tue, 2 Jan 2024', 'Mon, 15 Jan 2024']],
  ['v:num=comma', ['1,234', '5', '1.234']],
  ['v:num=point', ['1.234', '5', '1,234']],
  ['v', ['31/12/1999', '1/2/2024', '01/02/2024 13:00', '13/02/2024', '02/03/2024', 'unknown']],
  ['v', ['12/31/99', '2/1/24 12:30 AM', '2/1/24 1:00 PM', '02/13/24']],
  ['v', ['5 Jan 2024', 'Feb 1st, 2024', '03-Mar-24', '2024/4/1', '2024-10-01']],
  ['v:date=mdy', ['01/02/2024', '02/01/2024']],
  ['v:date', ['2024-01-01T01:00:00+02:00', '2023-12-31T23:30:00Z', '2023-12-31 23:30:00.5', '2024-02-29']],
  [
    'v',
    [
      '1er août 2023',
      '5 de marzo de 2024',
      '9. Mrz 24',
      '3. MAI 2024',
      '2 июня 2024 г.',
      '1. marraskuuta 2024',
    ],
  ],
  ['v', ['2023年12月31日', '2024年2月1日 9:00', '2024年10月1日']],
  ['v', ['-２０', '３', '20', '１２３.５', '1000', '（注）']],
  ['v:date', ['13.2.23', '1.2.24', '01.10.24']],
  ['v', ['13.02.2023', '2.1.24', '1.2.24']],
  ['v', ['10 Main 2024', '2 pro 15', 'a', 'b', 'c']],
  ['v', ['1.10.2', '1.2.10', '10.0.0.1', '192.168.100.200']],
])('%s sorts %j in this order', async ([by, cells]) => {
  expect(await sortText(formatColumn(cells.toReversed()), { by })).toBe(formatColumn(cells));
});

test.for('de de-AT fr es it pt nl sv da nb fi pl cs ro tr id ru uk el'.split(' '))(
  'dates with %s month names sort by date',
  async (language) => {
    for (const month of ['long', 'short']) {
      const format = new Intl.DateTimeFormat(language, { day: 'numeric', month, year: 'numeric' });
      const cells = Array.from({ length: 12 }, (_, index) =>
        format.format(new Date(2024, index, 28 - index)),
      );
      expect(await sortText(formatColumn(cells.toReversed()), { by: 'v' })).toBe(formatColumn(cells));
    }
  },
);

const PADDING_CELLS = Array(200_000).fill('1');

test.for([
  [
    'v',
    formatColumn(['987', '1.234']),
    /line 3: "1.234" in column v could have a decimal point or a decimal comma; pass --by v:auto=point/,
  ],
  ['v', formatColumn(['987', '1,234'], '\t'), /line 3: "1,234" .* could have/],
  ['v', formatColumn(['1.5', '2,5']), /line 3: "2,5" .* does not match the column's decimal point/],
  [
    'v',
    formatColumn(['1,5', ...PADDING_CELLS, '2.5']),
    /line 200003: "2.5" .* does not match the column's decimal comma/,
  ],
  ['v', formatColumn([...PADDING_CELLS, '2.500']), /line 200002: "2.500" .* could have/],
  [
    'v',
    formatColumn(['01/02/2024', '02/01/2024']),
    /line 2: "01\/02\/2024" .* day or the month first; pass --by v:auto=dmy/,
  ],
  [
    'v:date',
    formatColumn(['13/02/2024', '02/13/2024']),
    /line 3: .* does not match the column's day-first dates/,
  ],
  ['v', formatColumn([...PADDING_CELLS, '01/02/2024']), /line 200002: .* day or the month first/],
  [
    'v:num',
    formatColumn(['a\nb', '1']).replace('"a\nb";x', '1;"a\nb"\nten;x'),
    /line 4: "ten" in column v is not a number/,
  ],
  [
    'v',
    formatColumn(['13.2.24', '2.3.24', 'n/a']),
    /"13.2.24" in column v could be a date or a version number/,
  ],
  ['v:date', formatColumn(['2023-02-29']), /is not a date/],
  ['d', ['k,d\n', 'k,d\na,15/01/24\n'], /day or the month first/],
  ['v', formatColumn(['13/02/2024 10:30 IST']), /a time in an unsupported format/],
  ['v', formatColumn([...PADDING_CELLS, '15-Jan-2024']), /line 200002: .* first MiB does not have/],
  [[], 'name\nSmith, Zed\nJones, Bob\n', /whether line 2 is the header/],
  [[], 'name,note,,\nzed,x,y,z\nbob,x,y,z\n', /whether line 2 is the header/],
  [1, 'Report,,\nname,city,note\nz,,\nb,,\nc,x,y\n', /whether line 1 is the header/],
  [1, 'Account,12345\nPeriod,2024\n\ndate,amount\n2024-02-01,5\n', /whether line 1 is the header/],
  ['city', 'Report,Sales\nname,city\nz,a\n', /pass --header-line 2/],
  ['town', 'id,city\n1,a\n', /there is no column 'town'; the columns are 1 "id", 2 "city"/],
  ['a', 'id,city\n1,a\n', /there is no column 'a'/],
  ['k', 'k,k\n1,2\n', /columns 1 and 2 are both named 'k'/],
  ['k', 'k,v\n1,"a\nb"\n2,"open\n3,c\n', /line 4: a quoted cell is never closed/],
  ['k', ['k,v\n1,a\n', 'k,w\n2,b\n'], /the headers differ/],
  [1, 'a,b;c\n1,2;3\n', /the delimiter is ambiguous; pass --delimiter comma or --delimiter semicolon/],
])('by %s, an ambiguous or invalid file is rejected (%#)', async ([by, input, message]) => {
  await expect(sortText(input, { by })).rejects.toThrow(message);
});
