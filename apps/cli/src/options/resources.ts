// The flags for threads, memory, temp space and output that all sorting commands share.
import os, { availableParallelism } from 'node:os';
import { type CompressionOptions, MiB, TsortError } from '@ts/runtime';
import type { ResourceOptions } from '@ts/sort';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { appendValue, parseInteger, parseSize } from './parsers.ts';

const MIN_MEMORY_BYTES = 128 * MiB;

export interface ResourceFlags {
  output?: string;
  parts?: number;
  partSize?: number;
  groupParts?: boolean;
  threads?: number;
  parallel?: number;
  memory?: number;
  bufferSize?: number;
  temporaryDirectory?: string[];
  io?: ResourceOptions['io'];
  compress?: CompressionOptions['compress'];
  compressLevel?: number;
  tempCompression?: ResourceOptions['tempCompression'];
  compressProgram?: string;
  stats?: string;
  report?: string;
  sync?: boolean;
  verify?: boolean;
}

/** Parses GNU's -S, which is a size in KiB by default or a percentage of RAM. The result is at least MIN_MEMORY_BYTES. */
function parseBufferSize(text: string): number {
  const bytes = /^\d+%$/.test(text)
    ? (os.totalmem() * Number.parseInt(text, 10)) / 100
    : parseSize(text, 1024, 1024);
  return Math.max(Math.floor(bytes), MIN_MEMORY_BYTES);
}

function parseMinInteger(text: string, minimum: number): number {
  if (parseInteger(text) < minimum) throw new InvalidArgumentError(`It must be at least ${minimum}.`);
  return parseInteger(text);
}

export function addResourceFlags(command: Command): Command {
  return command
    .optionsGroup('Resources:')
    .option('--threads <n>', 'thread count (default: based on the cores, CPU quota and memory)', parseInteger)
    .option(
      '--memory <size>',
      'peak memory of the whole process, 128M or more (default: 60% of the free memory)',
      (text) => parseSize(text),
    )
    .option(
      '-T, --temporary-directory <dir>',
      'directory for spill files; repeat it to use several disks',
      appendValue,
    )
    .addOption(new Option('--io <mode>', 'force an I/O mode').choices(['direct', 'buffered']))
    .addOption(
      new Option('--compress <format>', "compress the output (default: by the output's name)").choices([
        'gzip',
        'zstd',
        'none',
      ]),
    )
    .option(
      '--compress-level <n>',
      'up to 9 for gzip (default: 5), and 19 for zstd (default: 2)',
      parseInteger,
    )
    .addOption(
      new Option(
        '--temp-compression <format>',
        'compress spill files (default: if they would not fit)',
      ).choices(['zstd', 'none']),
    )
    .option('--verify', 'read the output back, and check its order and checksum')
    .option('--stats <file>', 'write the time, bytes and rate of each stage as JSON')
    .option('--report <file>', 'write a report of the run as one HTML page');
}

export function addGnuResourceFlags(command: Command): Command {
  return command
    .option('-S, --buffer-size <size>', 'like --memory, but the default unit is KiB', parseBufferSize)
    .option('--parallel <n>', 'same as --threads', (text) => parseMinInteger(text, 1))
    .option('--batch-size <n>', 'accepted for GNU sort, and ignored', (text) => parseMinInteger(text, 2))
    .option('--compress-program <program>', 'same as --temp-compression zstd, whatever the program');
}

/** --memory limits the whole process, but the library's `memory` excludes `baselineBytes`, by default the current RSS. */
export function getResourceOptions(flags: ResourceFlags, baselineBytes?: number): ResourceOptions {
  // Compression runs on libuv's threads, which start on first use and are four by default.
  process.env.UV_THREADPOOL_SIZE ??= String(
    Math.max((flags.threads ?? flags.parallel ?? availableParallelism()) + 1, 4),
  );
  const limitBytes = flags.memory ?? flags.bufferSize;
  if (limitBytes !== undefined && limitBytes < MIN_MEMORY_BYTES)
    throw new TsortError('INVALID_OPTION', '--memory must be at least 128M');
  return {
    threads: flags.threads ?? flags.parallel,
    memory:
      limitBytes === undefined
        ? undefined
        : Math.max(limitBytes - (baselineBytes ?? process.memoryUsage.rss()), MIN_MEMORY_BYTES / 2),
    tempDir: flags.temporaryDirectory,
    tempCompression: flags.tempCompression ?? (flags.compressProgram === undefined ? undefined : 'zstd'),
    io: flags.io,
    useCallingThread: true,
  };
}
