// Rows are never fused, and comments, titles and headers stay on top.
import { merge } from '@ts/sort';
import { describe, expect, test } from 'vitest';
import { joinLines, MODES, sortText } from './support.ts';

const createLines = (count, createLine) => Array.from({ length: count }, (_, index) => createLine(index));
const CONTIG_LINES = createLines(300, (index) => `##contig=<ID=c${index},length=9>`);
const VCF_ROWS = ['chr2\t9', 'chr2\t10', 'chr10\t1'];
/** More than the first MiB, from which the dialect is detected. */
const PLAIN_TSV = `id\tt\n${'5\tplain\n'.repeat(150_000)}`;

describe.for(MODES)('%s', ([, mode]) => {
  // Each case has the lines that stay on top, and then the rows in their expected order.
  test.for([
    ['stray quotes in TSV', 'f.tsv', { by: 'id' }, ['id\tt'], ['1\tplain', '2\tz', '3\t"open', '4\t12"']],
    [
      'TSV that a spreadsheet quoted',
      'f.tsv',
      { by: 't' },
      ['id\tt'],
      ['2\t"a\nb"', '1\tb', '3\t"c\t""d"""'],
    ],
    ['backslashes', 'f.csv', { by: 'n' }, ['n,t'], ['1,"b"', '2,"c"', '3,"tube 5\\""']],
    [
      '--quote backslash',
      'f.csv',
      { by: 't', quote: 'backslash' },
      ['t,n'],
      ['"a\\"",1', 'a#,2', '"a\\\\",3', 'a],4'],
    ],
    ['--quote none', 'f.csv', { by: 'id', quote: 'none' }, ['id,name'], ['1,"Smith"', '2,x', '3,"Bud']],
    ['a comment as wide as the table', 'f.csv', {}, ['# run 4, second try', 'k,v'], ['1,a', '2,b']],
    ['a header that is a comment', 'f.csv', {}, ['# made by X', '# x,y'], ['1,2', '10,1']],
    ['a name after #', 'f.csv', { by: 'x' }, ['# made by X', '# x,y'], ['9,2', '10,1']],
    ['rows that start with #', 'f.csv', { by: 'n' }, ['#id,n'], ['#b,1', '#a,2']],
    [
      'a padded title',
      'f.csv',
      {},
      [',,,', ',Spend July,,', 'Line,Date,Amount,'],
      ['1,2024-07-02,5,', '2,2024-07-01,7,'],
    ],
    ['a wide title, by name', 'f.csv', { by: 't' }, ['Made by X,Saturday, 11 May', 'w,t'], ['b,9', 'a,10']],
    ['a wide title', 'f.csv', {}, ['Made by X,Saturday, 11 May', 'w,t'], ['a,10', 'b,9']],
    ['a padded header of one cell', 'f.csv', {}, ['name,,'], ['al,1,2', 'bo,1,2', 'cy,1,2']],
    ['a long title', 'f.csv', {}, [...createLines(300, (index) => `note ${index}`), 'k,v'], ['9,b', '10,a']],
    [
      'a VCF, by name',
      'f.vcf',
      { by: ['#CHROM:natural', 'POS'] },
      [...CONTIG_LINES, '#CHROM\tPOS'],
      VCF_ROWS,
    ],
    ['a VCF, by number', 'f.vcf', { by: ['1:natural', 2] }, [...CONTIG_LINES, '#CHROM\tPOS'], VCF_ROWS],
    [
      'a VCF, with --comment',
      'f.vcf',
      { by: '1:natural,2', comment: '#' },
      [...CONTIG_LINES, '#CHROM\tPOS'],
      VCF_ROWS,
    ],
    [
      'a VCF, with -k',
      'f.vcf',
      { keys: ['1,1V', '2,2n'], comment: '#' },
      [...CONTIG_LINES, '#CHROM\tPOS'],
      VCF_ROWS,
    ],
    ['comments without a header', 'f.csv', { header: false }, ['# b', '# a'], ['9,b', '10,a']],
    ['--header-lines', 'f.csv', { by: 'd', headerLines: 2 }, ['t,d', 's,m'], ['2,9', '1,10']],
    ['--header-lines for lines', 'f', { headerLines: 2 }, ['z', 'y'], ['a', 'b']],
    [
      '--header-lines for JSON Lines',
      'f.jsonl',
      { by: 'a', headerLines: 1 },
      ['title'],
      ['{"a":9}', '{"a":10}'],
    ],
    ['--header over data', 'f.csv', { header: true }, ['c,2019'], ['a,2', 'b,1']],
    [
      'a delimiter of two bytes',
      'f',
      { by: 'v', delimiter: '##' },
      ['k##v'],
      ['#b#c##9', '"a##"##10', '##11'],
    ],
    ['a delimiter outside ASCII', 'f', { by: 'v', delimiter: 'þ' }, ['kþv'], ['éþ9', 'aþ10']],
    ['a list of keys', 'f.csv', { by: 'a,b:desc' }, ['a,b'], ['1,10', '1,9', '2,11']],
    ['a name with a comma', 'f.csv', { by: 'a,b' }, ['a,b,"a,b"'], ['2,2,1', '1,1,2']],
    ['one NUL byte', 'words', {}, [], ['a', 'b\0c', 'd']],
    ['NUL as the separator', 'f', { fieldSeparator: '\\0', keys: ['3'] }, [], ['b\0\0a', 'a\0\0b']],
  ])('%s', async ([, name, options, topLines, rows]) => {
    const input = joinLines([...topLines, ...rows.toReversed()]);
    expect(await sortText(name, input, { ...options, ...mode })).toBe(joinLines([...topLines, ...rows]));
  });

  test('stray quotes in TSV that would form one valid cell do not fuse rows', async () => {
    const input = 'id\tt\n3\t"open\n1\tplain\n4\t12"\n2\tz\n';
    expect(await sortText('f.tsv', input, { by: 'id', ...mode })).toBe(
      'id\tt\n1\tplain\n2\tz\n3\t"open\n4\t12"\n',
    );
  });

  test.for([
    ['f', { reverse: true }, '#z\nb\n#y\n\n#y\nc\n', '#z\n#y\n#y\nc\nb\n\n'],
    ['f', { ordering: 'numeric', unique: true }, '2\n#b\n0\n#a\n#b\n', '#a\n#b\n0\n2\n'],
    ['f.csv', { by: 'k:num:desc' }, '#z\nk\n1\n#y\n2\n', '#z\nk\n#y\n2\n1\n'],
    ['f.jsonl', { by: 'k' }, '#z\n{"k":2}\n#y\n{"k":1}\n', '#z\n#y\n{"k":1}\n{"k":2}\n'],
    ['f', {}, ['#z\nb\n', '#z\na\n', '#y\nc\n'], '#z\n#y\na\nb\nc\n'],
  ])('--comment moves later comments to the top (%#)', async ([name, options, input, expected]) => {
    expect(await sortText(name, input, { comment: '#', ...options, ...mode })).toBe(expected);
  });
});

test.for([[{ by: ['#CHROM:natural', 'POS'] }], [{ keys: ['1,1V', '2,2n'], comment: '#' }]])(
  'comments of several MiB stay on top with %j',
  async ([options]) => {
    const topLines = [
      ...createLines(100_000, (index) => `##contig=<ID=scaffold${index},length=9>`),
      '#CHROM\tPOS',
    ];
    const output = await sortText('f.vcf', joinLines([...topLines, ...VCF_ROWS.toReversed()]), options);
    expect(output === joinLines([...topLines, ...VCF_ROWS])).toBe(true);
  },
);

test.for([
  [
    'f.csv',
    'id,name\n3,"Bud\n2,x\n1,"Smith, J"\n0,y\n',
    { by: 'id' },
    /line 2: a quoted cell has text after .*--quote none/,
  ],
  [
    'f.csv',
    `id,name\n3,"Bud\n${'2,x\n'.repeat(150_000)}1,"Smith, J"\n0,y\n`,
    { by: 'id' },
    /line 2: a quoted cell/,
  ],
  [
    'f.csv',
    `id,name\n3,"Bud\n${'2,xxxxxxxx\n'.repeat(900_000)}1,"Smith, J"\n`,
    { by: 'id', threads: 2 },
    /line 2: a quoted cell/,
  ],
  ['f.tsv', `${PLAIN_TSV}1\t"a\nb"\n`, { by: 'id' }, /line 150003: .* --quote double or --quote none/],
  ['f.tsv', `${PLAIN_TSV}1\t"a ""b"""\n`, { by: 't' }, /line 150002: .* --quote double or --quote none/],
  [
    'f.csv',
    'b,1\na,2\nb,1\n',
    { unique: true },
    /line 1 is the header, since its cells have the types .*--no-header/,
  ],
  ['f.csv', '# name, city\nbo,oslo\nal,rome\n', {}, /line 1 is the header, since it could be a comment/],
  ['f.csv', 't,d\ns,m\n1,2\n3,4\n5,6\n', { by: 't' }, /line 2 .* part of the header; pass --header-lines 2/],
  ['m.csv', 'k,v\nb,"x\ny"\na,z\n', { ignoreCase: true }, /line 2: a quoted cell continues .*--format lines/],
  [
    'm.csv',
    `${'k,v\n'.repeat(600_000)}b,"x\ny"\n`,
    { ignoreCase: true },
    /line 600001: a quoted cell continues/,
  ],
  ['e.jsonl', '{"a":2,"b":1,"c":1}\n{"a":1,"b":1,"c":0}\n', { by: 3 }, /no record .* at '3'/],
  ['events', '{"a":2,"b":1,"c":1}\n{"a":1,"b":1,"c":0}\n', { by: 3 }, /no record .* at '3'/],
])('%s stops the sort (%#)', async ([name, input, options, message]) => {
  await expect(sortText(name, input, options)).rejects.toThrow(message);
});

test('a merge names -s if only the comparison of whole lines may be out of order', async () => {
  const input = '10:00:01 zeta\n10:00:01 alpha\n';
  await expect(sortText('f', input, { keys: ['1,1'] }, merge)).rejects.toThrow(/unless -s is given/);
  expect(await sortText('f', input, { keys: ['1,1'], stable: true }, merge)).toBe(input);
});
