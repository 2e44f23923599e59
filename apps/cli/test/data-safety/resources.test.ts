import fs from 'node:fs';
import { sort } from '@ts/sort';
import { afterEach, expect, test, vi } from 'vitest';
import { createTestDirectory } from '../../../../tools/testing/index.ts';
import { expectError, inNamespace, SUCCESS } from './support.ts';

const GiB = 2 ** 30;
const { statfsSync, openSync } = fs;

afterEach(() => vi.restoreAllMocks());

test('a TMPDIR on tmpfs is not used, unless -T names it', () => {
  const { bash } = createTestDirectory();
  bash('gensort 1500000 in; mkdir memory');
  // The tmpfs is too small for the runs, so a sort that spills to it fails.
  const command =
    'mount -t tmpfs -o size=1M none memory; TMPDIR=$PWD/memory tsort indy in -o out --no-sync --memory 128M';
  expect(bash(inNamespace(`${command}; valsort -q out`))).toMatchObject(SUCCESS);
  expectError(bash(inNamespace(`${command} -T memory`)), /no space left in memory/);
});

test('runs that would not fit in the temp space are compressed, unless that is turned off', () => {
  const { bash } = createTestDirectory();
  bash('gensort -a 1500000 in; mkdir small');
  const command =
    'mount -t tmpfs -o size=90M none small; tsort indy in -o out --no-sync --memory 128M -T small';
  expectError(bash(inNamespace(`${command} --temp-compression none`)), /no space left in small/);
  expect(bash(inNamespace(`${command} --verify`))).toMatchObject(SUCCESS);
});

test("a container's files on tmpfs reduce the default memory budget", () => {
  const { bash, write, read } = createTestDirectory();
  // The first directory is the root of cgroup v2, and the second that of v1.
  for (const directory of ['cgroup', 'cgroup/memory']) {
    write(`${directory}/memory.max`, `${2 * GiB}\n`);
    write(`${directory}/memory.stat`, `anon 0\nfile ${1.5 * GiB}\nshmem ${1.5 * GiB}\n`);
  }
  const command = 'mount --bind cgroup /sys/fs/cgroup; gensort 100000 in; tsort indy in -o out --stats stats';
  expect(bash(inNamespace(command))).toMatchObject(SUCCESS);
  expect(JSON.parse(read('stats')).memory).toBeLessThanOrEqual(GiB / 2);
});

test('free space is counted in fragments, not in transfer blocks', async () => {
  const { write, path } = createTestDirectory();
  vi.spyOn(fs, 'statfsSync').mockImplementation((name) => ({
    ...statfsSync(name),
    bavail: 1,
    frsize: 4096,
    bsize: 2 ** 20,
  }));
  const options = { input: write('in', 'line\n'.repeat(10_000)), output: path('out') };
  await expect(sort(options)).rejects.toMatchObject({
    code: 'ENOSPC',
    message: expect.stringContaining('4.1 kB free'),
  });
});

test('files are synced through writable descriptors, as Windows requires', async () => {
  const { write, path, read } = createTestDirectory();
  const readOnlyFds = new Set();
  vi.spyOn(fs, 'openSync').mockImplementation((name, flags, mode) => {
    const fd = openSync(name, flags, mode);
    if (flags === 'r' || flags === fs.constants.O_RDONLY) readOnlyFds.add(fd);
    else readOnlyFds.delete(fd);
    return fd;
  });
  const fsync = vi.spyOn(fs, 'fsync').mockImplementation((fd, callback) => {
    callback(readOnlyFds.has(fd) && fs.fstatSync(fd).isFile() ? new Error('EPERM') : null);
  });
  await sort({ input: write('in', 'b\na\n'), output: path('out'), parts: 1, sync: true });
  expect([`${read('out/part-00000')}`, fsync.mock.calls.length > 0]).toEqual(['a\nb\n', true]);
});

// This test needs root, a loop device, and a kernel that mounts ext4 with blocks larger than a page.
test('a disk with 16 KiB sectors gets buffered I/O', () => {
  const { bash } = createTestDirectory();
  const script = `
    truncate -s 700M image; mkdir disk
    device=$(losetup --find --show --sector-size 16384 image); trap 'losetup --detach $device' EXIT
    mkfs.ext4 -q -F -b 16384 $device 2>/dev/null; mount $device disk
    gensort 1500000 disk/in
    tsort indy disk/in -o disk/out --memory 128M; valsort -q disk/out`;
  expect(bash(inNamespace(script, '-m'))).toMatchObject(SUCCESS);
});
