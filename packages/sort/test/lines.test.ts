import { writeFile } from 'node:fs/promises';
import { merge, sort } from '@ts/sort';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  createChunkStream,
  createCollectingStream,
  createTestDirectory,
  getRunCount,
  runProgram,
  runWithSettings,
  settings,
} from '../../../tools/testing/index.ts';

const ORDERINGS = { n: 'numeric', g: 'general', h: 'human', M: 'month', V: 'version' };
const TOKENS = [
  ...'  \t,,:..--+00129aAbzZ_~eEkKMGx\x01\xff\r',
  ...[
    '10',
    '007',
    '1.50',
    '-0',
    '1e3',
    '1E-2',
    '0x1F',
    '0x.8p1',
    'inf',
    '-Infinity',
    '.tar',
    '.gz',
    '1.2.10',
    'rc1',
    'Jan',
    'dec',
    'FEBRUARY',
    '2M',
    '1e5000',
    '1e-4945',
  ],
  ...[
    '12345678901234567890',
    '12345678901234567891',
    '0.10000000000000000000001',
    '9007199254740993',
    'http://a.long.shared.prefix.example.com/',
    '0'.repeat(30),
  ],
];

const arbitraryModifiers = fc
  .tuple(fc.subarray([...'bfr']), fc.constantFrom('', '', '', ...'nnghMVdi', 'di', 'dV', 'iV'))
  .map(([letters, ordering]) => letters.join('') + ordering);
const arbitraryPosition = (minChar) =>
  fc
    .tuple(fc.integer({ min: 1, max: 4 }), fc.option(fc.integer({ min: minChar, max: 4 }), { freq: 2 }))
    .map((parts) => parts.filter((part) => part !== null).join('.'));
const arbitraryKey = fc
  .tuple(
    arbitraryPosition(1),
    fc.option(arbitraryModifiers, { nil: '', freq: 2 }),
    fc.option(arbitraryPosition(0)),
    fc.constantFrom('', '', 'b'),
  )
  .map(([start, letters, end, endLetters]) => start + letters + (end ? `,${end}${endLetters}` : ''));
const arbitraryFlags = fc.record({
  letters: arbitraryModifiers,
  switches: fc.subarray([...'suz']),
  keys: fc.array(arbitraryKey, { maxLength: 3 }),
  separator: fc.constantFrom(undefined, undefined, ',', ' ', '.'),
});
// Byte 0 stands for whichever of NUL and newline does not end a line.
const arbitraryLine = fc
  .array(fc.constantFrom(...TOKENS, '\0'), { maxLength: 9 })
  .map((tokens) => tokens.join(''));
const arbitraryFile = fc.record({
  lines: fc.array(arbitraryLine, { maxLength: 150, size: 'max' }),
  isTerminated: fc.boolean(),
});

function convertFlags({ letters, switches, keys, separator }) {
  const flagLetters = [...letters, ...switches];
  const hasFlag = (letter) => flagLetters.includes(letter);
  return {
    args: [
      ...flagLetters.map((letter) => `-${letter}`),
      ...keys.map((spec) => `-k${spec}`),
      ...(separator ? [`-t${separator}`] : []),
    ],
    options: {
      format: 'lines',
      keys,
      fieldSeparator: separator,
      ordering: ORDERINGS[flagLetters.find((letter) => letter in ORDERINGS)],
      ignoreLeadingBlanks: hasFlag('b'),
      ignoreCase: hasFlag('f'),
      dictionaryOrder: hasFlag('d'),
      ignoreNonprinting: hasFlag('i'),
      reverse: hasFlag('r'),
      stable: hasFlag('s'),
      unique: hasFlag('u'),
      zeroTerminated: hasFlag('z'),
    },
  };
}

const HAS_OLD_GNU_SORT = /\) (8\.\d+|9\.[01])\n/.test(
  runProgram('sort', ['--version'], { encoding: 'utf8' }),
);

/**
 * Before version 9.2, -h lacked the suffixes R and Q, and -V took a whole key such as .tar for a suffix. Such keys are
 * compared with later versions only.
 */
function removeSuffixKeys(text, { letters, keys }) {
  if (!HAS_OLD_GNU_SORT) return text;
  const line = `${letters}${keys}`.includes('h') ? text.replaceAll(/(?<=[\d.])[rq]/gi, '_') : text;
  if (!`${letters}${keys}`.includes('V')) return line;
  return line.replaceAll(
    keys.length > 0 || letters.includes('i') ? /\.(?=[^ -~]*[A-Za-z~])/g : /^\s*\./g,
    '_',
  );
}

function encodeFile({ lines, isTerminated }, flags) {
  const zeroTerminated = flags.switches.includes('z');
  const text = lines
    .map((line) => removeSuffixKeys(line.replaceAll('\0', zeroTerminated ? '\n' : '\0'), flags))
    .map((line) => (zeroTerminated ? `${line}\0` : `${line}\n`))
    .join('');
  return Buffer.from(isTerminated ? text : text.slice(0, -1), 'latin1');
}

function runGnuSort(directory, args, inputs) {
  return runProgram(
    'sort',
    [...args, ...inputs.map((data, index) => directory.write(`gnu-${index}`, data))],
    {
      env: { ...process.env, LC_ALL: 'C' },
    },
  );
}

test('any flags give the bytes that GNU sort gives, in memory and spilling', async () => {
  const directory = createTestDirectory();
  const property = fc.property(
    arbitraryFlags,
    fc.array(arbitraryFile, { minLength: 1, maxLength: 3 }),
    settings,
    async (flags, files, settings) => {
      const { args, options } = convertFlags(flags);
      const inputs = files.map((file) => encodeFile(file, flags));
      const { pieces } = await runWithSettings(sort, directory, inputs, settings, options);
      expect(Buffer.concat(pieces).toString('latin1')).toBe(
        runGnuSort(directory, args, inputs).toString('latin1'),
      );
      expect(
        pieces.every((output) => output.length === 0 || output.at(-1) === (options.zeroTerminated ? 0 : 10)),
      ).toBe(true);
    },
  );
  await fc.assert(property, getRunCount(700));
});

test('merging gives the bytes that GNU sort -m gives', async () => {
  const directory = createTestDirectory();
  const property = fc.property(
    arbitraryFlags,
    fc.array(arbitraryFile, { minLength: 1, maxLength: 6 }),
    settings,
    async (flags, files, settings) => {
      const { args, options } = convertFlags(flags);
      const inputs = files.map((file) => runGnuSort(directory, args, [encodeFile(file, flags)]));
      const { pieces } = await runWithSettings(merge, directory, inputs, settings, options);
      expect(Buffer.concat(pieces).toString('latin1')).toBe(
        runGnuSort(directory, ['-m', ...args], inputs).toString('latin1'),
      );
    },
  );
  await fc.assert(property, getRunCount(120));
});

async function sortText(inputs, options) {
  const output = createCollectingStream();
  await sort({
    ...options,
    input: inputs.map((text) => (typeof text === 'string' ? Buffer.from(text, 'latin1') : text)),
    output,
  });
  return output.bytes().toString('latin1');
}

const SPILLING = { blockBytes: 1, cachedReadBytes: 0.1, mergeReadBytes: 0.1, maxRunMemoryBytes: 0 };

for (const [mode, tuning] of [
  ['in memory', {}],
  ['spilling', SPILLING],
]) {
  test.for([
    ['no final newline', ['a\nb\nxy', 'z\n'], {}, 'a\nb\nxy\nz\n'],
    ['bytes that are not UTF-8', ['\xff\na\n'], {}, 'a\n\xff\n'],
    ['ties across runs', ['k 3\nk 1\nk 2\n'], { keys: ['1,1'], stable: true }, 'k 3\nk 1\nk 2\n'],
    ['unique across runs', ['k 3\nk 1\nk 2\n'], { keys: ['1,1'], unique: true }, 'k 3\n'],
    ['NaN under -g', ['1\n-nan\n-inf\nnan\nx\n'], { ordering: 'general' }, 'x\nnan\n-nan\n-inf\n1\n'],
    ['a header, once', ['z\nb\n', '', 'z\na', 'z'], { header: true }, 'z\na\nb\n'],
    ['empty input', [''], {}, ''],
  ])(`%s, ${mode}`, async ([, inputs, options, expected]) => {
    expect(await sortText(inputs, { ...options, tuning })).toBe(expected);
  });
}

test('parts of text have equal line counts, and each has the header', async () => {
  const directory = createTestDirectory();
  await sort({
    input: Buffer.from(`head\n${'same\n'.repeat(1000)}`),
    output: directory.path('out'),
    parts: 4,
    header: true,
  });
  expect([0, 1, 2, 3].map((part) => directory.read(`out/part-0000${part}`).toString())).toEqual(
    Array(4).fill(`head\n${'same\n'.repeat(250)}`),
  );
});

test.for(['buffered', 'streamed'])('a 50 MB line, %s', async (inputKind) => {
  const longLine = 'm'.repeat(50e6);
  const text = `z\n${longLine}\n${longLine}b\na\n`;
  const result = await sortText(
    [inputKind === 'buffered' ? text : createChunkStream(Buffer.from(text), 65_536)],
    {
      keys: ['1,1'],
    },
  );
  expect(result === `a\n${longLine}\n${longLine}b\nz\n`).toBe(true);
});

test('sampling lines that are far longer than the first ones reads little more than the input', async () => {
  const input = createTestDirectory().write('in', `z\n${`${'m'.repeat(10e6)}\n`.repeat(3)}a\n`);
  const { stages, inputBytes } = await sort({ input, output: createCollectingStream(), threads: 2 });
  expect(stages.find(({ name }) => name === 'splitters').bytesRead).toBeLessThan(3 * inputBytes);
});

test('unique keeps the first of short lines whose duplicates are in later blocks', async () => {
  const lines = Array.from({ length: 30_000 }, (_, index) => `${(index * 7919) % 3000} ${index}\n`);
  const options = {
    keys: ['1,1n'],
    unique: true,
    threads: 2,
    tuning: { blockBytes: 2000, memoryReadBytes: 1 },
  };
  expect(await sortText([lines.join('')], options)).toBe(
    lines
      .slice(0, 3000)
      .toSorted((a, b) => Number.parseInt(a, 10) - Number.parseInt(b, 10))
      .join(''),
  );
});

test('a line that exceeds the memory budget is reported by its number', async () => {
  await expect(sortText([`a\nb\n${'m'.repeat(20e6)}\n`], { memory: 2 ** 26 })).rejects.toThrow(
    /line 3: it is longer than .*raise --memory/,
  );
});

test.for([
  ['a\0b\0\n', '--record-size'],
  ['\xff\xfea\0\n\0', 'UTF-8'],
])('input that is not text is rejected with a hint', async ([text, hint]) => {
  await expect(sortText(['fine\n', text], {})).rejects.toThrow(hint);
  expect(await sortText([text], { format: 'lines' })).toContain('\0');
});

test.for(['stream', 'pipe'])(
  'a %s that exceeds the run memory and the page cache is sorted completely',
  async (kind) => {
    const directory = createTestDirectory();
    const lines = Array.from(
      { length: 450_000 },
      (_, index) => `${(index * 7919) % 1000} ${`${index}`.padStart(90, '.')}\n`,
    );
    const data = Buffer.from(`head\n${lines.join('')}`);
    runProgram('mkfifo', [directory.path('fifo')]);
    const writing = kind === 'pipe' && writeFile(directory.path('fifo'), data);
    const input = writing ? directory.path('fifo') : createChunkStream(data, 100_003);
    const options = {
      keys: ['1,1n'],
      stable: true,
      header: true,
      tuning: { maxCachedBytes: 2 ** 26, maxRunMemoryBytes: 2 ** 25 },
    };
    const [{ stages }] = await Promise.all([
      sort({ ...options, input, output: directory.path('out') }),
      writing,
    ]);
    expect(stages.map(({ name }) => name)).toEqual(expect.arrayContaining(['read ahead', 'form runs']));
    lines.sort((a, b) => Number.parseInt(a, 10) - Number.parseInt(b, 10));
    expect(`${directory.read('out')}` === `head\n${lines.join('')}`).toBe(true);
  },
);

test('a small sort needs no temporary directory', async () => {
  expect(await sortText(['b\na'], { tempDir: '/nonexistent' })).toBe('a\nb\n');
});

test('headers that differ are rejected', async () => {
  await expect(sortText(['a\n1\n', 'b\n2\n'], { header: true })).rejects.toThrow(
    'does not begin with the header',
  );
});

test('an iterable may reuse its buffer for every chunk', async () => {
  const buffer = Buffer.alloc(2);
  async function* input() {
    for (const line of ['c\n', 'a\n', 'b\n']) yield buffer.fill(line);
  }
  const { path, read } = createTestDirectory();
  await sort({ input: input(), output: path('out') });
  expect(`${read('out')}`).toBe('a\nb\nc\n');
});
