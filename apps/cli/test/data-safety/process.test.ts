import { once } from 'node:events';
import fs from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { createTestDirectory, waitUntil } from '../../../../tools/testing/index.ts';
import { inNamespace, SUCCESS } from './support.ts';

const LINES = 'b\n'.repeat(1_000_000);
const CHANGE_BOOT_ID = 'echo 00000000-1111 >boot; mount --bind boot /proc/sys/kernel/random/boot_id';

/** Starts a sort of standard input, and resolves once it has created its partial output and waits for more input. */
async function startSort({ start, list }, options) {
  const child = start('tsort', ['sort', '-o', 'out'], options);
  onTestFinished(() => child.kill('SIGKILL'));
  const exit = once(child, 'exit');
  child.stdin.on('error', () => {}).write(LINES);
  await waitUntil(() => list().length > 0);
  return { child, exit, stderr: child.stderr.toArray() };
}

test.for(['SIGHUP', 'SIGUSR1'])('without a terminal, as under nohup, %s is ignored', async (signal) => {
  const directory = createTestDirectory();
  // If a debugger did start, it would listen on a free local port.
  const { child, exit, stderr } = await startSort(directory, { env: { NODE_OPTIONS: '--inspect-port=0' } });
  child.kill(signal);
  child.stdin.end(`${LINES}a\n`);
  expect([await exit, `${await stderr}`]).toEqual([[0, null], '']);
  expect(`${directory.read('out')}` === `a\n${LINES}${LINES}`).toBe(true);
});

test('the partial output of another host with the same name is kept', async () => {
  const directory = createTestDirectory();
  const { child, exit } = await startSort(directory);
  // From another host, a running process looks like this one: its PID does not exist.
  child.kill('SIGKILL');
  await exit;
  const [partialName] = directory.list();
  expect(directory.bash(inNamespace(`${CHANGE_BOOT_ID}; tsort sort boot -o other`))).toMatchObject(SUCCESS);
  expect(directory.list()).toEqual([partialName, 'boot', 'other']);
});

test('the lock of another host with the same name is respected', async () => {
  const { bash, start, path } = createTestDirectory();
  bash('gensort 500000 data');
  const child = start('tsort', ['demsort', '--in-place', 'data', '--memory', '128M']);
  onTestFinished(() => child.kill('SIGKILL'));
  await waitUntil(() => !fs.existsSync(path('data')));
  child.kill('SIGSTOP');
  expect(bash(inNamespace(`${CHANGE_BOOT_ID}; tsort demsort --in-place data`))).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('on another host'),
  });
});
