import { expect, test } from 'vitest';
import { createTestDirectory } from '../../../tools/testing/index.ts';

test('--explain prints the plan, and leaves the output as it is', () => {
  const { bash, write, read, list } = createTestDirectory();
  write('in.csv', 'city,amount\nOslo,9\nLima,20\n');
  write('out', 'old');
  const { status, stdout } = bash('tsort sort in.csv --by city --by amount:num -o out --explain');
  expect(status).toBe(0);
  for (const label of ['format', 'keys', 'algorithm', 'threads', 'memory', 'passes', 'temp space'])
    expect(stdout).toMatch(new RegExp(`^${label}: +\\S`, 'm'));
  expect(stdout).toMatch(/city.*\n.*amount/);
  expect(`${read('out')}`).toBe('old');
  expect(list()).toEqual(['in.csv', 'out']);
});

test('--explain reports two passes and temporary space for an input that exceeds --memory', () => {
  const { status, stdout } = createTestDirectory().bash(
    'truncate -s 1000000000 in; tsort daytona in -o out --memory 128M --explain',
  );
  expect(status).toBe(0);
  expect(stdout).toMatch(/^passes: +2$/m);
  expect(stdout).toMatch(/^temp space: about \d/m);
});
