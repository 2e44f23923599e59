import { expect, test } from 'vitest';
import { getContainerMemory, getCpuQuota } from '../src/system/machine.ts';

const createFileReader = (files) => (path) => files[path] ?? '';

test('limits of cgroup v2 apply at every level', () => {
  const read = createFileReader({
    '/proc/self/cgroup': '0::/pod/app\n',
    '/sys/fs/cgroup/pod/app/cpu.max': 'max 100000\n',
    '/sys/fs/cgroup/pod/cpu.max': '150000 100000\n',
    '/sys/fs/cgroup/pod/app/memory.max': 'max\n',
    '/sys/fs/cgroup/pod/memory.max': '1000\n',
    '/sys/fs/cgroup/pod/memory.stat': 'anon 300\nfile 600\n',
  });
  expect([getCpuQuota(read), getContainerMemory(read)]).toEqual([2, 700]);
});

test('limits of cgroup v1 are found where a container mounts them', () => {
  const read = createFileReader({
    '/proc/self/cgroup': '4:memory:/docker/abc\n2:cpu,cpuacct:/docker/abc\n',
    '/sys/fs/cgroup/cpu/cpu.cfs_quota_us': '300000\n',
    '/sys/fs/cgroup/cpu/cpu.cfs_period_us': '100000\n',
    '/sys/fs/cgroup/memory/memory.limit_in_bytes': '1000\n',
    '/sys/fs/cgroup/memory/memory.stat': 'cache 5\ntotal_rss 100\n',
  });
  expect([getCpuQuota(read), getContainerMemory(read)]).toEqual([3, 900]);
});

test('a system without cgroups has no limits', () => {
  expect([getCpuQuota(createFileReader({})), getContainerMemory(createFileReader({}))]).toEqual([
    Infinity,
    Infinity,
  ]);
});
