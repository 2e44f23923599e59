import { type Command, InvalidArgumentError, Option } from 'commander';
import type { BenchFlags, BenchmarkName } from '../bench/target.ts';
import { requireChunk } from '../bin/chunks.ts';
import { addPlaintextFlag, createClusterOption } from '../cluster/load.ts';
import { parseDuration, parseInteger, parseSize } from '../options/parsers.ts';
import { PIPELINE_NAMES } from '../pipelines/index.ts';
import { superviseJob } from '../terminal/run.ts';

const EXAMPLES = `
Examples:
  tsort bench graysort --size 10GB --dir /mnt/nvme
  tsort bench graysort --size 100GB --pipeline daytona --skewed --duration 1h
  tsort bench cloudsort --size 1TB --s3 s3://bench/ --machine-price 1.37 --get-price 0.0004 --put-price 0.005
  tsort bench minutesort --cluster cluster.json --report minutesort.html`;

function parsePrice(text: string): number {
  if (/^\d*\.?\d+$/.test(text)) return Number(text);
  throw new InvalidArgumentError('expected a number such as 0.005');
}

function createSizeOption(): Option {
  return new Option('--size <size>', 'the input size; 1GB is 10^9 bytes')
    .argParser((text) => parseSize(text, 1000))
    .makeOptionMandatory();
}

function addMeasurement(group: Command, name: BenchmarkName, description: string, runs: number): Command {
  const command = group
    .command(name)
    .description(description)
    .addOption(new Option('--pipeline <name>').choices(PIPELINE_NAMES).default('indy'))
    .option('--skewed', 'skewed keys')
    .option('--ascii', 'ASCII records')
    .option('--runs <n>', 'timed runs', parseInteger, runs)
    .option('--dir <dir>', 'a directory on the disk to measure', '.')
    .option('--threads <n>', 'passed to the sort', parseInteger)
    .option('--memory <size>', 'passed to the sort', (text) => parseSize(text))
    .option('--json', 'print JSON')
    .option('--report <file>', 'write a report of the median run as one HTML page')
    .addOption(createClusterOption());
  return addPlaintextFlag(command).action((flags: BenchFlags) =>
    superviseJob(({ signal }) =>
      requireChunk<typeof import('../bench/run.ts')>('bench').runBench(name, flags, signal),
    ),
  );
}

export function addBench(program: Command): void {
  const group = program
    .command('bench')
    .description('run a complete Sort Benchmark measurement')
    .addHelpText('after', EXAMPLES);
  addMeasurement(group, 'graysort', 'the rate at which a given size is sorted', 3)
    .addOption(createSizeOption())
    .option('--duration <time>', 'sort repeatedly for this duration, in one process', parseDuration);
  addMeasurement(group, 'cloudsort', 'the cost of sorting a given size from S3 to S3', 3)
    .addOption(createSizeOption())
    .requiredOption('--s3 <url>', 'the prefix under which the input and the output are created')
    .option('--machine-price <price>', 'of one machine for an hour, with its disks', parsePrice)
    .option('--storage-price <price>', 'of 2^30 bytes in S3 for a month', parsePrice)
    .option('--get-price <price>', 'of 1,000 GET or HEAD requests', parsePrice)
    .option('--put-price <price>', 'of 1,000 PUT, POST or LIST requests', parsePrice);
  addMeasurement(group, 'minutesort', 'the largest size that is sorted within a minute', 15).option(
    '--seconds <n>',
    'the time limit',
    parseDuration,
    60,
  );
}
