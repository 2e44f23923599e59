// The flags that select the kind of record, shared by gensort and `tsort cluster generate`.
import type { GenerateOptions } from '@ts/gensort';
import { type Command, Option } from 'commander';
import { parseCount } from './parsers.ts';

export interface RecordKindFlags {
  a?: boolean;
  b?: bigint;
  c?: boolean;
  s?: boolean;
  teragen?: boolean;
}

export function addRecordKindFlags(command: Command): Command {
  return command
    .option('-a', 'ASCII records instead of binary ones')
    .option('-c', 'print the checksum to standard error')
    .option('-s', 'skewed keys')
    .option('-b <start>', 'the number of the first record (default: 0)', parseCount)
    .addOption(new Option('--teragen', "Hadoop's TeraGen layout").conflicts(['a', 's']));
}

export function getRecordKindOptions({
  a,
  b,
  s,
  teragen,
}: RecordKindFlags): Pick<GenerateOptions, 'start' | 'kind' | 'skewed'> {
  return { start: b, kind: teragen ? 'teragen' : a ? 'ascii' : 'binary', skewed: s };
}
