// Every kind of file-system call fails in turn, in every pipeline. The threads run inline, where the calls can be reached.
import fs from 'node:fs';
import { constants } from 'node:os';
import { merge, sort, sortInPlace } from '@ts/sort';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { createTestDirectory, sortWithModel } from '../../../tools/testing/index.ts';

const real = { ...fs };
const records = Array.from(
  { length: 300 },
  (_, index) => `${`${(index * 37) % 101}`.padStart(3)}${`${index}`.padStart(4)}\n`,
);
const input = records.join('');
const expected = sortWithModel(records, (a, b) => a.slice(0, 3) - b.slice(0, 3)).join('');
const tuning = {
  maxLocalBytes: Infinity,
  bytesPerThread: 1,
  blockBytes: 800,
  cachedReadBytes: 1,
  mergeReadBytes: 1,
  maxRunMemoryBytes: 0,
  minGroupBytes: 1000,
  minReadBytes: 50,
  maxInPlaceBytes: 2000,
  minInPlaceBlockBytes: 400,
};
const FIXED = { recordSize: 8, by: '0:3', threads: 2, tuning };

const JOBS = {
  indy: (paths) => sort({ ...paths, ...FIXED, pipeline: { splitters: 'uniform' } }),
  daytona: (paths) => sort({ ...paths, ...FIXED, io: 'direct' }),
  demsort: (paths) => sort({ ...paths, ...FIXED, pipeline: { splitters: 'exact' } }),
  lines: (paths) => sort({ ...paths, keys: ['1,1n'], stable: true, threads: 2, tuning }),
  parts: (paths) => sort({ ...paths, ...FIXED, output: `${paths.output}-parts`, parts: 1 }),
  merge: (paths) => merge({ ...paths, ...FIXED, input: [`${paths.input}-sorted`] }),
};

function failure(code, syscall) {
  return Object.assign(new Error(code), { code, syscall, errno: -constants.errno[code] });
}

const fail = (code) => (name, args) => {
  if (name !== 'fsync') throw failure(code, name);
  setImmediate(args[1], failure(code, name));
};
const shorten = (name, [fd, buffer, offset, length, position]) =>
  real[name](fd, buffer, offset, length < 4096 ? Math.ceil(length / 2) : length, position);

/** The call, the fault, and whether the job must get past it. */
const FAULTS = [
  ...['readSync', 'writeSync'].flatMap((name) => [
    [name, 'short', shorten, true],
    [name, 'EINTR', fail('EINTR'), true],
    [name, 'EAGAIN', fail('EAGAIN'), true],
    [name, 'EIO', fail('EIO')],
  ]),
  ['writeSync', 'ENOSPC', fail('ENOSPC')],
  ['writeFileSync', 'ENOSPC', fail('ENOSPC')],
  ['openSync', 'EMFILE', fail('EMFILE')],
  ['fsync', 'EIO', fail('EIO')],
  ['renameSync', 'EIO', fail('EIO')],
  ['truncateSync', 'EIO', fail('EIO')],
];

afterEach(() => vi.restoreAllMocks());

/** Runs `attempt` with the fault at the first call, then at the second, and so on while there is one. */
async function atEveryCall(name, fault, attempt) {
  for (let target = 0, calls = 1; calls > target; target += Math.ceil((target + 1) / 12)) {
    calls = 0;
    await attempt(async (job) => {
      vi.spyOn(fs, 'fsync').mockImplementation((_, done) => setImmediate(done, null));
      const usual = name === 'fsync' ? (_, done) => setImmediate(done, null) : real[name];
      vi.spyOn(fs, name).mockImplementation((...args) =>
        calls++ === target ? fault(name, args) : usual(...args),
      );
      const error = await job().then(
        () => undefined,
        (caught) => caught,
      );
      vi.restoreAllMocks();
      if (error)
        expect(error).toMatchObject({ name: 'TsortError', message: expect.stringMatching(/^cannot /) });
      return error;
    });
  }
}

describe.for(FAULTS)('%s gives %s', ([name, , fault, isPassing]) => {
  test.for(Object.keys(JOBS))(
    '%s ends with the exact output, or leaves everything as it was',
    async (job) => {
      const directory = createTestDirectory();
      const target = job === 'parts' ? 'out-parts/part-00000' : 'out';
      directory.write('in-sorted', expected);
      const paths = {
        input: directory.write('in', input),
        output: directory.write('out', 'old'),
        tempDir: directory.path(),
      };
      directory.write('out-parts/_tsort.json', '');
      const descriptors = fs.readdirSync('/dev/fd').length;
      await atEveryCall(name, fault, async (withFault) => {
        directory.write(target, 'old');
        directory.write('out-parts/part-00000', 'old');
        directory.write(
          'out-parts/_tsort.json',
          '{"format":"tsort-parts","version":1,"parts":[{"name":"part-00000","bytes":3}]}',
        );
        const error = await withFault(() => JOBS[job](paths));
        if (isPassing) expect(error).toBeUndefined();
        // Only syncing the new name can fail once the output has it.
        const isPublished = !error || error.message.includes('is written, but');
        expect([directory.list(), `${directory.read('in')}`, `${directory.read(target)}`]).toEqual([
          ['in', 'in-sorted', 'out', 'out-parts'],
          input,
          isPublished ? expected : 'old',
        ]);
      });
      expect(fs.readdirSync('/dev/fd').length).toBe(descriptors);
    },
  );

  test('an in-place sort stays resumable', async () => {
    const directory = createTestDirectory();
    await atEveryCall(name, fault, async (withFault) => {
      const options = { ...FIXED, path: directory.write('data', input) };
      if (await withFault(() => sortInPlace(options))) await sortInPlace(options);
      expect([directory.list(), `${directory.read('data')}`]).toEqual([['data'], expected]);
    });
  });
});

test('a temp directory without enough free space is named, with the hint, before any work', async () => {
  const directory = createTestDirectory();
  const tempDir = directory.path('small');
  fs.mkdirSync(tempDir);
  vi.spyOn(fs, 'statfsSync').mockImplementation((path) =>
    path === tempDir ? { blocks: 1, bavail: 1, bsize: 1000 } : real.statfsSync(path),
  );
  const options = {
    ...FIXED,
    input: directory.write('in', input),
    output: directory.path('out'),
    tempDir,
    tuning,
  };
  await expect(sort(options)).rejects.toThrow(/no space left in .*small: .* -T/);
  await sort({ ...options, tuning: { ...tuning, maxRunMemoryBytes: Infinity } });
  expect(`${directory.read('out')}`).toBe(expected);
});

test.for([
  ['grows', (path) => fs.appendFileSync(path, records[0])],
  ['shrinks', (path) => fs.truncateSync(path, 8)],
])('an input that %s is an error', async ([, change]) => {
  const directory = createTestDirectory();
  const path = directory.write('in', input);
  const onProgress = ({ done }) => done === 0 && change(path);
  await expect(
    sort({ ...FIXED, input: path, output: directory.path('out'), onProgress }),
  ).rejects.toMatchObject({ code: 'INPUT_CHANGED' });
  expect(directory.list()).toEqual(['in']);
});

test.for(Object.keys(JOBS).filter((job) => job !== 'daytona'))(
  'verifying %s catches a byte that was silently changed',
  async (job) => {
    const directory = createTestDirectory();
    directory.write('in-sorted', expected);
    const paths = {
      input: directory.write('in', input),
      output: directory.path('out'),
      tempDir: directory.path(),
      verify: true,
    };
    await JOBS[job](paths);
    vi.spyOn(fs, 'writeSync').mockImplementationOnce((fd, buffer, offset, ...rest) => {
      buffer[offset + 6] ^= 1;
      return real.writeSync(fd, buffer, offset, ...rest);
    });
    await expect(JOBS[job](paths)).rejects.toThrow('failed verification');
  },
);
