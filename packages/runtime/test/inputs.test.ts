import fs from 'node:fs';
import { gzipSync } from 'node:zlib';
import { compareNames, getTotalSize, openInputs, requireUnchanged, Scope } from '@ts/runtime';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createTestDirectory, getRunCount } from '../../../tools/testing/index.ts';

test('natural order equals string order after every number is padded to one width', async () => {
  const name = fc.string({ unit: fc.constantFrom(...'0019a-.~'), maxLength: 8 });
  const padNumbers = (text) => `${text.replace(/\d+/g, (digits) => digits.padStart(9, '0'))}\0${text}`;
  await fc.assert(
    fc.property(name, name, (left, right) => {
      expect(compareNames(left, right)).toBe(
        padNumbers(left) < padNumbers(right) ? -1 : Number(left !== right),
      );
    }),
    getRunCount(2000),
  );
});

test('any sequence of gzip members and zero padding decompresses to the concatenated content', async () => {
  const { write } = createTestDirectory();
  const member = fc.tuple(fc.uint8Array({ maxLength: 50 }), fc.constantFrom(0, 1, 512, 300_000));
  await fc.assert(
    fc.asyncProperty(fc.array(member, { minLength: 1, maxLength: 5 }), async (members) => {
      const chunks = members.flatMap(([content, paddingBytes]) => [
        gzipSync(content),
        Buffer.alloc(paddingBytes),
      ]);
      const path = write('in.gz', Buffer.concat(chunks));
      const [{ extent }] = await Scope.run(undefined, (scope) => openInputs(scope, path));
      expect([...new Uint8Array(extent.location.buffer)]).toEqual(
        members.flatMap(([content]) => [...content]),
      );
    }),
    getRunCount(30),
  );
});

test('an empty file stays seekable, and a modified file is detected', async () => {
  const { write } = createTestDirectory();
  const paths = [write('a', 'abc'), write('empty', '')];
  const inputs = await Scope.run(undefined, (scope) => openInputs(scope, paths));
  expect(getTotalSize(inputs)).toBe(3);
  await requireUnchanged(inputs);
  fs.appendFileSync(paths[1], 'x');
  await expect(requireUnchanged(inputs)).rejects.toThrow(/empty changed while it was being read/);
});
