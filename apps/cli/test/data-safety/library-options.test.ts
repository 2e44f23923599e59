import { generate } from '@ts/gensort';
import { check, merge, restoreInPlace, sort, sortInPlace, sortValues } from '@ts/sort';
import { validate, validateSummaries } from '@ts/valsort';
import { expect, test } from 'vitest';
import { createTestDirectory } from '../../../../tools/testing/index.ts';

const CALLS = {
  sort: (input, options) => sort({ input, output: input, ...options }),
  merge: (input, options) => merge({ input, output: input, ...options }),
  check: (input, options) => check({ input, ...options }),
  sortInPlace: (path, options) => sortInPlace({ path, recordSize: 2, ...options }),
  restoreInPlace: (path, options) => restoreInPlace({ path, ...options }),
  sortValues: (_, options) => Array.fromAsync(sortValues([2, 1], options)),
  generate: (output, options) => generate({ count: 1, output, ...options }),
  validate: (input, options) => validate({ input, ...options }),
  validateSummaries: (input, options) => validateSummaries({ input, ...options }),
};

async function expectInvalidOption(functionName, options, reason) {
  const { write, read } = createTestDirectory();
  await expect(CALLS[functionName](write('f', 'b\na\n'), options)).rejects.toMatchObject({
    code: 'INVALID_OPTION',
    message: expect.stringContaining(`${functionName}: ${reason}`),
  });
  expect(`${read('f')}`).toBe('b\na\n');
}

test.for(Object.keys(CALLS))('%s names an unknown or mistyped option', async (functionName) => {
  await expectInvalidOption(functionName, { uniq: true }, "unknown option 'uniq'");
  await expectInvalidOption(functionName, { threads: '2' }, "option 'threads' must be a number, got '2'");
});

test.for([
  { unique: 'false' },
  { memory: 'much' },
  { keys: '2,2n' },
  { ordering: 'numerical' },
  { pipeline: 'exact' },
  { pipeline: { splitter: 'exact' } },
  { input: undefined },
])('sort rejects %j', (options) =>
  expectInvalidOption('sort', options, `option '${Object.keys(options)}' must be`),
);

test('sortValues rejects a comparator and a key that is not a function', async () => {
  await expectInvalidOption('sortValues', (a, b) => b - a, 'options must be an object, got a function');
  await expectInvalidOption('sortValues', { key: 'age' }, "option 'key' must be a function");
});
