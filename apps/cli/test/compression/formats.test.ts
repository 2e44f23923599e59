// gzip, BGZF and zstd, against the programs that define them.
import { expect, test } from 'vitest';
import { createTestDirectory } from '../../../../tools/testing/index.ts';
import { expectError, SUCCESS } from '../data-safety/support.ts';

/** `in` has several frames of each compression, and `sorted` is the expected output. */
function createInput() {
  const directory = createTestDirectory();
  directory.bash('seq 700000 | rev >in; LC_ALL=C sort in >sorted');
  return directory;
}

const COMPRESSORS = {
  gzip: 'gzip -1 <in',
  BGZF: 'bgzip <in',
  'BGZF and then gzip': '{ head -n 400000 in | bgzip; tail -n +400001 in | gzip -1; }',
  'a zstd stream': 'cat in | zstd',
  'one zstd frame': 'zstd -c in',
  'zstd frames': "split -b 300000 --filter='cat >piece; zstd -c piece' in",
  'zstd with skippable frames': 'pzstd -q -p2 -1 -c in',
  'zstd with a long window': 'cat in | zstd --long=31',
};

test.for(Object.entries(COMPRESSORS))(
  '%s is recognized by its content, in a file and a pipe',
  ([, command]) => {
    const { bash } = createInput();
    const commands = [
      `${command} >packed`,
      'tsort sort packed | cmp - sorted',
      'cat packed | tsort sort | cmp - sorted',
    ];
    expect(bash(commands.join(' && '))).toMatchObject(SUCCESS);
  },
);

test.for(Object.entries(COMPRESSORS))('%s that is truncated or damaged is an error', ([, command]) => {
  const { bash, read, write, list } = createInput();
  bash(`${command} >packed`);
  const packed = read('packed');
  const middle = packed.length >> 1;
  for (const content of [
    packed.subarray(0, -1),
    packed.subarray(0, middle),
    packed.with(middle, packed[middle] ^ 4),
  ]) {
    write('packed', content);
    expectError(bash('tsort sort --format lines packed -o out'), /packed is not a whole (gzip|zstd) file/);
  }
  expect(list()).not.toContain('out');
});

test('BGZF that is truncated between two blocks is an error', () => {
  expectError(
    createInput().bash('bgzip <in | head -c -28 | tsort sort'),
    /block that ends a BGZF file is missing/,
  );
});

test.for([
  ['-o out.gz', 'gzip -dc out.gz'],
  ['-o out.bgz --compress-level 1', 'bgzip -t out.bgz && bgzip -dc out.bgz'],
  ['-o out.zst', 'zstd -dc out.zst'],
  ['--compress zstd --compress-level 9 >out.bin', 'zstd -dc out.bin'],
  ['-o out.zst --verify', 'zstd -dc out.zst'],
  ['-o out.dir --compress gzip --parts 3 --verify', 'gzip -dc out.dir/part-0000{0,1,2}.gz'],
  ['-o out.dir --compress zstd --parts 3 -u', 'zstd -dc out.dir/part-0000{0,1,2}.zst'],
])('%s is read by the usual program, and does not depend on threads or memory', ([flags, decompressor]) => {
  const { bash } = createInput();
  const hashOutput = (resources) =>
    bash(
      `tsort sort in ${resources} ${flags} && { ${decompressor}; } | cmp - sorted && find out.* -type f | sort | xargs sha256sum`,
    );
  const result = hashOutput('--threads 1');
  expect(result).toMatchObject(SUCCESS);
  expect(hashOutput('--threads 3 --memory 128M')).toEqual(result);
});

test.for(['gzip', 'zstd'])(
  '%s parts have the content of plain parts, each with its header',
  (compression) => {
    const { bash, write } = createTestDirectory();
    write('in.csv', `k,v\n2,${'x'.repeat(100)}\n1,"a\nb"\n3,c\n`);
    const commands = [
      'gensort 7 records',
      'for input in in.csv "--record-size 100 records"; do rm -rf plain packed',
      `tsort sort $input --parts 9 -o plain && tsort sort $input --parts 9 -o packed --compress ${compression} --verify || exit`,
      `for part in plain/part*; do ${compression} -dc packed/\${part#plain/}.* | cmp - $part || exit; done; done`,
    ];
    expect(bash(commands.join('; '))).toMatchObject(SUCCESS);
  },
);

test('tabix indexes a sorted VCF', () => {
  const { bash, write } = createTestDirectory();
  const rows = Array.from(
    { length: 50_000 },
    (_, index) => `chr${(index % 12) + 1}\t${((index * 7919) % 50_000) + 1}\t.\tA\tC\t.\t.\t.\n`,
  );
  write('in.vcf', `##fileformat=VCFv4.2\n#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\n${rows.join('')}`);
  const result = bash(
    "tsort sort in.vcf --by '#CHROM:natural,POS' -o out.vcf.gz && tabix out.vcf.gz && tabix out.vcf.gz chr2:7920-7920",
  );
  expect(result).toMatchObject({ ...SUCCESS, stdout: rows[1] });
});

test('several compressed files keep their order, and their names select CSV', () => {
  const { bash } = createTestDirectory();
  const createFiles =
    'for n in {1..5}; do { echo k,n; seq 150000 | sed "s/$/,$n/"; } >$n.csv; done; zstd -q [135].csv; gzip -1k [24].csv';
  const command =
    'tsort sort 1.csv.zst 2.csv.gz 3.csv.zst 4.csv.gz 5.csv.zst --by k --threads 3 | cmp - <(tsort sort ?.csv --by k)';
  expect(bash(`${createFiles}; ${command}`)).toMatchObject(SUCCESS);
});

test('fixed-length records are decompressed by name alone', () => {
  const { bash } = createTestDirectory();
  expect(
    bash('gensort 30000 in.zst && zstd -qt in.zst && tsort indy in.zst -o out.gz && valsort -q out.gz'),
  ).toMatchObject(SUCCESS);
  expect(bash('tsort sort --record-size 1 <in.zst | wc -c').stdout).toBe(bash('wc -c <in.zst').stdout);
});

test.for([
  ['xz <<<a >in; tsort sort in', /xz format is not supported.*`xz -dc FILE \| tsort sort`/],
  ['touch in.parquet; tsort sort in.parquet', /Parquet format is not supported.*duckdb/],
  ['echo a >in.zst; tsort sort in.zst', /in.zst is not a whole zstd file/],
  ['seq 3 | zstd --long=28 | tsort sort --memory 128M', /zstd window of 268 MB; raise --memory/],
  ['tsort sort --compress none -o out.gz <<<a', /stands for gzip, but --compress is none/],
  ['tsort sort --compress-level 10 -o out.gz <<<a', /gzip level/],
  ['tsort sort --compress-level 1 <<<a', /needs --compress/],
])('`%s` is an error', ([command, message]) => {
  expectError(createTestDirectory().bash(command), message);
});

test.for([
  ['BGZF', 'bgzip -l1'],
  ['a zstd stream', 'zstd'],
  ['zstd frames', 'tsort merge --compress zstd'],
])('%s of a very high ratio stays within --memory', ([, compressor]) => {
  const { bash, read } = createTestDirectory();
  const createInput = `head -c 300000000 < <(yes ${'a'.repeat(99)}) | ${compressor} >in`;
  expect(
    bash(`${createInput}; tsort sort in -o out.zst --memory 128M --stats stats && zstd -dc out.zst | wc -c`)
      .stdout,
  ).toBe('300000000\n');
  expect(JSON.parse(read('stats')).peakRss).toBeLessThanOrEqual(128 * 2 ** 20);
});

test.for([
  ['random lines', 'seq 2500000 | rev'],
  ['ascending lines', 'seq -w 2500000'],
  [
    'an end that compresses far better than the start',
    '{ seq 1300000 | rev; yes 5555555 | head -n 4000000; }',
  ],
])('a stream of %s is partitioned while it is decoded', ([, command]) => {
  const directory = createTestDirectory();
  directory.bash(`${command} >in; gzip -1 <in >in.gz`);
  const script =
    'tsort sort --threads 2 --verify in.gz -o out --stats stats.json && tsort sort in | cmp - out';
  expect(directory.bash(script)).toMatchObject(SUCCESS);
  const { stages, inputBytes } = JSON.parse(directory.read('stats.json'));
  expect(stages.find(({ name }) => name === 'read ahead').bytes).toBeLessThan(0.6 * inputBytes);
});
