import fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import { check, sort } from '@ts/sort';
import { expect, test } from 'vitest';
import { createTestDirectory } from '../../../tools/testing/index.ts';

test('sizes may be text, and paths may be file URLs', async () => {
  const directory = createTestDirectory();
  const input = pathToFileURL(directory.write('a #1', 'b\na\n'));
  const output = pathToFileURL(directory.path('out 1'));
  const stats = await sort({
    input: [input, input.href],
    output,
    tempDir: new URL('.', input),
    memory: '256M',
  });
  expect([stats.memory, fs.readFileSync(output, 'utf8')]).toEqual([2 ** 28, 'a\na\nb\nb\n']);
  expect((await check({ input: output })).records).toBe(4n);
  for (const options of [{ memory: 'much' }, { input: new URL('https://example.com/a') }])
    await expect(sort({ input, output, ...options })).rejects.toMatchObject({ code: 'INVALID_OPTION' });
});
