import fs from 'node:fs';
import { descending, sortValues } from '@ts/sort';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createTestDirectory, getRunCount, sortWithModel, tinyTuning } from '../../../tools/testing/index.ts';

const TYPE_ORDER = ['null', 'boolean', 'number', 'date', 'string', 'bytes', 'array', 'undefined'];

function getTypeRank(key) {
  const kind =
    key === null
      ? 'null'
      : key instanceof Date
        ? 'date'
        : key instanceof Uint8Array
          ? 'bytes'
          : Array.isArray(key)
            ? 'array'
            : typeof key;
  return TYPE_ORDER.indexOf(kind === 'bigint' ? 'number' : kind);
}

function compareKeys(a, b) {
  if (getTypeRank(a) !== getTypeRank(b)) return getTypeRank(a) - getTypeRank(b);
  if (a instanceof Uint8Array) return Buffer.compare(a, b);
  if (Array.isArray(a))
    return (
      a.reduce(
        (order, element, index) => order || (index < b.length ? compareKeys(element, b[index]) : 1),
        0,
      ) || a.length - b.length
    );
  const [x, y] = [a?.valueOf(), b?.valueOf()];
  return Number.isNaN(x) - Number.isNaN(y) || (x < y ? -1 : Number(x > y));
}

const scalar = fc.oneof(
  fc.constantFrom(
    null,
    undefined,
    true,
    false,
    0,
    -0,
    1,
    1n,
    2 ** 53,
    2n ** 53n + 1n,
    2n ** 53n - 1n,
    10n ** 400n,
    -(10n ** 400n),
    '',
    'a',
    'a\0',
    '\ud800',
    '\uffff',
    '😀',
  ),
  fc.double(),
  fc.bigInt(),
  fc.date(),
  fc.string({ unit: 'binary', maxLength: 3 }),
  fc.uint8Array({ maxLength: 3 }),
);
const key = fc.oneof(
  scalar,
  fc.array(fc.oneof(scalar, fc.array(scalar, { maxLength: 2 })), { maxLength: 3 }),
);

test('keys sort in the documented order, stably', async () => {
  const tempDir = createTestDirectory().path();
  const property = fc.property(
    fc.array(key, { maxLength: 200, size: 'max' }),
    fc.boolean(),
    fc.boolean(),
    fc.boolean(),
    tinyTuning,
    async (keys, reverse, wrapped, unique, tuning) => {
      const indexes = keys.map((_, index) => index);
      const options = {
        key: (index) => (wrapped ? descending(keys[index]) : keys[index]),
        reverse,
        unique,
        tuning,
        tempDir,
      };
      const sign = reverse === wrapped ? 1 : -1;
      expect(await Array.fromAsync(sortValues(indexes, options))).toEqual(
        sortWithModel(indexes, (a, b) => sign * compareKeys(keys[a], keys[b]), unique),
      );
    },
  );
  await fc.assert(property, getRunCount(150));
});

test('values round-trip as they do through structuredClone', async () => {
  const anything = fc.anything({
    withBigInt: true,
    withDate: true,
    withMap: true,
    withSet: true,
    withTypedArray: true,
    withSparseArray: true,
    withNullPrototype: true,
    withBoxedValues: true,
    stringUnit: 'binary',
  });
  const shared = { x: 1 };
  const cycle = { name: 'loop' };
  cycle.self = cycle;
  class Point {
    x = 1;
  }
  const edgeCases = [
    [shared, shared],
    cycle,
    new Point(),
    Buffer.alloc(3, 7),
    JSON.parse('{"__proto__":1}'),
    Object.assign([1], { tag: 2 }),
    -0,
    'é'.repeat(99),
    `${'x'.repeat(99)}\ud800`,
    'y'.repeat(3e6),
  ];
  const values = [...edgeCases, ...(await fc.sample(anything, 1500))];
  const sortedValues = await Array.fromAsync(sortValues(values, { key: () => 0 }));
  expect(sortedValues).toStrictEqual(values.map((value) => structuredClone(value)));
  expect(sortedValues[0][0]).toBe(sortedValues[0][1]);
});

class Wrapper {
  constructor(inner) {
    this.inner = inner;
  }
}

test.for([
  new URL('https://example.com/'),
  new URLSearchParams('a=1'),
  new Headers({ a: 'b' }),
  new Blob(['text']),
  new File(['text'], 'name'),
  new DOMException('stop', 'AbortError'),
  Temporal.PlainDate.from('2027-01-06'),
  new SharedArrayBuffer(1),
])('a $constructor.name, which cannot be serialized, is rejected at any nesting position', async (inner) => {
  const containers = [
    inner,
    { inner },
    [[inner]],
    new Wrapper(inner),
    new Map([[inner, 1]]),
    new Map([[1, inner]]),
    new Set([inner]),
    new Error('', { cause: inner }),
  ];
  for (const value of containers)
    await expect(
      Array.fromAsync(sortValues([new Wrapper(1), value], { key: () => 0 })),
    ).rejects.toMatchObject({
      code: 'INVALID_INPUT',
      message: expect.stringMatching(`${inner.constructor.name}.* could not be cloned; .*codec`),
    });
});

test('an async source and a custom codec', async () => {
  async function* generateWords() {
    yield* ['pear', 'fig', 'apple'];
  }
  const codec = {
    encode: (word) => Buffer.from(word),
    decode: (bytes) => Buffer.from(bytes).toString().toUpperCase(),
  };
  expect(await Array.fromAsync(sortValues(generateWords(), { codec }))).toEqual(['APPLE', 'FIG', 'PEAR']);
});

function* generateObjects(count) {
  for (let index = 0; index < count; index++) yield { id: (index * 7919) % count, padding: 'x'.repeat(100) };
}

test('breaking out of the loop releases the threads and the temporary files', async () => {
  const tempDir = createTestDirectory().path();
  const countDescriptors = () => fs.readdirSync('/dev/fd').length;
  await Array.fromAsync(sortValues(generateObjects(20_000), { key: ({ id }) => id }));
  const initialCount = countDescriptors();
  for await (const { id } of sortValues(generateObjects(400_000), {
    key: ({ id }) => id,
    memory: 2 ** 26,
    tempDir,
  })) {
    expect(countDescriptors()).toBeGreaterThan(initialCount);
    if (id === 10) break;
  }
  expect(countDescriptors()).toBe(initialCount);
});

test('several sorts run concurrently', async () => {
  const results = await Promise.all(
    [1, 2, 3].map((step) =>
      Array.fromAsync(sortValues(generateObjects(50_000), { key: ({ id }) => step * id })),
    ),
  );
  for (const result of results)
    expect(result.every(({ id }, index) => id === index) && result.length).toBe(50_000);
});

test.for([10, 100_000])('an error after %d values propagates to the caller', async (count) => {
  function* generateThenThrow() {
    yield* generateObjects(count);
    throw new Error('the source failed');
  }
  await expect(Array.fromAsync(sortValues(generateThenThrow(), { key: ({ id }) => id }))).rejects.toThrow(
    'the source failed',
  );
  await expect(
    Array.fromAsync(sortValues([...generateObjects(count), { id: {} }], { key: ({ id }) => id })),
  ).rejects.toMatchObject({
    code: 'INVALID_KEY',
  });
  await expect(
    Array.fromAsync(sortValues([...generateObjects(count), () => {}], { key: () => 0 })),
  ).rejects.toThrow('could not be cloned');
});
